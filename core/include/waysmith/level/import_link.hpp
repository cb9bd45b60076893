// Where a level's map came from, and how that file's tiles become terrains.
#pragma once

#include <waysmith/level/layer.hpp>
#include <waysmith/level/unknown_keys.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace waysmith {

/// An index into `Level::terrains`. A cell that is `Outside` is not part of the map.
enum class TerrainId : std::uint8_t { Outside = 255 };

struct ImportRule {
    /// For one tile, a later kind of match beats an earlier. An upper layer beats a lower.
    enum class Match : std::uint8_t {
        Empty,     ///< Cells for which no tile gives a terrain.
        Layer,     ///< Every tile of the layer `name`.
        Collision, ///< Tiles that have collision shapes.
        Property,  ///< Tiles whose property is as `name` says: "solid=true".
        Tile,      ///< The tile, value or colour `name`.
        Grey,      ///< It becomes "penalty" (the darker, the dearer) or "height".
        Objects,   ///< Those of the layer `name` become "auto", "markers", "props" or "patrols".
    };

    Match match = Match::Layer;
    std::string name{};
    std::string becomes{}; ///< Unless said above, a terrain's name. Empty for off the map.
    UnknownKeys unknown{};

    friend bool operator==(const ImportRule&, const ImportRule&) = default;
};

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
