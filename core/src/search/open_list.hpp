// The open list: lowest f first, and of equal ones the newest first.
//
// That order is total, so it does not depend on how any library sorts. To keep it cheaply, entries
// wait unsorted in a ring of narrow buckets, and only the bucket at the front is ever sorted.
// Entries beyond the ring's reach wait in a heap. A search whose f jumps about, or that breaks ties
// in its own way, uses the heap alone.
#pragma once

#include "search/cost.hpp"

#include <waysmith/base/assert.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace waysmith {

class OpenList {
public:
    OpenList();

    void clear();

    /// A node may be pushed again with a lower f; the caller skips its older entries.
    void push(Cost f, NodeId node) {
        WAYSMITH_ASSERT(!isRanked_ && f >= 0);
        const Entry entry{f, node, pushes_++};
        const Cost bucket = f >> bucketShift;
        if (bucket <= frontBucket_) {
            insertInFront(entry);
        } else if (bucket - frontBucket_ < ringSize) {
            addToRing(static_cast<std::size_t>(bucket) % ringSize, entry);
        } else {
            addToHeap(entry);
        }
    }

    /// Of equal f, the highest rank pops first, then the lowest node. Not to be mixed with `push`.
    void pushRanked(Cost f, NodeId node, std::uint32_t rank) {
        WAYSMITH_ASSERT(front_.empty());
        ++pushes_;
        isRanked_ = true;
        addToHeap({f, node, rank});
    }
    [[nodiscard]] std::uint32_t pushes() const { return pushes_; }

    /// False when the list is empty.
    bool pop(NodeId& node) {
        if (front_.empty()) {
            if (isRanked_) return popRanked(node);
            if (!advance()) return false;
        }
        node = front_.back().node;
        front_.pop_back();
        return true;
    }

    [[nodiscard]] std::size_t bytes() const;

private:
    struct Entry {
        Cost f = 0;
        NodeId node = 0;
        std::uint32_t rank = 0;
    };
    struct Waiting {
        Entry entry{};
        std::uint32_t next = 0;
    };

    /// Buckets are 1/287 of a cell wide, and the ring reaches 14 cells ahead.
    static constexpr int bucketShift = 14;
    static constexpr std::ptrdiff_t ringSize = 4096;
    static constexpr std::size_t wordBits = 64;
    static constexpr std::uint32_t none = 0;

    static constexpr auto popsLater = [](const Entry& a, const Entry& b) {
        if (a.f != b.f) return a.f > b.f;
        return a.rank != b.rank ? a.rank < b.rank : a.node > b.node;
    };

    void insertInFront(const Entry& entry) {
        front_.push_back(entry);
        Entry* place = &front_.back();
        for (; place != front_.data() && place[-1].f < entry.f; --place)
            *place = place[-1];
        *place = entry;
    }

    void addToRing(std::size_t slot, const Entry& entry) {
        if (firstFree_ == none) growPool();
        WAYSMITH_ASSERT(firstFree_ != none);
        const std::uint32_t index = firstFree_;
        firstFree_ = pool_[index].next;
        pool_[index] = {entry, heads_[slot]};
        heads_[slot] = index;
        occupied_[slot / wordBits] |= std::uint64_t{1} << (slot % wordBits);
    }

    void addToHeap(const Entry& entry);
    bool popRanked(NodeId& node);
    void growPool();
    [[nodiscard]] Cost nextRingBucket() const;
    void emptySlot(std::size_t slot);
    void sortFront();
    /// Brings the next bucket to the front.
    bool advance();

    std::vector<Entry> front_; ///< Sorted, with the next to pop last.
    Cost frontBucket_ = 0;
    std::uint32_t pushes_ = 0;

    std::vector<Waiting> pool_;
    std::uint32_t firstFree_ = none;
    std::array<std::uint32_t, ringSize> heads_{};
    std::array<std::uint64_t, ringSize / wordBits> occupied_{};

    std::vector<Entry> heap_;
    bool isRanked_ = false;
};

} // namespace waysmith
