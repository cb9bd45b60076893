#include "search/path_measure.hpp"
#include "search/strategies.hpp"

namespace waysmith {
namespace {

/// Refining this far at once cuts the corners that the portals in between would force.
constexpr int longestLeg = 4 * clusterSide;

CellRect enclosing(CellRect a, CellRect b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

} // namespace

class ClusterSearch::Graph : public LowestFFirst {
public:
    Graph(const SearchState& state, ClusterSearch& owner)
        : state_(state), clusters_(state.field->derived<Clusters>()), owner_(owner) {}

    [[nodiscard]] Cost estimate(NodeId node) const {
        return state_.estimate.at(state_.numbering.cellOf(node));
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const std::size_t tile = clusters_.tiles().tileOf(state_.numbering.cellOf(at.node));
        const Cluster& cluster = clusters_.at(*state_.field, tile, *owner_.local_);
        for (const auto* edges : {&cluster.edges, &std::as_const(owner_.endEdges_)}) {
            auto edge = std::ranges::lower_bound(*edges, at.node, {}, &Cluster::Edge::from);
            for (; edge != edges->end() && edge->from == at.node; ++edge)
                offer(edge->to, at.node, at.g + edge->cost, [&] { return estimate(edge->to); });
        }
    }

private:
    const SearchState& state_;
    const Clusters& clusters_;
    ClusterSearch& owner_;
};

void ClusterSearch::begin(SearchState& state) {
    if (!local_) local_.emplace();
    state.estimate = Estimate(*state.field, state.query.goal);
    endEdges_.clear();
    joinToPortals(state, state.query.start, Sweep::Forward);
    joinToPortals(state, state.query.goal, Sweep::Backward);
    std::sort(endEdges_.begin(), endEdges_.end());
    state.addStart(Graph(state, *this), state.query.start);
}

void ClusterSearch::joinToPortals(const SearchState& state, Cell end, Sweep sweep) {
    const CostField& field = *state.field;
    const auto& clusters = field.derived<Clusters>();
    const std::size_t tile = clusters.tiles().tileOf(end);
    const Cluster& cluster = clusters.at(field, tile, *local_);
    const NodeId own = state.numbering.nodeOf(end);
    local_->search(TunableGraph(field, {.sweep = sweep, .within = clusters.tiles().boundsOf(tile)}),
                   field.grid().cellCount(), own, noNode);
    const auto join = [&](NodeId other) {
        if (other == own || !local_->nodes().isReached(other)) return;
        const Cost cost = local_->nodes().g(other);
        endEdges_.push_back(sweep == Sweep::Forward ? Cluster::Edge{own, other, cost}
                                                    : Cluster::Edge{other, own, cost});
    };
    std::ranges::for_each(cluster.portals, join);
    if (sweep == Sweep::Forward) join(state.numbering.nodeOf(state.query.goal));
}

BestFirst::State ClusterSearch::run(SearchState& state, std::size_t expansions) {
    return state.run(Graph(state, *this), expansions);
}

void ClusterSearch::extract(const SearchState& state, NodeId end, Path& path) {
    state.trace(end, path.coarse);
    const ClusterTiles tiles(state.field->grid().bounds());
    const auto clusterAt = [&](std::size_t index) {
        return tiles.boundsOf(tiles.tileOf(path.coarse[index]));
    };
    path.cells.push_back(path.coarse.front());
    for (std::size_t first = 0; first + 1 < path.coarse.size();) {
        CellRect leg = clusterAt(first);
        std::size_t last = first;
        for (; last + 1 < path.coarse.size(); ++last) {
            const CellRect longer = enclosing(leg, clusterAt(last + 1));
            if (std::max(longer.width(), longer.height()) > longestLeg) break;
            leg = longer;
        }
        if (last == first) {
            path.cells.push_back(path.coarse[++last]); // Only a link goes so far in one step.
        } else {
            refine(state, path.coarse[last], leg, path.cells);
        }
        first = last;
    }
    path.cost = PathMeasure(*state.field).costAlong(path.cells).value_or(0);
}

void ClusterSearch::refine(const SearchState& state, Cell to, CellRect within,
                           std::vector<Cell>& cells) {
    const CostField& field = *state.field;
    const NodeId goal = state.numbering.nodeOf(to);
    local_->search(TunableGraph(field, {.estimate = Estimate(field, to), .within = within}),
                   field.grid().cellCount(), state.numbering.nodeOf(cells.back()), goal);
    cells.pop_back();
    const auto filled = std::ssize(cells);
    local_->traceBack(goal, [&](NodeId node) { cells.push_back(state.numbering.cellOf(node)); });
    std::reverse(cells.begin() + filled, cells.end());
}

} // namespace waysmith
