// A painted level as a model to look at. Its heights are those of the scene that flights keep out
// of.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/volume/scene.hpp>

namespace waysmith {

struct ModelFace {
    enum class Kind : std::uint8_t {
        Ground,
        Bank, ///< The side of higher ground, or of a floor.
        Roof, ///< The top of a terrain that stands up.
        Wall, ///< Its side.
        ThinWall,
        Prop,
        Door,
    };

    Kind kind = Kind::Ground;
    TerrainId terrain{}; ///< These two are of the first four kinds.
    HeightSteps height = 0;
};

/// In the coordinates of `raisedScene`.
struct LevelModel {
    std::vector<Triangle> triangles{};
    std::vector<ModelFace> faces{};           ///< One for each triangle.
    std::vector<std::array<float, 3>> rims{}; ///< Two for each edge at which a top falls away.
    /// The sides of what reaches the ceiling, from where it was cut off.
    std::vector<Triangle> overhead{};
};

/// Squares that are alike are merged, and buried sides and cells off the map are left out. An open
/// door, or a prop that stops nobody, lies flat. What reaches the ceiling is cut off `wallHeight`
/// above its ground, so that one can see into rooms. Nothing if it would pass `mostTriangles`.
std::optional<LevelModel> modelOf(const Level& level, double ceiling, double wallHeight,
                                  std::size_t mostTriangles);

} // namespace waysmith
