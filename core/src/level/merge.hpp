// Joining two people's edits to one level, cell by cell and object by object.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

struct MergedLevel {
    Level level{};
    /// What both changed in different ways. The level has ours there, or what was not deleted.
    std::vector<std::string> conflicts{};
};

/// An error if the two cannot make one level: one was resized, or together they break a rule.
Result<MergedLevel> mergeLevels(Level base, Level ours, Level theirs);

} // namespace waysmith
