add_executable(core-tests
  bake_test.cpp
  cost_map_test.cpp
  grid_test.cpp
  level_file_test.cpp
  main.cpp
  painting_test.cpp
  search_test.cpp)
target_link_libraries(core-tests PRIVATE waysmith_test_runner)
target_precompile_headers(core-tests PRIVATE ../support/catch.hpp <filesystem> <random>)
add_dependencies(core-tests waysmith_schema)
waysmith_tests(core-tests core bake cost-map level-file painting search)

add_executable(allocation-test allocation_test.cpp main.cpp)
target_link_libraries(allocation-test PRIVATE waysmith_test_runner)
add_test(NAME core.allocation COMMAND allocation-test)
