#include "plugin.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QBuffer>
#include <QImageReader>

#include <span>
#include <unordered_map>

namespace waysmith::grids {
namespace {

constexpr std::size_t mostColours = 256;
constexpr const char* carriedKey = "waysmith";

QString terrainKey(QRgb colour) {
    return "terrain" + QColor(colour).name();
}

/// False if there are too many colours in the bits of `kept`.
bool listColours(const QImage& image, QRgb kept, SourceMap& map) {
    map.tiles.clear();
    map.layers = {{{}, {}, std::vector<std::uint32_t>(map.grid.cellCount())}};
    std::unordered_map<QRgb, std::uint32_t> entries;
    auto entry = map.layers[0].tiles.begin();
    for (int y = 0; y < image.height(); ++y) {
        for (const QRgb pixel :
             std::span(reinterpret_cast<const QRgb*>(image.constScanLine(y)), image.width())) {
            if (qAlpha(pixel) < 128) {
                ++entry;
                continue;
            }
            const QRgb colour = (pixel & kept) | (~kept & 0x20'20'20U);
            const auto [place, isNew] = entries.try_emplace(colour, map.tiles.size() + 1);
            *entry++ = place->second;
            if (!isNew) continue;
            if (map.tiles.size() == mostColours) return false;
            SourceTile& tile =
                map.tiles.emplace_back(SourceTile{QColor(colour).name().toStdString()});
            tile.colour = {static_cast<std::uint8_t>(qRed(colour)),
                           static_cast<std::uint8_t>(qGreen(colour)),
                           static_cast<std::uint8_t>(qBlue(colour))};
            if (const QString terrain = image.text(terrainKey(colour)); !terrain.isEmpty())
                tile.properties["terrain"] = terrain.toStdString();
        }
    }
    return true;
}

} // namespace

Result<SourceMap> readPixels(const SourceFile& file) {
    QByteArray bytes = QByteArray::fromRawData(file.contents.data(), std::ssize(file.contents));
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    const QSize size = reader.size();
    if (std::max(size.width(), size.height()) > maxImageSide)
        return Error{Plugin::tr("its %1 × %2 pixels pass the limit of 8,192 a side")
                         .arg(size.width())
                         .arg(size.height())
                         .toStdString()};
    const QImage image = reader.read().convertToFormat(QImage::Format_ARGB32);
    if (image.isNull())
        return Error{Plugin::tr("this is not an image that can be read: %1")
                         .arg(reader.errorString())
                         .toStdString()};
    SourceMap map{.grid = {image.width(), image.height()},
                  .carried =
                      QByteArray::fromBase64(image.text(carriedKey).toLatin1()).toStdString()};
    if (!listColours(image, 0xff'ff'ff, map)) {
        listColours(image, 0xc0'c0'c0, map);
        map.warnings << Plugin::tr("it has over 256 colours, so like ones are taken together");
    }
    if (file.options.value("art").toBool()) map.art = image;
    return map;
}

Result<ExportedLevel> writePixels(const MapExport& map) {
    const Level& level = map.level;
    QImage image(level.grid.width, level.grid.height, QImage::Format_Indexed8);
    image.setColorTable(QList<QRgb>(256, 0));
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const QRgb colour =
            qRgb(map.colours[index].red, map.colours[index].green, map.colours[index].blue);
        image.setColor(static_cast<int>(index), colour);
        image.setText(terrainKey(colour), QString::fromStdString(level.terrains[index].name));
    }
    for (int y = 0; y < image.height(); ++y)
        level.cells.readRow({0, y}, {reinterpret_cast<TerrainId*>(image.scanLine(y)),
                                     static_cast<std::size_t>(image.width())});
    // Qt folds the white space in an image's text.
    image.setText(carriedKey, QByteArray::fromStdString(map.carried).toBase64());
    QBuffer png;
    if (!image.save(&png, "png"))
        return Error{Plugin::tr("the image could not be made").toStdString()};
    // The PNG library drops a text that it finds too long, without a word.
    QBuffer written(&png.buffer());
    if (QImageReader(&written).text(carriedKey) != image.text(carriedKey))
        return Error{
            Plugin::tr("the rest of the level is too large for an image to carry").toStdString()};
    return ExportedLevel{png.data().toStdString()};
}

} // namespace waysmith::grids
