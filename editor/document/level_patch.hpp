// The difference between two versions of a level, which is all that an undo step keeps.
#pragma once

#include <waysmith/level/members.hpp>

#include <functional>

namespace waysmith::editor {

/// Holds the version of the changed members that the level does not: of a layer, only the chunks.
class LevelPatch {
public:
    LevelPatch(const Level& other, const Level& now);

    [[nodiscard]] const LevelChange& change() const { return change_; }
    /// Undoes and redoes in turn.
    void swapWith(Level& level);

private:
    LevelChange change_;
    std::vector<std::function<void(Level&)>> swaps_;
};

} // namespace waysmith::editor
