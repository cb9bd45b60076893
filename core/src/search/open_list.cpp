#include "search/open_list.hpp"

#include <bit>

namespace waysmith {

OpenList::OpenList() {
    constexpr std::size_t roomForMostSearches = 4096;
    front_.reserve(roomForMostSearches);
    heap_.reserve(roomForMostSearches);
    pool_.reserve(4 * roomForMostSearches);
    clear();
}

void OpenList::clear() {
    for (std::size_t word = 0; word < occupied_.size(); ++word) {
        for (std::uint64_t& bits = occupied_[word]; bits != 0; bits &= bits - 1) {
            heads_[word * wordBits + std::countr_zero(bits)] = none;
        }
    }
    front_.clear();
    heap_.clear();
    pool_.resize(1); // Index 0 stands for "none".
    firstFree_ = none;
    frontBucket_ = 0;
    pushes_ = 0;
    isRanked_ = false;
}

std::size_t OpenList::bytes() const {
    return sizeof(*this) + (front_.capacity() + heap_.capacity()) * sizeof(Entry) +
           pool_.capacity() * sizeof(Waiting);
}

void OpenList::addToHeap(const Entry& entry) {
    heap_.push_back(entry);
    std::ranges::push_heap(heap_, popsLater);
}

bool OpenList::popRanked(NodeId& node) {
    if (heap_.empty()) return false;
    node = heap_.front().node;
    std::ranges::pop_heap(heap_, popsLater);
    heap_.pop_back();
    return true;
}

void OpenList::growPool() {
    constexpr int batch = 64;
    for (int added = 0; added < batch; ++added) {
        pool_.push_back({.next = firstFree_});
        firstFree_ = static_cast<std::uint32_t>(pool_.size() - 1);
    }
}

Cost OpenList::nextRingBucket() const {
    for (Cost bucket = frontBucket_ + 1; bucket < frontBucket_ + ringSize;) {
        const std::size_t slot = static_cast<std::size_t>(bucket) % ringSize;
        const std::uint64_t bits = occupied_[slot / wordBits] >> (slot % wordBits);
        if (bits != 0) return bucket + std::countr_zero(bits);
        bucket += static_cast<Cost>(wordBits - slot % wordBits);
    }
    return infiniteCost;
}

void OpenList::emptySlot(std::size_t slot) {
    WAYSMITH_ASSERT(front_.empty() && heads_[slot] != none);
    std::uint32_t last = none;
    for (std::uint32_t index = heads_[slot]; index != none; index = pool_[index].next) {
        front_.push_back(pool_[index].entry);
        last = index;
    }
    pool_[last].next = firstFree_;
    firstFree_ = heads_[slot];
    heads_[slot] = none;
    occupied_[slot / wordBits] &= ~(std::uint64_t{1} << (slot % wordBits));
    std::ranges::reverse(front_); // Oldest first, which is already sorted where f is equal.
}

void OpenList::sortFront() {
    if (!std::ranges::is_sorted(front_, popsLater)) std::ranges::sort(front_, popsLater);
}

bool OpenList::advance() {
    const auto heapBucket = [&] {
        return heap_.empty() ? infiniteCost : heap_.front().f >> bucketShift;
    };
    const Cost ringBucket = nextRingBucket();
    const Cost bucket = std::min(ringBucket, heapBucket());
    if (bucket == infiniteCost) return false;
    WAYSMITH_ASSERT(bucket > frontBucket_);
    frontBucket_ = bucket;
    if (ringBucket == bucket) emptySlot(static_cast<std::size_t>(bucket) % ringSize);
    while (heapBucket() == bucket) {
        std::ranges::pop_heap(heap_, popsLater);
        front_.push_back(heap_.back());
        heap_.pop_back();
    }
    WAYSMITH_ASSERT(!front_.empty());
    sortFront();
    return true;
}

} // namespace waysmith
