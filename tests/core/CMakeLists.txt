link_libraries(waysmith_internals)

add_executable(core-tests
  algorithms_test.cpp
  bake_test.cpp
  barrier_test.cpp
  body_csv_test.cpp
  clusters_test.cpp
  cost_map_test.cpp
  detection_test.cpp
  explain_test.cpp
  flood_test.cpp
  fog_test.cpp
  grid_test.cpp
  level_file_test.cpp
  main.cpp
  merge_test.cpp
  objects_test.cpp
  painting_test.cpp
  penalties_test.cpp
  mesh_bvh_test.cpp
  recording_test.cpp
  search_test.cpp
  smoothing_test.cpp
  spatial_test.cpp
  stamps_test.cpp
  stealth_test.cpp
  view_test.cpp
  volume_test.cpp
  chance_test.cpp
  crowd_test.cpp
  guards_test.cpp
  path_queue_test.cpp
  targeting_test.cpp
  c_api_test.cpp
  checks_test.cpp
  speed_up_test.cpp
  agreement_test.cpp
  angles_test.cpp
  clearance_test.cpp
  executor_test.cpp
  watched_area_test.cpp
  strays_test.cpp
  wild_arguments_test.cpp
  world_test.cpp
  live_crowd_test.cpp
  live_edits_test.cpp
  step_rules_test.cpp
  floors_test.cpp floor_edits_test.cpp walkable_test.cpp path_tables_test.cpp
  c_api_misuse_test.cpp c_api_whole_test.cpp stealth_level_test.cpp capture_test.cpp attach_test.cpp)
find_package(Threads REQUIRED)
target_link_libraries(core-tests PRIVATE waysmith_test_runner waysmith::c Threads::Threads)
set_target_properties(core-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 13)
waysmith_tests(core-tests core
  algorithms bake barriers clusters cost-map explain flood recording smoothing level-file painting search
  detection fog mesh-bvh objects spatial stealth view volume merge penalties stamps
  chance crowd guards path-queue targeting c-api checks speed-up tables
  agreement angles clearance executor watched-area wild world live-crowd live-edits live-script step-rules floors floor-edits walkable
  capture attach)
# The longest start first, or they would run on alone at the end.
set_tests_properties(core.live-script core.live-crowd core.tables core.floors PROPERTIES COST 100)

add_executable(allocation-test allocation_test.cpp main.cpp)
target_link_libraries(allocation-test PRIVATE waysmith_test_runner)
add_test(NAME core.allocation COMMAND allocation-test)

# The files that have tests tagged [threads], so that ThreadSanitizer need not build the rest.
if(CMAKE_BUILD_TYPE STREQUAL Threads)
  add_executable(thread-tests main.cpp capture_test.cpp clusters_test.cpp crowd_test.cpp executor_test.cpp
    live_edits_test.cpp path_queue_test.cpp spatial_test.cpp speed_up_test.cpp volume_test.cpp)
  target_link_libraries(thread-tests PRIVATE waysmith_test_runner Threads::Threads)
endif()

# Only a shipping build has this source, and it must keep up with the header all the same.
add_library(capture_left_out OBJECT ${PROJECT_SOURCE_DIR}/core/src/capture/left_out.cpp)
target_link_libraries(capture_left_out PRIVATE waysmith::core)
