// Asking for memory a little before it is needed.
#pragma once

#include "base/hints.hpp"

#include <cstddef>
#include <iterator>

namespace waysmith {

/// Does nothing with a compiler that has no such hint.
WAYSMITH_ALWAYS_INLINE inline void prefetch([[maybe_unused]] const void* first,
                                            [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine)
        __builtin_prefetch(static_cast<const std::byte*>(first) + offset);
    __builtin_prefetch(static_cast<const std::byte*>(first) + bytes - 1);
#endif
}

/// Does nothing for an index past the end.
template <class List>
WAYSMITH_ALWAYS_INLINE inline void prefetchEntry(const List& list, std::size_t index) {
    if (index < std::size(list)) prefetch(&list[index], sizeof list[index]);
}

} // namespace waysmith
