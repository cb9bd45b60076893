#include "importing/stand_in_art.hpp"

#include <waysmith/geometry/vectors.hpp>

#include <QColor>

namespace waysmith::editor {
namespace {

bool showsNothing(const QImage& art) {
    for (int y = 0; y < art.height(); y += 2) {
        for (int x = 0; x < art.width(); x += 2) {
            if (qAlpha(art.pixel(x, y)) > 0) return false;
        }
    }
    return true;
}

QRgb standInColour(const SourceMap& map, Cell cell) {
    constexpr std::uint32_t goldenAngle = 137;
    for (auto layer = map.layers.rbegin(); map.grid.contains(cell) && layer != map.layers.rend();
         ++layer) {
        const std::uint32_t tile = layer->tiles[cell.y * map.grid.width + cell.x];
        if (tile == 0) continue;
        // Hues come close again 5, 8 and 13 tiles on, and those differ in brightness.
        const auto brightness = static_cast<int>(80 + tile % 3 * 80);
        return QColor::fromHsv(static_cast<int>(tile * goldenAngle % 360), 255, brightness).rgb();
    }
    return 0;
}

} // namespace

void standInForMissingArt(SourceMap& map) {
    if (map.art.isNull() || !showsNothing(map.art)) return;
    const Point extent = map.grid.extent();
    const double scale = std::min(16.0, 1024 / std::max(extent.x, extent.y));
    map.art = QImage(QSizeF(extent.x * scale, extent.y * scale).toSize().expandedTo({1, 1}),
                     QImage::Format_ARGB32);
    // The terrain must stay readable: it shows round a dot, or through cells too small for one.
    constexpr double dotRadius = 0.33;
    constexpr QRgb faint = 0x50ffffff;
    const auto colourAt = [&](Point position) -> QRgb {
        const Cell cell = map.grid.cellAt(position);
        if (scale < 6) return standInColour(map, cell) & faint;
        const bool isInDot = distanceBetween(position, map.grid.centre(cell)) <= dotRadius;
        return isInDot ? standInColour(map, cell) : 0;
    };
    for (int y = 0; y < map.art.height(); ++y) {
        for (int x = 0; x < map.art.width(); ++x)
            map.art.setPixel(x, y, colourAt({(x + 0.5) / scale, (y + 0.5) / scale}));
    }
}

} // namespace waysmith::editor
