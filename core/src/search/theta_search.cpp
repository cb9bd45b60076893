#include "costs/closed_edges.hpp"
#include "search/even_ground.hpp"
#include "search/line_walk.hpp"
#include "search/strategies.hpp"

namespace waysmith {
namespace {

/// Finding it reads the whole map, which a short search would not earn back.
const EvenGround* evenGroundFor(const SearchState& state) {
    const Cell gap = state.query.goal - state.query.start;
    constexpr int longLine = 64;
    if (std::max(std::abs(gap.x), std::abs(gap.y)) < longLine) return nullptr;
    const SituationField* situation = state.field->view().situation;
    return &(situation != nullptr ? *situation->base() : *state.field).derived<EvenGround>();
}

class ThetaGraph {
public:
    explicit ThetaGraph(const SearchState& state)
        : state_(state),
          map_(state.field->view()),
          compass_(map_.grid.layout),
          lines_(*state.field, evenGroundFor(state)),
          edges_(map_),
          cheapest_(static_cast<double>(state.field->factorRange().cheapest) / plainFactor) {}

    [[nodiscard]] Cost estimate(NodeId node) const {
        return state_.estimate.at(state_.numbering.cellOf(node));
    }
    static bool reopens() { return false; }
    /// A shortcut can give a neighbour a lower f than the cell being expanded.
    static void enqueue(OpenList& open, Reached reached, Cost h) {
        open.pushRanked(reached.g + h, reached.node, open.pushes());
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const Cell cell = state_.numbering.cellOf(at.node);
        const NodeId parent = state_.engine.nodes().parent(at.node);
        for (Direction direction = 0; direction < compass_.directions(); ++direction) {
            if (!map_.allows(cell, direction)) continue;
            const NodeId next = state_.numbering.nodeOf(compass_.beyond(cell, direction));
            const Cost length = direction < compass_.edges() ? straightLength : diagonalLength;
            const Cost surcharge =
                map_.hasSurcharges()
                    ? surchargeOf(map_, cell, compass_.beyond(cell, direction), length)
                    : 0;
            if (surcharge >= infiniteCost) continue;
            const Cost direct =
                at.g + length * (map_.factors[at.node] + map_.factors[next]) / 2 + surcharge;
            const auto straight = parent == at.node ? std::nullopt : shortcut(parent, next, direct);
            offer(next, straight ? parent : at.node, straight.value_or(direct),
                  [&] { return estimate(next); });
        }
        for (const LinkEdge& link : state_.field->links().from(at.node)) {
            if (const Cost step = costOf(link, map_, cell, map_.cellOf(link.to));
                step < infiniteCost)
                offer(link.to, at.node, at.g + step, [&] { return estimate(link.to); });
        }
    }

private:
    /// The g of `next` by a line from `parent`, if that beats what it has and is as good as
    /// `direct`.
    [[nodiscard]] std::optional<Cost> shortcut(NodeId parent, NodeId next, Cost direct) const {
        constexpr Cost rounding = 4;
        const NodeTable& nodes = state_.engine.nodes();
        if (nodes.isClosed(next) || (nodes.isReached(next) && nodes.parent(next) == parent))
            return std::nullopt;
        const Point from = map_.grid.centre(state_.numbering.cellOf(parent));
        const Point to = map_.grid.centre(state_.numbering.cellOf(next));
        const Cost bar = std::min(direct + rounding, nodes.g(next) - 1) - nodes.g(parent);
        if (costFromCells(cheapest_ * distanceBetween(from, to)) > bar) return std::nullopt;
        const Cost line = costFromCells(lines_.cost(from, to));
        if (line > bar || !edges_.leaveRoomFor(from, to)) return std::nullopt;
        return nodes.g(parent) + line;
    }

    const SearchState& state_;
    CostView map_;
    Compass compass_;
    LineWalk lines_;
    ClosedEdges edges_;
    double cheapest_;
};

} // namespace

void ThetaSearch::begin(SearchState& state) {
    state.estimate = Estimate(*state.field, state.query.goal, Heuristic::Euclidean);
    state.addStart(ThetaGraph(state), state.query.start);
}

BestFirst::State ThetaSearch::run(SearchState& state, std::size_t expansions) {
    return state.run(ThetaGraph(state), expansions);
}

void ThetaSearch::extract(const SearchState& state, NodeId end, Path& path) {
    corners_.clear();
    state.trace(end, corners_);
    const Grid& grid = state.field->grid();
    const LineWalk lines(*state.field);
    path.cells.push_back(corners_.front());
    path.points.push_back({grid.centre(corners_.front())});
    for (const Cell next : std::span(corners_).subspan(1)) {
        const Point from = path.points.back().at;
        Waypoint to{grid.centre(next)};
        double cost = lines.cost(from, to.at);
        for (const LinkEdge& link :
             state.field->links().from(state.numbering.nodeOf(path.cells.back()))) {
            if (link.to != state.numbering.nodeOf(next) || link.cost >= cost) continue;
            cost = link.isStep ? inCells(costOf(link, state.field->view(), path.cells.back(), next))
                               : link.cost;
            to.byJoin = link.joinEdge.has_value();
            to.byLink = !to.byJoin;
        }
        if (to.byLink || to.byJoin) {
            path.cells.push_back(next);
        } else {
            lines.appendCells(from, to.at, path.cells);
        }
        path.points.push_back(to);
        path.cost += cost;
    }
}

} // namespace waysmith
