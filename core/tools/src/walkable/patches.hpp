// The ground that an agent can stand on, cell by cell, and which of it is joined to which.
#pragma once

#include "walkable/columns.hpp"

namespace waysmith {

using PatchId = std::uint32_t;
inline constexpr PatchId noPatch = ~PatchId{0};

/// The joined ground of one cell, at one height.
struct SurfacePatch {
    Cell cell{};
    float height = 0;
    TerrainId terrain{};
    int columns = 0;
    bool holdsCentre = false;
    bool isDropped = false;
    std::array<PatchId, 4> beside{noPatch, noPatch, noPatch,
                                  noPatch}; ///< In the order of `besideCell`.
};

/// A patch that misses its cell's centre is kept only where a narrow way needs it. Specks, such as
/// the tops of posts, are dropped.
std::vector<SurfacePatch> patchesOf(const Columns& columns, const Grid& grid, int columnsInCell,
                                    const FloorSettings& settings);

} // namespace waysmith
