// Watching a search from outside, one event at a time.
#pragma once

#include <waysmith/base/detail.hpp>
#include <waysmith/grid/cell.hpp>

#include <cstdint>

namespace waysmith {

class Recording;

/// A backward search starts at the goal and follows moves against their direction.
enum class Sweep : std::uint8_t { Forward, Backward };

struct SearchEvent {
    enum class Kind : std::uint8_t {
        Expanded, ///< `cell` left the open list; its neighbours follow, unless it is the goal.
        Opened,   ///< `cell` was reached for the first time.
        Improved, ///< `cell` is open, was reached more cheaply than before, and has a new parent.
        Rejected, ///< `cell` was tried from the cell being expanded, and keeps the route it has.
        Reopened, ///< Like `Improved`, for a closed cell.
    };

    Kind kind = Kind::Opened;
    Cell cell{};
    Cell from{};  ///< The cell that this route comes through; `cell` itself at the start.
    double g = 0; ///< The cost from the start by this route, in cells; in steps if breadth-first.
    double h = 0; ///< The estimate from `cell` to the goal, in cells, times any weight.
    Sweep sweep = Sweep::Forward;
};

/// Watching changes neither the order of a search nor its answer.
class SearchObserver {
public:
    virtual ~SearchObserver() = default;
    virtual void onEvent(const SearchEvent& event) = 0;

private:
    friend detail::Inside<SearchObserver>;
    /// The engine writes to the library's own `Recording` directly.
    virtual Recording* asRecording() { return nullptr; }
};

} // namespace waysmith
