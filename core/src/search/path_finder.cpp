#include "search/dissection_search.hpp"
#include "search/hierarchy_search.hpp"
#include "search/path_measure.hpp"
#include "search/question_log.hpp"
#include "search/speed_up.hpp"
#include "search/strategies.hpp"
#include "search/tile_search.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/search/path_finder.hpp>

namespace waysmith {
namespace {

constexpr std::size_t noLimit = std::numeric_limits<std::size_t>::max();

/// `Searching` when only a search can tell.
Outcome outcomeWithoutSearch(const CostField& field, const Query& query) {
    const CostView map = field.view();
    const Factor start = map.factorAt(query.start);
    const Factor goal = presentFactor(map, query.goal);
    if (start == outsideFactor) return Outcome::StartOutside;
    if (goal == outsideFactor) return Outcome::GoalOutside;
    if (start <= 0) return start == narrowFactor ? Outcome::StartTooNarrow : Outcome::StartBlocked;
    if (goal <= 0) return goal == narrowFactor ? Outcome::GoalTooNarrow : Outcome::GoalBlocked;
    if (field.regionAt(query.start) != field.regionAt(query.goal)) return Outcome::SeparateRegions;
    return Outcome::Searching;
}

/// Links and tolls are rounded, and their sum must not miss a budget that they meet exactly.
Cost budgetOf(double cells) {
    constexpr Cost rounding = 16;
    return costFromCells(cells) + rounding;
}

bool onlyTheGoalIsAmiss(Outcome outcome) {
    return outcome == Outcome::GoalBlocked || outcome == Outcome::GoalTooNarrow ||
           outcome == Outcome::SeparateRegions;
}

Algorithm fastestUnaided(const CostField& field) {
    return JumpSearch::refusal(field).empty() ? Algorithm::JumpPoints : Algorithm::AStar;
}

std::string_view refusalOf(Algorithm algorithm, const CostField& field) {
    if (algorithm == Algorithm::Hierarchical && field.view().situation != nullptr)
        return "hierarchical search cannot allow for blocked cells, stops or extra penalties";
    return algorithm == Algorithm::JumpPoints ? JumpSearch::refusal(field) : std::string_view();
}

} // namespace

class PathFinder::Search {
public:
    Search() = default;
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search() { closeQuestion(); }

    /// Calls `start(map)`. If the map is recorded, so is `question()`, once it ends.
    template <class Describe, class Start>
    const Path& ask(const CostMap& map, const Describe& question, const Start& start) {
        closeQuestion();
        if (!isRecorded(map)) {
            start(map);
            return path_;
        }
        recorded_.emplace(map, question());
        work([&] { start(recorded_->map()); });
        return path_;
    }
    template <class Work>
    void work(const Work& some) {
        if (!recorded_) {
            some();
            return;
        }
        recorded_->timed(some);
        if (path_.outcome != Outcome::Searching) closeQuestion();
    }
    void closeQuestion() {
        if (recorded_) recorded_->close(summary());
        recorded_.reset();
    }

    [[nodiscard]] AnswerSummary summary() const {
        Digest digest;
        digest.add(path_.cost);
        for (const Cell cell : path_.cells)
            digest.add(cell);
        // The cells of a flood come in no fixed order.
        std::uint64_t sum = 0;
        const NodeTable& nodes = state_.engine.nodes();
        if (path_.outcome == Outcome::Flooded)
            nodes.forEachClosed([&](NodeId node) {
                sum += (std::uint64_t{node} + 1) * (static_cast<std::uint64_t>(nodes.g(node)) + 1);
            });
        digest.add(sum);
        return {path_.outcome, path_.algorithm, static_cast<std::uint32_t>(path_.expanded),
                static_cast<float>(path_.cost), digest.value()};
    }

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] std::size_t bytes() const {
        return state_.engine.bytes() + clusters_.bytes() + hierarchy_.bytes() +
               (dissection_ ? dissection_->bytes() : 0) + (tiles_ ? tiles_->bytes() : 0);
    }

    void cancel() {
        release();
        visited_ = {};
        path_.outcome = Outcome::NotStarted;
        path_.cells.clear();
        path_.points.clear();
        path_.coarse.clear();
        path_.refusal.clear();
        path_.cost = 0;
        path_.expanded = path_.goal = 0;
        targets_.clear();
        task_ = Task::Path;
        stage_ = Stage::Plain;
        expandedBefore_ = 0;
        speedUp_ = nullptr;
    }

