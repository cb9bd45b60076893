// How much freed memory the C library keeps. These do nothing with any but glibc.
#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace waysmith::editor {

/// An edit copies the level's objects several times. If the C library gives those megabytes back to
/// the system in between, paging them in again takes longer than the edit. Call it first.
inline void keepSomeFreedMemory() {
#ifdef __GLIBC__
    constexpr int megabyte = 1 << 20;
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started.
    mallopt(M_MMAP_THRESHOLD, 12 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 64 * megabyte);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

/// What a closed level's workers freed would otherwise stay with their threads.
inline void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace waysmith::editor
