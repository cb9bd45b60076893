# The public headers compile as in a game: after the macros of windows.h, and with no exceptions or
# RTTI. It is given SOURCE, WORK and COMPILER.
set(include ${SOURCE}/core/include)
file(GLOB_RECURSE headers RELATIVE ${include} ${include}/*.h ${include}/*.hpp)

# Microsoft's standard library stands these macros. This one may not, so it comes before them.
set(standard "")
foreach(header ${headers})
  file(STRINGS ${include}/${header} lines REGEX "^#include <[a-z_.]+>$")
  list(APPEND standard ${lines})
endforeach()

# These would vanish or turn into something else, and might still compile.
set(macros "#define min(a, b) ((a) < (b) ? (a) : (b))" "#define max(a, b) ((a) > (b) ? (a) : (b))"
  "#pragma GCC poison near far small hyper interface pascal cdecl Yield GetObject IN OUT OPTIONAL"
  "#pragma GCC poison CONST VOID ERROR DELETE IGNORE INFINITE ABSOLUTE RELATIVE OPAQUE TRANSPARENT")
list(TRANSFORM headers REPLACE ".+" "#include <\\0>")
string(JOIN "\n" text ${standard} ${macros} ${headers} "")
file(WRITE ${WORK}/game_headers.cpp "${text}")
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -pedantic-errors
  -I${include} ${WORK}/game_headers.cpp COMMAND_ERROR_IS_FATAL ANY)
