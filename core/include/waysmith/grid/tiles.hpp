// A map cut into square tiles, numbered row by row: chunks, clusters and the like.
#pragma once

#include <waysmith/grid/tile_numbers.hpp>

#include <span>
#include <vector>

namespace waysmith {

using detail::chunkSide;

template <int side>
class Tiling : public detail::TileNumbers<side> {
public:
    Tiling() = default;
    explicit Tiling(CellRect bounds) : detail::TileNumbers<side>(bounds) {}

    /// In order, each once. The areas are first grown by `margin`.
    [[nodiscard]] std::vector<std::size_t> touching(std::span<const CellRect> areas,
                                                    int margin = 0) const {
        std::vector<std::size_t> tiles;
        for (const CellRect wanted : areas) {
            const CellRect area = wanted.grown(margin).clippedTo(this->bounds());
            for (int y = area.top / side * side; y < area.bottom && !area.empty(); y += side) {
                for (int x = area.left / side * side; x < area.right; x += side)
                    tiles.push_back(this->tileOf({x, y}));
            }
        }
        std::ranges::sort(tiles);
        tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
        return tiles;
    }
};

} // namespace waysmith
