#include "search/subgoal_map.hpp"

#include "costs/moves.hpp"

namespace waysmith {

SubgoalMap::SubgoalMap(const Grid& grid, std::span<const std::uint64_t> open,
                       std::span<const CellIndex> subgoals)
    : open_(grid.width, grid.height),
      subgoals_(grid.width, grid.height),
      stops_(grid.width, grid.height, ~BitRows::Word{0}),
      turnedStops_(grid.height, grid.width, ~BitRows::Word{0}),
      numbers_(subgoals.size()) {
    const Numbering numbering(grid.width);
    const auto flipStop = [&](Cell cell) {
        stops_.flip(cell);
        turnedStops_.flip({cell.y, cell.x});
    };
    for (CellIndex index = 0; index < grid.cellCount(); ++index) {
        if ((open[index / 64] >> index % 64 & 1U) == 0) continue;
        open_.flip(numbering.cellOf(index));
        flipStop(numbering.cellOf(index));
    }
    for (const CellIndex index : subgoals) {
        const Cell cell = numbering.cellOf(index);
        subgoals_.flip(cell);
        if (isOpen(cell)) flipStop(cell);
    }
    std::uint32_t count = 0;
    for (const BitRows::Word word : subgoals_.words()) {
        countBefore_.push_back(count);
        count += static_cast<std::uint32_t>(std::popcount(word));
    }
    for (NodeId number = 0; number < subgoals.size(); ++number)
        numbers_[number] = number;
    std::ranges::sort(numbers_, {}, [&](NodeId number) { return subgoals[number]; });
}

std::optional<Subgoals> Subgoals::of(const CostField& field) {
    const CostView map = field.view();
    // Sums of dearer links might not fit an arc.
    const auto isDear = [](const LinkEdge& link) { return link.cost > 10'000; };
    const auto areAlike = [](const LinkEdge& a, const LinkEdge& b) {
        return a.from == b.from && a.to == b.to && a.cost == b.cost;
    };
    if (map.grid.isHex() || map.grid.diagonals != Diagonals::NoCorners ||
        !field.factorRange().isUniform() || map.hasSurcharges() || map.rules != nullptr ||
        std::ranges::any_of(field.links().all(), isDear) ||
        !std::ranges::equal(field.links().all(), field.reversedLinks().all(), areAlike))
        return std::nullopt;
    Subgoals found{std::vector<std::uint64_t>((map.factors.size() + 63) / 64)};
    const Compass compass(Layout::Square);
    std::vector<MoveMask> usual(map.grid.width);
    for (CellIndex index = 0; index < map.moves.size(); ++index) {
        const std::size_t column = index % usual.size();
        if (column == 0) computeMoves(map, map.cellOf(index), usual);
        if (map.factors[index] <= 0) continue;
        if (usual[column] == map.moves[index]) {
            found.open[index / 64] |= std::uint64_t{1} << index % 64;
            // Each diagonal lies between the straight direction of its number and the next.
            const unsigned straight = map.moves[index] & 15U;
            const unsigned next = straight >> 1U | straight << 3U;
            if ((straight & next & ~(map.moves[index] >> 4U)) != 0) found.cells.push_back(index);
            continue;
        }
        const Cell cell = map.cellOf(index);
        found.nearWalls.push_back(index);
        for (Direction direction = 0; direction < maxDirections; ++direction) {
            const Cell next = compass.beyond(cell, direction);
            if (map.factorAt(next) <= 0) continue;
            if (map.allows(cell, direction) != map.allows(next, compass.opposite(direction)))
                return std::nullopt;
            found.nearWalls.push_back(map.indexOf(next));
        }
    }
    found.cells.insert(found.cells.end(), found.nearWalls.begin(), found.nearWalls.end());
    for (const LinkEdge& link : field.links().all())
        found.cells.push_back(link.from);
    for (auto* cells : {&found.cells, &found.nearWalls}) {
        std::ranges::sort(*cells);
        cells->erase(std::unique(cells->begin(), cells->end()), cells->end());
    }
    return found;
}

bool SubgoalMap::isOpenBetween(Cell from, Cell to) const {
    const Dogleg way(from, to);
    for (int step = 0; step < way.diagonals; ++step, from = from + way.diagonal) {
        if (!allowsDiagonal(from, way.diagonal)) return false;
    }
    for (; from != to; from = from + way.straight) {
        if (!open_.at(from + way.straight)) return false;
    }
    return true;
}

} // namespace waysmith
