// The colour of each terrain on the map: its own, or its cost as a heat map.
#pragma once

#include "canvas/legend_entry.hpp"

#include <waysmith/level/level.hpp>

#include <array>
#include <bitset>

namespace waysmith::editor {

enum class Colouring : std::uint8_t { Terrain, Heat };

/// A legend shows each translucent colour as it looks on this.
inline constexpr QRgb plainColour = 0xffeee8d5;

/// One colour for each value of a byte.
using ColourTable = std::array<QRgb, 256>;

/// The terrain's own colour, or else one that suits its name or what it does.
QColor colourOf(const Terrain& terrain);

/// The same penalty has the same colour on every level.
QColor heatColour(Passage passage);

ColourTable cellColours(const Level& level, const Profile& profile, Colouring colouring,
                        QRgb outside);

/// A bit for each `TerrainId`.
using TerrainSet = std::bitset<256>;
Legend cellLegend(const Level& level, const Profile& profile, Colouring colouring,
                  const TerrainSet& shown);

/// `weight` is the share of `b`, from 0 to 256. The result is opaque.
constexpr QRgb mix(QRgb a, QRgb b, unsigned weight) {
    constexpr QRgb redAndBlue = 0x00ff00ffU;
    constexpr QRgb green = 0x0000ff00U;
    const auto blend = [&](QRgb mask) {
        return ((a & mask) * (256 - weight) + (b & mask) * weight) >> 8U & mask;
    };
    return 0xff000000U | blend(redAndBlue) | blend(green);
}

/// The dearer, the more purple.
constexpr QRgb burdened(QRgb colour, ExtraPenalty penalty) {
    return mix(colour, 0xff8c1f9aU, 200U * penalty / (penalty + 25U));
}

/// Under another floor.
constexpr QRgb roofed(QRgb colour) {
    return mix(colour, 0xff1c2440U, 40);
}

/// The higher the ground, the browner.
constexpr QRgb raised(QRgb colour, HeightSteps height) {
    return mix(colour, 0xff9a5f2cU, 170U * height / (height + 5U));
}

} // namespace waysmith::editor
