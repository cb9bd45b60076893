# What the editor and the command need beyond what a game ships. No Qt. A game never builds it.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*/*.cpp)
add_library(waysmith_tools STATIC ${sources})
waysmith_unit_for_each_folder(waysmith_tools)
target_include_directories(waysmith_tools PUBLIC include)

# The headers under the two src/ folders, for this library and the core's own tests alone.
add_library(waysmith_internals INTERFACE)
target_include_directories(waysmith_internals INTERFACE src ../src)
target_link_libraries(waysmith_internals INTERFACE waysmith_libraries)

find_library(CSV_LIBRARY csv REQUIRED)
target_link_libraries(waysmith_tools PUBLIC waysmith::core
  PRIVATE waysmith_internals ${CSV_LIBRARY})

# The JSON Schema of levels is written by each build, from the description that the reader uses.
add_executable(level-schema schema/level_schema.cpp schema/value_schemas.cpp)
target_include_directories(level-schema PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(level-schema PRIVATE waysmith::core waysmith_libraries)
set(schema ${PROJECT_BINARY_DIR}/wslevel.schema.json)
add_custom_command(OUTPUT ${schema} COMMAND level-schema ${schema} DEPENDS level-schema)
add_custom_target(wslevel-schema ALL DEPENDS ${schema})
