// Long work that its caller may give up.
#pragma once

#include <waysmith/search/path_finder.hpp>

#include <functional>

namespace waysmith {

/// Asked between slices of work. After it says no, the work's result means nothing.
using KeepGoing = std::function<bool()>;

inline constexpr std::size_t expansionsPerSlice = 4000;

inline bool alwaysGoOn() {
    return true;
}

/// Runs a search that has begun to its end, or until it is given up.
inline const Path& runWhile(PathSearch& search, const KeepGoing& keepGoing) {
    for (;;) {
        const Path& path = search.run(expansionsPerSlice);
        if (path.outcome != Outcome::Searching || !keepGoing()) return path;
    }
}

} // namespace waysmith
