// Called once, before the window is made.
#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace waysmith::editor {

/// An edit copies the level's objects several times. If the C library gives those megabytes back to
/// the system in between, paging them in again takes longer than the edit.
inline void keepSomeFreedMemory() {
#ifdef __GLIBC__
    constexpr int megabyte = 1 << 20;
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started.
    mallopt(M_MMAP_THRESHOLD, 12 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 64 * megabyte);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

} // namespace waysmith::editor
