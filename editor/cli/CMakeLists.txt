find_package(CLI11 2 REQUIRED)

add_executable(waysmith
  arguments.cpp
  bake.cpp
  check.cpp
  console.cpp
  convert.cpp
  crowd.cpp
  flight_list.cpp
  flow.cpp
  fly.cpp
  fov.cpp
  info.cpp
  main.cpp
  map_options.cpp
  merge.cpp
  pairs.cpp
  path.cpp
  path_report.cpp
  picture_file.cpp
  render.cpp
  scen.cpp
  search_options.cpp
  sight_options.cpp
  trace.cpp
  trace_writers.cpp
  volume_options.cpp)
target_link_libraries(waysmith PRIVATE waysmith_overlays CLI11::CLI11)
target_precompile_headers(waysmith REUSE_FROM waysmith_qt_header)
add_dependencies(waysmith waysmith_plugins)
waysmith_optimise_lightly(waysmith)
