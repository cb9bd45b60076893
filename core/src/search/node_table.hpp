// What a search knows about each node: its cost so far, its parent, and whether it is closed.
//
// All zeros means "not reached", so the table is zeroed memory that the system pages in as it is
// touched. Between searches only the blocks that the last one wrote are wiped.
#pragma once

#include "search/cost.hpp"

#include <waysmith/base/assert.hpp>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

namespace waysmith {

class NodeTable {
public:
    /// Forgets the last search. Allocates only for more nodes than ever before.
    void reset(std::size_t nodeCount);

    [[nodiscard]] bool isReached(NodeId node) const { return scores_.get()[node] != 0; }
    [[nodiscard]] bool isClosed(NodeId node) const {
        return (scores_.get()[node] & closedBit) != 0;
    }
    /// Infinite for a node that is not reached.
    [[nodiscard]] Cost g(NodeId node) const {
        return infiniteCost - static_cast<Cost>(scores_.get()[node] >> 1U);
    }
    [[nodiscard]] NodeId parent(NodeId node) const { return parents_.get()[node]; }

    [[nodiscard]] bool improves(NodeId node, Cost g) const {
        return scoreOf(g) > scores_.get()[node];
    }
    void open(NodeId node, Cost g, NodeId parent) {
        WAYSMITH_ASSERT(node / blockSize < written_.size() && g < infiniteCost);
        scores_.get()[node] = scoreOf(g);
        parents_.get()[node] = parent;
        const NodeId block = node / blockSize;
        if (written_[block] == Written::No) [[unlikely]] {
            written_[block] = Written::Yes;
            writtenBlocks_.push_back(block);
        }
    }
    void close(NodeId node) { scores_.get()[node] |= closedBit; }

    /// In no particular order.
    template <class Visit>
    void forEachClosed(const Visit& visit) const {
        for (const NodeId block : writtenBlocks_) {
            for (NodeId node = block * blockSize; node < (block + 1) * blockSize; ++node) {
                if (isClosed(node)) visit(node);
            }
        }
    }

    /// The most that any one search has written.
    [[nodiscard]] std::size_t bytes() const;

private:
    /// Higher is cheaper. The lowest bit is left for `closedBit`.
    using Score = std::uint64_t;
    enum class Written : bool { No, Yes };
    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    static constexpr Score closedBit = 1;
    static constexpr NodeId blockSize = 64;

    static Score scoreOf(Cost g) { return static_cast<Score>(infiniteCost - g) << 1U; }

    std::unique_ptr<Score, Free> scores_;
    std::unique_ptr<NodeId, Free> parents_;
    std::vector<Written> written_;
    std::vector<NodeId> writtenBlocks_;
    std::size_t mostBlocks_ = 0;
};

} // namespace waysmith
