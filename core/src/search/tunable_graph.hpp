// A cost field as a graph with every choice made at run time: direction, order, bounds and budget.
#pragma once

#include "search/best_first.hpp"
#include "search/goal_set.hpp"

#include <waysmith/search/numbering.hpp>

#include <bit>

namespace waysmith {

struct Tuning {
    Estimate estimate{};
    Sweep sweep = Sweep::Forward;
    /// Set for any order but that of a consistent estimate with the newest first.
    std::optional<TieBreak> tieBreak{};
    Cell start{}; ///< Both ends are for `TieBreak::Straightest`.
    Cell goal{};
    bool countsSteps = false;
    bool ignoresG = false;
    bool reopens = true;
    Cost budget = infiniteCost;
    CellRect within{0, 0, maxGridSide, maxGridSide};
    const GoalSet* goals = nullptr; ///< In place of the estimate, if there are several.

    [[nodiscard]] Cost estimateAt(Cell cell) const {
        return goals != nullptr ? goals->estimateAt(cell) : estimate.at(cell);
    }
};

class TunableGraph {
public:
    TunableGraph(const CostField& field, const Tuning& tuning)
        : map_(field.view()),
          links_(tuning.sweep == Sweep::Forward ? field.links() : field.reversedLinks()),
          tuning_(tuning),
          within_(tuning.within.clippedTo(map_.grid.bounds())),
          compass_(map_.grid.layout),
          numbering_(map_.grid.width) {}

    [[nodiscard]] Cost estimate(NodeId node) const {
        return tuning_.estimateAt(numbering_.cellOf(node));
    }
    [[nodiscard]] bool isGoal(NodeId node) const {
        return tuning_.goals != nullptr && tuning_.goals->holds(node);
    }
    [[nodiscard]] bool reopens() const { return tuning_.reopens; }

    void enqueue(OpenList& open, Reached reached, Cost h) const {
        if (!tuning_.tieBreak) {
            open.push(reached.g + h, reached.node);
        } else {
            open.pushRanked(tuning_.ignoresG ? h : reached.g + h, reached.node,
                            rankOf(reached.node, h, open.pushes()));
        }
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const auto offerStep = [&](Cell next, Cost step) {
            const Cost g = at.g + (tuning_.countsSteps ? costOfOneCell : step);
            if (g > tuning_.budget) return;
            offer(numbering_.nodeOf(next), at.node, g, [&] { return tuning_.estimateAt(next); });
        };
        const Cell cell = numbering_.cellOf(at.node);
        const bool forward = tuning_.sweep == Sweep::Forward;
        for (Direction direction = 0; direction < compass_.directions(); ++direction) {
            const Cell next = compass_.beyond(cell, direction);
            if (!within_.contains(next)) continue;
            if (!(forward ? map_.allows(cell, direction)
                          : map_.allows(next, compass_.opposite(direction))))
                continue;
            const Cost length = direction < compass_.edges() ? straightLength : diagonalLength;
            const auto [from, to] = inOrderOfTravel(cell, next);
            const Cost surcharge = hasSurcharges_ ? surchargeOf(map_, from, to, length) : 0;
            if (surcharge < infiniteCost)
                offerStep(next, length * map_.factors[numbering_.nodeOf(to)] + surcharge);
        }
        for (const LinkEdge& link : links_.from(at.node)) {
            const Cell next = numbering_.cellOf(link.to);
            const auto [from, to] = inOrderOfTravel(cell, next);
            const Cost step = costOf(link, map_, from, to);
            if (within_.contains(next) && step < infiniteCost) offerStep(next, step);
        }
    }

private:
    [[nodiscard]] std::pair<Cell, Cell> inOrderOfTravel(Cell cell, Cell next) const {
        return tuning_.sweep == Sweep::Forward ? std::pair(cell, next) : std::pair(next, cell);
    }

    [[nodiscard]] std::uint32_t rankOf(NodeId node, Cost h, std::uint32_t pushes) const {
        // The bits of a positive float are in the order of its value.
        const auto lowestFirst = [](Cost value) {
            return ~std::bit_cast<std::uint32_t>(static_cast<float>(value));
        };
        switch (tuning_.tieBreak.value_or(TieBreak::Newest)) {
        case TieBreak::Oldest: return ~pushes;
        case TieBreak::NearestGoal: return lowestFirst(h);
        case TieBreak::Straightest: return lowestFirst(offTheLine(numbering_.cellOf(node)));
        default: return pushes;
        }
    }

    [[nodiscard]] Cost offTheLine(Cell cell) const {
        const auto fromGoal = [&](Cell at) {
            if (!map_.grid.isHex()) return at - tuning_.goal;
            const Axial hex = toAxial(map_.grid.layout, at);
            const Axial goal = toAxial(map_.grid.layout, tuning_.goal);
            return Cell{hex.q - goal.q, hex.r - goal.r};
        };
        const Cell a = fromGoal(cell);
        const Cell b = fromGoal(tuning_.start);
        return std::abs(Cost{a.x} * b.y - Cost{a.y} * b.x);
    }

    CostView map_;
    const LinkTable& links_;
    Tuning tuning_;
    CellRect within_;
    Compass compass_;
    Numbering numbering_;
    bool hasSurcharges_ = map_.hasSurcharges();
};

} // namespace waysmith
