// A successor lies at the end of a diagonal run and then a straight one, either of which may be
// empty. The cell where the run turns is never put on the open list.
#include "search/jump_bits.hpp"
#include "search/strategies.hpp"

namespace waysmith {
namespace {

constexpr Direction east = 0;
constexpr Direction south = 1;
constexpr Direction west = 2;
constexpr Direction north = 3;

class JumpGraph : public LowestFFirst {
public:
    explicit JumpGraph(const SearchState& state)
        : state_(state),
          moves_(state.field->view().moves.data()),
          last_{state.field->grid().width - 1, state.field->grid().height - 1},
          straightCost_(straightLength * state.field->factorRange().cheapest),
          diagonalCost_(diagonalLength * state.field->factorRange().cheapest) {
        const auto& bits = state.field->derived<JumpBits>();
        for (Direction direction = 0; direction < straightDirections; ++direction) {
            lanes_[direction] = bits.lanes(direction);
            goal_[direction] = JumpBits::placeOf(direction, state.query.goal, last_);
        }
    }

    [[nodiscard]] Cost estimate(NodeId node) const {
        return state_.estimate.onSquares(state_.numbering.cellOf(node));
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const Cell cell = state_.numbering.cellOf(at.node);
        const Cell came = cell - state_.numbering.cellOf(state_.engine.nodes().parent(at.node));
        const unsigned ways = came == Cell{} ? moves_[at.node] : waysOnward(at.node, came);
        const auto arrive = [&](Cell next, Cost g) {
            offer(state_.numbering.nodeOf(next), at.node, g,
                  [&] { return state_.estimate.onSquares(next); });
        };
        const auto has = [ways](Direction direction) { return (ways >> direction & 1U) != 0; };
        if (has(east)) runStraight<east>(cell, at.g, arrive);
        if (has(south)) runStraight<south>(cell, at.g, arrive);
        if (has(west)) runStraight<west>(cell, at.g, arrive);
        if (has(north)) runStraight<north>(cell, at.g, arrive);
        if (has(diagonalAfter(east))) runDiagonally<east, south>(cell, at.g, arrive);
        if (has(diagonalAfter(south))) runDiagonally<west, south>(cell, at.g, arrive);
        if (has(diagonalAfter(west))) runDiagonally<west, north>(cell, at.g, arrive);
        if (has(diagonalAfter(north))) runDiagonally<east, north>(cell, at.g, arrive);
    }

private:
    /// Clockwise.
    static constexpr Direction diagonalAfter(Direction straight) {
        return straightDirections + straight;
    }

    /// Straight on, and round the end of an obstacle on either side.
    [[nodiscard]] unsigned waysOnward(NodeId node, Cell came) const {
        const Direction alongX = came.x > 0 ? east : west;
        const Direction alongY = came.y > 0 ? south : north;
        const Direction ahead = std::abs(came.x) > std::abs(came.y) ? alongX : alongY;
        const Direction right = (ahead + 1) % straightDirections;
        const Direction left = (ahead + 3) % straightDirections;
        const unsigned shutBehind =
            ~unsigned{moves_[node - state_.numbering.nodeOf(squareSteps[ahead])]};
        const unsigned turnsRight =
            (shutBehind >> right & 1U) * (1U << right | 1U << diagonalAfter(ahead));
        const unsigned turnsLeft =
            (shutBehind >> left & 1U) * (1U << left | 1U << diagonalAfter(left));
        return moves_[node] & (1U << ahead | turnsRight | turnsLeft);
    }

    /// Returns whether the first cell that way is passable.
    template <Direction way, class Arrive>
    bool runStraight(Cell from, Cost g, const Arrive& arrive) const { // NOLINT(*-nodiscard)
        const JumpBits::Place place = JumpBits::placeOf(way, from, last_);
        JumpBits::Stop stop = lanes_[way].scan(place);
        if (place.line == goal_[way].line) [[unlikely]] {
            const int toGoal = goal_[way].along - place.along;
            if (toGoal > 0 && toGoal <= stop.distance) stop = {toGoal, true};
        }
        if (stop.isJumpPoint) {
            constexpr Cell step = squareSteps[way];
            arrive(from + Cell{step.x * stop.distance, step.y * stop.distance},
                   g + straightCost_ * stop.distance);
        }
        return stop.allowsOneStep();
    }

    /// The first step is known to be legal.
    template <Direction across, Direction down, class Arrive>
    void runDiagonally(Cell cell, Cost g, const Arrive& arrive) const {
        constexpr Cell step = squareSteps[across] + squareSteps[down];
        for (cell = cell + step;; cell = cell + step) {
            g += diagonalCost_;
            if (cell == state_.query.goal) return arrive(cell, g);
            const bool acrossIsOpen = runStraight<across>(cell, g, arrive);
            const bool downIsOpen = runStraight<down>(cell, g, arrive);
            if (!acrossIsOpen || !downIsOpen ||
                !lanes_[across].isOpen(JumpBits::placeOf(across, cell + step, last_)))
                return;
        }
    }

    const SearchState& state_;
    const MoveMask* moves_;
    Cell last_;
    Cost straightCost_;
    Cost diagonalCost_;
    std::array<JumpBits::Lanes, straightDirections> lanes_{};
    std::array<JumpBits::Place, straightDirections> goal_{};
};

} // namespace

std::string_view JumpSearch::refusal(const CostField& field) {
    if (field.grid().isHex()) return "jump point search needs squares, and this map has hexes";
    if (field.grid().diagonals != Diagonals::NoCorners)
        return "jump point search needs the diagonal rule no-corners";
    if (!field.factorRange().isUniform())
        return "jump point search needs one cost for every passable cell, and this map has several";
    if (!field.links().all().empty()) return "jump point search cannot follow this map's links";
    if (!field.view().shutEdges.empty())
        return "jump point search cannot see this map's thin walls and ledges";
    if (field.view().rules != nullptr)
        return "jump point search cannot allow for heights, or for doors to open";
    if (field.view().situation != nullptr)
        return "jump point search cannot allow for blocked cells, stops or extra penalties";
    return {};
}

void JumpSearch::begin(SearchState& state) {
    state.estimate = Estimate(*state.field, state.query.goal);
    state.addStart(JumpGraph(state), state.query.start);
}

BestFirst::State JumpSearch::run(SearchState& state, std::size_t expansions) {
    return state.run(JumpGraph(state), expansions);
}

void JumpSearch::extract(const SearchState& state, NodeId end, Path& path) {
    state.trace(end, path.coarse);
    const auto sign = [](int value) {
        return static_cast<int>(value > 0) - static_cast<int>(value < 0);
    };
    Cell cell = path.coarse.front();
    path.cells.push_back(cell);
    for (const Cell next : path.coarse) {
        while (cell != next) {
            const Cell gap = next - cell;
            const Cell step{sign(gap.x), sign(gap.y)};
            const int diagonals = std::min(std::abs(gap.x), std::abs(gap.y));
            const std::size_t filled = path.cells.size();
            path.cells.resize(filled + (diagonals > 0 ? diagonals : std::abs(gap.x + gap.y)));
            for (Cell& each : std::span(path.cells).subspan(filled))
                each = cell = cell + step;
        }
    }
    path.cost = inCells(state.engine.nodes().g(end));
}

} // namespace waysmith
