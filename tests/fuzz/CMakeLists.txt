# Every build compiles this, so that it cannot fall behind. Only the fuzz preset links it.
add_library(waysmith_fuzz_entry OBJECT readers.cpp)
target_link_libraries(waysmith_fuzz_entry PUBLIC waysmith_host waysmith_test_paths)
waysmith_optimise_lightly(waysmith_fuzz_entry)

if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  add_executable(fuzz-readers $<TARGET_OBJECTS:waysmith_fuzz_entry>)
  target_link_libraries(fuzz-readers PRIVATE waysmith_host)
  target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz-readers PROPERTIES ENABLE_EXPORTS ON)
  add_dependencies(fuzz-readers waysmith_plugins)
endif()
