// The difference between two versions of a level, which is all that an undo step keeps.
#pragma once

#include <waysmith/level/level.hpp>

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
    std::vector<std::size_t> chunks{};       ///< Of `Level::cells`.
    std::vector<std::size_t> heightChunks{}; ///< Of `Level::heights`.

    static LevelChange everything();
    /// Both levels have the same size.
    static LevelChange between(const Level& before, const Level& after);

    [[nodiscard]] bool affectsPaths() const {
        return grid || terrains || profiles || links || barriers || objects || !chunks.empty();
    }
    [[nodiscard]] bool onlyCells() const;
    [[nodiscard]] bool empty() const {
        return onlyCells() && chunks.empty() && heightChunks.empty();
    }
};

/// Holds the version of the changed parts that the level does not.
class LevelPatch {
public:
    LevelPatch(const Level& other, LevelChange change);

    [[nodiscard]] const LevelChange& change() const { return change_; }
    /// Undoes and redoes in turn.
    void swapWith(Level& level);

private:
    LevelChange change_;
    Level parts_;
    std::vector<Layer<TerrainId>::SharedChunk> chunks_;
    std::vector<Layer<HeightSteps>::SharedChunk> heightChunks_;
};

} // namespace waysmith::editor
