// What is wrong with a level before it ships: its own checks, then the built-in ones.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith {

struct Problem {
    struct Witness {
        ObjectId guard{};
        double time = 0; ///< In seconds.
    };

    std::string message{};
    std::optional<Cell> at{};
    std::optional<Witness> seenBy{};
};

struct CheckResult {
    std::string name{};
    std::vector<Problem> problems{}; ///< Past 20, the last counts the rest.
};

/// Such as `"gate" reaches "keep" as cavalry within 12`.
std::string describe(const Check& check);

/// One for each of the level's checks, in order, and one for each built-in check that is on. The
/// level must have no fault.
std::vector<CheckResult> runChecks(const Level& level, const KeepGoing& keepGoing = alwaysGoOn);

/// One for each key, with its lines and the nearest known key, in the file's order. Past 100, the
/// last counts the rest. None if the level has turned this check off.
std::vector<std::string> unknownKeyReports(const Level& level);

} // namespace waysmith
