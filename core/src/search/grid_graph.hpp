// A cost field as a graph for plain A* and Dijkstra, with every choice made at compile time.
#pragma once

#include "search/best_first.hpp"
#include "search/estimate.hpp"

#include <waysmith/search/numbering.hpp>

#include <utility>

namespace waysmith {

enum class CellShape : std::uint8_t { Square, Hex };

template <CellShape shape>
class GridGraph : public LowestFFirst {
public:
    GridGraph(const CostField& field, const Estimate& estimate)
        : map_(field.view()),
          links_(field.links()),
          estimate_(estimate),
          numbering_(map_.grid.width),
          hexSteps_{stepsFor(map_.grid.layout, 0), stepsFor(map_.grid.layout, 1)} {}

    [[nodiscard]] Cost estimate(NodeId node) const { return estimateAt(numbering_.cellOf(node)); }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const Cell cell = numbering_.cellOf(at.node);
        const unsigned moves = map_.moves[at.node];
        const Steps& steps = isHex ? hexSteps_[parityOf(map_.grid.layout, cell)] : squareSteps;
        const auto tryDirection = [&](auto direction) {
            if ((moves & 1U << direction) == 0) return;
            const Cell step = steps[direction];
            const NodeId next = at.node + numbering_.nodeOf(step);
            const bool straight = isHex || direction < straightDirections;
            offer(next, at.node,
                  at.g + (straight ? straightLength : diagonalLength) * map_.factors[next],
                  [&] { return estimateAt(cell + step); });
        };
        // Unrolled, so that each direction's step is a constant and has its own branch history.
        [&]<std::size_t... direction>(std::index_sequence<direction...>) {
            (tryDirection(std::integral_constant<std::size_t, direction>()), ...);
        }(std::make_index_sequence<directions>());

        for (const LinkEdge& link : links_.from(at.node))
            offer(link.to, at.node, at.g + costOf(link), [&] { return estimate(link.to); });
    }

private:
    static constexpr bool isHex = shape == CellShape::Hex;
    static constexpr std::size_t directions = isHex ? axialDirections.size() : maxDirections;

    [[nodiscard]] Cost estimateAt(Cell cell) const {
        return isHex ? estimate_.onHexes(cell) : estimate_.onSquares(cell);
    }

    CostView map_;
    const LinkTable& links_;
    Estimate estimate_;
    Numbering numbering_;
    std::array<Steps, 2> hexSteps_;
};

} // namespace waysmith
