#include <waysmith/tools/captured/asking_again.hpp>
#include <waysmith/tools/captured/profiling.hpp>

namespace waysmith {
namespace {

constexpr std::uint32_t longSearch = 1000;

/// What makes questions alike, or nothing for one that does not count.
using Likeness = std::optional<std::array<std::uint64_t, 4>>;

std::uint64_t bitsOf(Cell cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U |
           static_cast<std::uint32_t>(cell.y);
}

/// Those in runs of at least so many alike ones, each at most so many frames after the last.
template <class LikenessOf>
QuestionList runsIn(std::span<const CapturedQuestion> questions, std::uint32_t longestGap,
                    std::size_t leastCount, const LikenessOf& likenessOf) {
    std::vector<std::pair<Likeness::value_type, std::uint32_t>> sorted;
    for (std::uint32_t index = 0; index < questions.size(); ++index) {
        if (const Likeness likeness = likenessOf(questions[index]))
            sorted.emplace_back(*likeness, index);
    }
    std::ranges::sort(sorted);
    QuestionList found;
    for (std::size_t first = 0, end = 1; first < sorted.size(); first = end++) {
        while (end < sorted.size() && sorted[end].first == sorted[first].first &&
               questions[sorted[end].second].frame - questions[sorted[end - 1].second].frame <=
                   longestGap)
            ++end;
        for (std::size_t index = first; index < end && end - first >= leastCount; ++index)
            found.push_back(sorted[index].second);
    }
    std::ranges::sort(found);
    return found;
}

template <class Fits>
QuestionList allThat(std::span<const CapturedQuestion> questions, const Fits& fits) {
    QuestionList found;
    for (std::uint32_t index = 0; index < questions.size(); ++index) {
        if (fits(questions[index])) found.push_back(index);
    }
    return found;
}

QuestionList questionsWith(Habit::Kind kind, std::span<const CapturedQuestion> questions) {
    const auto isPath = [](const CapturedQuestion& own) {
        return own.kind == Question::Kind::Path;
    };
    switch (kind) {
    case Habit::Kind::Repeats:
        return runsIn(questions, 2, 10, [](const CapturedQuestion& own) -> Likeness {
            if (own.kind > Question::Kind::Escape) return std::nullopt;
            return {{bitsOf(own.start), bitsOf(own.goal), own.answer.digest,
                     static_cast<std::uint64_t>(own.kind)}};
        });
    case Habit::Kind::Replans:
        return runsIn(questions, 2, 10, [&](const CapturedQuestion& own) -> Likeness {
            if (!isPath(own) || !own.hasUnit()) return std::nullopt;
            return {{own.unit, own.isAgent ? 1U : 0U, bitsOf(own.goal)}};
        });
    case Habit::Kind::SharedGoal:
        return runsIn(questions, 0, 20, [&](const CapturedQuestion& own) -> Likeness {
            return isPath(own) ? Likeness({bitsOf(own.goal)}) : std::nullopt;
        });
    case Habit::Kind::Hopeless:
        return allThat(questions, [](const CapturedQuestion& own) {
            const Outcome outcome = own.answer.outcome;
            return (outcome == Outcome::Exhausted || outcome == Outcome::CutOff) &&
                   own.answer.expanded >= longSearch;
        });
    case Habit::Kind::Prepares:
        return allThat(questions, [](const CapturedQuestion& own) {
            const Algorithm used = own.answer.algorithm;
            return (used == Algorithm::Hierarchical || used == Algorithm::JumpPoints) &&
                   own.microseconds >
                       std::max(1000.0F, 20 * static_cast<float>(own.answer.expanded));
        });
    default:
        return allThat(questions, [&](const CapturedQuestion& own) {
            const Algorithm named = own.options->algorithm;
            return isPath(own) && own.answer.expanded >= longSearch &&
                   (named == Algorithm::Dijkstra || (named == Algorithm::AStar && own.hasSpeedUp));
        });
    }
}

class ExpandedCells final : public SearchObserver {
public:
    void onEvent(const SearchEvent& event) override {
        if (event.kind == SearchEvent::Kind::Expanded) cells.push_back(event.cell);
    }

