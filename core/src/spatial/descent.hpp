// The one way down every tree.
//
// A tree provides `boundsOf(node)`, `entriesOf(node)`, `childCount(node)` and `child(node, index)`.
// Every tree bounds its own depth, and so this recursion.
#pragma once

#include "spatial/structure.hpp"

namespace waysmith::spatial {

/// The probe has entered the node.
template <int N, class Tree>
void descend(const Tree& tree, std::uint32_t node, Probe<N>& probe) {
    for (const Entry<N>& entry : tree.entriesOf(node))
        probe.offer(entry);
    const std::uint32_t count = tree.childCount(node);
    if (!probe.wantsNearestFirst) {
        for (std::uint32_t index = 0; index < count; ++index) {
            const std::uint32_t child = tree.child(node, index);
            if (probe.enters(NodeKey{child}, tree.boundsOf(child))) descend(tree, child, probe);
        }
        return;
    }
    std::array<std::pair<double, std::uint32_t>, std::size_t{1} << N> order{};
    for (std::uint32_t index = 0; index < count; ++index) {
        order[index] = {probe.reach(tree.boundsOf(tree.child(node, index))),
                        tree.child(node, index)};
        for (std::uint32_t at = index; at > 0 && order[at] < order[at - 1]; --at)
            std::swap(order[at], order[at - 1]);
    }
    for (const auto& [distance, child] : std::span(order).first(count)) {
        if (probe.enters(NodeKey{child}, tree.boundsOf(child), distance))
            descend(tree, child, probe);
    }
}

template <int N, class Tree>
void listNodes(const Tree& tree, std::uint32_t node, std::size_t parent,
               std::vector<NodeInfo<N>>& all) {
    const std::size_t own = all.size();
    all.push_back({NodeKey{node}, parent, tree.boundsOf(node), tree.boundsOf(node)});
    for (const Entry<N>& entry : tree.entriesOf(node))
        all[own].bodies.push_back(entry.body);
    for (std::uint32_t index = 0; index < tree.childCount(node); ++index)
        listNodes(tree, tree.child(node, index), own, all);
}

} // namespace waysmith::spatial
