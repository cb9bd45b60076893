#include "play/placing.hpp"

#include <waysmith/geometry/figure.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/play/agent.hpp>

#include <unordered_set>

namespace waysmith {

Layer<bool> cellsTaken(const Level& level) {
    Layer<bool> taken(level.grid.width, level.grid.height, false);
    for (const LevelObject& object : level.objects) {
        const auto* mover = object.as<Mover>();
        if (mover == nullptr && object.as<Unit>() == nullptr) continue;
        const double reach =
            usualAgentRadius + (mover != nullptr ? mover->radius : usualAgentRadius);
        const CellRect area =
            Extent::around(object.at, reach).cellsOn(level.grid).clippedTo(level.grid.bounds());
        for (int index = 0; !area.empty() && index < area.width() * area.height(); ++index) {
            const Cell cell{area.left + index % area.width(), area.top + index / area.width()};
            if (distanceBetween(level.grid.centre(cell), object.at) < reach) taken.set(cell, true);
        }
    }
    return taken;
}

std::vector<Cell> freeCellsRound(const CostMap& map, Point place, std::size_t count,
                                 const Layer<bool>& taken) {
    const CostView view = fieldOf(map).view();
    const Compass compass(view.grid.layout);
    const auto first = openCellNear(view, place);
    if (!first) return {};
    std::vector<Cell> free;
    std::vector<Cell> reached{*first};
    std::unordered_set<CellIndex> known{view.indexOf(*first)};
    for (std::size_t next = 0; next < reached.size() && free.size() < count; ++next) {
        const Cell cell = reached[next];
        const bool hasRoom =
            view.size == 1 || std::ranges::none_of(free, [&](Cell other) {
                return footprintOf(other, view.size).overlaps(footprintOf(cell, view.size));
            });
        if (!taken.at(cell) && hasRoom) free.push_back(cell);
        for (Direction direction = 0; direction < compass.directions(); ++direction) {
            const Cell beyond = compass.beyond(cell, direction);
            if (view.allows(cell, direction) && known.insert(view.indexOf(beyond)).second)
                reached.push_back(beyond);
        }
    }
    return free;
}

std::vector<Cell> wayOutOfNarrowCell(const CostView& map, Cell start) {
    struct Reached {
        Cell cell;
        std::size_t before;
        int steps;
    };
    const Compass compass(map.grid.layout);
    const int mostSteps = 2 * (static_cast<int>(std::ceil(map.radius - 0.5)) + map.size - 1);
    std::vector<Reached> reached{{start, 0, 0}};
    std::unordered_set<CellIndex> known{map.indexOf(start)};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto [cell, before, steps] = reached[next];
        if (map.factorAt(cell) > 0) {
            std::vector<Cell> way;
            for (std::size_t at = next; at != 0; at = reached[at].before)
                way.insert(way.begin(), reached[at].cell);
            return way;
        }
        for (Direction edge = 0; edge < compass.edges() && steps < mostSteps; ++edge) {
            const Cell beyond = compass.beyond(cell, edge);
            if (map.letsOut(cell, edge, beyond) && known.insert(map.indexOf(beyond)).second)
                reached.push_back({beyond, next, steps + 1});
        }
    }
    return {};
}

std::optional<Cell> openCellNear(const CostView& map, Point place) {
    const Cell middle = map.grid.cellAt(place);
    if (map.factorAt(middle) > 0) return middle;
    if (map.factorAt(middle) == narrowFactor) {
        const std::vector<Cell> way = wayOutOfNarrowCell(map, middle);
        return way.empty() ? std::nullopt : std::optional(way.back());
    }
    return openCellRound(map, place);
}

std::optional<Cell> openCellRound(const CostView& map, Point place) {
    constexpr int furthest = 32;
    const Cell middle = map.grid.cellAt(place);
    std::optional<Cell> best;
    double bestGap = HUGE_VAL;
    for (int radius = 1; radius <= furthest && !best; ++radius) {
        for (int along = -radius; along < radius; ++along) {
            for (const Cell offset :
                 {Cell{along, -radius}, {radius, along}, {-along, radius}, {-radius, -along}}) {
                if (map.factorAt(middle + offset) <= 0 ||
                    map.grid.floorOf(middle + offset) != map.grid.floorOf(middle))
                    continue;
                const double gap = distanceBetween(place, map.grid.centre(middle + offset));
                if (gap < bestGap) best = middle + offset;
                bestGap = std::min(bestGap, gap);
            }
        }
    }
    return best;
}

} // namespace waysmith
