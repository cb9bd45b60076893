cmake_minimum_required(VERSION 3.25)
project(waysmith_core VERSION 0.1.0 LANGUAGES CXX)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# All three are used as headers only, so a game links nothing but the core.
find_package(nlohmann_json 3.11 REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_program(FLATC flatc REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/wsnav_generated.h
  COMMAND ${FLATC} --cpp --scoped-enums -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/schema/wsnav.fbs
  DEPENDS schema/wsnav.fbs
  VERBATIM)
add_custom_target(waysmith_schema DEPENDS ${generated}/wsnav_generated.h)

add_library(waysmith_core STATIC
  src/base/csv.cpp
  src/base/executor.cpp
  src/base/files.cpp
  src/base/result.cpp
  src/base/text.cpp
  src/grid/grid.cpp
  src/grid/names.cpp
  src/grid/shape_sets.cpp
  src/grid/shapes.cpp
  src/geometry/figure.cpp
  src/geometry/motion.cpp
  src/chance/random.cpp
  src/level/barriers.cpp
  src/level/built_cost_field.cpp
  src/level/clearance.cpp
  src/level/cost_field.cpp
  src/level/cost_map.cpp
  src/level/fields.cpp
  src/level/footprints.cpp
  src/level/generators.cpp
  src/level/import_text.cpp
  src/level/json_tree.cpp
  src/level/level.cpp
  src/level/level_reader.cpp
  src/level/level_rules.cpp
  src/level/level_writer.cpp
  src/level/merge.cpp
  src/level/moves.cpp
  src/level/object_kinds.cpp
  src/level/object_reader.cpp
  src/level/object_rules.cpp
  src/level/object_writer.cpp
  src/level/painting.cpp
  src/level/placed_things.cpp
  src/level/placement.cpp
  src/level/play_rules.cpp
  src/level/query_names.cpp
  src/level/regions.cpp
  src/level/reshape.cpp
  src/level/ship_rules.cpp
  src/level/stamps.cpp
  src/spatial/ball_lanes.cpp
  src/spatial/body_csv.cpp
  src/spatial/brute_force.cpp
  src/spatial/bvh.cpp
  src/spatial/bvh_bottom_up.cpp
  src/spatial/bvh_top_down.cpp
  src/spatial/dynamic_tree.cpp
  src/spatial/index_map.cpp
  src/spatial/index_state.cpp
  src/spatial/mesh_bvh.cpp
  src/spatial/mesh_splitter.cpp
  src/spatial/mesh_trace.cpp
  src/spatial/mesh_tree.cpp
  src/spatial/orthtree.cpp
  src/spatial/pair_search.cpp
  src/spatial/race.cpp
  src/spatial/solid.cpp
  src/spatial/spatial_hash.cpp
  src/spatial/spatial_index.cpp
  src/spatial/structure.cpp
  src/spatial/sweep.cpp
  src/spatial/uniform_grid.cpp
  src/search/cell_search.cpp
  src/search/closest_cell.cpp
  src/search/cluster_search.cpp
  src/search/clusters.cpp
  src/search/contraction.cpp
  src/search/estimate.cpp
  src/search/hierarchy.cpp
  src/search/hierarchy_search.cpp
  src/search/jump_bits.cpp
  src/search/jump_search.cpp
  src/search/landmark_search.cpp
  src/search/landmarks.cpp
  src/search/line_walk.cpp
  src/search/node_table.cpp
  src/search/open_list.cpp
  src/search/path_finder.cpp
  src/search/path_measure.cpp
  src/search/recording.cpp
  src/search/slab_list.cpp
  src/search/smoothing.cpp
  src/search/speed_up.cpp
  src/search/subgoal_map.cpp
  src/search/theta_search.cpp
  src/search/tile_crossings.cpp
  src/explain/breakpoints.cpp
  src/explain/moment.cpp
  src/explain/no_path.cpp
  src/explain/route_reasons.cpp
  src/sight/cast_record.cpp
  src/sight/detection.cpp
  src/sight/event_log.cpp
  src/sight/fog.cpp
  src/sight/fog_file.cpp
  src/sight/fog_keeper.cpp
  src/sight/fog_replay.cpp
  src/sight/horizon.cpp
  src/sight/line_trace.cpp
  src/sight/patrol_plan.cpp
  src/sight/perception.cpp
  src/sight/providers.cpp
  src/sight/rehearsal.cpp
  src/sight/sight_field.cpp
  src/sight/sight_map.cpp
  src/sight/sight_world.cpp
  src/sight/stealth.cpp
  src/sight/stealth_route.cpp
  src/sight/view_caster.cpp
  src/volume/flight_search.cpp
  src/volume/flight_smoothing.cpp
  src/volume/floor_plan.cpp
  src/volume/leaf_walk.cpp
  src/volume/level_scene.cpp
  src/volume/occupancy.cpp
  src/volume/octree.cpp
  src/volume/octree_builder.cpp
  src/volume/octree_frame.cpp
  src/volume/volume_regions.cpp
  src/bake/bake.cpp
  src/bake/baked_octree.cpp
  src/bake/baked_cost_field.cpp
  src/bake/baked_level.cpp
  src/bake/baked_speed_up.cpp
  src/bake/envelope.cpp
  src/bake/live_navigation.cpp
  src/bake/navigation.cpp
  src/bake/plain_export.cpp
  src/bake/sections.cpp
  src/checks/built_in_checks.cpp
  src/checks/checks.cpp
  src/play/avoidance.cpp
  src/play/following.cpp
  src/play/ground.cpp
  src/play/loot.cpp
  src/play/minds.cpp
  src/play/path_cache.cpp
  src/play/path_queue.cpp
  src/play/placing.cpp
  src/play/planner.cpp
  src/play/playback.cpp
  src/play/route.cpp
  src/play/simulation.cpp
  src/play/targeting.cpp
  src/play/walking.cpp
  src/play/world.cpp)
add_library(waysmith::core ALIAS waysmith_core)
add_dependencies(waysmith_core waysmith_schema)
set_target_properties(waysmith_core PROPERTIES
  EXPORT_NAME core
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden)
# What the compiler inlines into these loops must not depend on what else is in their unit.
set_source_files_properties(
  src/search/cell_search.cpp src/search/closest_cell.cpp src/search/cluster_search.cpp
  src/search/clusters.cpp src/search/jump_search.cpp src/search/theta_search.cpp
  src/search/hierarchy_search.cpp src/search/landmark_search.cpp
  src/sight/view_caster.cpp src/spatial/mesh_trace.cpp src/volume/flight_search.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Fused multiply-adds would round lines and estimates differently from machine to machine.
target_compile_options(waysmith_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
target_compile_features(waysmith_core PUBLIC cxx_std_20)
target_include_directories(waysmith_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_include_directories(waysmith_core SYSTEM PRIVATE
  ${generated} ${FLATBUFFERS_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(waysmith_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The editor and the tests may also use the headers under src/, which are never installed.
add_library(waysmith_core_private INTERFACE)
target_include_directories(waysmith_core_private INTERFACE src)
target_include_directories(waysmith_core_private SYSTEM INTERFACE ${generated})
target_link_libraries(waysmith_core_private INTERFACE waysmith_core)

# The C API, as libwaysmith. It exports nothing but the functions of waysmith.h.
add_library(waysmith_c SHARED src/capi/finder_calls.cpp src/capi/navigation_calls.cpp)
add_library(waysmith::c ALIAS waysmith_c)
set_target_properties(waysmith_c PROPERTIES
  EXPORT_NAME c
  OUTPUT_NAME waysmith
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(waysmith_c PRIVATE WAYSMITH_BUILDS_C_API)
target_include_directories(waysmith_c
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(waysmith_c PRIVATE waysmith_core)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(waysmith_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/capi/exports.map)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/waysmith)
write_basic_package_version_file(waysmith-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS waysmith_core waysmith_c EXPORT waysmith COMPONENT core)
install(EXPORT waysmith NAMESPACE waysmith:: FILE waysmith-config.cmake
  DESTINATION ${package_dir} COMPONENT core)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/waysmith-config-version.cmake
  DESTINATION ${package_dir} COMPONENT core)
install(DIRECTORY include/waysmith TYPE INCLUDE COMPONENT core)
install(FILES schema/wsnav.fbs DESTINATION ${CMAKE_INSTALL_DATADIR}/waysmith COMPONENT core)
