# The whole editor but for main(), so that tests and benchmarks can open its window too.
add_library(waysmith_app INTERFACE)
target_link_libraries(waysmith_app INTERFACE
  waysmith_paint_mode waysmith_search_mode waysmith_sight_mode waysmith_spatial_mode
  waysmith_volume_mode waysmith_play_mode waysmith_ship_mode)
add_dependencies(waysmith_app waysmith_plugins)

add_executable(waysmith-editor main.cpp)
target_link_libraries(waysmith-editor PRIVATE waysmith_app)
target_precompile_headers(waysmith-editor REUSE_FROM waysmith_qt_header)
