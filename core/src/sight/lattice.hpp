// A block of cells in one flat array, in which a step in any direction is a fixed distance.
// Lines of hexes are a cell shorter every other time, which takes out their zigzag.
#pragma once

#include <waysmith/grid/hex.hpp>

#include <cstddef>

namespace waysmith {

class Lattice {
public:
    Lattice() = default;
    Lattice(Layout layout, CellRect area)
        : layout_(layout),
          first_(lined({area.left, area.top})),
          size_(lined({area.width(), area.height()})),
          pitch_(size_.x + 1) {}

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(pitch_ * size_.y); }

    [[nodiscard]] std::ptrdiff_t indexOf(Cell cell) const {
        const Cell place = lined(cell);
        return startOf(place.y) + place.x - first_.x;
    }
    /// On squares, `q` is x and `r` is y.
    [[nodiscard]] std::ptrdiff_t strideOf(Axial step) const {
        const Cell place = lined({step.q, step.r});
        return place.y * pitch_ + place.x;
    }

    /// Calls `visit(first, step, index, count)` for each run of cells that lie side by side.
    template <class Visit>
    void forEachLine(const Visit& visit) const {
        for (int line = first_.y; line < first_.y + size_.y; ++line)
            visit(lined({first_.x, line}), lined({1, 0}), startOf(line), size_.x);
    }

private:
    /// Between a cell and its place along a line, with the line's number. It is its own inverse.
    [[nodiscard]] Cell lined(Cell cell) const {
        return isFlatTop(layout_) ? Cell{cell.y, cell.x} : cell;
    }
    [[nodiscard]] std::ptrdiff_t startOf(int line) const {
        const int sheared =
            layout_ == Layout::Square ? 0 : shear(layout_, line) - shear(layout_, first_.y);
        return (line - first_.y) * pitch_ - sheared;
    }

    Layout layout_ = Layout::Square;
    Cell first_;
    Cell size_;
    std::ptrdiff_t pitch_ = 0;
};

} // namespace waysmith
