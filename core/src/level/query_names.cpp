#include "level/query_names.hpp"

namespace waysmith {

template <>
const std::vector<std::string>& namesOf<Algorithm>() {
    static const std::vector<std::string> names{"auto", "astar",  "dijkstra", "jps",   "baked",
                                                "bfs",  "greedy", "weighted", "theta", "hpa"};
    return names;
}

template <>
const std::vector<std::string>& namesOf<Heuristic>() {
    static const std::vector<std::string> names{"auto",      "octile", "manhattan", "euclidean",
                                                "chebyshev", "hex",    "zero"};
    return names;
}

template <>
const std::vector<std::string>& namesOf<TieBreak>() {
    static const std::vector<std::string> names{"newest", "oldest", "nearest-goal", "straightest"};
    return names;
}

Result<std::size_t> parseName(std::span<const std::string> names, std::string_view name) {
    if (const auto index = findName(names, name)) return *index;
    return Error{inQuotes(name) + " is none of " + joined(names, ", ")};
}

} // namespace waysmith
