# Part of the tests, and also a project of its own that needs only the core, for other platforms.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET waysmith::core)
  project(waysmith_conformance LANGUAGES C CXX)
  add_subdirectory(../../core core)
  enable_testing()
endif()
enable_language(C)

add_executable(conformance-cpp run.cpp)
target_link_libraries(conformance-cpp PRIVATE waysmith::core)
target_compile_options(conformance-cpp PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

add_executable(conformance-c run.c)
target_link_libraries(conformance-c PRIVATE waysmith::c $<$<PLATFORM_ID:Linux>:m>)
# Linked as C++, so that it takes the sanitizers of the library that it loads.
set_target_properties(conformance-c PROPERTIES C_STANDARD 99 LINKER_LANGUAGE CXX UNITY_BUILD OFF
  COMPILE_OPTIONS "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic;-Wshadow>")

foreach(language cpp c)
  add_test(NAME conformance.${language} COMMAND conformance-${language} ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME conformance.header COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/header_test.py)
  set_tests_properties(conformance.header PROPERTIES
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};WAYSMITH_LIBRARY=$<TARGET_FILE:waysmith::c>")
endif()
