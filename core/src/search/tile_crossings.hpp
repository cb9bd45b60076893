// The cheapest ways across each tile of a map, so that a search need expand only the cells on the
// lines between tiles. No step jumps a line, on squares or hexes, so its paths stay the cheapest.
#pragma once

#include "search/bake_work.hpp"
#include "search/baked_lists.hpp"

#include <waysmith/base/result.hpp>

#include <memory>

namespace waysmith {

/// Tiles that hold the same cells share a pattern.
template <template <class> class List>
struct CrossingLists {
    List<std::uint32_t> patternOfTile{}; ///< In reading order.
    List<std::uint64_t> digests{};       ///< Of each pattern's cells.
    List<std::uint32_t> firstArc{};      ///< For each gate of each pattern, and one more.
    List<Leg> arcs{};                    ///< A cost, and where it ends as y << 8 | x.
    /// For each gate, four bits for each cell of the tile: the direction of the step into it.
    List<std::uint8_t> trees{};
};

class TileCrossings {
public:
    using Lists = CrossingLists<SharedList>;

    /// A tile holds the lines on all four sides, and its gates are their cells.
    static constexpr int side = 16;
    static constexpr std::size_t gates = 4 * side;
    static constexpr std::size_t treeBytes = ((side + 1) * (side + 1) + 1) / 2;

    /// Null if the work is given up, or they would take more than `mostBytes`.
    static std::shared_ptr<const TileCrossings> build(const CostView& map, std::size_t mostBytes,
                                                      BakeWork& work);
    /// Checks all that a query trusts. `owner` keeps the lists alive.
    static Result<std::shared_ptr<const TileCrossings>> open(const Grid& grid, const Lists& lists,
                                                             std::shared_ptr<const void> owner);
    /// The lists must be sound.
    TileCrossings(const Grid& grid, const Lists& lists, std::shared_ptr<const void> owner)
        : owner_(std::move(owner)), lists_(lists), columns_(tilesAlong(grid.width)) {}

    static int tilesAlong(int cells) { return (cells + side - 1) / side; }
    static bool isOnLine(Cell cell) {
        return (cell.x & (side - 1)) == 0 || (cell.y & (side - 1)) == 0;
    }
    static Cell offsetOf(Leg arc) {
        return {static_cast<int>(arc.node() & 255U), static_cast<int>(arc.node() >> 8U)};
    }
    /// For a cell on a tile's outline, counted from its corner.
    static std::size_t gateOf(Cell offset) {
        const auto [x, y] = offset;
        const int inRow = y == 0 ? x : side + 1 + x;
        const int gate = y == 0 || y == side ? inRow : 2 * side + 2 * y + x / side;
        return static_cast<std::size_t>(gate);
    }

    [[nodiscard]] const Lists& lists() const { return lists_; }
    /// The one whose top or left line the cell is on, if it is on a line.
    [[nodiscard]] std::size_t tileOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) / side * columns_ +
               static_cast<std::size_t>(cell.x) / side;
    }
    /// Those that touch no line on the way, and that no way along one equals.
    [[nodiscard]] std::span<const Leg> arcsFrom(std::size_t tile, Cell offset) const {
        const std::size_t gate = lists_.patternOfTile[tile] * gates + gateOf(offset);
        return {lists_.arcs.data() + lists_.firstArc[gate],
                lists_.arcs.data() + lists_.firstArc[gate + 1]};
    }
    /// Appends the cells of an arc, backwards and without `to`. False if they cannot be walked.
    bool traceBack(const CostView& map, Cell corner, Cell from, Cell to,
                   std::vector<Cell>& cells) const;

    /// For each tile, whether it is as it was baked and holds no end of a link and no door to open.
    [[nodiscard]] std::vector<bool> intactOn(const CostField& field) const;

private:
    std::shared_ptr<const void> owner_;
    Lists lists_;
    std::size_t columns_;
};

} // namespace waysmith
