#include "modes/spatial/build_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plot_colours.hpp"
#include "modes/spatial/box_sheet.hpp"
#include "modes/spatial/index_words.hpp"
#include "modes/spatial/veil.hpp"
#include "overlays/ink.hpp"

#include <waysmith/tools/inspection/race.hpp>

namespace waysmith::editor {
namespace {

using FlatStep = spatial::BuildStep<2>;

constexpr std::size_t mostBuildSteps = 20'000;

QString methodText(const spatial::IndexSettings& settings) {
    using spatial::IndexKind;
    switch (settings.kind) {
    case IndexKind::Brute: return BuildPage::tr("Brute force builds nothing: it keeps a list.");
    case IndexKind::Grid:
        return BuildPage::tr("Each object is filed under the cell of its centre, and queries look "
                             "a little further to make up for it.");
    case IndexKind::Hash:
        return BuildPage::tr("Each object is filed under every cell that it touches. Only cells in "
                             "use take memory.");
    case IndexKind::Sweep:
        return BuildPage::tr(
            "Objects are sorted along the longer axis. The list is shown in runs.");
    case IndexKind::Orthtree:
        return BuildPage::tr("A node over its capacity is cut into four. An object that fits no "
                             "quarter stays behind.");
    case IndexKind::Dynamic:
        return BuildPage::tr("Each object goes beside the node where it adds the least perimeter "
                             "to the tree. That is the cost.");
    default: break;
    }
    if (settings.build == spatial::BvhBuild::BottomUp)
        return BuildPage::tr("Two nodes that are each other's cheapest partner get a parent. The "
                             "cost is the size of their joint box.");
    if (settings.build == spatial::BvhBuild::Median)
        return BuildPage::tr("Each node is halved along its longer axis. The cost is the number of "
                             "objects that a ray through it would then test.");
    return BuildPage::tr("Planes across each axis are tried, and the cheapest is taken. The cost "
                         "is the number of objects that a ray through the node would then test.");
}

} // namespace

struct BuildPage::Record final : spatial::IndexObserver<2> {
    Record(const IndexSnapshot& shot, const IndexView& view) : settings(shot.map.settings) {
        std::ranges::copy_if(
            shot.scene.bodies, std::back_inserter(bodies), [&](const spatial::Body<2>& body) {
                return view.shows(body.isFixed ? spatial::Part::Fixed : spatial::Part::Moving);
            });
        spatial::SpatialIndex<2> index(settings);
        spatial::setObserver(index, this);
        spatial::insertAll<2>(index, bodies);
    }

    void onBuild(FlatStep step) override {
        ++allSteps;
        if (steps.size() < mostBuildSteps) steps.push_back(std::move(step));
    }

