// What a chain of cells costs on a map.
#pragma once

#include "search/cost.hpp"

#include <optional>

namespace waysmith {

struct PathStep {
    Cost cost = 0;
    const LinkEdge* link = nullptr; ///< Null for a move on the grid, or across a join.

    /// A link counts at its stated cost, which a search has to round.
    [[nodiscard]] double cells() const {
        return link != nullptr && !link->isStep ? link->cost : inCells(cost);
    }
};

class PathMeasure {
public:
    explicit PathMeasure(const CostField& field)
        : map_(field.view()), links_(field.links()), compass_(map_.grid.layout) {}

    /// The cheapest way to take one step, if there is any.
    [[nodiscard]] std::optional<PathStep> step(Cell from, Cell to) const;
    /// In cells. Nothing if a step is illegal.
    [[nodiscard]] std::optional<double> costAlong(std::span<const Cell> cells) const;
    /// The same and quicker, for cells that are known to be a way.
    [[nodiscard]] double costOfWalkable(std::span<const Cell> cells) const;

private:
    CostView map_;
    const LinkTable& links_;
    Compass compass_;
};

} // namespace waysmith
