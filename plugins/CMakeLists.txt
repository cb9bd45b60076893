# What a plugin compiles against.
add_library(waysmith_plugin INTERFACE)
add_library(waysmith::plugin ALIAS waysmith_plugin)
set_target_properties(waysmith_plugin PROPERTIES EXPORT_NAME plugin)
target_include_directories(waysmith_plugin INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api/include>)
target_link_libraries(waysmith_plugin INTERFACE waysmith::core Qt6::Gui)

# What the editor and the command load plugins and files with.
add_library(waysmith_host STATIC
  api/host/algorithms.cpp
  api/host/atomic_write.cpp
  api/host/formats.cpp
  api/host/import/cell_sheet.cpp
  api/host/import/first_release_mapping.cpp
  api/host/import/guess_report.cpp
  api/host/import/import_changes.cpp
  api/host/import/map_cells.cpp
  api/host/import/map_guess.cpp
  api/host/import/map_objects.cpp
  api/host/import/map_words.cpp
  api/host/import/property_guess.cpp
  api/host/import/rule_book.cpp
  api/host/import/shape_cover.cpp
  api/host/import/shared_rules.cpp
  api/host/input_guard.cpp
  api/host/map_import.cpp
  api/host/plugin_loader.cpp
  api/host/sight_providers.cpp
  api/host/trace/csv_trace.cpp
  api/host/trace/posthoc_trace.cpp
  api/host/trace/trace.cpp
  api/host/trace/trace_builder.cpp
  api/host/trace/trace_comparison.cpp
  api/host/trace/trace_replay.cpp)
target_include_directories(waysmith_host PUBLIC api)
find_library(YAML_LIBRARY yaml REQUIRED)
target_link_libraries(waysmith_host PUBLIC waysmith::plugin waysmith_tools PRIVATE ${YAML_LIBRARY})

waysmith_plugin(movingai ${WAYSMITH_PLUGIN_DIR}
  movingai/map_file.cpp
  movingai/plugin.hpp
  movingai/scenario_file.cpp
  movingai/text_lines.cpp
  movingai/voxel_files.cpp)

# What the readers of Tiled, LDtk and Godot share.
add_library(waysmith_tile_maps STATIC
  tile_maps/lattice.cpp
  tile_maps/map_sheet.cpp
  tile_maps/outlines.cpp
  tile_maps/refusal.cpp)
target_include_directories(waysmith_tile_maps PUBLIC .)
target_link_libraries(waysmith_tile_maps PUBLIC waysmith::plugin)

find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
waysmith_plugin(tiled ${WAYSMITH_PLUGIN_DIR}
  tiled/element.cpp
  tiled/map_reader.cpp
  tiled/map_writer.cpp
  tiled/plugin.hpp
  tiled/project_files.cpp
  tiled/projection.cpp
  tiled/terrain_sets.cpp
  tiled/tile_data.cpp
  tiled/tilesets.cpp
  tiled/world_reader.cpp)
target_link_libraries(tiled PRIVATE waysmith_tile_maps ZLIB::ZLIB ${ZSTD_LIBRARY})

waysmith_plugin(ldtk ${WAYSMITH_PLUGIN_DIR} ldtk/level_reader.cpp ldtk/plugin.cpp)
target_link_libraries(ldtk PRIVATE waysmith_tile_maps)

waysmith_plugin(godot ${WAYSMITH_PLUGIN_DIR}
  godot/node_objects.cpp
  godot/plugin.cpp
  godot/project.cpp
  godot/scene_tree.cpp
  godot/text_resource.cpp
  godot/tile_set.cpp)
target_link_libraries(godot PRIVATE waysmith_tile_maps)

waysmith_plugin(grids ${WAYSMITH_PLUGIN_DIR} grids/csv_grid.cpp grids/labels.cpp grids/pixels.cpp grids/plugin.hpp)
target_link_libraries(grids PRIVATE waysmith_tools)

find_package(assimp REQUIRED)
find_package(TinyGLTF REQUIRED)
waysmith_plugin(meshes ${WAYSMITH_PLUGIN_DIR} meshes/gltf.cpp meshes/plugin.cpp)
target_link_libraries(meshes PRIVATE assimp::assimp TinyGLTF::TinyGLTF)

waysmith_plugin(bidirectional ${WAYSMITH_PLUGIN_DIR} bidirectional/plugin.cpp)
waysmith_plugin(night-vision ${WAYSMITH_PLUGIN_DIR} night_vision/plugin.cpp)

set(plugins bidirectional godot grids ldtk meshes movingai night-vision tiled)
add_custom_target(waysmith_plugins DEPENDS ${plugins})

install(TARGETS ${plugins} LIBRARY DESTINATION ${WAYSMITH_PLUGIN_SUBDIR} COMPONENT programs)
install(TARGETS waysmith_plugin EXPORT waysmith-plugin)
install(EXPORT waysmith-plugin NAMESPACE waysmith::
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/waysmith COMPONENT programs)
install(DIRECTORY api/include/waysmith TYPE INCLUDE COMPONENT programs)
