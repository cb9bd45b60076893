find_package(Catch2 REQUIRED)

add_library(waysmith_test_paths INTERFACE)
target_include_directories(waysmith_test_paths INTERFACE .)
target_compile_definitions(waysmith_test_paths INTERFACE WAYSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(waysmith_test_levels STATIC
  support/levels.cpp support/reference_search.cpp support/reference_sight.cpp
  support/reference_volume.cpp support/spatial_scenes.cpp)
target_link_libraries(waysmith_test_levels PUBLIC waysmith_test_paths waysmith_tools PRIVATE waysmith_internals)

add_library(waysmith_test_runner STATIC support/catch_runner.cpp)
target_link_libraries(waysmith_test_runner PUBLIC waysmith_test_levels Catch2::Catch2)

# Optimising the tests' own code takes far longer than it saves.
set(unoptimised $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_options(waysmith_test_runner PUBLIC ${unoptimised})

# waysmith_tests(PROGRAM GROUP TAG...) adds a ctest entry for each tag, and one for all other tests.
function(waysmith_tests program group)
  set(others "")
  foreach(tag ${ARGN})
    add_test(NAME ${group}.${tag} COMMAND ${program} --warn NoAssertions "[${tag}]")
    # Catch2 version 2 passes a tag that matches nothing.
    set_tests_properties(${group}.${tag} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
    string(APPEND others "~[${tag}]")
  endforeach()
  add_test(NAME ${group}.other COMMAND ${program} --warn NoAssertions "${others}~[.]")
endfunction()

add_subdirectory(core)
add_subdirectory(conformance)
add_subdirectory(project)
if(WAYSMITH_EDITOR)
  add_library(waysmith_test_files STATIC support/scratch_folder.cpp)
  target_link_libraries(waysmith_test_files PUBLIC waysmith_test_runner waysmith_host)
  add_library(waysmith_test_driver STATIC support/window_driver.cpp)
  target_link_libraries(waysmith_test_driver PUBLIC waysmith_app waysmith_test_levels Qt6::Test)
  target_compile_options(waysmith_test_driver PRIVATE ${unoptimised})

  add_subdirectory(monkey)
  add_subdirectory(plugins)
  add_subdirectory(cli)
  add_subdirectory(editor)
  add_subdirectory(fuzz)
  add_subdirectory(docs)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tools/screenshots screenshots)
  if(WAYSMITH_BENCHMARKS)
    add_subdirectory(bench)
  endif()
endif()
