#include "search/grid_graph.hpp"
#include "search/path_measure.hpp"
#include "search/strategies.hpp"

namespace waysmith {

void CellSearch::begin(SearchState& state) {
    const Query& query = state.query;
    const Algorithm algorithm = query.algorithm;
    const bool forward = state.sweep == Sweep::Forward;
    tuning_ = {.sweep = state.sweep,
               .start = forward ? query.start : query.goal,
               .goal = forward ? query.goal : query.start,
               .countsSteps = algorithm == Algorithm::BreadthFirst,
               .ignoresG = algorithm == Algorithm::Greedy,
               .reopens = algorithm == Algorithm::AStar};
    const bool isBlind = algorithm == Algorithm::Dijkstra || tuning_.countsSteps;
    const Heuristic heuristic = isBlind ? Heuristic::Zero : query.heuristic;
    const double weight = algorithm == Algorithm::Weighted && query.weight > 1
                              ? std::min(query.weight, maxWeight)
                              : 1;
    tuning_.estimate = state.estimate =
        Estimate(*state.field, tuning_.goal, heuristic, weight, state.sweep);

    const bool usualOrder = (algorithm == Algorithm::AStar || algorithm == Algorithm::Dijkstra) &&
                            (heuristic == Heuristic::Auto || heuristic == Heuristic::Zero) &&
                            query.tieBreak == TieBreak::Newest;
    if (!usualOrder) tuning_.tieBreak = tuning_.countsSteps ? TieBreak::Oldest : query.tieBreak;
    isPlain_ = usualOrder && forward && !state.field->view().hasSurcharges();
    state.addStart(TunableGraph(*state.field, tuning_), tuning_.start);
}

void CellSearch::beginNearest(SearchState& state, std::span<const Cell> goals) {
    goals_.assign(*state.field, goals);
    tuning_ = {.goals = &goals_};
    isPlain_ = false;
    state.addStart(TunableGraph(*state.field, tuning_), state.query.start);
}

void CellSearch::beginFlood(SearchState& state, std::span<const Cell> sources, Cost budget) {
    tuning_ = {.sweep = state.sweep, .budget = budget};
    state.estimate = {};
    isPlain_ = false;
    const TunableGraph graph(*state.field, tuning_);
    for (const Cell source : sources) {
        if (presentFactor(state.field->view(), source) > 0) state.addStart(graph, source);
    }
}

BestFirst::State CellSearch::run(SearchState& state, std::size_t expansions) {
    const CostField& field = *state.field;
    if (!isPlain_) return state.run(TunableGraph(field, tuning_), expansions);
    if (field.grid().isHex())
        return state.run(GridGraph<CellShape::Hex>(field, state.estimate), expansions);
    return state.run(GridGraph<CellShape::Square>(field, state.estimate), expansions);
}

void CellSearch::extract(const SearchState& state, NodeId end, Path& path) {
    state.trace(end, path.cells);
    if (state.sweep == Sweep::Backward) std::ranges::reverse(path.cells);
    const bool gIsExact = isPlain_ && state.field->links().all().empty();
    path.cost = gIsExact ? inCells(state.engine.nodes().g(end))
                         : PathMeasure(*state.field).costAlong(path.cells).value_or(0);
}

} // namespace waysmith
