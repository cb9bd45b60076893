#include "overlays/sight_tints.hpp"

namespace waysmith::editor {
namespace {

// The shades of a watch tint: one for blind spots, then from hardly ever to always.
constexpr int blindShade = 1;
constexpr int watchedShades = 100;

int watchShadeOf(double share) {
    return blindShade + static_cast<int>(std::ceil(share * watchedShades));
}

} // namespace

Tint fogTint(const Fog& fog) {
    Tint tint{Layer(fog.bounds().width(), fog.bounds().height(), Shade::None),
              {qRgba(16, 18, 28, 236), qRgba(88, 44, 140, 175), qRgba(16, 18, 28, 125), 0}};
    const CellRect area = fog.touched();
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x)
            tint.shades.set({x, y}, static_cast<Shade>(fog.stateAt({x, y})));
    }
    return tint;
}

Tint watchTint(const WatchMap& watch, const CostMap& map) {
    const Grid& grid = map.grid();
    Tint tint{Layer(grid.width, grid.height, Shade::None)};
    tint.colours[blindShade] = qRgba(255, 255, 255, 90);
    for (int step = 1; step <= watchedShades; ++step) {
        const auto weight = static_cast<unsigned>(256 * std::sqrt(1.0 * step / watchedShades));
        // Opaque, or dark terrain would pass for a cell that is watched more.
        tint.colours[blindShade + step] = weight < 128
                                              ? mix(0xffe2d4f5, 0xffa878d8, 2 * weight)
                                              : mix(0xffa878d8, 0xff4a1486, 2 * weight - 256);
    }
    std::vector<Shade> row(grid.width);
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x)
            row[x] =
                static_cast<Shade>(map.stepCost({x, y}) ? watchShadeOf(watch.shareAt({x, y})) : 0);
        tint.shades.writeRow({0, y}, row);
    }
    return tint;
}

QColor TintOverlay::sample(int shade) const {
    const QRgb colour = tint_.colours[shade];
    return mix(colourOf({.name = "plain"}).rgb(), colour, static_cast<unsigned>(qAlpha(colour)));
}

void TintOverlay::showFog(Tint tint) {
    tint_ = std::move(tint);
    const auto of = [this](FogState state) { return sample(static_cast<int>(state)); };
    legend_ = {{tr("visible"), of(FogState::Visible)},
               {tr("explored"), of(FogState::Explored)},
               {tr("known"), of(FogState::Known)},
               {tr("unknown"), of(FogState::Unknown)}};
}

void TintOverlay::showWatch(Tint tint) {
    tint_ = std::move(tint);
    legend_ = {{tr("blind spot (unshaded)"), sample(blindShade)},
               {tr("watched 5% of the time"), sample(watchShadeOf(0.05))}};
    for (const int percent : {25, 50, 100})
        legend_.push_back({tr("%1%").arg(percent), sample(watchShadeOf(percent / 100.0))});
}

void TintOverlay::clear() {
    tint_ = {};
    legend_.clear();
}

const Tint* TintOverlay::tint(const Scene& scene) const {
    return tint_.shades.bounds() == scene.level.grid.bounds() ? &tint_ : nullptr;
}

} // namespace waysmith::editor
