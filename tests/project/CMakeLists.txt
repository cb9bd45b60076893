add_test(NAME project.outside COMMAND ${CMAKE_COMMAND}
  -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/outside
  -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/outside_project.cmake)

# Here too, so that it meets the project's warnings and clang-tidy.
add_library(example_game OBJECT game/main.cpp)
target_link_libraries(example_game PRIVATE waysmith::core)

add_executable(layering-test ../core/main.cpp layering_test.cpp)
target_link_libraries(layering-test PRIVATE waysmith_test_runner)
add_test(NAME project.layering COMMAND layering-test)
