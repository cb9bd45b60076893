set(faulty ${CMAKE_CURRENT_BINARY_DIR}/faulty)
waysmith_plugin(throwing-plugin ${faulty} throwing_plugin.cpp)
waysmith_plugin(outdated-plugin ${faulty} outdated_plugin.cpp)

add_executable(plugin-tests
  algorithms_test.cpp
  atomic_write_test.cpp
  csv_grid_test.cpp
  godot_test.cpp
  import_again_test.cpp
  import_rules_test.cpp
  import_shapes_test.cpp
  limits_test.cpp
  loader_test.cpp
  main.cpp
  maps_test.cpp
  movingai_test.cpp
  public_maps_test.cpp
  scenes_test.cpp
  sight_providers_test.cpp
  trace_test.cpp
  worlds_test.cpp)
target_link_libraries(plugin-tests PRIVATE waysmith_test_files waysmith_test_levels z)
target_compile_definitions(plugin-tests PRIVATE FAULTY_PLUGIN_DIR="${faulty}"
  WAYSMITH_VERSION="${PROJECT_VERSION}")
add_dependencies(plugin-tests waysmith_plugins throwing-plugin outdated-plugin)
waysmith_tests(plugin-tests plugins limits movingai maps tiled godot scenes traces public-editors public-meshes)
set_tests_properties(plugins.tiled plugins.godot plugins.public-editors plugins.public-meshes PROPERTIES
  SKIP_REGULAR_EXPRESSION "Skipped: ")
