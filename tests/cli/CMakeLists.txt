add_executable(command-tests
  ../plugins/main.cpp
  command_test.cpp
  crowd_test.cpp floors_test.cpp
  fly_test.cpp
  merge_test.cpp
  outputs_test.cpp
  pairs_test.cpp
  public_maps_test.cpp
  run_command.cpp
  replay_test.cpp run_test.cpp
  search_commands_test.cpp
  ship_test.cpp
  sight_commands_test.cpp
  trace_test.cpp
  unknown_keys_test.cpp)
target_link_libraries(command-tests PRIVATE waysmith_test_files Qt6::Gui)
add_dependencies(command-tests waysmith)
waysmith_tests(command-tests command crowd floors fly merge outputs public-maps public-bakes public-voxels replay run ship)
set_tests_properties(command.public-maps command.public-bakes command.public-voxels PROPERTIES
  SKIP_REGULAR_EXPRESSION "Skipped: ")
