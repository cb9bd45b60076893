cmake_minimum_required(VERSION 3.25)
project(waysmith_core VERSION 0.2.0 LANGUAGES CXX)

option(WAYSMITH_INSTALL "Install the core's libraries, headers and package files" ${PROJECT_IS_TOP_LEVEL})
option(WAYSMITH_CAPTURE "Build the recorder, and the listener that an editor attaches to" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/libraries.cmake)
include(cmake/units.cmake)
find_package(Threads REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*/*.cpp)
list(FILTER core_sources EXCLUDE REGEX ^src/capi/)
if(WAYSMITH_CAPTURE)
  list(REMOVE_ITEM core_sources src/capture/left_out.cpp)
else()
  list(FILTER core_sources EXCLUDE REGEX ^src/capture/)
  list(APPEND core_sources src/capture/left_out.cpp)
endif()
add_library(waysmith_core STATIC ${core_sources})
add_library(waysmith::core ALIAS waysmith_core)
set_target_properties(waysmith_core PROPERTIES
  EXPORT_NAME core
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden)
# Fused multiply-adds would round lines and estimates differently from machine to machine. The game
# gets this flag too, as the linker may give the core the game's copy of an inline function.
set(gnu_like $<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>)
if(MSVC)
  set(own_flags /fp:precise /utf-8 /bigobj)
  set(same_rounding $<${gnu_like}:/clang:-ffp-contract=off>)
else()
  # With a section each, a game's linker can drop all that the game does not call.
  set(own_flags $<${gnu_like}:-fno-fast-math -ffunction-sections -fdata-sections>)
  set(same_rounding $<${gnu_like}:-ffp-contract=off>)
endif()
# A game may force windows.h on every file, whose old sockets would keep Asio's out.
list(APPEND own_flags "$<$<PLATFORM_ID:Windows>:-DNOMINMAX;-DWIN32_LEAN_AND_MEAN>")
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  # GCC keeps AVX values on a stack that it does not align for them on Windows.
  list(APPEND own_flags -Wa,-muse-unaligned-vector-move)
endif()
target_compile_options(waysmith_core PRIVATE ${own_flags} PUBLIC ${same_rounding})
target_compile_features(waysmith_core PUBLIC cxx_std_20)
target_include_directories(waysmith_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(waysmith_core PRIVATE $<BUILD_INTERFACE:waysmith_libraries> Threads::Threads)
if(WIN32 AND WAYSMITH_CAPTURE)
  target_link_libraries(waysmith_core PRIVATE ws2_32 mswsock)
endif()

# The C API, as libwaysmith. It exports nothing but the functions of waysmith.h.
file(GLOB c_api_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/capi/*.cpp)
set(c_api_kind SHARED)
if(EMSCRIPTEN)
  set(c_api_kind STATIC)
endif()
add_library(waysmith_c ${c_api_kind} ${c_api_sources})
add_library(waysmith::c ALIAS waysmith_c)
set_target_properties(waysmith_c PROPERTIES
  EXPORT_NAME c
  OUTPUT_NAME waysmith
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(waysmith_c PRIVATE ${own_flags})
target_compile_definitions(waysmith_c PRIVATE WAYSMITH_BUILDS_C_API)
target_include_directories(waysmith_c
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(waysmith_c PRIVATE waysmith_core)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(waysmith_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/capi/exports.map)
elseif(MINGW)
  # waysmith.dll, as bindings name it, and with no other DLL to ship beside it.
  set_target_properties(waysmith_c PROPERTIES PREFIX "")
  target_link_options(waysmith_c PRIVATE -static)
endif()

set_target_properties(waysmith_core waysmith_c PROPERTIES UNITY_BUILD ${WAYSMITH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
waysmith_unit_for_each_folder(waysmith_core)
# It brings in the system's socket headers, and their macros.
set_source_files_properties(src/capture/listener.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WAYSMITH_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC takes the included sources for headers, and warns about their anonymous namespaces.
  set_property(TARGET waysmith_core waysmith_c APPEND PROPERTY COMPILE_OPTIONS -Wno-subobject-linkage)
endif()

if(WAYSMITH_INSTALL)
  include(cmake/install.cmake)
else()
  set_target_properties(waysmith_c PROPERTIES EXCLUDE_FROM_ALL ON) # Built if the game links it.
endif()
