link_libraries(waysmith_internals) # Some time the core's own parts.

# Built on request, so that nothing else needs the peers' headers.
add_executable(bench-paths EXCLUDE_FROM_ALL baked_paths.cpp open_ground.cpp paths.cpp)
target_link_libraries(bench-paths PRIVATE waysmith_host waysmith_test_paths)
add_dependencies(bench-paths waysmith_plugins)

# The tests' own build of the driver is not optimised, and the linker would take inline functions from it.
add_library(waysmith_bench_window STATIC EXCLUDE_FROM_ALL ../support/window_driver.cpp window_bench.cpp)
target_link_libraries(waysmith_bench_window PUBLIC waysmith_app waysmith_test_levels Qt6::Test)

add_executable(bench-canvas EXCLUDE_FROM_ALL canvas.cpp)
target_link_libraries(bench-canvas PRIVATE waysmith_bench_window)

add_executable(bench-debugger EXCLUDE_FROM_ALL debugger.cpp)
target_link_libraries(bench-debugger PRIVATE waysmith_bench_window)

add_executable(bench-sight EXCLUDE_FROM_ALL sight.cpp)
target_link_libraries(bench-sight PRIVATE waysmith_bench_window tcod)

add_executable(bench-spatial EXCLUDE_FROM_ALL mesh_rays.cpp pair_peers.cpp spatial.cpp)
target_include_directories(bench-spatial SYSTEM PRIVATE /usr/include/bullet)
target_link_libraries(bench-spatial PRIVATE
  waysmith_test_levels box2d BulletCollision LinearMath embree3)

add_executable(bench-inspector EXCLUDE_FROM_ALL inspector.cpp)
target_link_libraries(bench-inspector PRIVATE waysmith_bench_window)

add_executable(bench-volume EXCLUDE_FROM_ALL volume.cpp)
target_link_libraries(bench-volume PRIVATE waysmith_test_levels waysmith_host octomap octomath)
add_dependencies(bench-volume waysmith_plugins)

add_executable(bench-files EXCLUDE_FROM_ALL files.cpp)
target_link_libraries(bench-files PRIVATE waysmith_test_levels Qt6::Core)
add_dependencies(bench-files waysmith)

add_executable(bench-crowd EXCLUDE_FROM_ALL crowd.cpp)
target_link_libraries(bench-crowd PRIVATE waysmith_test_levels)

add_executable(bench-world EXCLUDE_FROM_ALL world.cpp)
target_link_libraries(bench-world PRIVATE waysmith_test_levels)

add_executable(bench-floors EXCLUDE_FROM_ALL detour_mesh.cpp floors.cpp)
target_include_directories(bench-floors SYSTEM PRIVATE /usr/include/recastnavigation)
target_link_libraries(bench-floors PRIVATE waysmith_test_levels waysmith_host Recast Detour)
add_dependencies(bench-floors waysmith_plugins)

add_executable(bench-captures EXCLUDE_FROM_ALL captures.cpp)
target_link_libraries(bench-captures PRIVATE waysmith_bench_window)

add_executable(bench-freezes EXCLUDE_FROM_ALL freezes.cpp
  ../monkey/hands.cpp ../monkey/monkey.cpp ../monkey/playground.cpp)
target_link_libraries(bench-freezes PRIVATE waysmith_bench_window)
