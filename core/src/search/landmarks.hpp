// Distances from a few far cells to every other. The cost between two cells is at least the
// difference of their distances, which guides A* better than a straight line does. After Goldberg
// and Harrelson, "Computing the Shortest Path" (2005).
#pragma once

#include "search/bake_work.hpp"
#include "search/cost.hpp"

namespace waysmith {

/// Each step counts both ways at the cheaper of its two costs, rounded down. So the bound holds
/// for one-way moves, and after any change that makes nothing cheaper.
///
/// That would lose the cost of each step onto dearer ground. So on a map without links the
/// distances are "centred": a step pays half a straight step less for the cell that it enters, and
/// as much more for the one that it leaves. Along a path these cancel but for its ends.
struct Landmarks {
    static constexpr std::size_t count = 6;
    static constexpr unsigned shift = 6; ///< A distance is a cost divided by 2 to this power.
    static constexpr Cost furthest = UINT32_MAX;
    static constexpr Cost halfStep = straightLength / 2;

    using Distances = std::array<std::uint32_t, count>;

    std::span<const Distances> distances{}; ///< For each cell.
    bool areCentred = false;
};

/// Each region but the very small has landmarks of its own.
std::vector<Landmarks::Distances> measureLandmarks(const CostField& field, bool centres,
                                                   BakeWork& work);

} // namespace waysmith
