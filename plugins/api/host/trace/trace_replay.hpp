// Putting a trace on a map, as a recording that the debugger can show.
#pragma once

#include "host/trace/trace.hpp"

#include <waysmith/level/cost_map.hpp>
#include <waysmith/search/path.hpp>
#include <waysmith/search/recording.hpp>

namespace waysmith {

/// The question that a trace answers. Each is what it states, or else what its events show.
struct TraceEnds {
    Cell start{};
    std::optional<Cell> goal{}; ///< Nothing if it is not stated, and the trace stops short of it.
};

/// An error if the trace cannot be of this map: it leaves the grid, or runs mostly through walls.
Result<TraceEnds> endsOnMap(const Trace& trace, const CostMap& map);

struct TraceReplay {
    Path path{};            ///< By the trace's parents, at its cost. It may leave out cells.
    std::vector<int> lines; ///< In the file, of each expansion.
};

/// Fills the recording, with costs divided by `unit`. A cell that is expanded without having been
/// generated is opened first.
TraceReplay replay(const Trace& trace, const Grid& grid, Cell goal, double unit,
                   Recording& recording);

/// What one cell costs in the trace. It is 1 unless its first step is ours on another scale, as
/// with costs of 10 and 14, or in pixels.
double costUnitOf(const Trace& trace, const Recording& ours);

} // namespace waysmith
