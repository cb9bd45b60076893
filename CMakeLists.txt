cmake_minimum_required(VERSION 3.25)
project(waysmith VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Level editor and debugger for game navigation")

if(NOT PROJECT_IS_TOP_LEVEL)
  # A game that fetches the repository gets the core alone, built with the game's own settings.
  add_subdirectory(core)
  return()
endif()

option(WAYSMITH_EDITOR "Build the editor, the command and the plugins, which need Qt" ON)
option(WAYSMITH_TESTS "Build the tests" ON)
option(WAYSMITH_BENCHMARKS "Offer the benchmark targets, which need Boost" ON)
option(WAYSMITH_FUZZERS "Link the readers with libFuzzer, which needs clang" OFF)
set(WAYSMITH_INSTALL ON)

include(GNUInstallDirs)
include(cmake/build_settings.cmake)

add_subdirectory(core)
add_subdirectory(core/tools)

if(WAYSMITH_EDITOR)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Network Widgets Svg Test)
  include(cmake/qt_targets.cmake)
  add_subdirectory(plugins)
  add_subdirectory(editor)
  include(cmake/package.cmake)
endif()

if(WAYSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
