#include "search/node_table.hpp"

#include <new>

namespace waysmith {
namespace {

/// Unlike `new`, calloc takes large blocks from the system already zeroed and does not touch them.
template <class T>
T* untouchedZeros(std::size_t count) {
    void* memory = std::calloc(count, sizeof(T));
#ifdef __cpp_exceptions
    if (memory == nullptr) throw std::bad_alloc();
#else
    if (memory == nullptr) std::abort(); // As `new` does.
#endif
    return static_cast<T*>(memory);
}

} // namespace

void NodeTable::reset(std::size_t nodeCount) {
    mostBlocks_ = std::max(mostBlocks_, writtenBlocks_.size());
    const std::size_t blocks = nodeCount / blockSize + 1;
    if (blocks > written_.size()) {
        scores_.reset(untouchedZeros<Score>(blocks * blockSize));
        parents_.reset(untouchedZeros<NodeId>(blocks * blockSize));
        writtenBlocks_.reserve(blocks);
        written_.assign(blocks, Written::No);
    } else {
        for (const NodeId block : writtenBlocks_) {
            std::fill_n(scores_.get() + std::size_t{block} * blockSize, blockSize, Score{0});
            written_[block] = Written::No;
        }
    }
    writtenBlocks_.clear();
}

std::size_t NodeTable::bytes() const {
    const std::size_t blocks = std::max(mostBlocks_, writtenBlocks_.size());
    return blocks * (blockSize * (sizeof(Score) + sizeof(NodeId)) + sizeof(NodeId)) +
           written_.size();
}

} // namespace waysmith
