// The ways to build a binary BVH. While they work, an entry's `body` is its place among those
// given.
#pragma once

#include "spatial/flat_tree.hpp"

namespace waysmith::spatial {

template <int N>
struct BvhJob {
    std::vector<Entry<N>>& entries; ///< Put in the order of the leaves.
    std::vector<typename FlatTree<N>::Node>& tree;
    std::uint32_t capacity = 1;
    IndexObserver<N>* observer = nullptr;
};

/// By the median of the longest axis, or by the cheapest of some evenly spaced planes.
template <int N>
void buildTopDown(const BvhJob<N>& job, BvhBuild rule);

/// Joins clusters that are each other's nearest among their neighbours along a Morton curve.
template <int N>
void buildBottomUp(const BvhJob<N>& job);

template <int N>
Bounds<N> boundsOfAll(std::span<const Entry<N>> entries) {
    Bounds<N> all;
    for (const Entry<N>& entry : entries)
        all = all.joinedWith(entry.box);
    return all;
}

} // namespace waysmith::spatial
