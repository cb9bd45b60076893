#include "film.hpp"

#include "palette.hpp"
#include "reader.hpp"

#include <QColor>

#include <cgif.h>

namespace waysmith::screenshots {
namespace {

/// Without the padding of a QImage's rows.
std::vector<std::uint8_t> indexesOf(const QImage& indexed) {
    std::vector<std::uint8_t> indexes;
    for (int y = 0; y < indexed.height(); ++y)
        indexes.insert(indexes.end(), indexed.scanLine(y), indexed.scanLine(y) + indexed.width());
    return indexes;
}

int appendBytes(void* file, const std::uint8_t* bytes, std::size_t count) {
    static_cast<QByteArray*>(file)->append(reinterpret_cast<const char*>(bytes),
                                           static_cast<qsizetype>(count));
    return 0;
}

} // namespace

QByteArray gifOf(const Film& film) {
    std::vector<QImage> pictures;
    for (const Frame& frame : film) {
        expect(frame.picture.size() == film.front().picture.size(), "the window to keep its size");
        pictures.push_back(frame.picture);
    }
    constexpr int colours = 255; // The last index is for pixels that stay as they are.
    pictures = withPalette(pictures, colours);
    std::vector<std::uint8_t> palette;
    for (const QColor colour : pictures.at(0).colorTable()) {
        for (const int part : {colour.red(), colour.green(), colour.blue()})
            palette.push_back(static_cast<std::uint8_t>(part));
    }

    QByteArray file;
    CGIF_Config settings{};
    settings.pGlobalPalette = palette.data();
    settings.numGlobalPaletteEntries = colours;
    settings.attrFlags = CGIF_ATTR_IS_ANIMATED;
    settings.width = static_cast<std::uint16_t>(pictures[0].width());
    settings.height = static_cast<std::uint16_t>(pictures[0].height());
    settings.pWriteFn = appendBytes;
    settings.pContext = &file;
    CGIF* gif = cgif_newgif(&settings);
    expect(gif != nullptr, "to begin a GIF");
    for (std::size_t index = 0; index < film.size(); ++index) {
        std::vector<std::uint8_t> indexes = indexesOf(pictures[index]);
        CGIF_FrameConfig frame{};
        frame.pImageData = indexes.data();
        frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        frame.delay = static_cast<std::uint16_t>(film[index].duration.count() / 10);
        cgif_addframe(gif, &frame); // Closing reports any failure.
    }
    expect(cgif_close(gif) == CGIF_OK, "to finish the GIF");
    return file;
}

} // namespace waysmith::screenshots
