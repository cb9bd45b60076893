// Where a trace first parts from our own search of the same question, and how.
#pragma once

#include "host/trace/trace_replay.hpp"

#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith {

struct TraceDifference {
    enum class Kind : std::uint8_t { Tie, Question, Cell, G, F, Length, Answer };

    Kind kind = Kind::Cell;
    std::size_t step = 0; ///< The trace's expansion, from 1. One past its last if it ends early.
    int line = 0;         ///< Of that expansion in the file, or 0.
    std::optional<waysmith::Cell> theirs{}; ///< The cells that the words are about.
    std::optional<waysmith::Cell> ours{};
    QString words{};
};

/// "tie", "question", "cell", "g", "f", "length" or "answer".
std::string_view nameOf(TraceDifference::Kind kind);

struct TraceComparison {
    TraceReplay replay{};
    double unit = 1; ///< The trace's costs were divided by it.
    /// Where the two first chose differently among equally good cells, before any real difference.
    std::optional<TraceDifference> tie{};
    std::optional<TraceDifference> difference{};
    QString summary{}; ///< Whether they agree, and how far that could be checked.
};

struct RecordedSearch {
    const CostMap& map;
    const Query& query;
    const Recording& recording;
    const Path& path;
};

/// Replays the trace into `theirs`, and compares. Once a tie has been broken differently, the two
/// orders part. A* and Dijkstra are then still held to what no tie can change: each cell's g and f,
/// and that the lowest f comes first. Other exact searches are held to the path's cost.
TraceComparison compare(const Trace& trace, const RecordedSearch& ours, Recording& theirs);

/// Of A*, Dijkstra, jump points and the map's speed-up: the one that the trace follows furthest.
Algorithm likeliestAlgorithm(const Trace& trace, const CostMap& map, Query query,
                             const KeepGoing& keepGoing);

} // namespace waysmith
