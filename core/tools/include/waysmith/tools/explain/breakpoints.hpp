// Where playing a recorded search should stop.
#pragma once

#include <waysmith/search/path_finder.hpp>
#include <waysmith/search/recording.hpp>

namespace waysmith {

enum class Quantity : std::uint8_t { G, H, F };

/// Tested on each cell as it is expanded.
struct Condition {
    enum class Relation : std::uint8_t { AtLeast, AtMost };

    Quantity quantity = Quantity::F;
    Relation relation = Relation::AtLeast;
    double value = 0;
};

struct Breakpoints {
    std::vector<Cell> cells{}; ///< When one is opened, improved or expanded.
    std::optional<Condition> condition{};
    bool onParentChange = false;
    bool onReopening = false;
    bool onFallingF = false;
    bool onOverestimate = false;

    [[nodiscard]] bool any() const {
        return !cells.empty() || condition || onParentChange || onReopening || onFallingF ||
               onOverestimate;
    }
};

struct Hit {
    enum class Cause : std::uint8_t {
        Cell,
        Condition,
        ParentChange,
        Reopening,
        FallingF,
        Overestimate
    };

    EventIndex event = 0;
    Cause cause = Cause::Cell;
    double compared = 0; ///< The f before, or the true cost to the goal.
};

/// The first hit among the events from `first` up to `last`. `truth` is a finished flow field to
/// the goal; without it, no overestimate is found.
std::optional<Hit> firstHit(const Recording& recording, EventIndex first, EventIndex last,
                            const Breakpoints& breakpoints, const PathFinder* truth);

} // namespace waysmith
