# Each library may use only those above it.
waysmith_editor_library(document document waysmith_host)
waysmith_editor_library(canvas canvas waysmith_document)
waysmith_editor_library(overlays overlays waysmith_canvas)
waysmith_editor_library(inspect inspect waysmith_overlays)
waysmith_editor_library(route route waysmith_inspect)
waysmith_editor_library(importing importing waysmith_inspect)
waysmith_editor_library(files files waysmith_importing)
waysmith_editor_library(window window waysmith_files waysmith_route)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/samples/*.wslevel)
qt_add_resources(waysmith_window resources PREFIX / BASE ${resources} FILES ${files})

# The whole editor but for main(), so that tests and benchmarks can open its window too.
add_library(waysmith_app INTERFACE)
add_dependencies(waysmith_app waysmith_plugins)
file(GLOB modes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/modes modes/*)
foreach(mode ${modes})
  waysmith_editor_library(${mode}_mode modes/${mode} waysmith_window)
  target_link_libraries(waysmith_app INTERFACE waysmith_${mode}_mode)
endforeach()
target_link_libraries(waysmith_capture_mode PUBLIC Qt6::Network)

# Qt3D is deprecated, so only this one file knows of it.
find_package(Qt6 6.4 REQUIRED COMPONENTS 3DCore 3DRender 3DExtras)
add_library(waysmith_qt3d_surface STATIC modes/volume/qt3d_surface.cpp)
target_link_libraries(waysmith_qt3d_surface PRIVATE waysmith_qt Qt6::3DCore Qt6::3DRender Qt6::3DExtras)
target_link_libraries(waysmith_volume_mode PRIVATE waysmith_qt3d_surface)

add_executable(waysmith-editor app/main.cpp)
target_link_libraries(waysmith-editor PRIVATE waysmith_app)
target_precompile_headers(waysmith-editor REUSE_FROM waysmith_qt_header)

find_package(CLI11 2 REQUIRED)
file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(waysmith ${commands})
target_link_libraries(waysmith PRIVATE waysmith_overlays CLI11::CLI11)
target_precompile_headers(waysmith REUSE_FROM waysmith_qt_header)
add_dependencies(waysmith waysmith_plugins)

# As the precompiled headers were. A program would otherwise get -fPIE.
set_property(TARGET waysmith waysmith-editor APPEND PROPERTY
  COMPILE_OPTIONS ${CMAKE_CXX_COMPILE_OPTIONS_PIC})

add_custom_target(programs DEPENDS waysmith waysmith-editor)

waysmith_optimise_lightly(waysmith waysmith_inspect waysmith_route waysmith_importing waysmith_files
  waysmith_window waysmith_qt3d_surface
  waysmith_paint_mode waysmith_play_mode waysmith_search_mode waysmith_ship_mode waysmith_sight_mode
  waysmith_capture_mode)
