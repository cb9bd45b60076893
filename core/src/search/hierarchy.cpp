#include "search/hierarchy.hpp"

namespace waysmith {
namespace {

bool areOpenAndDistinct(const Grid& grid, const Hierarchy::Lists& lists) {
    std::vector left(lists.open.begin(), lists.open.end());
    for (const CellIndex cell : lists.cells) {
        const std::uint64_t bit = std::uint64_t{1} << cell % 64;
        if (cell >= grid.cellCount() || (left[cell / 64] & bit) == 0) return false;
        left[cell / 64] &= ~bit;
    }
    return true;
}

} // namespace

Hierarchy::Hierarchy(const Grid& grid, const Lists& lists, std::shared_ptr<const void> owner)
    : owner_(std::move(owner)),
      lists_(lists),
      numbering_(grid.width),
      map_(grid, lists.open, lists.cells) {}

Result<std::shared_ptr<const Hierarchy>> Hierarchy::open(const Grid& grid, const Lists& lists,
                                                         std::shared_ptr<const void> owner) {
    if (grid.isHex() || lists.open.size() != (grid.cellCount() + 63) / 64 ||
        lists.cells.size() >= Leg::nowhere || !areOpenAndDistinct(grid, lists))
        return Error{"its subgoals do not fit the map"};
    if (lists.firstArc.size() != lists.cells.size() + 1 ||
        !std::ranges::is_sorted(lists.firstArc) || lists.firstArc.back() != lists.arcs.size() ||
        lists.halves.size() != lists.arcs.size())
        return Error{"its arcs are out of order"};
    auto hierarchy = std::make_shared<const Hierarchy>(grid, lists, std::move(owner));
    for (NodeId node = 0; node < hierarchy->size(); ++node) {
        for (auto arc = lists.firstArc[node]; arc < lists.firstArc[node + 1]; ++arc) {
            if (!hierarchy->isSound(node, arc))
                return Error{"arc " + std::to_string(arc) + " is impossible"};
        }
    }
    return hierarchy;
}

bool Hierarchy::isSound(NodeId lower, std::uint32_t arc) const {
    const Leg leg = lists_.arcs[arc];
    const NodeId higher = leg.node();
    if (higher <= lower || higher >= size() || leg.length() > Leg::longest) return false;
    const auto [skipped, toLower, toHigher] = lists_.halves[arc];
    if (skipped == Leg::nowhere) {
        return leg.length() == Dogleg(cellOf(lower), cellOf(higher)).length() &&
               map_.isOpenBetween(cellOf(lower), cellOf(higher));
    }
    if (skipped >= lower) return false;
    const std::span<const Leg> parts = arcsOf(skipped);
    return std::max(toLower, toHigher) < parts.size() && parts[toLower].node() == lower &&
           parts[toHigher].node() == higher &&
           parts[toLower].length() + parts[toHigher].length() == leg.length();
}

} // namespace waysmith
