// A map cut into square tiles, numbered row by row: chunks, clusters and the like.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <span>
#include <vector>

namespace waysmith {

template <int side>
class Tiling {
public:
    Tiling() = default;
    explicit Tiling(CellRect bounds)
        : bounds_(bounds), columns_((bounds.right + side - 1) / side) {}

    [[nodiscard]] std::size_t count() const {
        return static_cast<std::size_t>(columns_) * ((bounds_.bottom + side - 1) / side);
    }
    [[nodiscard]] std::size_t tileOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) / side * columns_ +
               static_cast<std::size_t>(cell.x) / side;
    }
    /// The cell's place in its tile, row by row.
    static std::size_t offsetOf(Cell cell) {
        return static_cast<std::size_t>(cell.y) % side * side +
               static_cast<std::size_t>(cell.x) % side;
    }
    [[nodiscard]] CellRect boundsOf(std::size_t tile) const {
        const int left = static_cast<int>(tile) % columns_ * side;
        const int top = static_cast<int>(tile) / columns_ * side;
        return CellRect{left, top, left + side, top + side}.clippedTo(bounds_);
    }

    /// In order, each once. The areas are first grown by `margin`.
    [[nodiscard]] std::vector<std::size_t> touching(std::span<const CellRect> areas,
                                                    int margin = 0) const {
        std::vector<std::size_t> tiles;
        for (const CellRect wanted : areas) {
            const CellRect area = wanted.grown(margin).clippedTo(bounds_);
            for (int y = area.top / side * side; y < area.bottom && !area.empty(); y += side) {
                for (int x = area.left / side * side; x < area.right; x += side)
                    tiles.push_back(tileOf({x, y}));
            }
        }
        std::ranges::sort(tiles);
        tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
        return tiles;
    }

private:
    CellRect bounds_;
    int columns_ = 0;
};

} // namespace waysmith
