// What is wrong with a level before it ships: its own checks, then the built-in ones.
#pragma once

#include "explain/keep_going.hpp"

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

} // namespace waysmith
