// From Tiled's tiles and pixels to Waysmith's cells and positions.
//
// Isometric and staggered maps become squares: the same cells with the same neighbours, turned by
// an eighth of a circle.
#pragma once

#include "element.hpp"

#include <QTransform>

namespace waysmith::tiled {

class Projection {
public:
    /// `tiles` is the block of the map that has any.
    Projection(const Element& map, CellRect tiles);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Cell origin() const { return origin_; }
    [[nodiscard]] bool isStaggered() const { return kind_ == Kind::Staggered; }
    [[nodiscard]] bool isIsometric() const { return kind_ == Kind::Isometric; }
    [[nodiscard]] QSizeF tileSize() const { return tile_; }

    [[nodiscard]] Cell cellOf(Cell tile) const { return latticeOf(tile) - origin_; }
    /// On Tiled's screen.
    [[nodiscard]] QPointF centreOf(Cell tile) const;
    [[nodiscard]] const QTransform& fromScreen() const { return fromScreen_; }
    /// An isometric map's objects are measured along its own axes.
    [[nodiscard]] QPointF objectToScreen(QPointF place) const;

private:
    enum class Kind : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal };

    [[nodiscard]] Cell latticeOf(Cell tile) const;

    Kind kind_ = Kind::Orthogonal;
    QSizeF tile_;
    bool staggersX_;
    bool staggersEven_;
    double side_ = 0;
    QTransform fromScreen_;
    Cell origin_;
    Grid grid_;
};

} // namespace waysmith::tiled
