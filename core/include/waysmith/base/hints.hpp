// Hints to the optimiser. They are nothing to a compiler that does not know them.
#pragma once

#include <cstddef>
#include <iterator>

// Under a sanitizer they only make the compiler ten times as slow.
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define WAYSMITH_FLATTEN [[gnu::flatten]]
#define WAYSMITH_ALWAYS_INLINE [[gnu::always_inline]]
#define WAYSMITH_NEVER_INLINE [[gnu::noinline]]
#else
#define WAYSMITH_FLATTEN
#define WAYSMITH_ALWAYS_INLINE
#define WAYSMITH_NEVER_INLINE
#endif

namespace waysmith::detail {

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

} // namespace waysmith::detail
