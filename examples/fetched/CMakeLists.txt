# A game that builds the core from git. Give the repository as -DWAYSMITH_URL=...
cmake_minimum_required(VERSION 3.25)
project(walk LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(waysmith GIT_REPOSITORY ${WAYSMITH_URL} GIT_TAG main)
FetchContent_MakeAvailable(waysmith)

add_executable(walk-cpp ../walk.cpp)
target_link_libraries(walk-cpp PRIVATE waysmith::core)
