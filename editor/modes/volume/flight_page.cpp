#include "modes/volume/flight_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plot_colours.hpp"
#include "inspect/property_form.hpp"
#include "overlays/ink.hpp"

namespace waysmith::editor {

FlightPage::FlightPage(VolumeSession& session, VolumeStage& stage)
    : VolumePage(session, stage, tr("Flight")),
      answer_(wrappedLabel(tr("The flight"))),
      fly_(makeAction(
          this, {tr("Fl&y the Agent"), "mover", {Qt::SHIFT | Qt::Key_A}, tr("Along the path")},
          [this] {
              flying_.stop();
              flying_.start();
          })),
      free_(makeAction(this, {tr("Move Ends to Free Space"), "start"}, [this] { freeEnds(); })) {
    auto* ends = new PropertyForm(session.workspace(), tr("Move End of Flight"));
    ends->setWords({{"start", {tr("Start")}}, {"goal", {tr("Goal")}}});
    ends->setSubject([&session](Level& level) {
        session.endIn(level, FlightEnd::Start);
        return propertiesNamed(propertiesOf(level.volume), {"start", "goal"});
    });
    auto* form = new ControlForm([this] {
        this->session().setFlight(static_cast<FlightQuery::Algorithm>(algorithm_->currentIndex()),
                                  smooths_->isChecked());
    });
    algorithm_ = form->addChoice(tr("Flight search"), {tr("A*"), tr("Any-angle")});
    algorithm_->setCurrentIndex(static_cast<int>(FlightQuery().algorithm));
    smooths_ = form->addTick(tr("Pull the path tight"), true);
    showsSearch_ = form->addTick(tr("Draw its latest 4,000 leaves"), true);

    QBoxLayout* column = columnOf(this, {ends, form, answer_});
    for (QAction* command : commands())
        column->addLayout(buttonRow({command}));
    column->addWidget(hintLabel(tr(
        "Point and press 1 or 2 to place an end, or drag it; with Shift it goes up and down. "
        "Inside a mesh, slice it first above its floor, in the Octree tab, and point at the slice. "
        "Restart, then Step (F10) goes a leaf at a time, and F11 a neighbour.")));
    column->addStretch();

    flying_.setStartValue(0.0);
    flying_.setEndValue(1.0);
    flying_.setDuration(5000);
    connect(showsSearch_, &QCheckBox::clicked, this, &VolumePage::redrawn);
    connect(&flying_, &QVariantAnimation::valueChanged, this,
            [&stage](const QVariant& share) { stage.showAgent(share.toDouble()); });
    connect(&flying_, &QVariantAnimation::finished, this,
            [&stage] { stage.showAgent(std::nullopt); });
    connect(&session, &VolumeSession::stateChanged, this, [this, ends] {
        ends->refresh();
        showAnswer();
    });
}

void FlightPage::freeEnds() {
    session().workspace().document().edit(tr("Move End of Flight"), [this](Level& level) {
        for (const FlightEnd end : {FlightEnd::Start, FlightEnd::Goal})
            session().endIn(level, end) = session().freePointNear(session().end(end));
    });
}

void FlightPage::showAnswer() {
    const auto& record = state().record;
    fly_->setEnabled(record && record->flight.found());
    free_->setEnabled(record && (record->flight.outcome == Flight::Outcome::StartBlocked ||
                                 record->flight.outcome == Flight::Outcome::GoalBlocked));
    answer_->clear();
    if (record && !record->flight.found())
        answer_->setText(tr("No path: %1.")
                             .arg(QString::fromStdString(
                                 reasonFor(state().built->octree, record->query, record->flight))));
    if (fly_->isEnabled()) {
        answer_->setText(
            tr("Length %1, through %2 points\n%3 leaves expanded in %4 ms, with recording")
                .arg(costText(record->flight.length), countText(record->flight.points.size()),
                     countText(record->flight.expanded), costText(record->milliseconds, 1)));
    }
}

int FlightPage::last() const {
    return state().record ? static_cast<int>(state().record->events.size()) : 0;
}

std::size_t FlightPage::steps() const {
    return state().record ? std::ranges::lower_bound(state().record->expansions, position()) -
                                state().record->expansions.begin()
                          : 0;
}

void FlightPage::goTo(int position) {
    position_ = position >= last() ? std::numeric_limits<int>::max() : std::max(position, 0);
    showsSearch_->setChecked(true);
    emit redrawn();
}

int FlightPage::stepFrom(int position, int way) const {
    if (last() == 0) return 0;
    const std::vector<int>& all = state().record->expansions;
    if (way > 0) {
        const auto next = std::ranges::upper_bound(all, std::max(position, 1));
        return next != all.end() ? *next : last();
    }
    const auto next = std::ranges::lower_bound(all, position);
    return next != all.begin() ? *std::prev(next) : 0;
}

Timeline::Series FlightPage::series() const {
    const auto estimate = [record = state().record](int done) {
        if (!record || record->expansions.empty()) return 0.0F;
        const auto next = std::ranges::lower_bound(record->expansions, done);
        return record->events[*(next == record->expansions.begin() ? next : std::prev(next))].h;
    };
    return {tr("distance left"), plot::first, last(), estimate};
}

QString FlightPage::positionText() const {
    return tr("step %1 of %2")
        .arg(countText(steps()), countText(state().record ? state().record->expansions.size() : 0));
}

QString FlightPage::words() const {
    const auto& record = state().record;
    if (!record) return {};
    if (position() == last()) {
        if (!record->flight.found())
            return tr("No path: %1.")
                .arg(QString::fromStdString(
                    reasonFor(state().built->octree, record->query, record->flight)));
        return tr("Found a path of length %1. Leaves expanded: %2.")
            .arg(costText(record->flight.length), countText(record->flight.expanded));
    }
    if (steps() == 0) return tr("Only the start's leaf is open.");
    const auto numbers = [](const FlightEvent& event) {
        return tr("g %1 + h %2 = f %3")
            .arg(costText(event.g), costText(event.h), costText(event.g + event.h));
    };
    const FlightEvent& event = record->events[position() - 1];
    const int began = record->expansions[steps() - 1];
    if (record->events[position()].kind == SearchEvent::Kind::Expanded || position() == began + 1)
        return tr("Expanded a leaf with %1. Neighbours tried: %2.")
            .arg(numbers(record->events[began]), countText(position() - began - 1));
    const QStringList outcomes{{},
                               tr("A neighbour is opened, with %1."),
                               tr("A neighbour gets a better way in, with %1."),
                               tr("A neighbour keeps its way in, which beats %1.")};
    return outcomes.at(static_cast<int>(event.kind)).arg(numbers(event));
}

void FlightPage::draw() {
    constexpr std::size_t mostLeaves = 4000;
    const auto& record = state().record;
    if (!record || !showsSearch_->isChecked()) return;
    std::vector<bool> isDrawn(record->leafCount());
    std::vector<Instance> wires;
    std::vector<Instance> fills;
    // From now backwards, so that each leaf is drawn as it last was, and the oldest are left out.
    for (int index = position(); index-- > 0 && wires.size() < mostLeaves;) {
        const FlightEvent& event = record->events[index];
        if (event.kind == SearchEvent::Kind::Rejected || isDrawn[event.leaf]) continue;
        isDrawn[event.leaf] = true;
        const bool isClosed = event.kind == SearchEvent::Kind::Expanded;
        wires.push_back(boxInstance(record->boxOf(event.leaf),
                                    isClosed ? ink::withAlpha(ink::closed.darker(150), 150)
                                             : ink::withAlpha(ink::open.darker(125), 150)));
    }
    const bool isUnderWay = position() < last();
    if (isUnderWay && steps() > 0) {
        const std::uint32_t current = record->events[record->expansions[steps() - 1]].leaf;
        fills.push_back(boxInstance(record->boxOf(current), ink::withAlpha(ink::current, 70)));
        if (const FlightEvent& tried = record->events[position() - 1];
            tried.leaf != current && record->events[position()].kind != SearchEvent::Kind::Expanded)
            fills.push_back(boxInstance(record->boxOf(tried.leaf), ink::withAlpha(ink::open, 90)));
        stage().showLine(Sheet::Trail, record->routeTo(current), ink::current);
    }
    stage().showWires(Sheet::Wires, std::move(wires));
    stage().showFills(Sheet::Fills, std::move(fills));
}

Legend FlightPage::legend() const {
    if (!showsSearch_->isChecked()) return {};
    Legend legend{{tr("open"), ink::open.darker(125), LegendEntry::Symbol::Frame},
                  {tr("closed"), ink::closed.darker(150), LegendEntry::Symbol::Frame}};
    if (position() < last()) legend.push_back({tr("being expanded"), ink::current});
    return legend;
}

} // namespace waysmith::editor
