#include "modes/search/why_answers.hpp"

#include "overlays/ink.hpp"

#include <numeric>

namespace waysmith::editor {

WhyAnswers WhyAnswers::to(const WhyQuestion& question, const KeepGoing& keepGoing) {
    const auto& [level, profile, map, query, path, through, isExactAlgorithm] = question;
    const Query exact{query.start, query.goal};
    WhyAnswers answers{path, {}, costByTerrain(level, map, path.cells)};
    PathFinder finder;
    const bool isExact = isExactAlgorithm && !canOverestimate(level.grid, query);
    Path best = path;
    if (!path.found() || !isExact) {
        finder.begin(map, exact);
        best = runWhile(finder, keepGoing);
    }
    if (best.found() && !path.points.empty()) {
        answers.lineCost = path.cost;
        answers.path = best;
        answers.shares = costByTerrain(level, map, best.cells);
    }
    if (best.found() && (!answers.path.found() || best.cost < totalOf(answers.shares) * (1 - 1e-7)))
        answers.cheapest = best;

    if (best.found() && through) {
        answers.through = through;
        answers.detour = pathVia(finder, map, exact, *through, keepGoing);
        answers.detourShares = costByTerrain(level, map, answers.detour.cells);
    } else if (!best.found() && map.isOnMap(query.start) && map.isOnMap(query.goal) &&
               keepGoing()) {
        answers.obstacle = obstacleOf(map, exact, level.links, profile.name, keepGoing);
        for (const LevelObject* door : lockedDoorsOn(level, profile, exact, keepGoing))
            answers.lockedDoors.push_back(*door);
        answers.breach = smallestBreach(level, profile, map, exact, keepGoing);
    }
    return answers;
}

double totalOf(std::span<const CostShare> shares) {
    return std::accumulate(shares.begin(), shares.end(), 0.0,
                           [](double sum, const CostShare& share) { return sum + share.cost; });
}

void WhyOverlay::paint(QPainter& painter, const Scene& scene) const {
    ink::drawPath(painter, scene, answers_.cheapest.cells, ink::portal);
    ink::drawPath(painter, scene, answers_.detour.cells, ink::selected);
    ink::drawPath(painter, scene, answers_.path, ink::path);
    painter.setOpacity(0.7);
    ink::drawPath(painter, scene, answers_.breach.route, ink::cluster);
    painter.setOpacity(1);

    QList<QLineF> crosses;
    const auto addCross = [&](QPointF at, double shortestArm) {
        const double arm = std::clamp(scene.viewport.scale * 0.36, shortestArm, 16.0);
        if (!scene.viewport.screen().contains(at)) return;
        crosses << QLineF(at - QPointF(arm, arm), at + QPointF(arm, arm))
                << QLineF(at - QPointF(arm, -arm), at + QPointF(arm, -arm));
    };
    const auto& route = answers_.breach.route;
    // At an end of the path, a cross must reach out from under the handle.
    for (const Cell cell : answers_.breach.cells)
        addCross(scene.centreOf(cell), cell == route.front() || cell == route.back() ? 12 : 4.5);
    for (const Barrier& barrier : answers_.breach.barriers)
        addCross(ink::edgeLine(scene, barrier.from, barrier.to).center(), 4.5);
    for (const QPen& pen : {QPen(ink::casing, 6), QPen(ink::alarm, 3)}) {
        painter.setPen(pen);
        painter.drawLines(crosses);
    }
}

Legend WhyOverlay::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    Legend legend;
    if (!answers_.path.cells.empty()) legend.push_back({tr("path"), ink::path, Symbol::Line});
    if (answers_.cheapest.found())
        legend.push_back({tr("cheapest path"), ink::portal, Symbol::Line});
    if (!answers_.obstacle) legend.push_back({tr("that way"), ink::selected, Symbol::Line});
    if (!answers_.breach.route.empty()) {
        legend.insert(legend.end(), {{tr("to clear"), ink::alarm, Symbol::Cross},
                                     {tr("a way through them"), ink::cluster, Symbol::Line}});
    }
    return legend;
}

} // namespace waysmith::editor
