// A contraction hierarchy over subgoals. They are ranked, and each keeps only its arcs to higher
// ones. Shortcuts make sure that some cheapest path only rises from both of its ends. Each also
// lists its hubs, the nodes that such paths rise to, so that a query need not follow the arcs.
#pragma once

#include "search/baked_lists.hpp"
#include "search/subgoal_map.hpp"

#include <waysmith/base/result.hpp>
#include <waysmith/search/numbering.hpp>

#include <memory>

namespace waysmith {

/// The two arcs that a shortcut stands for, as places among those of the node that it skips.
struct Halves {
    /// `nowhere` for a link, and for a dogleg, which is diagonal first from the lower end.
    NodeId skipped = Leg::nowhere;
    std::uint16_t toLower = 0; ///< 1 for a link, and 0 for a dogleg.
    std::uint16_t toHigher = 0;

    [[nodiscard]] bool isLink() const { return skipped == Leg::nowhere && toLower != 0; }
};

/// The first arc on the way from a node to one of its hubs.
struct Hop {
    std::uint16_t arc = 0; ///< Among the node's.
    std::uint16_t hub = 0; ///< Among those of the node that the arc leads to.
};

/// As a baked file holds them. `List` is a vector or a span.
template <template <class> class List>
struct HierarchyLists {
    List<std::uint64_t> open{};      ///< As `SubgoalMap` takes them.
    List<CellIndex> cells{};         ///< Of each node, from the lowest.
    List<std::uint32_t> firstArc{};  ///< For each node, and one more.
    List<Leg> arcs{};                ///< Their lengths are at a factor of 1.
    List<Halves> halves{};           ///< For each arc.
    List<std::uint32_t> endOfHubs{}; ///< For each node. The highest node's hubs come first.
    List<Leg> hubs{};                ///< A node's first is itself.
    List<Hop> hops{};                ///< For each hub.
};

class Hierarchy {
public:
    using Lists = HierarchyLists<SharedList>;

    /// Checks all that a query trusts. The field has the hierarchy's links and thin walls. `owner`
    /// keeps the lists alive. If they have no hubs, it works those out, and is null if they are too
    /// many.
    static Result<std::shared_ptr<const Hierarchy>> open(const CostField& field, const Lists& lists,
                                                         std::shared_ptr<const void> owner);
    /// The lists must be sound.
    Hierarchy(const CostField& field, const Lists& lists, std::shared_ptr<const void> owner);

    /// As an arc of a map of that factor.
    static Cost lengthOf(const LinkEdge& link, Factor factor) {
        return std::max<Cost>(1, costOf(link) / factor);
    }

    /// Whether any link is shorter than the way over open ground.
    [[nodiscard]] bool hasShortLinks() const { return hasShortLinks_; }
    [[nodiscard]] bool knowsOnlyCells() const { return knowsOnlyCells_; }
    /// A link's length is in step with the ground's only at the factor that it was made for.
    [[nodiscard]] bool holdsAt(Factor factor) const { return !hasLinks_ || factor == factor_; }
    /// Whether it has just the map's cells. Takes time in line with them.
    [[nodiscard]] bool isOf(const CostField& field) const;
    [[nodiscard]] const Lists& lists() const { return lists_; }
    [[nodiscard]] const SubgoalMap& map() const { return map_; }
    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(lists_.cells.size()); }
    [[nodiscard]] Cell cellOf(NodeId node) const { return numbering_.cellOf(lists_.cells[node]); }
    [[nodiscard]] std::span<const Leg> arcsOf(NodeId node) const {
        return {lists_.arcs.data() + lists_.firstArc[node],
                lists_.arcs.data() + lists_.firstArc[node + 1]};
    }
    [[nodiscard]] std::uint32_t firstHubOf(NodeId node) const {
        return node + 1 < size() ? lists_.endOfHubs[node + 1] : 0;
    }
    [[nodiscard]] std::span<const Leg> hubsOf(NodeId node) const {
        return {lists_.hubs.data() + firstHubOf(node), lists_.hubs.data() + lists_.endOfHubs[node]};
    }

private:
    [[nodiscard]] bool hasSoundHubs() const;
    [[nodiscard]] bool isSound(const CostField& field, NodeId lower, std::uint32_t arc) const;

    std::shared_ptr<const void> owner_;
    Lists lists_;
    Numbering numbering_;
    SubgoalMap map_;
    Factor factor_;
    bool hasLinks_;
    bool hasShortLinks_;
    bool knowsOnlyCells_; ///< And no links or thin walls.
};

/// Works out the last three lists from the arcs. False if there would be more than so many hubs.
bool findHubs(std::span<const std::uint32_t> firstArc, std::span<const Leg> arcs,
              std::uint64_t most, HierarchyLists<OwnList>& lists);

} // namespace waysmith
