#include "costs/moves.hpp"

#include <waysmith/level/joins.hpp>

namespace waysmith {
namespace {

void clearDiagonals(const CostView& map, Cell from, MoveMask& moves) {
    for (Direction diagonal = straightDirections; diagonal < maxDirections; ++diagonal) {
        const auto bit = static_cast<MoveMask>(1U << diagonal);
        if ((moves & bit) != 0 && !hasWayRound(map, from, diagonal)) moves ^= bit;
    }
}

} // namespace

bool hasWayRound(const CostView& map, Cell from, Direction diagonal) {
    const Cell step = squareSteps[diagonal];
    const Direction across = step.x > 0 ? 0 : 2;
    const Direction down = step.y > 0 ? 1 : 3;
    const auto isOpen = [&](Direction first, Direction second) {
        const Cell side = from + squareSteps[first];
        return !map.isShut(from, first) && !map.isShut(side, second) &&
               (map.grid.diagonals == Diagonals::Always || map.factorAt(side) > 0);
    };
    const auto isGentle = [&](Direction first) {
        const Cell side = from + squareSteps[first];
        return map.rules == nullptr ||
               (map.rules->allows(from, side) && map.rules->allows(side, from + step));
    };
    if (map.grid.diagonals == Diagonals::NoCorners)
        return isOpen(across, down) && isOpen(down, across) && (isGentle(across) || isGentle(down));
    return (isOpen(across, down) && isGentle(across)) || (isOpen(down, across) && isGentle(down));
}

std::vector<ShutEdges> shutEdgesIn(const Level& level, CellRect area, int size) {
    const Compass compass(level.grid.layout);
    const CostView numbering{level.grid};
    std::map<CellIndex, MoveMask> masks;
    const auto shut = [&](Cell cell, Cell beyond, int width) {
        forEachCell(placesCovering(CellRect::of(cell), width).clippedTo(area), [&](Cell place) {
            masks[numbering.indexOf(place)] |=
                static_cast<MoveMask>(1U << compass.between(cell, beyond).value_or(0));
        });
    };
    for (const Barrier& barrier : level.barriers) {
        shut(barrier.to, barrier.from, size);
        if (barrier.kind == Barrier::Kind::Wall) shut(barrier.from, barrier.to, size);
    }
    // The rest of a large unit reaches across a join, or else it cannot stand there.
    for (const Join& join : level.joins) {
        for (const Barrier& wall : thinWallsOf(join, level.grid)) {
            shut(wall.from, wall.to, 1);
            shut(wall.to, wall.from, 1);
        }
    }
    std::vector<ShutEdges> edges;
    edges.reserve(masks.size());
    for (const auto& [cell, directions] : masks)
        edges.push_back({cell, directions});
    return edges;
}

void applyShutEdges(const CostView& map, CellRect area, std::span<MoveMask> moves) {
    const CellRect around = area.grown(1).clippedTo(map.grid.bounds());
    for (int y = around.top; y < around.bottom && !map.shutEdges.empty(); ++y) {
        auto shut = std::ranges::lower_bound(map.shutEdges, map.indexOf({around.left, y}), {},
                                             &ShutEdges::cell);
        for (; shut != map.shutEdges.end() && shut->cell < map.indexOf({around.right, y}); ++shut) {
            moves[shut->cell] &= static_cast<MoveMask>(~shut->directions);
            if (map.grid.isHex()) continue;
            for (const Cell step : {Cell{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
                const Cell from = map.cellOf(shut->cell) + step;
                if (area.contains(from)) clearDiagonals(map, from, moves[map.indexOf(from)]);
            }
        }
    }
}

void applyClimbLimits(const CostView& map, CellRect area, std::span<MoveMask> moves) {
    if (map.rules == nullptr || !map.rules->limitsSteps() ||
        !map.rules->mayHaveSlopeIn(area.grown(1)))
        return;
    const Compass compass(map.grid.layout);
    forEachCell(area, [&](Cell from) {
        MoveMask& own = moves[map.indexOf(from)];
        for (Direction direction = 0; direction < compass.directions(); ++direction) {
            const auto bit = static_cast<MoveMask>(1U << direction);
            if ((own & bit) != 0 && !map.rules->allows(from, compass.beyond(from, direction)))
                own ^= bit;
        }
        if (!map.grid.isHex()) clearDiagonals(map, from, own);
    });
}

} // namespace waysmith
