// Watching a search from outside, one event at a time.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <cstdint>

namespace waysmith {

struct SearchEvent {
    enum class Kind : std::uint8_t {
        Expanded, ///< `cell` left the open list; its neighbours follow, unless it is the goal.
        Opened,   ///< `cell` was reached for the first time.
        Improved, ///< `cell` was reached more cheaply than before, and has a new parent.
        Rejected, ///< `cell` was tried, but already has a route that is no dearer.
    };

    Kind kind = Kind::Opened;
    Cell cell{};
    Cell from{};  ///< The cell that this route comes through; `cell` itself at the start.
    double g = 0; ///< The cost from the start by this route, in cells.
    double h = 0; ///< The estimate from `cell` to the goal, in cells.
};

/// Watching changes neither the order of a search nor its answer.
class SearchObserver {
public:
    virtual ~SearchObserver() = default;
    virtual void onEvent(const SearchEvent& event) = 0;
};

} // namespace waysmith
