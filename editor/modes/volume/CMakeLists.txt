find_package(Qt6 6.4 REQUIRED COMPONENTS 3DCore 3DRender 3DExtras)

waysmith_editor_library(volume_mode USES waysmith_shell SOURCES
  bvh_page.cpp
  flight_page.cpp
  floor_dialog.cpp
  guessed_ends.cpp
  obstacle_page.cpp
  octree_page.cpp
  octree_rows.cpp
  orbit_camera.cpp
  slice_surface.cpp
  source_page.cpp
  volume_mode.cpp
  volume_page.cpp
  volume_session.cpp
  volume_stage.cpp
  volume_tool.cpp
  volume_view.cpp
  volume_worker.cpp)

# Qt3D is deprecated, so only this one file knows of it.
add_library(waysmith_qt3d_surface STATIC qt3d_surface.cpp)
target_link_libraries(waysmith_qt3d_surface PRIVATE waysmith_qt Qt6::3DCore Qt6::3DRender Qt6::3DExtras)
target_link_libraries(waysmith_volume_mode PRIVATE waysmith_qt3d_surface)
waysmith_optimise_lightly(waysmith_qt3d_surface)
