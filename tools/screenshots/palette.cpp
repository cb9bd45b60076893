#include "palette.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace waysmith::screenshots {
namespace {

constexpr int paletteSize = 256;

struct Shade {
    int pixels = 0;
    int entry = 0; ///< The nearest in the palette so far.
    int error = std::numeric_limits<int>::max();
};

int squaredGap(QRgb a, QRgb b) {
    const int red = qRed(a) - qRed(b);
    const int green = qGreen(a) - qGreen(b);
    const int blue = qBlue(a) - qBlue(b);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

} // namespace

QImage withPalette(const QImage& picture) {
    std::map<QRgb, Shade> shades;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            ++shades[picture.pixel(x, y)].pixels;
    }

    // Each entry goes to the colour that is missed most. The root gives a legend's small swatches
    // a chance against the map's large areas.
    const auto howMissed = [](const auto& shade) {
        return shade.second.error * std::pow(shade.second.pixels, 0.75);
    };
    QList<QRgb> palette;
    for (int entry = 0; entry < paletteSize; ++entry) {
        palette << std::ranges::max_element(shades, {}, howMissed)->first;
        for (auto& [colour, shade] : shades) {
            const int error = squaredGap(colour, palette.back());
            if (error < shade.error) shade = {shade.pixels, entry, error};
        }
    }

    QImage indexed(picture.size(), QImage::Format_Indexed8);
    indexed.setColorTable(palette);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            indexed.setPixel(x, y, shades.at(picture.pixel(x, y)).entry);
    }
    return indexed;
}

} // namespace waysmith::screenshots
