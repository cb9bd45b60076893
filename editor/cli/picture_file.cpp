#include "cli/picture_file.hpp"

#include "host/atomic_write.hpp"
#include "host/formats.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <cmath>

namespace waysmith::cli {

Result<editor::Viewport> pictureViewport(const Grid& grid, std::optional<double> scale) {
    constexpr double usualSide = 2048;
    constexpr double mostPixels = 100e6;
    const Point extent = grid.extent();
    const double fitting =
        std::min(usualSide / std::max(extent.x, extent.y), editor::Camera::naturalScale);
    const double pixels = scale.value_or(fitting >= 1 ? std::floor(fitting) : fitting);
    const QSizeF size(std::ceil(extent.x * pixels), std::ceil(extent.y * pixels));
    if (std::max(size.width(), size.height()) > longestPictureSide ||
        size.width() * size.height() > mostPixels) {
        return Error{"--scale: the picture would pass the limit of 16384 pixels a side and 100 "
                     "million in all"};
    }
    return editor::Viewport{size, {}, pixels};
}

std::optional<Error> writePicture(const QString& path, const editor::Scene& scene,
                                  const Profile& profile, const editor::MapStyle& style,
                                  std::span<const editor::Overlay* const> overlays) {
    const auto drawOn = [&](QPaintDevice& device) {
        QPainter painter(&device);
        QFont font = painter.font();
        font.setPixelSize(12);
        painter.setFont(font);
        editor::MapPainter().paint(painter, scene, profile, style, overlays);
    };
    const QSize size = scene.viewport.size.toSize();
    QBuffer encoded;
    if (hasExtension(path, "svg")) {
        QSvgGenerator svg;
        svg.setOutputDevice(&encoded);
        svg.setTitle(QFileInfo(path).completeBaseName().remove(QRegularExpression("[^\\w .-]")));
        svg.setDescription({});
        svg.setResolution(96);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        drawOn(svg);
    } else {
        QImage image(size, QImage::Format_RGB32);
        drawOn(image);
        if (!image.save(&encoded, "PNG"))
            return Error{"there is not enough memory for the picture", path.toStdString()};
    }
    return writeAtomically(
        path, std::as_bytes(std::span(encoded.data().constData(), encoded.data().size())));
}

} // namespace waysmith::cli
