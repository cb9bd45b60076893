// Hints to the optimiser. They are nothing to a compiler that does not know them.
#pragma once

#ifdef __GNUC__
#define WAYSMITH_FLATTEN [[gnu::flatten]]
#define WAYSMITH_ALWAYS_INLINE [[gnu::always_inline]]
#define WAYSMITH_NEVER_INLINE [[gnu::noinline]]
#else
#define WAYSMITH_FLATTEN
#define WAYSMITH_ALWAYS_INLINE
#define WAYSMITH_NEVER_INLINE
#endif