    void begin(const CostMap& map, Query query, Sweep sweep, SearchObserver* observer) {
        cancel();
        const CostField& field = fieldOf(map);
        if (query.algorithm == Algorithm::Auto || query.algorithm == Algorithm::Baked) {
            // A speed-up's search that is cut short knows nothing of which cell is closest.
            if (query.maxExpansions == 0) speedUp_ = speedUpOf(map);
            query.algorithm = fastestUnaided(field);
            query.heuristic = Heuristic::Auto;
            query.tieBreak = TieBreak::Newest;
        }
        path_.algorithm = query.algorithm;
        path_.refusal = refusalOf(query.algorithm, field);
        path_.outcome =
            path_.refusal.empty() ? outcomeWithoutSearch(field, query) : Outcome::Refused;
        wanted_ = query.goal;
        if (query.orClosest && onlyTheGoalIsAmiss(path_.outcome)) {
            query.goal = closestInRegion(field, query.start, query.goal);
            path_.outcome = Outcome::Searching;
        }
        if (path_.outcome != Outcome::Searching) return;

        path_.cells.reserve(2 * static_cast<std::size_t>(map.grid().width + map.grid().height));
        if (speedUp_ != nullptr && speedUp_->hierarchy && beginOnHierarchy(map, query, observer))
            return;
        if (speedUp_ != nullptr && speedUp_->tables) {
            beginWithTables(map, query, observer);
            return;
        }
        beginPlain(map, query, sweep, observer);
    }

    void beginFlood(const CostMap& map, std::span<const Cell> sources, Cost budget, Sweep sweep,
                    SearchObserver* observer) {
        cancel();
        path_.algorithm = Algorithm::Dijkstra;
        path_.outcome = Outcome::Searching;
        prepare(map, {.algorithm = Algorithm::Dijkstra}, sweep, observer, noNode);
        cells_.beginFlood(state_, sources, budget);
    }

    void beginNearest(const CostMap& map, Cell start, std::span<const Cell> goals,
                      SearchObserver* observer) {
        cancel();
        path_.algorithm = Algorithm::AStar;
        // Without a goal in reach, the nearest miss says why.
        const Outcome atStart = outcomeWithoutSearch(fieldOf(map), {start, start});
        path_.outcome = atStart != Outcome::Searching ? atStart : Outcome::GoalOutside;
        inReach_.clear();
        for (const Cell goal : atStart == Outcome::Searching ? goals : std::span<const Cell>()) {
            const Outcome own = outcomeWithoutSearch(fieldOf(map), {start, goal});
            if (own == Outcome::Searching) inReach_.push_back(goal);
            if (own != Outcome::GoalOutside && path_.outcome != Outcome::SeparateRegions)
                path_.outcome = own;
        }
        if (inReach_.empty()) return;
        path_.outcome = Outcome::Searching;
        task_ = Task::Nearest;
        targets_.assign(goals.begin(), goals.end());
        prepare(map, {start, start, Algorithm::AStar}, Sweep::Forward, observer, noNode);
        cells_.beginNearest(state_, inReach_);
    }

    void beginEscape(const CostMap& map, Cell start, std::span<const Cell> threats, Cost budget,
                     SearchObserver* observer) {
        cancel();
        path_.algorithm = Algorithm::Dijkstra;
        path_.outcome = outcomeWithoutSearch(fieldOf(map), {start, start});
        if (path_.outcome != Outcome::Searching) return;
        beginFlood(map, std::array{start}, budget, Sweep::Forward, observer);
        task_ = Task::Escape;
        targets_.assign(threats.begin(), threats.end());
    }

    void run(std::size_t expansions) {
        const std::size_t before = path_.expanded;
        while (map_) {
            const Stage stage = stage_;
            runStage(expansions - (path_.expanded - before));
            if (stage_ == stage) return;
        }
    }

    [[nodiscard]] std::optional<Visit> visit(Cell cell) const {
        if (!visited_.contains(cell)) return std::nullopt;
        const NodeTable& nodes = state_.engine.nodes();
        const NodeId node = state_.numbering.nodeOf(cell);
        if (!nodes.isReached(node)) return std::nullopt;
        return Visit{
            nodes.isClosed(node), state_.numbering.cellOf(nodes.parent(node)),
            inCells(nodes.g(node)),
            inCells(task_ == Task::Nearest ? cells_.estimateAt(cell) : state_.estimate.at(cell))};
    }

