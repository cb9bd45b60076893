// A contraction hierarchy over subgoals. They are ranked, and each keeps only its arcs to higher
// ones. Shortcuts make sure that some cheapest path only rises from both of its ends.
#pragma once

#include "search/baked_lists.hpp"
#include "search/subgoal_map.hpp"

#include <waysmith/base/result.hpp>
#include <waysmith/search/numbering.hpp>

#include <memory>

namespace waysmith {

/// The two arcs that a shortcut stands for, as places among those of the node that it skips.
struct Halves {
    NodeId skipped = Leg::nowhere; ///< `nowhere` for a dogleg, diagonal first from the lower end.
    std::uint16_t toLower = 0;
    std::uint16_t toHigher = 0;
};

/// As a baked file holds them. `List` is a vector or a span.
template <template <class> class List>
struct HierarchyLists {
    List<std::uint64_t> open{};     ///< As `SubgoalMap` takes them.
    List<CellIndex> cells{};        ///< Of each node, from the lowest.
    List<std::uint32_t> firstArc{}; ///< For each node, and one more.
    List<Leg> arcs{};               ///< Their lengths are at a factor of 1.
    List<Halves> halves{};          ///< For each arc.
};

class Hierarchy {
public:
    using Lists = HierarchyLists<SharedList>;

    /// Checks all that a query trusts. `owner` keeps the lists alive.
    static Result<std::shared_ptr<const Hierarchy>> open(const Grid& grid, const Lists& lists,
                                                         std::shared_ptr<const void> owner);
    /// The lists must be sound.
    Hierarchy(const Grid& grid, const Lists& lists, std::shared_ptr<const void> owner);

    [[nodiscard]] const Lists& lists() const { return lists_; }
    [[nodiscard]] const SubgoalMap& map() const { return map_; }
    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(lists_.cells.size()); }
    [[nodiscard]] Cell cellOf(NodeId node) const { return numbering_.cellOf(lists_.cells[node]); }
    [[nodiscard]] std::span<const Leg> arcsOf(NodeId node) const {
        return {lists_.arcs.data() + lists_.firstArc[node],
                lists_.arcs.data() + lists_.firstArc[node + 1]};
    }

private:
    [[nodiscard]] bool isSound(NodeId lower, std::uint32_t arc) const;

    std::shared_ptr<const void> owner_;
    Lists lists_;
    Numbering numbering_;
    SubgoalMap map_;
};

} // namespace waysmith
