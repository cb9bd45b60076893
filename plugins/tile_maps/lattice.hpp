// How another editor's pixels lie on an endless grid of cells.
//
// Isometric and slanted maps become squares: the same cells with the same neighbours, as seen from
// above.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <QTransform>

namespace waysmith::tile_maps {

class Lattice {
public:
    /// `right` and `down` lead from one column and row to the next. Cells that they leave no room
    /// for are refused.
    Lattice(Layout layout, QPointF firstCentre, QPointF right, QPointF down);

    [[nodiscard]] Layout layout() const { return grid_.layout; }
    /// The layout of the cells from `corner` on.
    [[nodiscard]] Layout layoutFrom(Cell corner) const;
    [[nodiscard]] Cell cellAt(QPointF pixel) const {
        const QPointF at = toGrid_.map(pixel);
        return grid_.cellAt({at.x(), at.y()});
    }
    [[nodiscard]] QPointF centreOf(Cell cell) const;
    [[nodiscard]] QPolygonF outlineOf(Cell cell) const;
    /// The block of the cells round the shape.
    [[nodiscard]] CellRect cellsUnder(const QPolygonF& shape) const;

    /// A distance in pixels, in cells.
    [[nodiscard]] Point inCells(QPointF pixels) const;
    /// From the pixels to the positions of `grid`, whose first cell is `corner` here.
    [[nodiscard]] QTransform onto(const Grid& grid, Cell corner) const;

    /// The same, moved by `placing`, with the same numbers for its cells.
    [[nodiscard]] Lattice placed(const QTransform& placing) const;
    /// The same cells, numbered from another one.
    [[nodiscard]] Lattice from(Cell corner) const;
    /// Whether the other's cells have the same shape and size.
    [[nodiscard]] bool fits(const Lattice& other) const;

private:
    Grid grid_;
    QPointF right_;
    QPointF down_;
    QTransform toPixels_;
    QTransform toGrid_;
};

} // namespace waysmith::tile_maps
