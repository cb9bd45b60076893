// Every level that a captured world has had.
#pragma once

#include "capture/events.hpp"
#include "world/world.hpp"

namespace waysmith {

/// Makes a recorded call. An error if no game could have made it.
std::optional<Error> perform(World& world, const WorldCall& call);

class LevelHistory {
public:
    static Result<LevelHistory> from(const capture::Keyframe& keyframe);

    std::optional<Error> add(WorldCall call);
    [[nodiscard]] const Grid& grid() const { return latest_.grid(); }
    /// Each names a state: the one after so many calls.
    [[nodiscard]] std::size_t callCount() const { return calls_.size(); }
    /// It lasts until the next call of this or of `add`.
    const World& worldAfter(std::size_t calls);
    /// The latest state so far that had the revision.
    [[nodiscard]] std::optional<std::size_t> stateOf(Revision revision) const;
    /// Null if it is from before the capture, and no tables were of it then.
    std::shared_ptr<const Level> levelOf(Revision revision);

private:
    explicit LevelHistory(World first);
    /// When there are many, every second one goes.
    void keepCopy();

    World latest_;
    std::vector<WorldCall> calls_;
    std::map<std::size_t, World> copies_;
    std::size_t editsSinceCopy_ = 0;
    std::size_t editsBetweenCopies_ = 2000;
    std::optional<World> visited_;
    std::size_t visitedCalls_ = 0;
    Revision firstRevision_;
    std::vector<std::size_t> states_{0}; ///< For each revision from that on.
    std::map<Revision, std::shared_ptr<const Level>> olderLevels_;
    std::pair<std::size_t, std::shared_ptr<const Level>> lastLevel_;
};

} // namespace waysmith
