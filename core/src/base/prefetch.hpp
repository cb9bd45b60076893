// Asking for memory a little before it is needed.
#pragma once

#include <cstddef>
#include <iterator>

namespace waysmith {

/// Does nothing for an index past the end, or with a compiler that has no such hint.
template <class List>
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const List& list,
                                            [[maybe_unused]] std::size_t index) {
#ifdef __GNUC__
    constexpr std::size_t cacheLine = 64;
    if (index >= std::size(list)) return;
    for (std::size_t offset = 0; offset < sizeof list[index]; offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const char*>(&list[index]) + offset);
#endif
}

} // namespace waysmith
