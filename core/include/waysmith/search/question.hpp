// A question and its answer as values, which is how a capture holds them.
#pragma once

#include <waysmith/search/path_finder.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace waysmith {

struct Question {
    /// The first six are `PathFinder`'s, and the rest are those of `questions.hpp`.
    enum class Kind : std::uint8_t {
        Path,
        Backward,
        Flow,
        Range,
        Nearest,
        Escape,
        Reach,
        NearestPassable,
        NearestReachable,
        StraightLine,
        PathCost,
    };
    /// A `Situation`, with what its `price` answered in place of that function.
    struct Conditions {
        std::vector<Cell> blocked{};
        std::vector<Cell> stops{};
        std::vector<ExtraCost> extra{};
        std::vector<ExtraCost> prices{}; ///< A penalty below 0 blocks the cell.
    };

    Kind kind = Kind::Path;
    Query query{};
    std::vector<Cell> cells{}; ///< The goals, the threats or the path.
    double budget = 0;
    Point from{};
    Point to{};
    std::optional<Conditions> situation{};

    [[nodiscard]] bool isSearch() const { return kind <= Kind::Escape; }
};

/// Enough of an answer to tell it from any other.
struct AnswerSummary {
    /// `Searching` if it was given up. A question that is no search is `Found` or `NotStarted`.
    Outcome outcome = Outcome::NotStarted;
    Algorithm algorithm = Algorithm::AStar;
    std::uint32_t expanded = 0;
    float cost = 0;
    std::uint32_t digest = 0; ///< Of the cells and the exact cost.

    friend bool operator==(const AnswerSummary&, const AnswerSummary&) = default;
};

/// Who asked, from `CostMap::askedBy`.
struct QuestionTag {
    std::uint64_t unit = 0; ///< 0 for none, unless it is an agent's id.
    std::string label{};
    bool isAgent = false; ///< A simulation asked, for that agent or for the group round it.
};

} // namespace waysmith
