// Where a profile cannot stand or step although the ground is open, and the room that it takes.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/level/cost_map.hpp>

namespace waysmith::editor {

/// Nothing for a profile that fits and climbs everywhere, or if too many cells are in view.
void paintRoom(QPainter& painter, const Scene& scene, const CostMap& map, const Profile& profile);
/// The cells that a unit with a size or a radius covers on its way.
void paintSweep(QPainter& painter, const Scene& scene, std::span<const Cell> path,
                const Profile& profile);
Legend legendOfRoom(const CostMap& map, const Profile& profile);

} // namespace waysmith::editor
