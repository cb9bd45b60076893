#include <waysmith/base/slab_list.hpp>

#ifdef __linux__
#include <waysmith/base/assert.hpp>

#include <sys/mman.h>
#endif

namespace waysmith::detail {

void* Arena::take(std::size_t bytes) {
    WAYSMITH_ASSERT(bytes % 4 == 0 && bytes <= slabBytes);
    if (taken_ % slabBytes + bytes > slabBytes) taken_ += slabBytes - taken_ % slabBytes;
    if (taken_ / slabBytes == slabs_.size()) {
        slabs_.push_back(std::make_unique_for_overwrite<Slab>());
#ifdef __linux__
        // Otherwise most of a recording's time goes on faulting in small pages.
        madvise(slabs_.back().get(), slabBytes, MADV_HUGEPAGE);
#endif
    }
    const std::size_t offset = taken_ % slabBytes;
    std::byte* place = &slabs_[taken_ / slabBytes]->bytes[offset];
    constexpr std::size_t ahead = 4096;
    if (offset + ahead + bytes <= slabBytes) prefetch(place + ahead, bytes);
    taken_ += bytes;
    return place;
}

} // namespace waysmith::detail
