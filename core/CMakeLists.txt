cmake_minimum_required(VERSION 3.25)
project(waysmith_core VERSION 0.2.0 LANGUAGES CXX)

option(WAYSMITH_INSTALL "Install the core's libraries, headers and package files" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# All four are used as headers only, so a game links nothing but the core.
find_package(nlohmann_json 3.11 REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_program(FLATC flatc REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_package(Threads REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/wsnav_generated.h
  COMMAND ${FLATC} --cpp --scoped-enums -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/schema/wsnav.fbs
  DEPENDS schema/wsnav.fbs
  VERBATIM)
add_custom_target(waysmith_schema DEPENDS ${generated}/wsnav_generated.h)

file(GLOB core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*/*.cpp)
list(FILTER core_sources EXCLUDE REGEX ^src/capi/)
add_library(waysmith_core STATIC ${core_sources})
add_library(waysmith::core ALIAS waysmith_core)
add_dependencies(waysmith_core waysmith_schema)
set_target_properties(waysmith_core PROPERTIES
  EXPORT_NAME core
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden)
# Fused multiply-adds would round lines and estimates differently from machine to machine.
set(same_rounding $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
target_compile_options(waysmith_core PRIVATE ${same_rounding})
# A game's linker can then drop all that the game does not call.
target_compile_options(waysmith_core PRIVATE
  $<$<CXX_COMPILER_ID:GNU,Clang>:-ffunction-sections -fdata-sections>)
target_compile_features(waysmith_core PUBLIC cxx_std_20)
target_include_directories(waysmith_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_include_directories(waysmith_core SYSTEM PRIVATE
  ${generated} ${FLATBUFFERS_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(waysmith_core PRIVATE
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)

# The C API, as libwaysmith. It exports nothing but the functions of waysmith.h.
file(GLOB c_api_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/capi/*.cpp)
add_library(waysmith_c SHARED ${c_api_sources})
add_library(waysmith::c ALIAS waysmith_c)
set_target_properties(waysmith_c PROPERTIES
  EXPORT_NAME c
  OUTPUT_NAME waysmith
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(waysmith_c PRIVATE ${same_rounding})
target_compile_definitions(waysmith_c PRIVATE WAYSMITH_BUILDS_C_API)
target_include_directories(waysmith_c
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(waysmith_c PRIVATE waysmith_core)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(waysmith_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/capi/exports.map)
endif()

if(WAYSMITH_INSTALL)
  include(cmake/install.cmake)
else()
  set_target_properties(waysmith_c PROPERTIES EXCLUDE_FROM_ALL ON) # Built if the game links it.
endif()
