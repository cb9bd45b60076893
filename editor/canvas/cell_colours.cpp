#include "canvas/cell_colours.hpp"

#include <waysmith/base/text.hpp>

#include <QCoreApplication>
#include <QLocale>

#include <cmath>
#include <set>

namespace waysmith::editor {
namespace {

struct NamedColour {
    std::string_view name;
    QRgb colour;
};

constexpr QRgb wallColour = 0xff454b57;
constexpr QRgb waterColour = 0xff6aaede;

/// They differ in lightness as well as in hue.
constexpr std::array<NamedColour, 9> namedColours{{{"plain", plainColour},
                                                   {"wall", wallColour},
                                                   {"road", 0xffd2a96e},
                                                   {"grass", 0xffbfd994},
                                                   {"forest", 0xff4f8f5a},
                                                   {"swamp", 0xff7a7152},
                                                   {"water", waterColour},
                                                   {"trees", 0xff34603f},
                                                   {"shallows", 0xffb5d9ee}}};

struct HeatStop {
    int penalty;
    QRgb colour;
};

/// Blue below plain ground and red above it, which every kind of eye tells apart.
/// Yellow is kept for cones.
constexpr std::array<HeatStop, 7> heatStops{{{minPenalty, 0xff2f6fb5},
                                             {-5, 0xff92c2e3},
                                             {0, 0xfff6f4ee},
                                             {10, 0xfff9c9b8},
                                             {50, 0xffe8684f},
                                             {500, 0xffb02420},
                                             {maxPenalty, 0xff701018}}};

Legend heatLegend(const Level& level, const Profile& profile, const TerrainSet& shown) {
    std::set<int> penalties;
    Legend legend;
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        if (!shown[index]) continue;
        const Passage passage = level.passage(static_cast<TerrainId>(index), profile);
        if (!passage.blocked) {
            penalties.insert(passage.penalty);
        } else if (legend.empty()) {
            legend.push_back(
                {QCoreApplication::translate("Legend", "blocked"), heatColour(passage)});
        }
    }
    for (const int penalty : penalties) {
        const QString cost = QLocale().toString((10 + penalty) / 10.0);
        legend.push_back(
            {QCoreApplication::translate("Legend", "cost ×%1").arg(cost), heatColour({penalty})});
    }
    return legend;
}

} // namespace

QColor colourOf(const Terrain& terrain) {
    if (const auto own = terrain.colour) return {own->red, own->green, own->blue};
    for (const NamedColour& named : namedColours) {
        if (equalsIgnoringCase(terrain.name, named.name)) return named.colour;
    }
    if (terrain.glyph == U'.' && !terrain.blocksMovement) return plainColour;
    if (terrain.glyph == U'#' && terrain.blocksMovement) return wallColour;
    // Steps of the golden angle keep neighbouring glyphs far apart in hue. They go from
    // ochre to violet, as reds and pinks are for the path and for what blocks.
    const int hue = 40 + static_cast<int>(terrain.glyph * 83U % 221U);
    return terrain.blocksMovement ? QColor::fromHsl(hue, 60, 85) : QColor::fromHsl(hue, 110, 170);
}

QColor heatColour(Passage passage) {
    if (passage.blocked) return QRgb{0xff33373f};
    const auto high = std::ranges::lower_bound(heatStops.begin() + 1, heatStops.end() - 1,
                                               passage.penalty, {}, &HeatStop::penalty);
    const HeatStop& low = *(high - 1);
    const auto above = [&](int penalty) { return std::log((10.0 + penalty) / (10 + low.penalty)); };
    const double share = above(passage.penalty) / above(high->penalty);
    return mix(low.colour, high->colour, static_cast<unsigned>(std::lround(256 * share)));
}

ColourTable cellColours(const Level& level, const Profile& profile, Colouring colouring,
                        QRgb outside) {
    ColourTable colours;
    colours.fill(outside);
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const Passage passage = level.passage(static_cast<TerrainId>(index), profile);
        const bool heat = colouring == Colouring::Heat;
        colours[index] = (heat ? heatColour(passage) : colourOf(level.terrains[index])).rgb();
    }
    return colours;
}

Legend cellLegend(const Level& level, const Profile& profile, Colouring colouring,
                  const TerrainSet& shown) {
    if (colouring == Colouring::Heat) return heatLegend(level, profile, shown);
    Legend legend;
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const Terrain& terrain = level.terrains[index];
        if (shown[index])
            legend.push_back({QString::fromStdString(terrain.name), colourOf(terrain)});
    }
    return legend;
}

} // namespace waysmith::editor
