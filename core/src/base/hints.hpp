// Hints to the optimiser. They are nothing to a compiler that does not know them.
#pragma once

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
