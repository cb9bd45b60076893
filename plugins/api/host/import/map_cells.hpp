// The one step that turns any editor's tiles and shapes into cells and thin walls, and knows why.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// What decided a cell.
struct ImportReason {
    std::optional<ImportRule> rule{}; ///< None where no rule did.
    std::string layer{};
    std::uint32_t tile = 0; ///< As in a layer.
    std::optional<std::size_t> object{};
};

struct ImportReasons {
    Grid grid{}; ///< The source's, subdivided.
    std::vector<ImportReason> all{};
    /// For each cell, indices into `all`. A cell whose edges nothing touched has 0.
    std::vector<std::uint32_t> ofTerrain{};
    std::vector<std::uint32_t> ofEdges{};
};

struct MappedCells {
    Grid grid{}; ///< Likewise.
    Layer<TerrainId> cells{};
    std::vector<Barrier> barriers{};
    /// For each of the map's objects, the rule that made it block or closed its sides, or null.
    std::vector<const ImportRule*> objectRules{};
};

/// By the level's rules, which must outlive the result. `walls` are objects that block whatever
/// the rules say. `grid` is the map's, subdivided. `reasons` may be null.
Result<MappedCells> mapCells(const SourceMap& map, const Grid& grid, const Level& level,
                             const std::vector<bool>& walls, QStringList& warnings,
                             ImportReasons* reasons);

/// The map's grid with that many cells along each side of a tile.
Result<Grid> subdivided(const Grid& grid, int subdivision);

} // namespace waysmith
