// Places on a map: cells, blocks of cells, and points between them.
#pragma once

#include <algorithm>

namespace waysmith {

/// Column and row, from 0, from the top left. Hexes use Tiled's offset coordinates.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

/// A position, with y growing downwards.
struct Point {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Point, Point) = default;
};

/// A block of cells. `right` and `bottom` are one past its last column and row.
struct CellRect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    /// That cell alone.
    static constexpr CellRect of(Cell cell) { return {cell.x, cell.y, cell.x + 1, cell.y + 1}; }

    [[nodiscard]] constexpr int width() const { return right - left; }
    [[nodiscard]] constexpr int height() const { return bottom - top; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] constexpr bool contains(Cell cell) const {
        return cell.x >= left && cell.x < right && cell.y >= top && cell.y < bottom;
    }
    [[nodiscard]] constexpr CellRect grown(int margin) const {
        return {left - margin, top - margin, right + margin, bottom + margin};
    }
    [[nodiscard]] constexpr CellRect shiftedBy(Cell shift) const {
        return {left + shift.x, top + shift.y, right + shift.x, bottom + shift.y};
    }
    [[nodiscard]] constexpr CellRect clippedTo(CellRect other) const {
        return {(std::max)(left, other.left), (std::max)(top, other.top),
                (std::min)(right, other.right), (std::min)(bottom, other.bottom)};
    }

    /// The smallest block that holds both.
    [[nodiscard]] constexpr CellRect joinedWith(CellRect other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {(std::min)(left, other.left), (std::min)(top, other.top),
                (std::max)(right, other.right), (std::max)(bottom, other.bottom)};
    }
    [[nodiscard]] constexpr bool overlaps(CellRect other) const {
        return !clippedTo(other).empty();
    }

    friend constexpr bool operator==(CellRect, CellRect) = default;
};

/// In reading order.
template <class Visit>
constexpr void forEachCell(CellRect area, const Visit& visit) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x)
            visit(Cell{x, y});
    }
}

} // namespace waysmith
