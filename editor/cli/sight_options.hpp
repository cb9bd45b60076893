// The arguments of `render` that show cones, fog and how much each cell is watched.
#pragma once

#include "cli/command.hpp"
#include "overlays/cone_overlay.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/sight_tints.hpp"

namespace waysmith::cli {

struct SightPicture {
    editor::SightStage stage{};
    editor::TintOverlay tint{};
    editor::ConeOverlay cones{stage};
    editor::FigureOverlay figures{&stage};
    std::vector<const editor::Overlay*> shown{};
};

struct SightOptions {
    bool cones = false;
    bool watched = false;
    std::string fog{};
    std::string time = "0";

    std::vector<Argument> arguments();
    [[nodiscard]] bool coloursCells() const { return watched || !fog.empty(); }
    [[nodiscard]] std::optional<Error> setUp(SightPicture& picture, const Level& level,
                                             const SightProviders& providers,
                                             const std::string& file) const;
};

} // namespace waysmith::cli
