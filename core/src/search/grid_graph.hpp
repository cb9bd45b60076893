// A cost field as a graph for the engine. Nodes are cell indexes.
#pragma once

#include "grid/steps.hpp"
#include "search/heuristic.hpp"

#include <utility>

namespace waysmith {

enum class CellShape : std::uint8_t { Square, Hex };

template <CellShape shape>
class GridGraph {
public:
    GridGraph(const CostField& field, const Heuristic& heuristic)
        : map_(field.view()),
          jumps_(field.jumps()),
          heuristic_(heuristic),
          reciprocalWidth_((std::uint64_t{1} << reciprocalBits) / map_.grid.width + 1),
          hexSteps_{stepsFor(map_.grid.layout, 0), stepsFor(map_.grid.layout, 1)} {}

    [[nodiscard]] Cost estimate(NodeId node) const { return estimateAt(cellOf(node)); }

    template <class Visit>
    void forEachEdge(NodeId node, const Visit& visit) const {
        const Cell cell = cellOf(node);
        const unsigned moves = map_.moves[node];
        const Steps& steps = isHex ? hexSteps_[parityOf(map_.grid.layout, cell)] : squareSteps;
        const auto tryDirection = [&](auto direction) {
            if ((moves & 1U << direction) == 0) return;
            const Cell step = steps[direction];
            const NodeId next = node + static_cast<NodeId>(step.y * map_.grid.width + step.x);
            const bool straight = isHex || direction < straightDirections;
            visit(next, (straight ? straightLength : diagonalLength) * map_.factors[next],
                  [&] { return estimateAt(cell + step); });
        };
        // Unrolled, so that each direction's step is a constant and has its own branch history.
        [&]<std::size_t... direction>(std::index_sequence<direction...>) {
            (tryDirection(std::integral_constant<std::size_t, direction>()), ...);
        }(std::make_index_sequence<directions>());

        for (const Jump& jump : jumps_.from(node)) {
            visit(jump.to, costOf(jump), [&] { return estimate(jump.to); });
        }
    }

private:
    static constexpr bool isHex = shape == CellShape::Hex;
    static constexpr std::size_t directions = isHex ? axialDirections.size() : maxDirections;
    /// Enough for a multiplication to stand in for the division exactly, on the largest map.
    static constexpr unsigned reciprocalBits = 42;

    [[nodiscard]] Cell cellOf(NodeId node) const {
        const auto y = static_cast<int>(node * reciprocalWidth_ >> reciprocalBits);
        return {static_cast<int>(node) - y * map_.grid.width, y};
    }
    [[nodiscard]] Cost estimateAt(Cell cell) const {
        return isHex ? heuristic_.onHexes(cell) : heuristic_.onSquares(cell);
    }

    CostView map_;
    const JumpTable& jumps_;
    Heuristic heuristic_;
    std::uint64_t reciprocalWidth_;
    std::array<Steps, 2> hexSteps_;
};

} // namespace waysmith
