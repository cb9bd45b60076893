// Collision shapes in another editor's pixels.
#pragma once

#include <waysmith/plugin/map_format.hpp>

#include <QPolygonF>
#include <QTransform>

namespace waysmith::tile_maps {

struct Outline {
    SourceForm form = SourceForm::Area;
    QPolygonF points{};
    SourceProperties properties{};

    [[nodiscard]] SourceShape through(const QTransform& toCells) const;
};

std::vector<SourceShape> shapesThrough(const std::vector<Outline>& outlines,
                                       const QTransform& toCells);

QPolygonF cornersOf(const QRectF& box);
QPolygonF ellipseIn(const QRectF& box);
/// With half circles at its shorter sides.
QPolygonF capsuleIn(const QRectF& box);

} // namespace waysmith::tile_maps
