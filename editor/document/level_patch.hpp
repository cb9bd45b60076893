// The difference between two versions of a level, which is all that an undo step keeps.
#pragma once

#include "level/map_layers.hpp"

#include <waysmith/level/level.hpp>

#include <vector>

namespace waysmith::editor {

/// Which parts of a level an edit changed.
struct LevelChange {
    bool grid = false;
    bool terrains = false;
    bool profiles = false;
    bool markers = false;
    bool links = false;
    bool barriers = false;
    bool searches = false;
    bool objects = false;
    bool events = false;
    bool sight = false;
    bool volume = false;
    bool obstacles = false;
    bool skills = false;
    bool tables = false;
    bool play = false;
    bool bake = false;
    bool world = false;
    bool checks = false;
    bool builtInChecks = false;
    bool wallCost = false;
    bool importLink = false;
    bool art = false;
    bool unknown = false;
    /// The map has another size or layout. Then every flag is set, and no chunk is listed.
    bool isReshaped = false;
    std::vector<std::size_t> chunks{};        ///< Of `Level::cells`.
    std::vector<std::size_t> heightChunks{};  ///< Of `Level::heights`.
    std::vector<std::size_t> penaltyChunks{}; ///< Of `Level::penalties`.

    static LevelChange everything();
    static LevelChange between(const Level& before, const Level& after);

    [[nodiscard]] bool affectsPaths() const {
        return grid || terrains || profiles || links || barriers || objects || wallCost || bake ||
               !chunks.empty() || !penaltyChunks.empty();
    }
    [[nodiscard]] LayerSet layers() const;
    [[nodiscard]] bool onlyCells() const;
    [[nodiscard]] bool empty() const { return onlyCells() && layers().empty(); }
};

/// Holds the version of the changed parts that the level does not.
class LevelPatch {
public:
    LevelPatch(const Level& other, LevelChange change);

    [[nodiscard]] const LevelChange& change() const { return change_; }
    /// Undoes and redoes in turn.
    void swapWith(Level& level);

private:
    template <class Visit>
    void forEachLayer(const Visit& visit);

    LevelChange change_;
    Level parts_;
    std::vector<Layer<TerrainId>::SharedChunk> chunks_;
    std::vector<Layer<HeightSteps>::SharedChunk> heightChunks_;
    std::vector<Layer<ExtraPenalty>::SharedChunk> penaltyChunks_;
};

} // namespace waysmith::editor
