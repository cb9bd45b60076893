// A map cut in two again and again, each time along the row or column that has the least floor for
// its balance. The cuts depend on the map alone, so one that was edited is cut as a fresh one is.
#pragma once

#include "tables/lengths.hpp"

namespace waysmith {

/// A block of cells, and the cells through which paths come and go.
struct Patch {
    CellRect area{};
    /// Those of the ring round the area that can be entered, in order round it. Then those within
    /// it at which links from outside end.
    std::vector<CellIndex> rim{};
    /// Those that start and end within the area.
    std::vector<LinkEdge> links{};
};

/// Calls `visit` for each cell of the ring round an area, clockwise from its top left corner.
template <class Visit>
void forEachRingCell(CellRect area, const Visit& visit) {
    const CellRect ring = area.grown(1);
    Cell cell{ring.left, ring.top};
    for (const Cell step : std::span(squareSteps).first(straightDirections)) {
        for (int left = step.y == 0 ? area.width() : area.height(); left >= 0; --left) {
            visit(cell);
            cell = cell + step;
        }
    }
}

struct Piece : Patch {
    using Pointer = std::shared_ptr<const Piece>;
    /// A leaf of grain g has a bulk of at most 2^g.
    static constexpr int finestGrain = 5;
    static constexpr int coarsestGrain = 28;

    [[nodiscard]] bool isLeafAt(int wanted) const { return bulk <= std::size_t{1} << wanted; }
    /// How many lengths its own tables have, unless it is a leaf.
    [[nodiscard]] std::size_t tableSize() const {
        return cut.size() * (cut.size() + 2 * rim.size());
    }

    std::size_t bulk = 0;            ///< Its floor, and a little for the rest of its area.
    std::vector<CellIndex> lifted{}; ///< Sorted: the cells of its rim that are within its area.
    int grain = 0;                   ///< That it has been cut down to.

    /// The rest is only for one that has been cut.
    std::array<Pointer, 2> halves{};
    std::vector<LinkEdge> parted{}; ///< Its links that neither half holds.
    /// The cells between the halves, in order, and then the ends of the parted links, unless its
    /// rim has them.
    std::vector<CellIndex> cut{};
    std::vector<std::uint16_t> floorInColumn{};
    std::vector<std::uint16_t> floorInRow{};

    struct Sizes {
        std::uint64_t tables = 0;    ///< What a search reads.
        std::uint64_t crossings = 0; ///< What a repair reads besides.
    };
    /// In lengths, with all below it, for each grain from its own up.
    std::array<Sizes, coarsestGrain + 1> sizes{};
};

/// The whole map, cut at least down to a grain. It shares each piece of `old`, which may be null,
/// that is fine enough and that no change touches.
Piece::Pointer cutUp(const CostField& field, int grain, const Piece::Pointer& old,
                     std::span<const CellRect> changes);

/// Those that overlap an area or its ring.
std::vector<CellRect> changesNear(CellRect area, std::span<const CellRect> changes);

} // namespace waysmith
