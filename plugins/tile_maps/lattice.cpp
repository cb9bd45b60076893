#include "tile_maps/lattice.hpp"

#include "tile_maps/refusal.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/hex.hpp>

#include <QCoreApplication>

namespace waysmith::tile_maps {

Lattice::Lattice(Layout layout, QPointF firstCentre, QPointF right, QPointF down)
    : grid_{2, 2, layout}, right_(right), down_(down) {
    const Point first = grid_.centre({});
    const Point pitch = (grid_.centre({2, 2}) - first) * 0.5;
    toPixels_ = QTransform::fromTranslate(-first.x, -first.y) *
                QTransform(right.x() / pitch.x, right.y() / pitch.x, down.x() / pitch.y,
                           down.y() / pitch.y, firstCentre.x(), firstCentre.y());
    const double area = std::abs(toPixels_.determinant());
    if (std::isnan(area + firstCentre.manhattanLength()) || area < 1e-4 || area > 1e12 ||
        firstCentre.manhattanLength() > 1e12)
        refuse(QCoreApplication::translate(
            "TileMaps", "its tiles are scaled, slanted or moved beyond measure"));
    toGrid_ = toPixels_.inverted();
}

Layout Lattice::layoutFrom(Cell corner) const {
    constexpr std::array others{Layout::Square, Layout::EvenR, Layout::OddR, Layout::EvenQ,
                                Layout::OddQ};
    const bool isOdd = ((isFlatTop(layout()) ? corner.x : corner.y) & 1) != 0;
    return isOdd ? others.at(static_cast<std::size_t>(layout())) : layout();
}

QPointF Lattice::centreOf(Cell cell) const {
    const Point centre = grid_.centre(cell);
    return toPixels_.map(QPointF(centre.x, centre.y));
}

QPolygonF Lattice::outlineOf(Cell cell) const {
    QPolygonF outline;
    for (const Point corner : grid_.corners(cell))
        outline << toPixels_.map(QPointF(corner.x, corner.y));
    return outline;
}

CellRect Lattice::cellsUnder(const QPolygonF& shape) const {
    const QPointF middle = shape.boundingRect().center();
    CellRect cells;
    for (const QPointF corner : shape)
        cells = cells.joinedWith(CellRect::of(cellAt(corner + (middle - corner) * 1e-6)));
    return cells;
}

Point Lattice::inCells(QPointF pixels) const {
    return {toGrid_.m11() * pixels.x() + toGrid_.m21() * pixels.y(),
            toGrid_.m12() * pixels.x() + toGrid_.m22() * pixels.y()};
}

QTransform Lattice::onto(const Grid& grid, Cell corner) const {
    const Point shift = grid.centre({}) - grid_.centre(corner);
    return toGrid_ * QTransform::fromTranslate(shift.x, shift.y);
}

Lattice Lattice::placed(const QTransform& placing) const {
    const QPointF zero = placing.map(QPointF());
    return {layout(), placing.map(centreOf({})), placing.map(right_) - zero,
            placing.map(down_) - zero};
}

Lattice Lattice::from(Cell corner) const {
    return {layoutFrom(corner), centreOf(corner), right_, down_};
}

bool Lattice::fits(const Lattice& other) const {
    return grid_.isHex() == other.grid_.isHex() &&
           isFlatTop(layout()) == isFlatTop(other.layout()) &&
           lengthOf(inCells(other.right_ - right_)) + lengthOf(inCells(other.down_ - down_)) < 1e-6;
}

} // namespace waysmith::tile_maps
