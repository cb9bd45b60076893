// Joining two people's edits to one level, cell by cell and object by object.
#pragma once

#include <waysmith/level/level.hpp>

#include <span>

namespace waysmith {

struct MergedLevel {
    Level level{};
    /// What both changed in different ways. The level has ours there, or what was not deleted.
    std::vector<std::string> conflicts{};
};

/// An error if the two cannot make one level: one was resized, or together they break a rule.
Result<MergedLevel> mergeLevels(Level base, Level ours, Level theirs);

/// The same for any number of versions that both may have begun from. With none, both added the
/// level: it gets all that either has, and each cell in which they differ is a conflict. With
/// several, whatever depends on which one it was is a conflict.
Result<MergedLevel> mergeLevels(std::span<const Level> bases, const Level& ours,
                                const Level& theirs);

/// For two branches that have merged each other: the bases of their next merge, from their two
/// common ancestors. There is one unless those conflict, as then nobody has the right to choose.
std::vector<Level> mergeAncestors(std::span<const Level> bases, std::span<const Level> ours,
                                  std::span<const Level> theirs);

} // namespace waysmith
