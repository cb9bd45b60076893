// Making paintable floors of where an agent can walk on a scene.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/volume/scene.hpp>

namespace waysmith {

inline constexpr std::size_t maxFloorCells = std::size_t{2048} * 2048;

/// Lengths are in the scene's units.
struct FloorSettings {
    bool zIsUp = false;
    double cellSize =
        0; ///< With 0, about the agent's radius, or a 512th of the scene if that is more.
    double maxSlope = 45; ///< In degrees.
    double stepHeight = 0.6;
    double headroom = 1.8;
    double agentRadius = 0.3;
    /// For a part's name, one of a new level's terrains. Other parts get `terrainSuggestedBy`.
    std::map<std::string, TerrainId> terrains{};
};

/// The terrain that a material's or an object's name mentions, or else the first.
TerrainId terrainSuggestedBy(const Level& level, std::string_view partName);

/// Every surface that the agent can walk on, on as many floors as it takes, joined where they meet.
/// The cells already keep its radius from walls. `warnings` hears what was left out.
Result<Level> floorPlanOf(const VolumeScene& scene, const FloorSettings& settings,
                          std::vector<std::string>* warnings = nullptr);

} // namespace waysmith
