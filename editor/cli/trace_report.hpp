// The answer of `waysmith trace --against`.
#pragma once

#include "cli/search_options.hpp"
#include "host/trace/trace_comparison.hpp"

namespace waysmith::cli {

/// In place of `auto`, it runs the algorithm that the trace is most like. The answer is no for a
/// real difference, and for a tie too if `wantsSameTies`.
Result<Report> comparisonReport(const Trace& trace, ChosenSearch search, const LoadedMap& map,
                                bool wantsSameTies);

} // namespace waysmith::cli
