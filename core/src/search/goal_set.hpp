// Several goals of one search, which ends at whichever it comes to first.
#pragma once

#include "search/estimate.hpp"

namespace waysmith {

class GoalSet {
public:
    /// There is at least one, and all are on the map.
    void assign(const CostField& field, std::span<const Cell> goals) {
        const Numbering numbering(field.grid().width);
        nodes_.clear();
        estimates_.clear();
        slack_ = 0;
        CellRect box;
        for (const Cell goal : goals) {
            nodes_.push_back(numbering.nodeOf(goal));
            box = box.joinedWith(CellRect::of(goal));
            if (goals.size() <= mostEstimated) estimates_.emplace_back(field, goal);
        }
        std::ranges::sort(nodes_);
        if (!estimates_.empty()) return;
        // Many goals count as a disc round their middle.
        estimates_.emplace_back(field,
                                Cell{(box.left + box.right) / 2, (box.top + box.bottom) / 2});
        for (const Cell goal : goals)
            slack_ = std::max(slack_, estimates_.front().at(goal));
    }

    [[nodiscard]] bool holds(NodeId node) const { return std::ranges::binary_search(nodes_, node); }
    /// It is consistent.
    [[nodiscard]] Cost estimateAt(Cell cell) const {
        Cost least = infiniteCost;
        for (const Estimate& estimate : estimates_)
            least = std::min(least, estimate.at(cell));
        return std::max<Cost>(least - slack_, 0);
    }

private:
    static constexpr std::size_t mostEstimated = 12;

    std::vector<NodeId> nodes_;
    std::vector<Estimate> estimates_;
    Cost slack_ = 0;
};

} // namespace waysmith