    spatial::IndexSettings settings;
    Bodies bodies;
    std::vector<FlatStep> steps;
    std::size_t allSteps = 0;
};

BuildPage::BuildPage(SpatialSession& session)
    : SpatialPage(session, tr("Build")),
      method_(wrappedLabel(tr("How it is built"))),
      table_(new RowTable(tr("Candidates"), {tr("Candidate"), tr("Cost")})) {
    table_->stretchOnly(0, "100,000");
    columnOf(this, {method_, {table_, 1}});
    connect(table_, &RowTable::rowChosen, this, [this](int row) {
        pointedAt_ = row;
        emit redrawn();
    });
    connect(&session, &SpatialSession::indexed, this, &BuildPage::refresh);
    connect(&session, &SpatialSession::viewChanged, this, &BuildPage::refresh);
}

void BuildPage::refresh() {
    if (!isInUse()) {
        job_.cancel();
        record_.reset();
        return;
    }
    session().setMoving(false);
    method_->setText(methodText(session().setup().settings));
    job_.start([shot = session().snapshot(), view = session().view()](
                   const KeepGoing&) { return std::make_shared<const Record>(*shot, view); },
               [this](std::shared_ptr<const Record> record) {
                   record_ = std::move(record);
                   emit recorded();
                   showStep();
               });
}

int BuildPage::last() const {
    return record_ ? static_cast<int>(record_->steps.size()) + 1 : 0;
}

const FlatStep* BuildPage::step() const {
    return position() > 0 && position() < last() ? &record_->steps[position() - 1] : nullptr;
}

IndexOverlay::Nodes BuildPage::nodes() const {
    return record_ && position() == last() ? IndexOverlay::Nodes::Coloured
                                           : IndexOverlay::Nodes::Hidden;
}

void BuildPage::goTo(int position) {
    position_ = std::clamp(position, 0, last());
    showStep();
}

void BuildPage::showStep() {
    pointedAt_.reset();
    grown_.clear();
    candidates_ = step() != nullptr ? step()->candidates : decltype(candidates_)();
    std::ranges::stable_sort(candidates_, {}, &FlatStep::Candidate::cost);
    if (step() != nullptr && step()->kind == FlatStep::Kind::Insert) {
        // Later insertions turn and grow the nodes, so the earlier steps do not add up to the tree.
        const auto earlier = std::span(record_->bodies).first(position() - 1);
        spatial::SpatialIndex<2> index(record_->settings);
        spatial::insertAll<2>(index, earlier);
        grown_ = spatial::IndexMap::of(index, record_->settings, earlier.size()).nodes;
    }
    std::vector<RowTable::Row> rows;
    for (const auto& [cost, axis, place, partner] : candidates_) {
        const QString name =
            partner ? tr("%1 × %2 box")
                          .arg(costText(partner->side(0), 1), costText(partner->side(1), 1))
                    : tr("%1 = %2").arg(axis == 0 ? "x" : "y", costText(place));
        rows.push_back({{rows.empty() ? tr("%1, taken").arg(name) : name, costText(cost, 1)}});
    }
    table_->setRows(std::move(rows));
    table_->setAdvice(step() != nullptr ? tr("This step has nothing to choose among.")
                                        : tr("Restart, then Step (F10)."));
    emit redrawn();
}

Timeline::Series BuildPage::series() const {
    const auto bodies = [record = record_](int done) {
        return record && done > 0 && done <= std::ssize(record->steps)
                   ? static_cast<double>(record->steps[done - 1].bodies)
                   : 0;
    };
    return {tr("objects in the step"), plot::first, last(), bodies};
}

QString BuildPage::words() const {
    if (!record_) return {};
    if (position() == 0) return tr("Nothing is built yet.");
    if (step() == nullptr) {
        return (record_->allSteps > mostBuildSteps
                    ? tr("Built in %1 steps, of which only the first are kept.")
                    : tr("Built. Steps: %1."))
            .arg(countText(record_->allSteps));
    }
    const QString bodies = countText(step()->bodies);
    switch (step()->kind) {
    case FlatStep::Kind::Split:
        return tr("A node at depth %1 is split. Objects in it: %2.").arg(step()->depth).arg(bodies);
    case FlatStep::Kind::Merge: return tr("Two nodes get a parent. Objects in it: %1.").arg(bodies);
    case FlatStep::Kind::Insert:
        return step()->parts.size() > 1
                   ? tr("An object is inserted beside the cheapest node on its way down.")
                   : tr("The first object is the root.");
    default: return tr("Filed %2 under the box %1.").arg(IndexWords::bounds(step()->box), bodies);
    }
}

void BuildPage::paint(QPainter& painter, const Scene& scene) const {
    if (step() == nullptr) return;
    BoxSheet sheet(painter, scene.viewport);
    sheet.fill(step()->box, ink::withAlpha(ink::current, 28));
    for (const spatial::MappedNode& node : grown_)
        sheet.frame(node.cell, ink::cluster);
    for (const FlatStep& done :
         std::span(record_->steps)
             .first(step()->kind != FlatStep::Kind::Insert ? position() - 1 : 0)) {
        sheet.frame(done.box, ink::cluster);
        for (const auto& part : done.parts)
            sheet.frame(part, ink::cluster);
    }
    sheet.frame(step()->box, ink::current, BoxSheet::Line::Solid, 3);
    for (const auto& part : step()->parts)
        sheet.frame(part, ink::portal, BoxSheet::Line::Solid, 2);
    painter.drawImage(QPointF(), sheet.finish());
    paintCandidates(painter, scene);
}

void BuildPage::paintCandidates(QPainter& painter, const Scene& scene) const {
    for (int row = static_cast<int>(candidates_.size()); row-- > 0;) {
        const FlatStep::Candidate& candidate = candidates_[row];
        spatial::Bounds<2> box = candidate.partner.value_or(step()->box);
        if (!candidate.partner)
            box.low.at(candidate.axis) = box.high.at(candidate.axis) = candidate.position;
        const QRectF area = screenRect(scene.viewport, box);
        QPainterPath outline;
        if (candidate.partner) {
            outline.addRect(area);
        } else {
            outline.addPolygon(QPolygonF({area.topLeft(), area.bottomRight()}));
        }
        if (row != pointedAt_.value_or(0)) {
            painter.strokePath(outline,
                               QPen(onVeil(ink::withAlpha(ink::selected, 130)), 1, Qt::DashLine));
            continue;
        }
        ink::strokeCased(painter, outline, QPen(ink::selected, 2));
        ink::drawTag(painter, scene, {area.center().x(), area.top() - 3},
                     tr("cost %1").arg(costText(candidate.cost, 1)));
    }
}

Legend BuildPage::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    if (step() == nullptr) return {};
    Legend legend{{tr("built"), ink::cluster, Symbol::Frame},
                  {tr("this node"), ink::current, Symbol::Frame}};
    if (!step()->parts.empty()) legend.push_back({tr("its children"), ink::portal, Symbol::Frame});
    if (!candidates_.empty()) legend.push_back({tr("candidate"), ink::selected, Symbol::Line});
    return onVeil(legend);
}

} // namespace waysmith::editor
