// The canvas's picture of a level, as a PNG or an SVG file.
#pragma once

#include "canvas/map_painter.hpp"

namespace waysmith::cli {

inline constexpr int longestPictureSide = 16'384;

/// The whole map at `scale` pixels a cell, or at a size that suits a screen.
Result<editor::Viewport> pictureViewport(const Grid& grid, std::optional<double> scale);

/// In an SVG the cells are an embedded image, and the overlays are shapes and text.
std::optional<Error> writePicture(const QString& path, const editor::Scene& scene,
                                  const Profile& profile, const editor::MapStyle& style,
                                  std::span<const editor::Overlay* const> overlays);

} // namespace waysmith::cli
