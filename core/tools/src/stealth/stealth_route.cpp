#include "search/grid_graph.hpp"
#include "search/path_measure.hpp"

#include <waysmith/tools/stealth/stealth.hpp>

namespace waysmith {
namespace {

/// A grid's steps, each dearer by how much its cell is watched.
template <CellShape shape>
class WatchedGraph : public LowestFFirst {
public:
    WatchedGraph(const CostField& field, const WatchMap& watch, Cell goal)
        : steps_(field, Estimate(field, goal)), map_(field.view()), watch_(watch) {}

    [[nodiscard]] Cost estimate(NodeId node) const { return steps_.estimate(node); }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        constexpr double watchedSurcharge = 1000;
        steps_.forEachEdge({at.node, 0}, [&](NodeId next, NodeId from, Cost step, const auto& h) {
            const double surcharge =
                static_cast<double>(step) * watchedSurcharge * watch_.shareAt(map_.cellOf(next));
            offer(next, from,
                  std::min(at.g + step + static_cast<Cost>(surcharge), infiniteCost / 2), h);
        });
    }

private:
    GridGraph<shape> steps_;
    CostView map_;
    const WatchMap& watch_;
};

template <class Graph>
std::vector<Cell> cheapestOn(const Graph& graph, const CostView& map, Cell from, Cell to,
                             const KeepGoing& keepGoing) {
    BestFirst engine;
    engine.reset(map.grid.cellCount(), map.indexOf(to));
    engine.addStart(graph, map.indexOf(from));
    auto state = BestFirst::State::Searching;
    while (state == BestFirst::State::Searching && keepGoing())
        state = engine.run(graph, expansionsPerSlice);
    std::vector<Cell> cells;
    if (state != BestFirst::State::Found) return cells;
    engine.traceBack(map.indexOf(to), [&](NodeId node) { cells.push_back(map.cellOf(node)); });
    std::ranges::reverse(cells);
    return cells;
}

} // namespace

StealthRoute StealthRoute::along(std::vector<Cell> cells, const WatchMap& watch,
                                 const CostMap& map) {
    StealthRoute route{std::move(cells)};
    const PathMeasure measure(fieldOf(map));
    for (std::size_t index = 0; index < route.cells.size(); ++index) {
        const double step =
            index == 0
                ? 0
                : measure.costAlong(std::span(route.cells).subspan(index - 1, 2)).value_or(0);
        route.costs.push_back(index == 0 ? 0 : route.costs.back() + step);
        route.exposure += step * watch.shareAt(route.cells[index]);
    }
    return route;
}

StealthRoute StealthRoute::leastSeen(Cell from, Cell to, const WatchMap& watch, const CostMap& map,
                                     const KeepGoing& keepGoing) {
    if (!map.inSameRegion(from, to)) return {};
    const CostField& field = fieldOf(map);
    return along(map.grid().isHex() ? cheapestOn(WatchedGraph<CellShape::Hex>(field, watch, to),
                                                 field.view(), from, to, keepGoing)
                                    : cheapestOn(WatchedGraph<CellShape::Square>(field, watch, to),
                                                 field.view(), from, to, keepGoing),
                 watch, map);
}

} // namespace waysmith
