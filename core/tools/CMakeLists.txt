# What the editor and the command need beyond what a game ships. No Qt. A game never builds it.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*/*.cpp)
add_library(waysmith_tools STATIC ${sources})
add_dependencies(waysmith_tools waysmith_schema)
waysmith_unit_for_each_folder(waysmith_tools)
target_include_directories(waysmith_tools PUBLIC include)
target_compile_options(waysmith_tools PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-ffp-contract=off>)

# The headers under the two src/ folders, for this library and the core's own tests alone.
add_library(waysmith_internals INTERFACE)
target_include_directories(waysmith_internals INTERFACE src ../src)
target_include_directories(waysmith_internals SYSTEM INTERFACE ${waysmith_core_BINARY_DIR}/generated)

find_package(nlohmann_json 3.11 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
target_link_libraries(waysmith_tools PUBLIC waysmith::core
  PRIVATE waysmith_internals nlohmann_json::nlohmann_json ${CSV_LIBRARY})
