#include "overlays/route_overlay.hpp"

#include "overlays/ink.hpp"
#include "overlays/room_drawing.hpp"
#include "overlays/unit_body.hpp"

namespace waysmith::editor {
namespace {

constexpr double handleRadius = 9;

} // namespace

void PathOverlay::paint(QPainter& painter, const Scene& scene) const {
    const Route& route = workspace_.route();
    const QColor colour = route.isLate() ? QColor(Qt::gray) : ink::path;
    const RouteAnswer& answer = route.answer();
    if (answer.map) paintRoom(painter, scene, *answer.map, route.profile());
    paintSweep(painter, scene, answer.path.cells, route.profile());
    if (answer.smoothed.points.empty()) {
        ink::drawPath(painter, scene, answer.path, colour);
        return;
    }
    painter.setOpacity(0.45);
    ink::drawPath(painter, scene, answer.path, Qt::gray);
    painter.setOpacity(1);
    ink::drawPath(painter, scene, answer.smoothed.points, colour);
    constexpr std::size_t mostDots = 500;
    if (route.smoothing() == Smoothing::Spline || answer.smoothed.points.size() > mostDots) return;
    painter.setPen(QPen(colour, 2));
    painter.setBrush(ink::casing);
    for (const Waypoint& point : answer.smoothed.points)
        painter.drawEllipse(scene.viewport.toScreen(point.at), 3.5, 3.5);
}

Legend PathOverlay::legend(const Level& /*level*/) const {
    const Route& route = workspace_.route();
    const RouteAnswer& answer = route.answer();
    const auto showsPath = ink::wherePathShows(answer.path.cells);
    Legend legend{{tr("path"), ink::path, LegendEntry::Symbol::Line, showsPath}};
    if (!answer.smoothed.points.empty())
        legend.push_back(
            {tr("before smoothing"), QColor(Qt::gray), LegendEntry::Symbol::Line, showsPath});
    if (isBig(route.profile()))
        legend.push_back({tr("the unit's body"), ink::path, LegendEntry::Symbol::Frame, showsPath});
    if (answer.map)
        std::ranges::copy(legendOfRoom(*answer.map, route.profile()), std::back_inserter(legend));
    return legend;
}

void EndsOverlay::paint(QPainter& painter, const Scene& scene) const {
    const auto ends = workspace_.route().ends();
    if (!ends) return;
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setPen(QPen(ink::casing, 2));
    for (const End end : {End::Start, End::Goal}) {
        QRectF disc(0, 0, 2 * handleRadius, 2 * handleRadius);
        const Cell cell = ends->at(end);
        const Cell shown =
            scene.viewport.floor ? scene.level.grid.onFloor(cell, *scene.viewport.floor) : cell;
        painter.setOpacity(shown == cell ? 1 : ink::elsewhere);
        disc.moveCenter(scene.pinOf(shown));
        if (!disc.intersects(scene.viewport.screen())) continue;
        painter.setBrush(end == End::Start ? ink::start : ink::goal);
        painter.drawEllipse(disc);
        painter.drawText(disc, Qt::AlignCenter,
                         end == End::Start ? tr("S", "start") : tr("G", "goal"));
    }
}

Legend EndsOverlay::legend(const Level& /*level*/) const {
    const auto ends = workspace_.route().ends();
    if (!ends) return {};
    return {
        {tr("start"), ink::start, LegendEntry::Symbol::Dot, ink::wherePathShows({&ends->start, 1})},
        {tr("goal"), ink::goal, LegendEntry::Symbol::Dot, ink::wherePathShows({&ends->goal, 1})}};
}

std::optional<End> EndsOverlay::endAt(QPointF screen, const Scene& scene) const {
    const auto ends = workspace_.route().ends();
    if (!ends) return std::nullopt;
    const auto gapTo = [&](End end) { return QLineF(screen, scene.pinOf(ends->at(end))).length(); };
    const End nearer = gapTo(End::Start) < gapTo(End::Goal) ? End::Start : End::Goal;
    return gapTo(nearer) <= handleRadius + 1 ? std::optional(nearer) : std::nullopt;
}

} // namespace waysmith::editor
