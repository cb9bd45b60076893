# A studio's own plugin, built against the installed package.
cmake_minimum_required(VERSION 3.25)
project(dungeon LANGUAGES CXX)

find_package(waysmith 0.1 REQUIRED COMPONENTS plugin)
add_library(dungeon MODULE dungeon.cpp)
target_link_libraries(dungeon PRIVATE waysmith::plugin)
set_target_properties(dungeon PROPERTIES AUTOMOC ON CXX_VISIBILITY_PRESET hidden)
