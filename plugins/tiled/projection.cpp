#include "projection.hpp"

#include "plugin.hpp"

namespace waysmith::tiled {

Projection::Projection(const Element& map)
    : tile_(map.whole("tilewidth", 1, 100'000), map.whole("tileheight", 1, 100'000)),
      staggersX_(map["staggeraxis"].toLower() == "x"),
      staggersEven_(map["staggerindex"].toLower() == "even"),
      drawn_(tile_) {
    const QString orientation = map["orientation"].toLower();
    const qsizetype kind =
        QStringList{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}.indexOf(
            orientation.isEmpty() ? "orthogonal" : orientation);
    if (kind < 0)
        map.refuse(Plugin::tr("the orientation \"%1\" is not known").arg(orientation.left(24)));
    kind_ = static_cast<Kind>(kind);
    const double width = tile_.width();
    const double height = tile_.height();
    if (isIsometric())
        fromObjects_ = {width / height / 2,
                        0.5,
                        -width / height / 2,
                        0.5,
                        std::floor(map.number("height") * width / 2),
                        0};
    if (kind_ == Kind::Oblique)
        fromObjects_.shear(map.number("skewx") / height, map.number("skewy") / width);
    if (!isStaggered() && !isHexagonal()) return;
    const double side = isHexagonal() ? map.whole("hexsidelength", 0, 100'000) : 0;
    const QSizeF sides(staggersX_ ? side : 0, staggersX_ ? 0 : side);
    const QSizeF slopes(std::trunc((width - sides.width()) / 2),
                        std::trunc((height - sides.height()) / 2));
    drawn_ = sides + 2 * slopes;
    pitch_ = staggersX_ ? QSizeF(sides.width() + slopes.width(), drawn_.height())
                        : QSizeF(drawn_.width(), sides.height() + slopes.height());
}

tile_maps::Lattice Projection::lattice() const {
    const QPointF first = centreOf({});
    if (isStaggered())
        return {Layout::Square, first, QPointF(drawn_.width(), drawn_.height()) / 2,
                QPointF(-drawn_.width(), drawn_.height()) / 2};
    if (!isHexagonal())
        return {Layout::Square, first, centreOf({1, 0}) - first, centreOf({0, 1}) - first};
    constexpr std::array layouts{Layout::OddR, Layout::EvenR, Layout::OddQ, Layout::EvenQ};
    return {layouts.at((staggersX_ ? 2 : 0) + (staggersEven_ ? 1 : 0)),
            first,
            {pitch_.width(), 0},
            {0, pitch_.height()}};
}

QPointF Projection::centreOf(Cell tile) const {
    if (!isStaggered() && !isHexagonal())
        return fromObjects_.map(
            QPointF((tile.x + 0.5) * (isIsometric() ? tile_.height() : tile_.width()),
                    (tile.y + 0.5) * tile_.height()));
    const double shift = (((staggersX_ ? tile.x : tile.y) & 1) != 0) != staggersEven_ ? 0.5 : 0;
    return {(tile.x + (staggersX_ ? 0 : shift)) * pitch_.width() + drawn_.width() / 2,
            (tile.y + (staggersX_ ? shift : 0)) * pitch_.height() + drawn_.height() / 2};
}

CellRect Projection::moved(CellRect tiles, QPointF offset) const {
    const bool isStraight = !isStaggered() && !isHexagonal();
    const Point shift = isStraight
                            ? lattice().inCells(offset)
                            : Point{offset.x() / pitch_.width(), offset.y() / pitch_.height()};
    // Half a tile leaves it where it is.
    const auto whole = [](double count) {
        return static_cast<int>(std::lround(std::clamp(count, -1e6, 1e6) * (1 - 1e-9)));
    };
    // With stagger, a tile may end up in the row or column beside.
    const bool staysInLine = isStraight || std::max(std::abs(shift.x), std::abs(shift.y)) < 0.25;
    return tiles.shiftedBy({whole(shift.x), whole(shift.y)}).grown(staysInLine ? 0 : 1);
}

QPointF Projection::toFoot() const {
    const QPointF upright(-drawn_.width() / 2, drawn_.height() / 2);
    return kind_ == Kind::Oblique ? fromObjects_.map(upright) : upright;
}

} // namespace waysmith::tiled
