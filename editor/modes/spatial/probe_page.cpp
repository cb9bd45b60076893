#include "modes/spatial/probe_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plot_colours.hpp"
#include "modes/spatial/box_sheet.hpp"
#include "modes/spatial/index_words.hpp"
#include "modes/spatial/veil.hpp"
#include "overlays/ink.hpp"

namespace waysmith::editor {
namespace {

using Happening = QueryRecord::Event::Kind;

/// In the order of `Happening`.
constexpr std::array<QColor, 5> happeningInks{
    {{110, 80, 230}, {120, 124, 135}, {25, 28, 34, 130}, {240, 150, 0}, {0, 150, 100}}};

QColor inkOf(Happening kind) {
    return happeningInks.at(static_cast<std::size_t>(kind));
}

int countOf(const QueryRecord::Tally& tally, Happening kind) {
    return tally.at(static_cast<std::size_t>(kind));
}

} // namespace

ProbePage::ProbePage(SpatialSession& session)
    : SpatialPage(session, tr("Query")),
      form_(new ControlForm([this] { store(); })),
      kind_(form_->addChoice(tr("Ask for"),
                             {tr("Point"), tr("Box"), tr("Circle"), tr("Sector"), tr("Frustum"),
                              tr("Ray, first hit"), tr("Ray, any hit"), tr("Nearest")})),
      angle_(form_->addWhole(tr("Opening"), 1, 360, static_cast<int>(session.query().angle))),
      count_(form_->addWhole(tr("How many"), 1, 1000, session.query().count)),
      layer_(form_->addWhole(tr("On layer"), -1, 31, -1)),
      tally_(new RowTable(tr("Work so far"), {tr("So far"), tr("Count")})),
      answer_(new RowTable(tr("Answer"), {tr("Answer"), tr("Distance")})) {
    kind_->setCurrentIndex(static_cast<int>(session.query().kind));
    angle_->setSuffix("°");
    layer_->setSpecialValueText(tr("All"));
    layer_->setToolTip(
        tr("Walls are on layer 0, units on 1 unless set otherwise, and test objects on %1")
            .arg(testObjectLayer));
    tally_->stretchOnly(0, "1,000,000");
    tally_->fixHeight(6);
    answer_->stretchOnly(0, "1,000,000");
    columnOf(this, {form_, tally_, {answer_, 1}});
    connect(answer_, &RowTable::rowChosen, this, [this](int row) {
        this->session().chooseBody(this->session().record()->answer.at(row).body);
    });
    connect(&session, &SpatialSession::answered, this, &ProbePage::refresh);
    store();
}

void ProbePage::store() {
    using Kind = DraggedQuery::Kind;
    const auto kind = static_cast<Kind>(kind_->currentIndex());
    showRow(*form_, *angle_, kind == Kind::Sector || kind == Kind::Frustum);
    showRow(*form_, *count_, kind == Kind::Nearest);
    angle_->setMaximum(kind == Kind::Frustum ? 170 : 360);
    session().setQuery({kind, session().query().drag, 1.0 * angle_->value(), count_->value(),
                        layer_->value() < 0 ? LayerMask::All : onlyLayer(layer_->value())});
}

void ProbePage::refresh() {
    const DraggedQuery& query = session().query();
    const bool hasDistances =
        query.kind == DraggedQuery::Kind::FirstHit || query.kind == DraggedQuery::Kind::Nearest;
    answer_->setAdvice(query.drag ? tr("It finds nothing.") : tr("Drag on the map to ask."));
    answer_->setColumnHidden(1, !hasDistances);
    answer_->setRows(
        static_cast<int>(session().record()->answer.size()),
        [shot = session().snapshot(), record = session().record()](int row) {
            const spatial::Hit hit = record->answer[row];
            return RowTable::Row{{shot->scene.labelOf(hit.body), costText(hit.distance)}};
        });
    emit recorded();
    showTally();
}

void ProbePage::showTally() {
    const QueryRecord::Tally& tally = session().record()->tallies[position()];
    const auto row = [](const QString& name, int count) {
        return RowTable::Row{{name, countText(count)}};
    };
    tally_->setRows({row(tr("Nodes visited"), countOf(tally, Happening::Visited)),
                     row(tr("Nodes pruned"), countOf(tally, Happening::Pruned)),
                     row(tr("Boxes missed"), countOf(tally, Happening::Missed)),
                     row(tr("Candidates"),
                         countOf(tally, Happening::FalsePositive) + countOf(tally, Happening::Hit)),
                     row(tr("False positives"), countOf(tally, Happening::FalsePositive)),
                     row(tr("Hits"), countOf(tally, Happening::Hit))});
    emit redrawn();
}

IndexOverlay::Nodes ProbePage::nodes() const {
    return session().query().drag ? IndexOverlay::Nodes::Faint : IndexOverlay::Nodes::Coloured;
}

int ProbePage::last() const {
    return static_cast<int>(session().record()->events.size());
}

void ProbePage::goTo(int position) {
    position_ = position >= last() ? std::numeric_limits<int>::max() : std::max(position, 0);
    if (position > 0 && position < last()) {
        const QueryRecord::Event& event = session().record()->events[position - 1];
        if (event.kind > Happening::Pruned) {
            session().chooseBody(event.body);
        } else if (const auto node = session().snapshot()->map.find(event.part, event.node)) {
            session().choose(IndexChoice{*node});
        }
    } else {
        session().choose(std::nullopt);
    }
    showTally();
}

int ProbePage::stepFrom(int position, int way) const {
    const auto& events = session().record()->events;
    position += way;
    while (position > 0 && position < last() && events[position - 1].kind == Happening::Missed)
        position += way;
    return position;
}

Timeline::Series ProbePage::series() const {
    const auto tested = [record = session().record()](int done) {
        const QueryRecord::Tally& tally = record->tallies[done];
        return done - countOf(tally, Happening::Visited) - countOf(tally, Happening::Pruned);
    };
    return {tr("objects tested"), plot::first, last(), tested};
}

std::vector<int> ProbePage::stops() const {
    std::vector<int> hits;
    for (int done = 1; done <= last(); ++done) {
        if (session().record()->events[done - 1].kind == Happening::Hit) hits.push_back(done);
    }
    return hits;
}

QString ProbePage::words() const {
    const IndexSnapshot& shot = *session().snapshot();
    if (!session().query().drag) return tr("Press Q and drag on the map to ask the index.");
    if (position() == last()) {
        return tr("Done: %1 found, with %2 box tests among %3 objects.")
            .arg(countText(session().record()->answer.size()), countText(last()),
                 countText(shot.scene.bodies.size()));
    }
    if (position() == 0) return tr("The query has not begun.");
    const QueryRecord::Event& event = session().record()->events[position() - 1];
    if (event.kind <= Happening::Pruned) {
        const auto node = shot.map.find(event.part, event.node);
        const QString name = node ? IndexWords::node(shot.map, *node) : tr("An empty cell");
        if (event.kind == Happening::Visited)
            return tr("%1 is visited: the query may reach it.").arg(name);
        return tr("%1 is pruned: it is out of reach. Objects skipped: %2.")
            .arg(name, countText(node ? shot.map.nodes[*node].total : 0));
    }
    const QString name = shot.scene.labelOf(event.body);
    if (event.kind == Happening::Missed)
        return tr("Missed: the box of %1 is out of reach, or it is on another layer.").arg(name);
    if (event.kind == Happening::Hit) return tr("Hit: %1 passes the exact test.").arg(name);
    return tr("False positive: the box of %1 is in reach, but it fails the exact test.").arg(name);
}

void ProbePage::paint(QPainter& painter, const Scene& scene) const {
    const DraggedQuery& query = session().query();
    if (!query.drag) return;
    const QueryRecord& record = *session().record();
    const Bodies& bodies = session().snapshot()->scene.bodies;
    BoxSheet sheet(painter, scene.viewport);
    const auto events = std::span(record.events).first(position());
    for (const QueryRecord::Event& event : events) {
        if (event.kind == Happening::Pruned)
            sheet.frame(event.box, inkOf(event.kind), BoxSheet::Line::Dashed, 2);
    }
    for (const QueryRecord::Event& event : events) {
        if (event.kind == Happening::Visited || event.kind == Happening::FalsePositive)
            sheet.frame(event.box, inkOf(event.kind));
        if (event.kind > Happening::Pruned)
            sheet.draw(bodies[indexOf(event.body)].shape, inkOf(event.kind));
    }
    painter.drawImage(QPointF(), sheet.finish());
    QPainterPath outline = query.outline(scene);
    if (position() == last() && !record.answer.empty()) {
        const QLineF line(scene.viewport.toScreen(query.drag->first),
                          scene.viewport.toScreen(query.drag->second));
        const double reach = std::min(record.answer.back().distance * scene.viewport.scale, 1e5);
        if (query.kind == DraggedQuery::Kind::Nearest) outline.addEllipse(line.p2(), reach, reach);
        if (query.kind == DraggedQuery::Kind::FirstHit && !line.isNull())
            outline.addEllipse(line.pointAt(reach / line.length()), 5, 5);
    }
    ink::strokeCased(painter, outline, QPen(ink::path, 2));
}

Legend ProbePage::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    if (!session().query().drag) return {};
    return onVeil(Legend{{tr("query"), ink::path, Symbol::Line},
                         {tr("visited"), inkOf(Happening::Visited), Symbol::Frame},
                         {tr("pruned"), inkOf(Happening::Pruned), Symbol::Frame},
                         {tr("missed"), inkOf(Happening::Missed), Symbol::Dot},
                         {tr("false positive"), inkOf(Happening::FalsePositive), Symbol::Dot},
                         {tr("hit"), inkOf(Happening::Hit), Symbol::Dot}});
}

} // namespace waysmith::editor
