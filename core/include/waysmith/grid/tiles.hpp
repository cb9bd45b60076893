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
        for (const CellRect area : areas)
            forEachIn(area.grown(margin).clippedTo(this->bounds()),
                      [&](std::size_t tile) { tiles.push_back(tile); });
        std::ranges::sort(tiles);
        tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
        return tiles;
    }

    /// For each of those tiles, the block round what it holds of the areas.
    [[nodiscard]] std::vector<CellRect> piecesOf(std::span<const CellRect> areas,
                                                 int margin = 0) const {
        const std::vector<std::size_t> tiles = touching(areas, margin);
        std::vector<CellRect> pieces(tiles.size());
        for (const CellRect wanted : areas) {
            const CellRect area = wanted.grown(margin).clippedTo(this->bounds());
            forEachIn(area, [&](std::size_t tile) {
                CellRect& piece = pieces[std::ranges::lower_bound(tiles, tile) - tiles.begin()];
                piece = piece.joinedWith(area.clippedTo(this->boundsOf(tile)));
            });
        }
        return pieces;
    }

private:
    template <class Visit>
    void forEachIn(CellRect area, const Visit& visit) const {
        for (int y = area.top / side * side; y < area.bottom && !area.empty(); y += side) {
            for (int x = area.left / side * side; x < area.right; x += side)
                visit(this->tileOf({x, y}));
        }
    }
};

} // namespace waysmith
