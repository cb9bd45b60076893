# A game's own project: all that it knows of Waysmith is the installed package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(waysmith 0.1 REQUIRED)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE waysmith::core)
