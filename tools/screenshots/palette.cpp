#include "palette.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace waysmith::screenshots {
namespace {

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

template <class Visit>
void forEachPixel(const QImage& picture, const Visit& visit) {
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            visit(x, y, picture.pixel(x, y));
    }
}

} // namespace

std::vector<QImage> withPalette(std::vector<QImage> pictures, int colours) {
    std::map<QRgb, Shade> shades;
    for (const QImage& picture : pictures)
        forEachPixel(picture, [&](int /*x*/, int /*y*/, QRgb colour) { ++shades[colour].pixels; });

    // Each entry goes to the colour that is missed most. The root gives a legend's small swatches
    // a chance against the map's large areas.
    const auto howMissed = [](const auto& shade) {
        return shade.second.error * std::pow(shade.second.pixels, 0.75);
    };
    QList<QRgb> palette;
    for (int entry = 0; entry < colours; ++entry) {
        palette << std::ranges::max_element(shades, {}, howMissed)->first;
        for (auto& [colour, shade] : shades) {
            const int error = squaredGap(colour, palette.back());
            if (error < shade.error) shade = {shade.pixels, entry, error};
        }
    }

    for (QImage& picture : pictures) {
        QImage indexed(picture.size(), QImage::Format_Indexed8);
        indexed.setColorTable(palette);
        forEachPixel(picture, [&](int x, int y, QRgb colour) {
            indexed.setPixel(x, y, shades.at(colour).entry);
        });
        picture = indexed;
    }
    return pictures;
}

} // namespace waysmith::screenshots
