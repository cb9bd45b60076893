#include "costs/link_groups.hpp"

#include "costs/cost_field.hpp"

#include <map>

namespace waysmith {
namespace {

void widen(CellBox& box, const CellBox& other) {
    for (std::size_t axis = 0; axis < box.low.size(); ++axis) {
        box.low[axis] = std::min(box.low[axis], other.low[axis]);
        box.high[axis] = std::max(box.high[axis], other.high[axis]);
    }
}

} // namespace

std::vector<LinkGroup> groupsOf(std::span<const LinkEdge> links, const Grid& grid) {
    const CostView map{grid};
    // Links share a group if they lead from one block to one other, and blocks grow until few do.
    for (int side = 1; side <= maxGridSide; side *= 2) {
        std::map<std::array<int, 6>, LinkGroup> byBlocks;
        for (auto link = links.begin(); link != links.end() && byBlocks.size() <= mostLinkGroups;
             ++link) {
            const Cell from = map.cellOf(link->from);
            const Cell to = map.cellOf(link->to);
            const LinkGroup own{CellBox::of(from, grid), CellBox::of(to, grid), link->cost};
            const std::array key{from.x / side, from.y / side, grid.floorOf(from),
                                 to.x / side,   to.y / side,   grid.floorOf(to)};
            LinkGroup& group = byBlocks.try_emplace(key, own).first->second;
            widen(group.starts, own.starts);
            widen(group.ends, own.ends);
            group.cost = std::min(group.cost, own.cost);
        }
        if (byBlocks.size() > mostLinkGroups) continue;
        std::vector<LinkGroup> groups;
        groups.reserve(byBlocks.size());
        for (const auto& entry : byBlocks)
            groups.push_back(entry.second);
        return groups;
    }
    return {};
}

} // namespace waysmith
