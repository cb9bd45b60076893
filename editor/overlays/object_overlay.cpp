#include "overlays/object_overlay.hpp"

#include "overlays/contours.hpp"
#include "overlays/ink.hpp"

#include <waysmith/level/joins.hpp>

namespace waysmith::editor {
namespace {

constexpr double markerRadius = 7;

/// Whether no profile can use the link, because none may stand at one of its ends.
bool hasSolidEnd(const Level& level, const Link& link) {
    return std::ranges::any_of(std::array{link.from, link.to}, [&](Cell end) {
        const auto isBarred = [&](const Profile& profile) {
            return level.passage(level.cells.at(end), profile).blocked;
        };
        return isBarred({}) && std::ranges::all_of(level.profiles, isBarred);
    });
}

void paintLinks(QPainter& painter, const Scene& scene) {
    constexpr qsizetype mostInFull = 600;
    QList<QLineF> lines;
    QList<QLineF> blocked;
    QList<QLineF> own;
    for (const Link& link : scene.level.links) {
        own.clear();
        ink::addLine(own, scene, scene.level.grid.centre(link.from),
                     scene.level.grid.centre(link.to));
        for (const QLineF& line : own) {
            const QRectF box = QRectF(line.p1(), line.p2()).normalized().adjusted(-8, -8, 8, 8);
            if (!box.intersects(scene.viewport.screen())) continue;
            if (hasSolidEnd(scene.level, link)) {
                blocked << line;
                continue;
            }
            ink::addArrow(lines, line, 9);
            if (!link.oneWay) ink::addArrow(lines, {line.p2(), line.p1()}, 9);
        }
    }
    const bool inFull = lines.size() + blocked.size() <= mostInFull;
    painter.setRenderHint(QPainter::Antialiasing, inFull);
    painter.setPen(QPen(ink::link, inFull ? 2 : 0));
    painter.drawLines(lines);
    painter.setPen(QPen(ink::alarm, inFull ? 2 : 0, inFull ? Qt::DashLine : Qt::SolidLine));
    painter.drawLines(blocked);
    painter.setRenderHint(QPainter::Antialiasing);
}

/// At each end of a link between floors: a badge that says whether it leads up or down.
void paintStairs(QPainter& painter, const Scene& scene) {
    constexpr int mostBadges = 600;
    const Grid& grid = scene.level.grid;
    const CellRect inView = scene.viewport.cellsInView(grid);
    const double radius = std::clamp(scene.viewport.scale * 0.4, 4.0, 11.0);
    int badges = 0;
    for (const Link& link : scene.level.links) {
        for (const auto& [here, there] : {std::pair(link.from, link.to), {link.to, link.from}}) {
            if (grid.floorOf(here) == grid.floorOf(there) || !inView.contains(here) ||
                ++badges > mostBadges)
                continue;
            const QPointF middle = scene.pinOf(here);
            const double up = grid.floorOf(there) > grid.floorOf(here) ? -radius : radius;
            painter.setPen(QPen(ink::casing, 1.5));
            painter.setBrush(hasSolidEnd(scene.level, link) ? ink::alarm : ink::link);
            painter.drawEllipse(middle, radius, radius);
            painter.setPen(Qt::NoPen);
            painter.setBrush(ink::casing);
            painter.drawConvexPolygon(
                QPolygonF(
                    {{0, up * 0.6}, {radius * 0.55, up * -0.35}, {radius * -0.55, up * -0.35}})
                    .translated(middle));
        }
    }
}

/// On each floor, the edge and a tooth that points over it from the floor's own cell.
void paintJoins(QPainter& painter, const Scene& scene) {
    constexpr qsizetype mostInFull = 2000;
    const CellRect inView = scene.viewport.cellsInView(scene.level.grid);
    QList<QLineF> edges;
    QList<QPolygonF> teeth;
    for (const Join& join : scene.level.joins) {
        for (const Barrier& side : thinWallsOf(join, scene.level.grid)) {
            if (!inView.contains(side.from)) continue;
            const QLineF edge = ink::edgeLine(scene, side.from, side.to);
            edges << edge;
            const QPointF back = (scene.centreOf(side.from) - edge.center()) * 0.7;
            if (scene.viewport.scale >= 8)
                teeth << QPolygonF(
                    {edge.pointAt(0.25) + back, edge.center(), edge.pointAt(0.75) + back});
        }
    }
    const bool inFull = edges.size() <= mostInFull;
    painter.setRenderHint(QPainter::Antialiasing, inFull);
    painter.setPen(QPen(ink::join, inFull ? std::clamp(scene.viewport.scale / 8, 1.5, 4.0) : 0));
    painter.drawLines(edges);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink::join);
    for (const QPolygonF& tooth : teeth)
        painter.drawConvexPolygon(tooth);
    painter.setRenderHint(QPainter::Antialiasing);
}

/// A ledge has teeth on the side that it drops to.
void paintBarriers(QPainter& painter, const Scene& scene) {
    constexpr qsizetype mostInFull = 2000;
    const double scale = scene.viewport.scale;
    const CellRect inView = scene.viewport.cellsInView(scene.level.grid);
    QList<QLineF> walls;
    QList<QLineF> ledges;
    QList<QPolygonF> teeth;
    for (const Barrier& barrier : scene.level.barriers) {
        if (!inView.contains(barrier.from)) continue;
        const QLineF edge = ink::edgeLine(scene, barrier.from, barrier.to);
        (barrier.kind == Barrier::Kind::Wall ? walls : ledges) << edge;
        if (barrier.kind == Barrier::Kind::Wall || scale < 8) continue;
        const QPointF tip = edge.center() + (scene.centreOf(barrier.to) - edge.center()) * 0.5;
        teeth << QPolygonF({edge.pointAt(0.25), tip, edge.pointAt(0.75)});
    }
    const bool inFull = walls.size() + ledges.size() <= mostInFull;
    const double width = inFull ? std::clamp(scale / 6, 1.5, 6.0) : 0;
    painter.setRenderHint(QPainter::Antialiasing, inFull);
    painter.setPen(QPen(ink::casing, width + 2.5, Qt::SolidLine, Qt::FlatCap));
    if (inFull) painter.drawLines(walls);
    painter.setPen(QPen(ink::thinWall, width));
    painter.drawLines(walls);
    painter.setPen(QPen(ink::ledge, width * 0.5));
    painter.drawLines(ledges);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink::ledge);
    for (const QPolygonF& tooth : teeth)
        painter.drawConvexPolygon(tooth);
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintMarkers(QPainter& painter, const Scene& scene) {
    constexpr std::size_t mostNamed = 60;
    constexpr std::size_t mostInFull = 400;
    const CellRect inView = scene.viewport.cellsInView(scene.level.grid);
    std::vector<const Marker*> markers;
    QPolygonF places;
    for (const Marker& marker : scene.level.markers) {
        if (!inView.contains(marker.at)) continue;
        markers.push_back(&marker);
        places << scene.pinOf(marker.at);
    }
    if (markers.size() > mostInFull) {
        for (const QPointF place : places)
            painter.fillRect(QRect(place.toPoint() - QPoint(1, 1), QSize(3, 3)), ink::marker);
        return;
    }
    const QPolygonF diamond(
        {{0, -markerRadius}, {markerRadius, 0}, {0, markerRadius}, {-markerRadius, 0}});
    painter.setPen(QPen(ink::casing, 1.5));
    painter.setBrush(ink::marker);
    for (const QPointF place : places)
        painter.drawPolygon(diamond.translated(place));
    if (markers.size() > mostNamed || scene.cellsHoldText) return;
    std::map<std::pair<int, int>, QStringList> namesAt;
    for (const Marker* marker : markers)
        namesAt[{marker->at.x, marker->at.y}] << QString::fromStdString(marker->name);
    for (const auto& [cell, names] : namesAt) {
        const QPointF place = scene.centreOf({cell.first, cell.second});
        if (scene.viewport.screen().contains(place))
            ink::drawTag(painter, scene, place - QPointF(0, 12), names.join(", "));
    }
}

} // namespace

