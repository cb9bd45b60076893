// Not supported: how a map is cut into square tiles. A template needs it to be visible.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <cstddef>

namespace waysmith::detail {

inline constexpr int chunkSide = 64;

/// Tiles are numbered row by row.
template <int side>
class TileNumbers {
public:
    TileNumbers() = default;
    explicit TileNumbers(CellRect bounds)
        : bounds_(bounds), columns_((bounds.right + side - 1) / side) {}

    [[nodiscard]] CellRect bounds() const { return bounds_; }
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

private:
    CellRect bounds_;
    int columns_ = 0;
};

} // namespace waysmith::detail
