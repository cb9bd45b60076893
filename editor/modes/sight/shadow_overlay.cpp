#include "modes/sight/shadow_overlay.hpp"

#include "overlays/ink.hpp"

#include <waysmith/sight/cones.hpp>

namespace waysmith::editor {
namespace {

// Shade 0 is shadow, then come cells whose centres a beam missed, then from faint to clear.
constexpr Shade missedShade{1};
constexpr int clarityShades = 8;
constexpr QRgb shadowColour = qRgba(24, 28, 48, 165);
constexpr QRgb missedColour = qRgba(110, 70, 190, 150);

Shade shadeOfClarity(double clarity) {
    return static_cast<Shade>(1 + static_cast<int>(std::ceil(clarity * clarityShades)));
}

} // namespace

void ShadowOverlay::show(std::shared_ptr<const CastRecord> record, std::size_t position,
                         const Grid& grid) {
    record_ = std::move(record);
    position_ = position;
    if (!record_) return;
    tint_ = {Layer(grid.width, grid.height, Shade::None), {shadowColour, missedColour}};
    for (int step = 1; step <= clarityShades; ++step)
        tint_.colours[1 + step] = qRgba(24, 28, 48, 130 * (clarityShades - step) / clarityShades);
    tint_.shades.set(record_->query.from, shadeOfClarity(1));
    if (position > record_->steps.size()) {
        for (const auto& [cell, clarity] : record_->seen)
            tint_.shades.set(cell, shadeOfClarity(clarity));
        return;
    }
    for (const CastStep& step : std::span(record_->steps).first(position)) {
        for (const Cell cell : step.missed) {
            if (tint_.shades.at(cell) == Shade::None) tint_.shades.set(cell, missedShade);
        }
        for (const Cell cell : step.listed)
            tint_.shades.set(cell, shadeOfClarity(1));
    }
}

const Tint* ShadowOverlay::tint(const Scene& scene) const {
    return record_ && tint_.shades.bounds() == scene.level.grid.bounds() ? &tint_ : nullptr;
}

void ShadowOverlay::paint(QPainter& painter, const Scene& scene) const {
    if (tint(scene) == nullptr) return;
    const Grid& grid = scene.level.grid;
    const Point eye = grid.centre(record_->query.from);
    const double range = record_->query.cone.range;
    const auto toScreen = [&](Point point) { return scene.viewport.toScreen(point); };
    const auto onRim = [&](Point direction) {
        return toScreen(eye + direction * std::max(range / reachOf(grid, direction), 1.0));
    };
    painter.strokePath(ink::rangeOutline(scene, eye, range), QPen(ink::casing, 1, Qt::DashLine));

    const auto done = std::span(record_->steps).first(std::min(position_, record_->steps.size()));
    QList<QLineF> edges;
    QPolygonF corners;
    for (const CastStep& step : done) {
        for (const Point corner : step.corners) {
            edges << QLineF(toScreen(corner), onRim(corner - eye));
            corners << toScreen(corner);
        }
    }
    painter.setPen(QPen(ink::cone, 0));
    painter.drawLines(edges);
    if (!done.empty() && position_ <= record_->steps.size()) {
        const CastStep& step = done.back();
        QPainterPath sector(onRim(record_->sectors[step.sector][0]));
        sector.lineTo(toScreen(eye));
        sector.lineTo(onRim(record_->sectors[step.sector][1]));
        ink::strokeCased(painter, sector, QPen(ink::selected, 1.5));
        painter.setPen(QPen(ink::current, 1.5));
        painter.setBrush(QColor(255, 204, 51, 150));
        painter.drawPolygon(ink::onScreen(scene, std::array{eye, step.beam[0], step.beam[1]}));
    }
    painter.setPen(QPen(ink::casing, 1));
    painter.setBrush(ink::alarm);
    for (const QPointF corner : scene.viewport.scale >= 6 ? corners : QPolygonF())
        painter.drawEllipse(corner, 3, 3);
}

Legend ShadowOverlay::legend(const Level& /*level*/) const {
    if (!record_) return {};
    using Symbol = LegendEntry::Symbol;
    const auto onPlain = [](QRgb colour) {
        return QColor(mix(colourOf({.name = "plain"}).rgb(), colour, qAlpha(colour)));
    };
    return {{tr("not seen"), onPlain(shadowColour)},
            {tr("centre missed"), onPlain(missedColour)},
            {tr("beam"), ink::open},
            {tr("sector"), ink::selected, Symbol::Line},
            {tr("blocking corner"), ink::alarm, Symbol::Dot},
            {tr("shadow's edge"), ink::cone, Symbol::Line}};
}

} // namespace waysmith::editor