    [[nodiscard]] std::vector<Cell> closedCells() const {
        std::vector<Cell> cells;
        if (visited_.empty()) return cells;
        state_.engine.nodes().forEachClosed(
            [&](NodeId node) { cells.push_back(state_.numbering.cellOf(node)); });
        std::ranges::sort(cells, {}, [&](Cell cell) { return state_.numbering.nodeOf(cell); });
        return cells;
    }

private:
    enum class Task : std::uint8_t { Path, Nearest, Escape };
    /// With tables, A* has the first try, and the last if the map has changed in their path's way.
    enum class Stage : std::uint8_t { Plain, Hierarchy, FirstTry, Tables };

    void runStage(std::size_t expansions) {
        if (stage_ == Stage::Hierarchy) {
            runOnHierarchy(expansions);
        } else if (stage_ == Stage::Tables) {
            runOnTables(expansions);
        } else {
            runPlain(expansions);
        }
    }

    void beginPlain(const CostMap& map, const Query& query, Sweep sweep, SearchObserver* observer) {
        const Cell end = sweep == Sweep::Forward ? query.goal : query.start;
        stage_ = Stage::Plain;
        path_.algorithm = query.algorithm;
        prepare(map, query, sweep, observer, Numbering(map.grid().width).nodeOf(end));
        strategy_->begin(state_);
    }

    void runPlain(std::size_t expansions) {
        std::size_t limit = state_.query.maxExpansions > 0 ? state_.query.maxExpansions : noLimit;
        if (stage_ == Stage::FirstTry) limit = patience_;
        const auto state = strategy_->run(state_, std::min(expansions, limit - path_.expanded));
        path_.expanded = expandedBefore_ + state_.engine.expanded();
        if (state == BestFirst::State::Searching && path_.expanded < limit) return;
        if (state == BestFirst::State::Searching && stage_ == Stage::FirstTry) {
            beginOnTables(nullptr);
            return;
        }
        conclude(state);
        constexpr std::size_t longSearch = 1000;
        if (stage_ == Stage::Plain && path_.expanded > longSearch) addDemand(4 * path_.expanded);
        release();
    }

    void addDemand(std::size_t expansions) const {
        if (speedUp_ != nullptr && speedUp_->demand)
            speedUp_->demand->fetch_add(expansions, std::memory_order_relaxed);
    }

    void beginWithTables(const CostMap& map, const Query& query, SearchObserver* observer) {
        map_ = map;
        state_.query = query;
        patience_ = patienceWith(*speedUp_->tables, fieldOf(map), query);
        if (patience_ > 0) {
            beginPlain(map, query, Sweep::Forward, nullptr);
            stage_ = Stage::FirstTry;
        } else {
            beginOnTables(nullptr);
        }
        if (observer == nullptr) return;
        // An observer is shown only the search that gives the answer.
        while (map_ && stage_ != Stage::Plain)
            runStage(noLimit);
        const bool endsOnTables = stage_ == Stage::Tables;
        path_ = {.outcome = Outcome::Searching, .expanded = expandedBefore_};
        map_ = map;
        if (endsOnTables) {
            beginOnTables(observer);
        } else {
            beginPlain(map, query, Sweep::Forward, observer);
        }
    }

    TableSearch& tableSearch() {
        if (speedUp_->tables->dissection) return dissection_ ? *dissection_ : dissection_.emplace();
        return tiles_ ? *tiles_ : tiles_.emplace();
    }

    void beginOnTables(SearchObserver* observer) {
        stage_ = Stage::Tables;
        expandedBefore_ = path_.expanded;
        visited_ = {};
        path_.algorithm = Algorithm::Baked;
        tableSearch().begin(fieldOf(*map_), *speedUp_->tables, state_.query, observer);
    }

    void runOnTables(std::size_t expansions) {
        const bool hasEnded = tableSearch().run(expansions);
        path_.expanded = expandedBefore_ + tableSearch().expanded();
        if (!hasEnded) return;
        if (!tableSearch().extract(path_)) {
            expandedBefore_ = path_.expanded;
            beginPlain(CostMap(*map_), Query(state_.query), Sweep::Forward, nullptr);
            return;
        }
        path_.outcome = state_.query.goal == wanted_ ? Outcome::Found : Outcome::Closest;
        addDemand(32 * path_.expanded);
        release();
    }

