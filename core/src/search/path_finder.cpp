#include "search/best_first.hpp"
#include "search/grid_graph.hpp"

#include <waysmith/search/path_finder.hpp>

#include <limits>

namespace waysmith {
namespace {

/// `Searching` when only a search can tell.
Outcome outcomeWithoutSearch(const CostMap& map, const Query& query) {
    if (!map.isOnMap(query.start)) return Outcome::StartOutside;
    if (!map.isOnMap(query.goal)) return Outcome::GoalOutside;
    if (!map.stepCost(query.start)) return Outcome::StartBlocked;
    if (!map.stepCost(query.goal)) return Outcome::GoalBlocked;
    if (!map.inSameRegion(query.start, query.goal)) return Outcome::SeparateRegions;
    return Outcome::Searching;
}

} // namespace

class PathFinder::Search {
public:
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] std::size_t bytes() const { return engine_.bytes(); }

    void cancel() {
        map_.reset();
        numbering_ = {};
        path_.outcome = Outcome::NotStarted;
        path_.cells.clear();
        path_.cost = 0;
        path_.expanded = 0;
    }

    void begin(const CostMap& map, const Query& query, SearchObserver* observer) {
        cancel();
        const bool dijkstra = query.algorithm == Algorithm::Dijkstra;
        path_.algorithm = dijkstra ? Algorithm::Dijkstra : Algorithm::AStar;
        path_.outcome = outcomeWithoutSearch(map, query);
        if (path_.outcome != Outcome::Searching) return;

        map_ = map;
        numbering_.grid = map.grid();
        observer_ = observer;
        goal_ = numbering_.indexOf(query.goal);
        heuristic_ = dijkstra ? Heuristic() : Heuristic(map.field(), query.goal);
        path_.cells.reserve(2 * static_cast<std::size_t>(map.grid().width + map.grid().height));
        withGraph(map.field(), [&](const auto& graph, const auto& watcher) {
            engine_.begin(graph, map.grid().cellCount(), numbering_.indexOf(query.start), goal_,
                          watcher);
        });
    }

    void run(std::size_t expansions) {
        if (!map_) return;
        const CostField& field = map_->field();
        auto state = BestFirst::State::Searching;
        withGraph(field, [&](const auto& graph, const auto& watcher) {
            state = engine_.run(graph, expansions, watcher);
        });
        path_.expanded = engine_.expanded();
        if (state == BestFirst::State::Searching) return;
        path_.outcome = state == BestFirst::State::Found ? Outcome::Found : Outcome::Exhausted;
        if (path_.found()) extractPath(field.jumps());
        map_.reset();
    }

    [[nodiscard]] std::optional<Visit> visit(Cell cell) const {
        if (!numbering_.grid.contains(cell)) return std::nullopt;
        const NodeTable& nodes = engine_.nodes();
        const NodeId node = numbering_.indexOf(cell);
        if (!nodes.isReached(node)) return std::nullopt;
        return Visit{nodes.isClosed(node), numbering_.cellOf(nodes.parent(node)),
                     inCells(nodes.g(node)), inCells(heuristic_.at(cell))};
    }

private:
    /// Picks the engine's instantiation once for a whole slice.
    template <class Use>
    void withGraph(const CostField& field, const Use& use) {
        const auto report = [this](SearchEvent::Kind kind, NodeId node, NodeId from, Cost g) {
            const Cell cell = numbering_.cellOf(node);
            observer_->onEvent(
                {kind, cell, numbering_.cellOf(from), inCells(g), inCells(heuristic_.at(cell))});
        };
        const auto withObserver = [&](const auto& graph) {
            if (observer_ != nullptr) {
                use(graph, report);
            } else {
                use(graph, Unobserved());
            }
        };
        if (field.grid().isHex()) {
            withObserver(GridGraph<CellShape::Hex>(field, heuristic_));
        } else {
            withObserver(GridGraph<CellShape::Square>(field, heuristic_));
        }
    }

    void extractPath(const JumpTable& jumps) {
        const NodeTable& nodes = engine_.nodes();
        // Links count at their stated cost, which the search had to round.
        Cost walked = nodes.g(goal_);
        double jumped = 0;
        for (NodeId node = goal_;; node = nodes.parent(node)) {
            path_.cells.push_back(numbering_.cellOf(node));
            const NodeId parent = nodes.parent(node);
            if (parent == node) break;
            for (const Jump& jump : jumps.from(parent)) {
                if (jump.to != node || costOf(jump) != nodes.g(node) - nodes.g(parent)) continue;
                walked -= costOf(jump);
                jumped += jump.cost;
                break;
            }
        }
        std::ranges::reverse(path_.cells);
        path_.cost = inCells(walked) + jumped;
    }

    BestFirst engine_;
    std::optional<CostMap> map_; ///< Held only while the search runs.
    CostView numbering_;         ///< The grid alone, to name cells after the map is let go.
    Heuristic heuristic_;
    SearchObserver* observer_ = nullptr;
    NodeId goal_ = 0;
    Path path_;
};

PathFinder::PathFinder() : search_(std::make_unique<Search>()) {}
PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

const Path& PathFinder::find(const CostMap& map, const Query& query) {
    begin(map, query);
    return run(std::numeric_limits<std::size_t>::max());
}

const Path& PathFinder::begin(const CostMap& map, const Query& query, SearchObserver* observer) {
    search_->begin(map, query, observer);
    return path();
}

const Path& PathFinder::run(std::size_t expansions) {
    search_->run(expansions);
    return path();
}

void PathFinder::cancel() {
    search_->cancel();
}

const Path& PathFinder::path() const {
    return search_->path();
}

std::optional<Visit> PathFinder::visit(Cell cell) const {
    return search_->visit(cell);
}

std::size_t PathFinder::scratchBytes() const {
    return search_->bytes();
}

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
    case Outcome::Exhausted: return "one-way links lead only away from the goal";
    }
    return {};
}

} // namespace waysmith
