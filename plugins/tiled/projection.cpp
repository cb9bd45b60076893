#include "projection.hpp"

#include "plugin.hpp"

#include <numbers>

namespace waysmith::tiled {

Projection::Projection(const Element& map, CellRect tiles)
    : tile_(map.whole("tilewidth", 1, 100'000), map.whole("tileheight", 1, 100'000)),
      staggersX_(map["staggeraxis"].toLower() == "x"),
      staggersEven_(map["staggerindex"].toLower() == "even") {
    const QString orientation = map["orientation"].toLower();
    const qsizetype kind = QStringList{"orthogonal", "isometric", "staggered", "hexagonal"}.indexOf(
        orientation == "oblique" || orientation.isEmpty() ? "orthogonal" : orientation);
    if (kind < 0)
        map.refuse(Plugin::tr("the orientation \"%1\" is not known").arg(orientation.left(24)));
    kind_ = static_cast<Kind>(kind);
    const double across = 1 / tile_.width();
    const double down = 1 / tile_.height();
    fromScreen_ = isIsometric() || isStaggered() ? QTransform(across, -across, down, down, 0, 0)
                                                 : QTransform::fromScale(across, down);
    if (kind_ == Kind::Hexagonal) {
        side_ = map.whole("hexsidelength", 0, 100'000);
        fromScreen_ =
            staggersX_
                ? QTransform::fromScale(std::numbers::sqrt3 / (tile_.width() + side_), down)
                : QTransform::fromScale(across, std::numbers::sqrt3 / (tile_.height() + side_));
    }

    // With stagger, the farthest cell may be the second of a row or a column.
    CellRect cells;
    for (const int y : {tiles.top, std::min(tiles.top + 1, tiles.bottom - 1),
                        std::max(tiles.bottom - 2, tiles.top), tiles.bottom - 1}) {
        for (const int x : {tiles.left, std::min(tiles.left + 1, tiles.right - 1),
                            std::max(tiles.right - 2, tiles.left), tiles.right - 1}) {
            const Cell cell = latticeOf({x, y});
            cells = cells.joinedWith(CellRect::of(cell));
        }
    }
    origin_ = {cells.left, cells.top};
    grid_ = {cells.width(), cells.height()};
    if (kind_ == Kind::Hexagonal) {
        const bool isEven = staggersEven_ != (((staggersX_ ? origin_.x : origin_.y) & 1) != 0);
        grid_.layout = std::array{Layout::OddR, Layout::EvenR, Layout::OddQ, Layout::EvenQ}.at(
            (staggersX_ ? 2 : 0) + (isEven ? 1 : 0));
    }
    if (std::max(grid_.width, grid_.height) > maxGridSide || grid_.cellCount() > maxGridCells)
        map.refuse(
            Plugin::tr("its %1 × %2 cells pass the limit of 16,384 a side and 100 million in all")
                .arg(grid_.width)
                .arg(grid_.height));
    const Cell first{tiles.left, tiles.top};
    const Point wanted = grid_.centre(cellOf(first));
    const QPointF offset = QPointF(wanted.x, wanted.y) - fromScreen_.map(centreOf(first));
    fromScreen_ *= QTransform::fromTranslate(offset.x(), offset.y());
}

QPointF Projection::centreOf(Cell tile) const {
    const double width = tile_.width();
    const double height = tile_.height();
    if (kind_ == Kind::Orthogonal) return {(tile.x + 0.5) * width, (tile.y + 0.5) * height};
    if (isIsometric()) return {(tile.x - tile.y) * width / 2, (tile.x + tile.y + 1) * height / 2};
    const double shift = (((staggersX_ ? tile.x : tile.y) & 1) != 0) != staggersEven_ ? 1 : 0.5;
    if (staggersX_) return {(tile.x * (width + side_) + width) / 2, (tile.y + shift) * height};
    return {(tile.x + shift) * width, (tile.y * (height + side_) + height) / 2};
}

Cell Projection::latticeOf(Cell tile) const {
    if (!isStaggered()) return tile;
    const QPointF offset = centreOf(tile) - centreOf({});
    const double across = offset.x() / tile_.width();
    const double down = offset.y() / tile_.height();
    return {qRound(down + across), qRound(down - across)};
}

QPointF Projection::objectToScreen(QPointF place) const {
    if (!isIsometric()) return place;
    return {(place.x() - place.y()) / tile_.height() * tile_.width() / 2,
            (place.x() + place.y()) / 2};
}

} // namespace waysmith::tiled
