// The extra penalties that the map shows: the painted ones, with the cost near walls on top.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith::editor {

class WallShade {
public:
    /// Right for the cells in view, unless they are too many for the cost near walls to show.
    const Layer<ExtraPenalty>& update(const Level& level, const Profile& profile, CellRect inView);

private:
    void forgetWhatChanged(const Level& level, const Profile& profile);

    Level seen_;
    Profile profile_;
    Layer<ExtraPenalty> sums_;
    std::vector<bool> chunkIsFresh_;
};

} // namespace waysmith::editor
