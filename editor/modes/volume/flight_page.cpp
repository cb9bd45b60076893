#include "modes/volume/flight_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plot_colours.hpp"
#include "inspect/property_form.hpp"
#include "overlays/ink.hpp"

namespace waysmith::editor {

FlightPage::FlightPage(VolumeSession& session, VolumeStage& stage)
    : VolumePage(session, stage, tr("Flight")),
      flier_(new Flier(session, stage)),
      source_(wrappedLabel(tr("Ends of the flight"))),
      answer_(wrappedLabel(tr("The flight"))),
      fly_(makeAction(this,
                      {tr("Fl&y the Path"), "play", {Qt::SHIFT | Qt::Key_A}, tr("Escape stops it")},
                      [this] { flier_->takeOff(); })),
      follow_(makeAction(
          this, {tr("Follow the Flier"), "mover", {Qt::Key_C}, tr("The camera flies behind it")},
          [this](bool isOn) { flier_->setFollowed(isOn); })),
      reset_(makeAction(this,
                        {tr("Fly from S to G"),
                         "restart",
                         {},
                         tr("The ends follow those of the path on the map again")},
                        [this] {
                            this->session().workspace().document().edit(
                                tr("Fly from S to G"), [](Level& level) {
                                    level.volume.start = level.volume.goal = std::nullopt;
                                });
                        })),
      free_(makeAction(this, {tr("Move Ends to Free Space"), "start"}, [this] { freeEnds(); })) {
    follow_->setCheckable(true);
    auto* ends = new PropertyForm(session.workspace(), tr("Move End of Flight"));
    ends->setWords({{"start", {tr("Start")}}, {"goal", {tr("Goal")}}});
    ends->setSubject([&session](Level& level) {
        session.endIn(level, FlightEnd::Start);
        session.endIn(level, FlightEnd::Goal);
        return propertiesNamed(propertiesOf(level.volume), {"start", "goal"});
    });
    // The end that was not typed goes on following the map's.
    ends->setFollowUp([&session](const Level& before, Level& after) {
        if (after.volume.start == session.end(FlightEnd::Start))
            after.volume.start = before.volume.start;
        if (after.volume.goal == session.end(FlightEnd::Goal))
            after.volume.goal = before.volume.goal;
    });
    auto* form = new ControlForm([this] {
        this->session().setFlight(static_cast<FlightQuery::Algorithm>(algorithm_->currentIndex()),
                                  smooths_->isChecked());
    });
    algorithm_ = form->addChoice(tr("Flight search"), {tr("A*"), tr("Any-angle")});
    algorithm_->setCurrentIndex(static_cast<int>(FlightQuery().algorithm));
    smooths_ = form->addTick(tr("Pull the path tight"), true);
    showsSearch_ = form->addTick(tr("Keep the finished search in view"));

    columnOf(this,
             {answer_,
              buttonRow({fly_, follow_}),
              headingLabel(tr("Ends")),
              source_,
              ends,
              buttonRow({reset_}),
              buttonRow({free_}),
              headingLabel(tr("Search")),
              form,
              hintLabel(
                  tr("Drag S or G, with Shift for up and down, or point and press 1 or 2. Restart, "
                     "then Step (F10) goes a leaf at a time, and F11 a neighbour.")),
              {}});

    connect(showsSearch_, &QCheckBox::clicked, this, &VolumePage::redrawn);
    connect(&session, &VolumeSession::stateChanged, this, [this, ends] {
        ends->refresh();
        showEnds();
        showAnswer();
    });
}

void FlightPage::showEnds() {
    const Level& level = session().level();
    const auto& [start, goal] = std::tie(level.volume.start, level.volume.goal);
    reset_->setEnabled(start || goal);
    if (start && goal) {
        source_->setText(tr("Both have been moved from S and G."));
    } else if (!liesInScene(level)) {
        source_->setText(
            tr("The map is not of this scene, so an end that you have not moved is a guess."));
    } else if (start || goal) {
        source_->setText(start ? tr("The start has been moved. The goal is over G.")
                               : tr("The start is over S. The goal has been moved."));
    } else {
        source_->setText(tr("They hover over S and G of the map."));
    }
}

void FlightPage::freeEnds() {
    session().workspace().document().edit(tr("Move End of Flight"), [this](Level& level) {
        for (const FlightEnd end : {FlightEnd::Start, FlightEnd::Goal}) {
            const Point3 free = session().freePointNear(session().end(end));
            if (free != session().end(end)) session().endIn(level, end) = free;
        }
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
    if (!record || !showsSearch()) return;
    const bool isFlat = stage().view().showsOnlySlices();
    std::vector<bool> isDrawn(record->leafCount());
    std::vector<Instance> dots;
    // From now backwards, so that each leaf is drawn as it last was, and the oldest are left out.
    for (int index = position(); index-- > 0 && dots.size() < mostLeaves;) {
        const FlightEvent& event = record->events[index];
        if (event.kind == SearchEvent::Kind::Rejected || isDrawn[event.leaf]) continue;
        isDrawn[event.leaf] = true;
        // Whole boxes would hide each other and the model, so each is a small cube at its middle.
        const Box3 box = record->boxOf(event.leaf);
        const Point3 middle = middleOf(box);
        const double half = std::min(0.17 * longestSideOf(box), 0.5 * stage().markerSize());
        dots.push_back(boxInstance(
            isFlat ? box : grownBy({middle, middle}, half),
            ink::withAlpha(event.kind == SearchEvent::Kind::Expanded ? ink::closed : ink::open,
                           isFlat ? 150 : 220)));
    }
    std::ranges::reverse(dots);
    stage().showFills(Sheet::Dots, std::move(dots));
    if (position() < last() && steps() > 0) drawStep();
}

void FlightPage::drawStep() {
    const FlightRecord& record = *state().record;
    const std::uint32_t current = record.events[record.expansions[steps() - 1]].leaf;
    std::vector fills{boxInstance(record.boxOf(current), ink::withAlpha(ink::current, 70))};
    if (const FlightEvent& tried = record.events[position() - 1];
        tried.leaf != current && record.events[position()].kind != SearchEvent::Kind::Expanded)
        fills.push_back(boxInstance(record.boxOf(tried.leaf), ink::withAlpha(ink::open, 90)));
    stage().showFills(Sheet::Fills, std::move(fills), Batch::Pass::Front);
    stage().showLine(Sheet::Trail, record.routeTo(current), ink::current, Batch::Pass::Front);
}

Legend FlightPage::legend() const {
    if (!showsSearch()) return {};
    Legend legend{{tr("open"), ink::open}, {tr("closed"), ink::closed}};
    if (position() < last()) legend.push_back({tr("being expanded"), ink::current});
    return legend;
}

} // namespace waysmith::editor
