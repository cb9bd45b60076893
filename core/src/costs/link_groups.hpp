// A map's links and joins, gathered into so few groups that a search's estimate can know them all.
#pragma once

#include <waysmith/grid/grid.hpp>
#include <waysmith/grid/hex.hpp>

#include <array>
#include <span>

namespace waysmith {

struct LinkEdge;

/// A box round some cells of one floor: along x and y on squares, and along the three axes of
/// hexes.
struct CellBox {
    using Place = std::array<std::int16_t, 3>;

    Place low{};
    Place high{};
    std::int16_t floor = 0;

    static CellBox of(Cell cell, const Grid& grid) {
        const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
        const Axial hex = grid.isHex() ? toAxial(grid.layout, cell) : Axial{cell.x, cell.y};
        const Place place{narrow(hex.q), narrow(hex.r), narrow(grid.isHex() ? hex.q + hex.r : 0)};
        return {place, place, narrow(grid.floorOf(cell))};
    }

    /// Along each axis, from this box's nearest cell to the other.
    [[nodiscard]] std::array<int, 3> leastGapTo(const CellBox& other) const {
        return gapsBetween(low, high, other);
    }
    /// Likewise from its furthest.
    [[nodiscard]] std::array<int, 3> greatestGapTo(const CellBox& other) const {
        return gapsBetween(high, low, other);
    }

private:
    static std::array<int, 3> gapsBetween(const Place& above, const Place& below,
                                          const CellBox& other) {
        std::array<int, 3> gaps{};
        for (std::size_t axis = 0; axis < gaps.size(); ++axis)
            gaps[axis] =
                std::max({above[axis] - other.high[axis], other.low[axis] - below[axis], 0});
        return gaps;
    }
};

struct LinkGroup {
    CellBox starts{};
    CellBox ends{};
    double cost = 0; ///< Of the cheapest.
};

inline constexpr std::size_t mostLinkGroups = 64;

/// A group for each while they are few enough. None if they join too many pairs of floors.
std::vector<LinkGroup> groupsOf(std::span<const LinkEdge> links, const Grid& grid);

} // namespace waysmith