    /// False if something that the hierarchy does not know of stands on its path.
    bool beginOnHierarchy(const CostMap& map, const Query& query, SearchObserver* observer) {
        const CostField& field = fieldOf(map);
        const Hierarchy& hierarchy = *speedUp_->hierarchy;
        const Factor factor = field.factorRange().cheapest;
        if (!field.factorRange().isUniform() || !hierarchy.holdsAt(factor)) return false;
        const bool isTrusted = speedUp_->isOfThisMap && !field.view().hasSurcharges();
        if (!isTrusted) {
            hierarchy_.begin(hierarchy, factor, query, nullptr);
            if (hierarchy_.run(noLimit) != Outcome::Found) return false;
            hierarchy_.extract(path_);
            const bool isOpen = PathMeasure(field).costAlong(path_.cells).value_or(HUGE_VAL) <=
                                path_.cost * (1 + 1e-12) + hierarchy_.rounding();
            path_.cells.clear();
            path_.coarse.clear();
            path_.cost = 0;
            if (!isOpen) return false;
        }
        if (isTrusted || observer != nullptr) hierarchy_.begin(hierarchy, factor, query, observer);
        map_ = map;
        state_.query = query;
        stage_ = Stage::Hierarchy;
        path_.algorithm = Algorithm::Baked;
        return true;
    }

    void runOnHierarchy(std::size_t expansions) {
        path_.outcome = hierarchy_.run(expansions);
        path_.expanded = hierarchy_.expanded();
        if (path_.outcome == Outcome::Searching) return;
        if (path_.found()) hierarchy_.extract(path_);
        if (path_.found() && hierarchy_.rounding() > 0)
            path_.cost = PathMeasure(fieldOf(*map_)).costOfWalkable(path_.cells);
        if (path_.found() && state_.query.goal != wanted_) path_.outcome = Outcome::Closest;
        release();
    }

    void prepare(const CostMap& map, const Query& query, Sweep sweep, SearchObserver* observer,
                 NodeId end) {
        map_ = map;
        visited_ = map.grid().bounds();
        end_ = end;
        state_.field = &fieldOf(map);
        state_.numbering = Numbering(map.grid().width);
        state_.query = query;
        state_.sweep = sweep;
        state_.observer = observer;
        state_.engine.reset(map.grid().cellCount(), end);
        switch (query.algorithm) {
        case Algorithm::JumpPoints: strategy_ = &jumps_; break;
        case Algorithm::Theta: strategy_ = &theta_; break;
        case Algorithm::Hierarchical: strategy_ = &clusters_; break;
        default: strategy_ = &cells_;
        }
    }

    void conclude(BestFirst::State state) {
        const Outcome exhausted =
            state_.field->view().situation != nullptr ? Outcome::CutOff : Outcome::Exhausted;
        if (task_ == Task::Escape) {
            path_.outcome = Outcome::Found;
            cells_.extract(state_, furthestClosed(state_, targets_), path_);
        } else if (task_ == Task::Nearest) {
            path_.outcome = state == BestFirst::State::Found ? Outcome::Found : exhausted;
            if (!path_.found()) return;
            cells_.extract(state_, state_.engine.goal(), path_);
            path_.goal = std::ranges::find(targets_, path_.cells.back()) - targets_.begin();
        } else if (end_ == noNode) {
            path_.outcome = Outcome::Flooded;
        } else if (state == BestFirst::State::Found) {
            path_.outcome = state_.query.goal == wanted_ ? Outcome::Found : Outcome::Closest;
            strategy_->extract(state_, end_, path_);
            WAYSMITH_ASSERT(!path_.cells.empty() && path_.cost >= 0);
        } else if (state_.query.orClosest) {
            path_.outcome = Outcome::Closest;
            if (strategy_->needsFloodForClosest() && state == BestFirst::State::Exhausted)
                floodFromStart();
            strategy_->extract(state_, closestClosed(state_, wanted_), path_);
        } else {
            path_.outcome =
                state == BestFirst::State::Exhausted ? exhausted : Outcome::LimitReached;
        }
    }

    void floodFromStart() {
        strategy_ = &cells_;
        state_.observer = nullptr;
        state_.engine.reset(state_.field->grid().cellCount(), noNode);
        cells_.beginFlood(state_, std::array{state_.query.start}, infiniteCost);
        cells_.run(state_, noLimit);
    }

    void release() {
        map_.reset();
        state_.field = nullptr;
    }

