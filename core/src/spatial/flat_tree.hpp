// A tree that is built in one go: a node's children lie side by side, after it.
#pragma once

#include "spatial/descent.hpp"
#include "spatial/entry_list.hpp"

namespace waysmith::spatial {

template <int N>
class FlatTree : public EntryList<N> {
public:
    struct Node {
        Bounds<N> bounds{};
        std::uint32_t firstEntry = 0;
        std::uint32_t entryCount = 0;
        std::uint32_t firstChild = 0;
        std::uint32_t childCount = 0;
    };

    void visit(Probe<N>& probe) const final {
        if (probe.enters(NodeKey{0}, boundsOf(0))) descend(*this, 0, probe);
    }
    [[nodiscard]] std::vector<NodeInfo<N>> nodes() const override {
        std::vector<NodeInfo<N>> all;
        listNodes(*this, 0, noParent, all);
        return all;
    }

    [[nodiscard]] const Bounds<N>& boundsOf(std::uint32_t node) const { return tree[node].bounds; }
    [[nodiscard]] std::span<const Entry<N>> entriesOf(std::uint32_t node) const {
        return std::span(this->list).subspan(tree[node].firstEntry, tree[node].entryCount);
    }
    [[nodiscard]] std::uint32_t childCount(std::uint32_t node) const {
        return tree[node].childCount;
    }
    [[nodiscard]] std::uint32_t child(std::uint32_t node, std::uint32_t index) const {
        return tree[node].firstChild + index;
    }

protected:
    std::vector<Node> tree;
};

} // namespace waysmith::spatial
