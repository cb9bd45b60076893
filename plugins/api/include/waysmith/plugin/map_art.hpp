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

/// The same, or for a file that is not there, what the user has located in its place. The host is
/// told of it, and the map lists it if it is still missing.
inline QString namedFile(const SourceFile& file, const QString& namedBy, const QString& named,
                         SourceMap& map) {
    QString path = pathBeside(namedBy, named);
    const QString name = QFileInfo(path).fileName();
    const QVariantMap located = file.options.value("located").toMap();
    QStringList others{located.value(name).toString()};
    for (const QVariant& found : located)
        others << pathBeside(found.toString(), name);
    const auto found =
        std::ranges::find_if(others, [](const QString& other) { return QFileInfo::exists(other); });
    if (!QFileInfo::exists(path)) {
        if (found != others.end()) {
            path = *found;
        } else if (map.missing.size() < 100 && !map.missing.contains(path)) {
            map.missing << path;
        }
    }
    file.noteNamedFile(path);
    return path;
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
