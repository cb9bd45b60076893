#include "search/grid_graph.hpp"
#include "search/path_measure.hpp"
#include "search/strategies.hpp"

namespace waysmith {
namespace {

/// Which tiles one search crosses in a step.
class TileShortcuts {
public:
    TileShortcuts(const SearchState& state, const SpeedUp& speedUp)
        : tiles_(state.field->view().situation == nullptr ? speedUp.tiles.get() : nullptr),
          intact_(speedUp.intactTiles),
          grid_(state.field->grid()) {
        if (tiles_ != nullptr)
            ends_ = {tiles_->tileOf(state.query.start), tiles_->tileOf(state.query.goal)};
    }

    [[nodiscard]] bool skips(Cell cell) const {
        return tiles_ != nullptr && !TileCrossings::isOnLine(cell) &&
               isSkipped(tiles_->tileOf(cell));
    }

    /// Calls `visit(corner, end, cost)` for each way from the cell across a tile beside it.
    template <class Visit>
    void forEachFrom(Cell cell, const Visit& visit) const {
        if (tiles_ == nullptr || !TileCrossings::isOnLine(cell)) return;
        constexpr int side = TileCrossings::side;
        for (int top = std::max(cell.y - 1, 0) & -side; top <= cell.y; top += side) {
            for (int left = std::max(cell.x - 1, 0) & -side; left <= cell.x; left += side) {
                const Cell corner{left, top};
                const std::size_t tile = tiles_->tileOf(corner);
                if (!isSkipped(tile)) continue;
                for (const Leg arc : tiles_->arcsFrom(tile, cell - corner)) {
                    const Cell end = corner + TileCrossings::offsetOf(arc);
                    if (end.x < grid_.width && end.y < grid_.height)
                        visit(corner, end, arc.length());
                }
            }
        }
    }

private:
    [[nodiscard]] bool isSkipped(std::size_t tile) const {
        return tile != ends_[0] && tile != ends_[1] && intact_[tile];
    }

    const TileCrossings* tiles_;
    const std::vector<bool>& intact_;
    Grid grid_;
    std::array<std::size_t, 2> ends_{};
};

template <class Cells>
class LandmarkGraph : public LowestFFirst {
public:
    LandmarkGraph(const SearchState& state, const SpeedUp& speedUp)
        : cells_(*state.field, {state.estimate}),
          shortcuts_(state, speedUp),
          numbering_(state.numbering),
          distances_(speedUp.landmarks.distances),
          factors_(state.field->view().factors),
          centring_(speedUp.landmarks.areCentred ? Landmarks::halfStep : 0),
          goal_(distances_[numbering_.nodeOf(state.query.goal)]),
          goalFactor_(factors_[numbering_.nodeOf(state.query.goal)]) {}

    /// The bound is consistent, and one from a damaged file must not make a search endless.
    static bool reopens() { return false; }

    [[nodiscard]] Cost estimate(NodeId node) const {
        Cost most = 0;
        for (std::size_t index = 0; index < Landmarks::count; ++index)
            most = std::max(most, std::abs(Cost{distances_[node][index]} - goal_[index]));
        return std::max(cells_.estimate(node),
                        (most << Landmarks::shift) + centring_ * (goalFactor_ - factors_[node]));
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        cells_.forEachEdge(at, [&](NodeId next, NodeId from, Cost g, const auto& /*estimate*/) {
            if (!shortcuts_.skips(numbering_.cellOf(next)))
                offer(next, from, g, [&] { return estimate(next); });
        });
        if (at.g > infiniteCost / 2) return; // Only a damaged file has such costs.
        shortcuts_.forEachFrom(
            numbering_.cellOf(at.node), [&](Cell /*corner*/, Cell end, Cost cost) {
                const NodeId next = numbering_.nodeOf(end);
                offer(next, at.node, at.g + cost, [&] { return estimate(next); });
            });
    }

private:
    Cells cells_;
    TileShortcuts shortcuts_;
    Numbering numbering_;
    std::span<const Landmarks::Distances> distances_;
    std::span<const Factor> factors_;
    Cost centring_;
    Landmarks::Distances goal_;
    Factor goalFactor_;
};

template <class Use>
auto withLandmarkGraph(const SearchState& state, const SpeedUp& speedUp, const Use& use) {
    if (state.field->view().hasSurcharges())
        return use(LandmarkGraph<TunableGraph>(state, speedUp));
    if (state.field->grid().isHex())
        return use(LandmarkGraph<GridGraph<CellShape::Hex>>(state, speedUp));
    return use(LandmarkGraph<GridGraph<CellShape::Square>>(state, speedUp));
}

} // namespace

void LandmarkSearch::begin(SearchState& state) {
    state.estimate = Estimate(*state.field, state.query.goal);
    withLandmarkGraph(state, *speedUp_,
                      [&](const auto& graph) { state.addStart(graph, state.query.start); });
}

BestFirst::State LandmarkSearch::run(SearchState& state, std::size_t expansions) {
    return withLandmarkGraph(state, *speedUp_,
                             [&](const auto& graph) { return state.run(graph, expansions); });
}

void LandmarkSearch::extract(const SearchState& state, NodeId end, Path& path) {
    const NodeTable& nodes = state.engine.nodes();
    const CostView map = state.field->view();
    const TileShortcuts shortcuts(state, *speedUp_);
    path.cells.push_back(state.numbering.cellOf(end));
    for (NodeId node = end; nodes.parent(node) != node; node = nodes.parent(node)) {
        const Cell from = state.numbering.cellOf(nodes.parent(node));
        const Cell to = path.cells.back();
        std::optional<Cell> crossed;
        shortcuts.forEachFrom(from, [&](Cell corner, Cell beyond, Cost cost) {
            if (beyond == to && nodes.g(nodes.parent(node)) + cost == nodes.g(node))
                crossed = corner;
        });
        if (!crossed) {
            path.cells.push_back(from);
        } else if (!speedUp_->tiles->traceBack(map, *crossed, from, to, path.cells)) {
            path.cells.clear();
            path.outcome = Outcome::Refused;
            path.refusal = "the baked file is damaged; bake it again";
            return;
        }
    }
    std::ranges::reverse(path.cells);
    path.cost = state.field->links().all().empty()
                    ? inCells(nodes.g(end))
                    : PathMeasure(*state.field).costAlong(path.cells).value_or(0);
}

} // namespace waysmith
