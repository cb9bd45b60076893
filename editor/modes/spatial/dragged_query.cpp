#include "modes/spatial/dragged_query.hpp"

#include "overlays/ink.hpp"

#include <waysmith/tools/inspection/index_map.hpp>

#include <QtMath>

namespace waysmith::editor {
namespace {

class QueryRecorder final : public spatial::IndexObserver<2> {
public:
    void onQuery(const QueryRecord::Event& event) override {
        record.events.push_back(event);
        QueryRecord::Tally tally = record.tallies.back();
        ++tally.at(static_cast<std::size_t>(event.kind));
        record.tallies.push_back(tally);
    }

    QueryRecord record;
};

spatial::Vector<2> vectorOf(Point point) {
    return {point.x, point.y};
}

/// Clockwise on the screen. The near plane is a sixth of the way along.
std::array<Point, 4> frustumCorners(Point from, Point to, double angle) {
    const Point ahead = to - from;
    const Point aside =
        Point{-ahead.y, ahead.x} * std::tan(qDegreesToRadians(std::min(angle, 170.0)) / 2);
    return {from + (ahead - aside) * (1.0 / 6), to - aside, to + aside,
            from + (ahead + aside) * (1.0 / 6)};
}

spatial::Region<2> regionOf(const DraggedQuery& query) {
    using Kind = DraggedQuery::Kind;
    const auto [from, to] = *query.drag;
    const Point span = to - from;
    const double range = std::hypot(span.x, span.y);
    if (query.kind == Kind::Point || range == 0) return spatial::Shape<2>::ball(vectorOf(to));
    if (query.kind == Kind::Box)
        return spatial::Shape<2>::box(vectorOf(from + span * 0.5),
                                      {std::abs(span.x) / 2, std::abs(span.y) / 2});
    if (query.kind == Kind::Circle) return spatial::Shape<2>::ball(vectorOf(from), range);
    if (query.kind == Kind::Sector)
        return spatial::Sector<2>{vectorOf(from), vectorOf(span), range, query.angle};
    spatial::Frustum<2> frustum;
    const auto corners = frustumCorners(from, to, query.angle);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Point edge = corners.at((corner + 1) % corners.size()) - corners.at(corner);
        const Point outwards{edge.y, -edge.x};
        frustum.planes.push_back({vectorOf(outwards), dot(outwards, corners.at(corner))});
    }
    return frustum;
}

} // namespace

QueryRecord DraggedQuery::ask(const spatial::SpatialIndex<2>& index) const {
    if (!drag) return {};
    index.update();
    QueryRecorder recorder;
    spatial::setObserver(index, &recorder);
    std::vector<spatial::Hit>& answer = recorder.record.answer;
    const auto [from, to] = *drag;
    const spatial::Ray<2> ray{vectorOf(from), vectorOf(to - from),
                              std::hypot(to.x - from.x, to.y - from.y)};
    if (kind == Kind::Nearest) {
        index.nearest(vectorOf(to), count, answer, layers);
    } else if (kind == Kind::FirstHit) {
        if (const auto hit = index.firstHit(ray, layers)) answer.push_back(*hit);
    } else if (kind == Kind::AnyHit) {
        if (index.anyHit(ray, layers))
            answer.push_back(
                {0, std::ranges::find(recorder.record.events, QueryRecord::Event::Kind::Hit,
                                      &QueryRecord::Event::kind)
                        ->body});
    } else {
        std::vector<spatial::BodyId> found;
        index.overlapping(regionOf(*this), found, layers);
        for (const spatial::BodyId body : found)
            answer.push_back({0, body});
    }
    spatial::setObserver(index, nullptr);
    return std::move(recorder.record);
}

QPainterPath DraggedQuery::outline(const Scene& scene) const {
    QPainterPath path;
    if (!drag) return path;
    const QLineF line(scene.viewport.toScreen(drag->first), scene.viewport.toScreen(drag->second));
    const QRectF round =
        QRectF(line.p1(), line.p1())
            .adjusted(-line.length(), -line.length(), line.length(), line.length());
    if (kind == Kind::Point || kind == Kind::Nearest || line.isNull()) {
        path.addEllipse(line.p2(), 3, 3);
    } else if (kind == Kind::Box) {
        path.addRect(QRectF(line.p1(), line.p2()));
    } else if (kind == Kind::Circle) {
        path.addEllipse(round);
    } else if (kind == Kind::Sector) {
        path.moveTo(line.p1());
        path.arcTo(round, line.angle() - angle / 2, angle);
        path.closeSubpath();
    } else if (kind == Kind::Frustum) {
        path.addPolygon(ink::onScreen(scene, frustumCorners(drag->first, drag->second, angle)));
        path.closeSubpath();
    } else {
        QList<QLineF> strokes;
        ink::addArrow(strokes, line, 9);
        for (const QLineF& stroke : strokes)
            path.addPolygon(QPolygonF({stroke.p1(), stroke.p2()}));
    }
    return path;
}

} // namespace waysmith::editor
