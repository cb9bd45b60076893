#include <waysmith/search/path.hpp>

namespace waysmith {

std::string_view describe(Outcome outcome) {
    switch (outcome) {
    case Outcome::NotStarted: return "no search has started";
    case Outcome::Searching: return "the search has not finished";
    case Outcome::Found: return "a path was found";
    case Outcome::StartOutside: return "the start is outside the map";
    case Outcome::GoalOutside: return "the goal is outside the map";
    case Outcome::StartBlocked: return "the start is on a blocked cell";
    case Outcome::GoalBlocked: return "the goal is on a blocked cell";
    case Outcome::SeparateRegions: return "the goal is sealed off from the start";
    case Outcome::Exhausted: return "one-way links or ledges lead only away from the goal";
    case Outcome::StartTooNarrow: return "the start is too narrow for this profile";
    case Outcome::GoalTooNarrow: return "the goal is too narrow for this profile";
    case Outcome::LimitReached: return "the search reached its limit of expansions";
    case Outcome::Closest: return "the path ends as close to the goal as it could get";
    case Outcome::Refused: return "the algorithm does not fit this map";
    case Outcome::CutOff: return "blocked cells, stops or ledges cut every way to the goal";
    case Outcome::Flooded: return "every cell within reach has its cost";
    }
    return {};
}

} // namespace waysmith