void ObjectOverlay::paint(QPainter& painter, const Scene& scene) const {
    if (!scene.hidden.has(MapLayer::Heights)) paintContours(painter, scene);
    if (!scene.hidden.has(MapLayer::Barriers)) paintBarriers(painter, scene);
    if (!scene.hidden.has(MapLayer::Links)) {
        paintJoins(painter, scene);
        paintLinks(painter, scene);
        paintStairs(painter, scene);
    }
    if (!scene.hidden.has(MapLayer::Markers)) paintMarkers(painter, scene);
}

Legend ObjectOverlay::legend(const Level& level) const {
    Legend legend;
    if (level.wallCost.penalty > 0 || !level.penalties.isUntouched())
        legend.push_back({tr("extra cost"), burdened(0xffeee8d5, 30)});
    if (!level.heights.isUntouched())
        legend.push_back({tr("higher ground"), raised(0xffeee8d5, 4)});
    if (!level.markers.empty()) {
        legend.push_back({tr("marker"), ink::marker, LegendEntry::Symbol::Diamond});
    }
    if (!level.links.empty()) legend.push_back({tr("link"), ink::link, LegendEntry::Symbol::Arrow});
    if (std::ranges::any_of(level.links,
                            [&](const Link& link) { return hasSolidEnd(level, link); })) {
        legend.push_back({tr("link with a solid end"), ink::alarm, LegendEntry::Symbol::Arrow});
    }
    if (!level.joins.empty())
        legend.push_back({tr("join of floors"), ink::join, LegendEntry::Symbol::Line});
    if (level.grid.hasFloors()) legend.push_back({tr("under a floor"), roofed(0xffeee8d5)});
    const auto has = [&](Barrier::Kind kind) {
        return std::ranges::find(level.barriers, kind, &Barrier::kind) != level.barriers.end();
    };
    if (has(Barrier::Kind::Wall))
        legend.push_back({tr("thin wall"), ink::thinWall, LegendEntry::Symbol::Line});
    if (has(Barrier::Kind::Ledge))
        legend.push_back({tr("ledge"), ink::ledge, LegendEntry::Symbol::Line});
    return legend;
}

std::optional<std::size_t> markerAt(QPointF screen, const Scene& scene) {
    const auto& markers = scene.level.markers;
    const auto gapTo = [&](const Marker& marker) {
        const QPointF gap = scene.pinOf(marker.at) - screen;
        return QPointF::dotProduct(gap, gap);
    };
    const auto nearest = std::ranges::min_element(markers, {}, gapTo);
    if (nearest == markers.end() || scene.hidden.has(MapLayer::Markers)) return std::nullopt;
    const bool inCell = nearest->at == scene.level.grid.cellAt(scene.viewport.toMap(screen));
    if (!inCell && gapTo(*nearest) > markerRadius * markerRadius) return std::nullopt;
    return nearest - markers.begin();
}

} // namespace waysmith::editor
