// Axial coordinates, in which a hex's neighbours and distances are the same on every row.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <array>
#include <numbers>

namespace waysmith {

/// From a hex's centre to a corner, and between the centre lines of two rows of pointy hexes.
inline constexpr double hexRadius = std::numbers::inv_sqrt3;
inline constexpr double hexPitch = std::numbers::sqrt3 / 2;

struct Axial {
    int q = 0;
    int r = 0;
};

/// Clockwise on the screen.
inline constexpr std::array<Axial, 6> axialDirections{
    {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

constexpr bool isFlatTop(Layout layout) {
    return layout == Layout::OddQ || layout == Layout::EvenQ;
}

constexpr bool shiftsEvenLines(Layout layout) {
    return layout == Layout::EvenR || layout == Layout::EvenQ;
}

/// How far a row or column is sheared. The shift rounds down for negative lines too.
constexpr int shear(Layout layout, int line) {
    return (line + (shiftsEvenLines(layout) ? 1 : 0)) >> 1;
}

constexpr Axial toAxial(Layout layout, Cell cell) {
    if (isFlatTop(layout)) return {cell.x, cell.y - shear(layout, cell.x)};
    return {cell.x - shear(layout, cell.y), cell.y};
}

constexpr Cell fromAxial(Layout layout, Axial hex) {
    if (isFlatTop(layout)) return {hex.q, hex.r + shear(layout, hex.q)};
    return {hex.q + shear(layout, hex.r), hex.r};
}

constexpr int hexDistance(Axial a, Axial b) {
    const auto size = [](int value) { return value < 0 ? -value : value; };
    const int q = a.q - b.q;
    const int r = a.r - b.r;
    return (size(q) + size(r) + size(q + r)) / 2;
}

} // namespace waysmith
