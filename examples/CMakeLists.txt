# A game's own project: all that it knows of Waysmith is the installed package.
cmake_minimum_required(VERSION 3.25)
project(walk LANGUAGES C CXX)

find_package(waysmith 0.1 REQUIRED)

add_executable(walk-cpp walk.cpp)
target_link_libraries(walk-cpp PRIVATE waysmith::core)

add_executable(walk-c walk.c)
target_link_libraries(walk-c PRIVATE waysmith::c)
