// The core's own invariants. They are checked unless it is built with NDEBUG, and never test input.
#pragma once

namespace waysmith {

/// If it returns, the program is aborted.
using AssertHandler = void (*)(const char* condition, const char* file, int line);

/// For all threads. Null brings back the usual one, which writes to standard error. Returns the
/// one before.
AssertHandler setAssertHandler(AssertHandler handler);

namespace detail {
[[noreturn]] void failAssertion(const char* condition, const char* file, int line);
}

} // namespace waysmith

#ifdef NDEBUG
#define WAYSMITH_ASSERT(...) static_cast<void>(false && (__VA_ARGS__))
#else
#define WAYSMITH_ASSERT(...)                                                                       \
    ((__VA_ARGS__) ? void() : ::waysmith::detail::failAssertion(#__VA_ARGS__, __FILE__, __LINE__))
#endif
