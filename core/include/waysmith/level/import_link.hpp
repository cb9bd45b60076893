// Where a level's map came from, and how that file's tiles become terrains.
#pragma once

#include <waysmith/level/layer.hpp>
#include <waysmith/level/unknown_keys.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace waysmith {

/// An index into `Level::terrains`. A cell that is `Outside` is not part of the map.
enum class TerrainId : std::uint8_t { Outside = 255 };

struct ImportRule {
    /// For one tile, a later kind of match beats an earlier.
    enum class Match : std::uint8_t {
        Empty,     ///< Cells for which no tile gives a terrain.
        Layer,     ///< All in the layer or the group `name`.
        Collision, ///< The collision shapes of tiles.
        Property,  ///< Tiles, objects and layers with the property `name`: "solid=true".
        Tile,      ///< The tile, value or colour `name`.
        Grey,      ///< It becomes "penalty" (the darker, the dearer) or "height".
        Objects,   ///< Those of the layer `name` become "auto", "markers", "props" or "patrols".
    };

    enum class Effect : std::uint8_t {
        Terrain,  ///< It is the terrain that it `becomes`.
        Passable, ///< It does not block, whatever its shapes or its layer say.
        Opens,    ///< Likewise, and it opens the walls beneath it.
        None,     ///< It is as if there were no rule, and none is guessed.
    };
    /// All but the chosen rules are made afresh by each import.
    enum class Basis : std::uint8_t {
        Chosen,
        Shared, ///< Chosen for every map that has the tileset.
        Stated, ///< The map says so.
        Guessed,
    };

    Match match = Match::Layer;
    std::string name{};
    std::string becomes{}; ///< Unless said above, a terrain's name. Empty for off the map.
    UnknownKeys unknown{};
    Effect effect = Effect::Terrain;
    Basis basis = Basis::Chosen;
    /// The sides of a tile by which it cannot be entered, and left, from `sideNames`.
    std::vector<std::string> noEntry{};
    std::vector<std::string> noExit{};

    friend bool operator==(const ImportRule&, const ImportRule&) = default;
};

/// In the order of a square grid's directions.
inline const std::vector<std::string>& sideNames() {
    static const std::vector<std::string> names{"right", "down", "left", "up"};
    return names;
}

inline constexpr int maxSubdivision = 16;

struct ImportLink {
    std::string source{}; ///< Empty if the level was not imported.
    std::string level{};  ///< Which one, if the file holds several.
    Cell origin{};        ///< The source's cell that is 0,0 here.
    std::vector<ImportRule> rules{};
    /// What the last import gave, so that the next can tell it from what was added here.
    CellRect covered{}; ///< In the source's coordinates.
    /// A digest of each one's source: markers by name, and objects by their id there.
    std::map<std::string, std::string> markers{};
    std::map<std::string, std::string> objects{};
    Layer<TerrainId> cells{};
    UnknownKeys unknown{};
    int floor = 0; ///< That the source is.
    /// Cells along each side of a tile. The source's coordinates count those cells.
    int subdivision = 1;
    /// Whether each import guesses at all that has no chosen rule. A file of version 1 may not say.
    std::optional<bool> guesses{};
    bool isPlaced = false; ///< Whether the level's world origin has been moved by `origin`.
    /// The edges that the last import closed both ways and one way, in the source's coordinates.
    std::vector<std::pair<Cell, Cell>> walls{};
    std::vector<std::pair<Cell, Cell>> ledges{};
    /// For the name of a file that is not where the source says, the file to use.
    std::map<std::string, std::string> located{};

    friend bool operator==(const ImportLink&, const ImportLink&) = default;
};

/// A picture that the editor shows with the map.
struct Art {
    std::string image{};  ///< Stretched over the map. Without one, the imported file's own tiles.
    double opacity = 0.5; ///< From 0 to 1.
    UnknownKeys unknown{};

    friend bool operator==(const Art&, const Art&) = default;
};

} // namespace waysmith
