# What `./dev platforms` builds with each file of cmake/toolchains: the core, taken as a game takes
# it, and the programs whose digests every platform must give.
cmake_minimum_required(VERSION 3.25)
project(waysmith_platforms LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/build_settings.cmake)
enable_testing()

if(WIN32)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-includewindows.h>)
elseif(EMSCRIPTEN)
  add_link_options(-sNODERAWFS)
endif()
# With this, libc++ shuffles what it sorts, so an answer that rests on the order of ties changes.
add_compile_definitions(_LIBCPP_DEBUG_RANDOMIZE_UNSPECIFIED_STABILITY)

add_subdirectory(${root}/core core)
add_subdirectory(../conformance conformance)

add_executable(bake-digests ../project/bake_digests.cpp ../support/levels.cpp
  ${root}/core/tools/src/authoring/painting.cpp ${root}/core/tools/src/authoring/shapes.cpp)
target_include_directories(bake-digests PRIVATE .. ${root}/core/tools/include)
target_link_libraries(bake-digests PRIVATE waysmith::core waysmith::c)
add_test(NAME digests COMMAND bake-digests)