    std::vector<Cell> cells;
};

} // namespace

std::vector<Habit> habitsIn(std::span<const CapturedQuestion> questions) {
    using Kind = Habit::Kind;
    std::vector<Habit> habits;
    std::vector<bool> isBlamed(questions.size());
    for (const Kind kind : {Kind::Repeats, Kind::Replans, Kind::Hopeless, Kind::SharedGoal,
                            Kind::NoSpeedUp, Kind::Prepares}) {
        Habit habit{kind, questionsWith(kind, questions)};
        // Those that repeat are most often of one unit and one goal too.
        if (kind == Kind::Replans || kind == Kind::SharedGoal)
            std::erase_if(habit.questions, [&](std::uint32_t index) { return isBlamed[index]; });
        for (const std::uint32_t index : habit.questions) {
            habit.microseconds += static_cast<double>(questions[index].microseconds);
            isBlamed[index] = isBlamed[index] || kind == Kind::Repeats;
        }
        if (!habit.questions.empty()) habits.push_back(std::move(habit));
    }
    std::ranges::stable_sort(habits, std::greater(), &Habit::microseconds);
    return habits;
}

std::string_view nameOf(Habit::Kind kind) {
    constexpr std::array<std::string_view, 6> names{
        "The same question on every frame", "A new path to the same goal on every frame",
        "Long searches that find nothing",  "Many paths to one goal at once",
        "Asking for a slow algorithm",      "Preparing the map in mid-game"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view adviceOn(Habit::Kind kind) {
    constexpr std::array<std::string_view, 6> advice{
        "The answer did not change. Keep it, and ask again when the world or the ends do.",
        "Follow the path that the unit has, and check it after an edit, which costs far less than "
        "a search.",
        "Each tried every cell in reach. Give them a limit on expansions, or ask less often after "
        "a failure.",
        "One flow field serves them all. Agents get one when they are ordered as a group.",
        "The automatic choice finds a path of the same cost with fewer expansions.",
        "With no speed-up, a search must first prepare the part of the map that it crosses, and "
        "that took most of the time. Load a baked file, or call buildSpeedUp while the level "
        "loads."};
    return advice.at(static_cast<std::size_t>(kind));
}

std::vector<WeightedQuestion> sampleByTime(const Capture& capture, const QuestionList& among,
                                           std::size_t most) {
    const auto timeOf = [&](std::uint32_t index) {
        const CapturedQuestion& own = capture.questions()[index];
        return own.kind <= Question::Kind::Escape ? static_cast<double>(own.microseconds) : 0;
    };
    QuestionList inOrder = among;
    std::ranges::sort(inOrder);
    double total = 0;
    for (const std::uint32_t index : inOrder)
        total += timeOf(index);
    const double step = total / static_cast<double>(most);
    std::vector<WeightedQuestion> sample;
    double passed = step / 2;
    for (const std::uint32_t index : total > 0 ? inOrder : QuestionList()) {
        const double before = std::exchange(passed, passed + timeOf(index));
        const double share = among.size() <= most
                                 ? timeOf(index)
                                 : step * (std::floor(passed / step) - std::floor(before / step));
        if (auto asked = share > 0 ? capture.asked(index) : Error())
            sample.push_back({*std::move(asked), share});
    }
    return sample;
}

SearchHeat heatOf(std::span<const WeightedQuestion> sample, const KeepGoing& keepGoing) {
    if (sample.empty()) return {};
    const Grid& grid = sample.front().asked.level->grid;
    SearchHeat heat{{grid.width, grid.height, 0}};
    CapturedMaps maps;
    PathFinder finder;
    for (const auto& [asked, microseconds] : sample) {
        const auto map = maps.mapOf(asked, keepGoing);
        if (!map) break;
        ExpandedCells expanded;
        askAgain(finder, *map, asked, &expanded);
        finder.cancel();
        if (expanded.cells.empty()) expanded.cells = {asked.question.query.start};
        const auto share =
            static_cast<float>(microseconds / static_cast<double>(expanded.cells.size()));
        for (const Cell cell : expanded.cells) {
            heat.microseconds.set(cell, heat.microseconds.at(cell) + share);
            heat.hottest = std::max(heat.hottest, heat.microseconds.at(cell));
        }
    }
    return heat;
}

} // namespace waysmith