    SearchState state_;
    CellSearch cells_;
    JumpSearch jumps_;
    ThetaSearch theta_;
    ClusterSearch clusters_;
    HierarchySearch hierarchy_;
    std::optional<DissectionSearch> dissection_; ///< These two are made on first use.
    std::optional<TileSearch> tiles_;
    Strategy* strategy_ = &cells_;
    Stage stage_ = Stage::Plain;
    const SpeedUp* speedUp_ = nullptr; ///< The map's, if the query may use it.
    std::size_t patience_ = 0;         ///< With the first try.
    std::size_t expandedBefore_ = 0;   ///< In earlier stages.
    std::optional<CostMap> map_;       ///< Held only while the search runs.
    CellRect visited_;                 ///< The cells that the node table speaks for.
    Cell wanted_;                      ///< The goal as it was asked for.
    NodeId end_ = noNode;
    Task task_ = Task::Path;
    std::vector<Cell> targets_; ///< The goals or the threats.
    std::vector<Cell> inReach_;
    Path path_;
    std::optional<OpenQuestion> recorded_;
};

template <>
struct detail::Inside<PathFinder> {
    static AnswerSummary summary(const PathFinder& finder) { return finder.search_->summary(); }
};

AnswerSummary summaryOf(const PathFinder& finder) {
    return detail::Inside<PathFinder>::summary(finder);
}

const Path& PathSearch::find(const CostMap& map, const Query& query) {
    begin(map, query, nullptr);
    return run(noLimit);
}

PathFinder::PathFinder() : search_(std::make_unique<Search>()) {}
PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

const Path& PathFinder::begin(const CostMap& map, const Query& query, SearchObserver* observer) {
    return search_->ask(
        map,
        [&] {
            return Question{Question::Kind::Path, query};
        },
        [&](const CostMap& own) {
            search_->begin(startingAt(own, query.start), query, Sweep::Forward, observer);
        });
}

const Path& PathFinder::beginBackward(const CostMap& map, const Query& query,
                                      SearchObserver* observer) {
    Query backward = query;
    backward.algorithm = Algorithm::AStar;
    backward.orClosest = false;
    return search_->ask(
        map,
        [&] {
            return Question{Question::Kind::Backward, backward};
        },
        [&](const CostMap& own) {
            search_->begin(startingAt(own, query.start), backward, Sweep::Backward, observer);
        });
}

const Path& PathFinder::beginFlow(const CostMap& map, std::span<const Cell> goals,
                                  SearchObserver* observer) {
    return search_->ask(
        map,
        [&] {
            return Question{Question::Kind::Flow, {}, {goals.begin(), goals.end()}};
        },
        [&](const CostMap& own) {
            search_->beginFlood(own, goals, infiniteCost, Sweep::Backward, observer);
        });
}

const Path& PathFinder::beginRange(const CostMap& map, Cell start, double budget,
                                   SearchObserver* observer) {
    return search_->ask(
        map,
        [&] {
            return Question{Question::Kind::Range, {start}, {}, budget};
        },
        [&](const CostMap& own) {
            search_->beginFlood(startingAt(own, start), std::array{start}, budgetOf(budget),
                                Sweep::Forward, observer);
        });
}

const Path& PathFinder::beginNearest(const CostMap& map, Cell start, std::span<const Cell> goals,
                                     SearchObserver* observer) {
    return search_->ask(
        map,
        [&] {
            return Question{Question::Kind::Nearest, {start}, {goals.begin(), goals.end()}};
        },
        [&](const CostMap& own) {
            search_->beginNearest(startingAt(own, start), start, goals, observer);
        });
}

const Path& PathFinder::beginEscape(const CostMap& map, Cell start, std::span<const Cell> threats,
                                    double budget, SearchObserver* observer) {
    return search_->ask(
        map,
        [&] {
            return Question{
                Question::Kind::Escape, {start}, {threats.begin(), threats.end()}, budget};
        },
        [&](const CostMap& own) {
            search_->beginEscape(startingAt(own, start), start, threats, budgetOf(budget),
                                 observer);
        });
}

const Path& PathFinder::run(std::size_t expansions) {
    search_->work([&] { search_->run(expansions); });
    return path();
}

const Path& PathFinder::finish() {
    return run(noLimit);
}

void PathFinder::cancel() {
    search_->closeQuestion();
    search_->cancel();
}

const Path& PathFinder::path() const {
    return search_->path();
}

std::optional<Visit> PathFinder::visit(Cell cell) const {
    return search_->visit(cell);
}

std::vector<Cell> PathFinder::closedCells() const {
    return search_->closedCells();
}

std::size_t PathFinder::scratchBytes() const {
    return search_->bytes();
}

} // namespace waysmith
