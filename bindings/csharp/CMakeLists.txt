# The native library for the NuGet and Unity packages, unless their commands are given one.
cmake_minimum_required(VERSION 3.25)
project(waysmith_native LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/build_settings.cmake)
add_subdirectory(${root}/core core)
