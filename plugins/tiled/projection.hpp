// Where Tiled draws a map's tiles and objects on its screen.
#pragma once

#include "element.hpp"
#include "tile_maps/lattice.hpp"

namespace waysmith::tiled {

class Projection {
public:
    /// Of a map, or of the `grid` on which a tileset's collision shapes are drawn.
    explicit Projection(const Element& map);

    [[nodiscard]] bool isStaggered() const { return kind_ == Kind::Staggered; }
    [[nodiscard]] bool isIsometric() const { return kind_ == Kind::Isometric; }
    [[nodiscard]] bool isHexagonal() const { return kind_ == Kind::Hexagonal; }
    [[nodiscard]] QSizeF tileSize() const { return tile_; }

    [[nodiscard]] tile_maps::Lattice lattice() const;
    [[nodiscard]] QPointF centreOf(Cell tile) const;
    /// A block that holds those tiles once they are drawn so far away.
    [[nodiscard]] CellRect moved(CellRect tiles, QPointF offset) const;
    /// From a tile's centre to the bottom left corner of its picture.
    [[nodiscard]] QPointF toFoot() const;
    /// An isometric or oblique map's objects are measured along its own axes.
    [[nodiscard]] const QTransform& fromObjects() const { return fromObjects_; }

private:
    enum class Kind : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

    Kind kind_ = Kind::Orthogonal;
    QSizeF tile_;
    bool staggersX_;
    bool staggersEven_;
    QSizeF drawn_; ///< With stagger, a tile's size is rounded down so that its slopes match.
    QSizeF pitch_; ///< With stagger, from one column and row to the next.
    QTransform fromObjects_;
};

} // namespace waysmith::tiled
