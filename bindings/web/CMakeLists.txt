# waysmith.wasm: the C API as one module, with no JavaScript from Emscripten. ./build configures it.
cmake_minimum_required(VERSION 3.25)
project(waysmith_web LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/build_settings.cmake)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

# With exceptions, a call that runs out of memory is refused, and the module goes on.
add_compile_options(-fwasm-exceptions)
add_subdirectory(${root}/core core)
waysmith_unit_for_each_folder(waysmith_core)
set_target_properties(waysmith_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_executable(waysmith_web ${generated}/callbacks.cpp)
set_target_properties(waysmith_web PROPERTIES
  OUTPUT_NAME waysmith
  SUFFIX .wasm
  LINK_DEPENDS ${generated}/exports.json)
target_link_libraries(waysmith_web PRIVATE waysmith::c)
# A stack that comes first overflows into a trap, and not into the heap.
target_link_options(waysmith_web PRIVATE -fwasm-exceptions --no-entry -sSTANDALONE_WASM
  -sEXPORTED_FUNCTIONS=@${generated}/exports.json LINKER:--stack-first)
