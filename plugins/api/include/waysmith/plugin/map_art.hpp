// What plugins that read maps share for finding their files and drawing their art.
#pragma once

#include <waysmith/plugin/map_format.hpp>

#include <QCoreApplication>
#include <QDir>
#include <QImageReader>

#include <cmath>

namespace waysmith {

/// Of an image that is read as a map, in pixels.
inline constexpr int maxImageSide = 8192;

/// A path that one file gives for another.
inline QString pathBeside(const QString& file, QString named) {
    return QDir::cleanPath(QFileInfo(file).absoluteDir().filePath(named.replace('\\', '/')));
}

/// Null, with a warning, if it cannot be read.
inline QImage readImage(const QString& path, QStringList& warnings) {
    QImageReader reader(path);
    QImage image = QFileInfo(path).isFile() ? reader.read() : QImage();
    if (image.isNull())
        warnings << QCoreApplication::translate("MapArt",
                                                "the image %1 is missing or cannot be read")
                        .arg(path);
    return image;
}

/// Gives the map a clear picture, and returns its pixels for each cell: `wanted` if that fits.
inline double blankArt(SourceMap& map, double wanted) {
    const Point extent = map.grid.extent();
    const double scale = (std::min)(wanted, maxArtSide / (std::max)(extent.x, extent.y));
    map.art = QImage(QSizeF(extent.x * scale, extent.y * scale).toSize().expandedTo({1, 1}),
                     QImage::Format_ARGB32_Premultiplied);
    map.art.fill(Qt::transparent);
    return scale;
}

} // namespace waysmith
