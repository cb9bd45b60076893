#include "search/slab_list.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace waysmith {

void* Arena::take(std::size_t bytes) {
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
#ifdef __GNUC__
    // The lists write to many pages by turns, which the processor cannot foresee.
    constexpr std::size_t ahead = 4096;
    constexpr std::size_t cacheLine = 64;
    for (std::size_t line = 0; line < bytes && offset + ahead + line < slabBytes; line += cacheLine)
        __builtin_prefetch(place + ahead + line, 1);
#endif
    taken_ += bytes;
    return place;
}

} // namespace waysmith
