// A square map as bits, with its subgoals: the outer corners of walls, where a cheapest path can
// turn. After Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding" (2013).
#pragma once

#include "search/dogleg.hpp"

#include <bit>

namespace waysmith {

/// A bit for each cell, and for a border of one cell all round. Each row starts a new word.
class BitRows {
public:
    using Word = std::uint64_t;
    static constexpr int wordBits = 64;

    BitRows(int width, int height, Word fill = 0)
        : stride_(static_cast<std::size_t>(width + 1) / wordBits + 1),
          words_(stride_ * static_cast<std::size_t>(height + 2), fill) {}

    [[nodiscard]] std::size_t wordOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y + 1) * stride_ +
               static_cast<std::size_t>(cell.x + 1) / wordBits;
    }
    static Word bitOf(Cell cell) { return Word{1} << placeOf(cell); }

    [[nodiscard]] bool at(Cell cell) const { return (words_[wordOf(cell)] & bitOf(cell)) != 0; }
    void flip(Cell cell) { words_[wordOf(cell)] ^= bitOf(cell); }
    [[nodiscard]] std::span<const Word> words() const { return words_; }

    /// How many clear bits follow the cell in its row, rightwards or leftwards. One must be set.
    [[nodiscard]] int clearAfter(Cell cell, bool rightwards) const {
        const Word* word = &words_[wordOf(cell)];
        const int place = placeOf(cell);
        if (rightwards) {
            Word bits = *word & ~Word{1} << place;
            int count = -place - 1;
            for (; bits == 0; bits = *++word)
                count += wordBits;
            return count + std::countr_zero(bits);
        }
        Word bits = *word & (bitOf(cell) - 1);
        int count = place - wordBits;
        for (; bits == 0; bits = *--word)
            count += wordBits;
        return count + std::countl_zero(bits);
    }

private:
    static int placeOf(Cell cell) { return (cell.x + 1) & (wordBits - 1); }

    std::size_t stride_;
    std::vector<Word> words_;
};

class SubgoalMap {
public:
    /// `open` has a bit for each cell in reading order, from the lowest. The subgoals are each
    /// listed once, and are numbered so.
    SubgoalMap(const Grid& grid, std::span<const std::uint64_t> open,
               std::span<const CellIndex> subgoals);

    [[nodiscard]] bool isOpen(Cell cell) const { return open_.at(cell); }
    [[nodiscard]] bool isSubgoal(Cell cell) const { return subgoals_.at(cell); }
    [[nodiscard]] NodeId numberOf(Cell subgoal) const {
        const std::size_t word = subgoals_.wordOf(subgoal);
        return numbers_[countBefore_[word] +
                        std::popcount(subgoals_.words()[word] & (BitRows::bitOf(subgoal) - 1))];
    }
    /// Whether the dogleg can be walked with its diagonal run first.
    [[nodiscard]] bool isOpenBetween(Cell from, Cell to) const;

    /// Calls `visit(subgoal)` for each that a dogleg reaches with no other subgoal on the way.
    template <class Visit>
    void forEachNear(Cell from, const Visit& visit) const {
        std::array<int, straightDirections> reach{};
        for (std::size_t direction = 0; direction < straightDirections; ++direction) {
            reach[direction] = maxGridSide;
            scan(from, squareSteps[direction], reach[direction], visit);
        }
        for (const Cell step : std::span(squareSteps).subspan(straightDirections))
            sweep(from, step, reach[step.x > 0 ? 0 : 2], reach[step.y > 0 ? 1 : 3], visit);
    }

private:
    /// Along a diagonal, with a line across and a line down from each of its cells.
    template <class Visit>
    void sweep(Cell at, Cell step, int across, int down, const Visit& visit) const {
        // The cells beside a step are known to be free while both lines have any reach.
        while ((across > 0 && down > 0) || allowsDiagonal(at, step)) {
            at = at + step;
            if (stops_.at(at)) {
                if (isSubgoal(at)) visit(at);
                return;
            }
            if (across > 0) scan(at, {step.x, 0}, across, visit);
            if (down > 0) scan(at, {0, step.y}, down, visit);
        }
    }

    [[nodiscard]] bool allowsDiagonal(Cell from, Cell step) const {
        return open_.at(from + step) && open_.at(from + Cell{step.x, 0}) &&
               open_.at(from + Cell{0, step.y});
    }

    /// What lies beyond the reach of the line before is reached through one of its subgoals.
    template <class Visit>
    void scan(Cell from, Cell step, int& reach, const Visit& visit) const {
        const int run = step.y == 0 ? stops_.clearAfter(from, step.x > 0)
                                    : turnedStops_.clearAfter({from.y, from.x}, step.y > 0);
        if (run >= reach) return;
        reach = run;
        const Cell stop = from + Cell{step.x * (run + 1), step.y * (run + 1)};
        if (isSubgoal(stop)) visit(stop);
    }

    BitRows open_;
    BitRows subgoals_;
    BitRows stops_; ///< Blocked cells and subgoals.
    BitRows turnedStops_;
    std::vector<std::uint32_t> countBefore_; ///< For each word of `subgoals_`.
    std::vector<NodeId> numbers_;            ///< In reading order.
};

/// A cell whose moves a thin wall changes counts as a wall. It and the cells round it are subgoals,
/// and so are the ends of links; the steps and links between those are arcs of their own.
struct Subgoals {
    /// Nothing unless the map is squares of one cost under `NoCorners`, with no tolls, on which
    /// each step and link has its way back.
    static std::optional<Subgoals> of(const CostField& field);

    std::vector<std::uint64_t> open{};
    std::vector<CellIndex> cells{};     ///< In reading order.
    std::vector<CellIndex> nearWalls{}; ///< Those that are at or beside a thin wall.
};

} // namespace waysmith
