// A hierarchy's hubs. After Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings"
// (2012).
#include "search/hierarchy.hpp"

namespace waysmith {
namespace {

/// Goes from the highest node down, as each takes its hubs from those that its arcs lead to.
class HubFinder {
public:
    HubFinder(HierarchyLists<OwnList>& lists, std::size_t nodes)
        : lists_(lists), lengths_(nodes, infiniteCost), hops_(nodes) {
        lists.endOfHubs.assign(nodes, 0);
    }

    /// False if a hub does not fit its bits.
    bool add(NodeId node, std::span<const Leg> arcs) {
        for (const NodeId hub : offered_)
            lengths_[hub] = infiniteCost;
        offered_.clear();
        for (std::size_t arc = 0; arc < arcs.size(); ++arc)
            offer(arcs[arc], static_cast<std::uint16_t>(arc));
        std::ranges::sort(offered_);
        lists_.hubs.push_back(Leg::of(0, node));
        lists_.hops.emplace_back();
        for (const NodeId hub : offered_) {
            if (isNeedless(hub)) continue;
            if (lengths_[hub] > Leg::longest) return false;
            lists_.hubs.push_back(Leg::of(lengths_[hub], hub));
            lists_.hops.push_back(hops_[hub]);
        }
        lists_.endOfHubs[node] = static_cast<std::uint32_t>(lists_.hubs.size());
        return std::max(arcs.size(), hubsOf(node).size()) <= UINT16_MAX;
    }

private:
    [[nodiscard]] std::span<const Leg> hubsOf(NodeId node) const {
        const std::vector<std::uint32_t>& ends = lists_.endOfHubs;
        return std::span(lists_.hubs)
            .first(ends[node])
            .subspan(node + 1 < ends.size() ? ends[node + 1] : 0);
    }

    void offer(Leg arc, std::uint16_t number) {
        const std::span<const Leg> theirs = hubsOf(arc.node());
        for (std::size_t place = 0; place < theirs.size(); ++place) {
            const NodeId hub = theirs[place].node();
            const Cost length = arc.length() + theirs[place].length();
            if (length >= lengths_[hub]) continue;
            if (lengths_[hub] == infiniteCost) offered_.push_back(hub);
            lengths_[hub] = length;
            hops_[hub] = {number, static_cast<std::uint16_t>(place)};
        }
    }

    /// Whether a way to it through a higher one is as short.
    [[nodiscard]] bool isNeedless(NodeId hub) const {
        return std::ranges::any_of(hubsOf(hub).subspan(1), [&](Leg higher) {
            return lengths_[higher.node()] + higher.length() <= lengths_[hub];
        });
    }

    HierarchyLists<OwnList>& lists_;
    std::vector<Cost> lengths_;
    std::vector<Hop> hops_;
    std::vector<NodeId> offered_;
};

} // namespace

bool findHubs(std::span<const std::uint32_t> firstArc, std::span<const Leg> arcs,
              std::uint64_t most, HierarchyLists<OwnList>& lists) {
    HubFinder finder(lists, firstArc.size() - 1);
    for (auto node = static_cast<NodeId>(firstArc.size() - 1); node-- > 0;) {
        if (!finder.add(node, arcs.subspan(firstArc[node], firstArc[node + 1] - firstArc[node])) ||
            lists.hubs.size() > most)
            return false;
    }
    return true;
}

} // namespace waysmith
