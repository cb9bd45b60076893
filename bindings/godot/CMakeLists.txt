# The add-on's native part. The script named build runs this, and packs the result.
cmake_minimum_required(VERSION 3.25)
project(waysmith_godot LANGUAGES CXX)

set(GODOT_INTERFACE "" CACHE FILEPATH "Godot's gdextension_interface.h")
set(WAYSMITH_LIBRARY "" CACHE FILEPATH "A built library of the C API. Without one, it is built here")
if(NOT EXISTS "${GODOT_INTERFACE}")
  message(FATAL_ERROR "Set GODOT_INTERFACE to the file from `godot --dump-gdextension-interface`.")
endif()
cmake_path(GET GODOT_INTERFACE PARENT_PATH interface_folder)
find_package(Python3 3.10 REQUIRED)

set(core ${CMAKE_CURRENT_SOURCE_DIR}/../../core)
if(WAYSMITH_LIBRARY)
  add_library(waysmith_c INTERFACE)
  target_include_directories(waysmith_c INTERFACE ${core}/include)
  target_link_libraries(waysmith_c INTERFACE ${WAYSMITH_LIBRARY})
  set(library ${WAYSMITH_LIBRARY})
  cmake_path(GET library FILENAME library_name)
else()
  add_subdirectory(${core} core EXCLUDE_FROM_ALL)
  set(library $<TARGET_FILE:waysmith_c>)
  set(library_name $<TARGET_FILE_NAME:waysmith_c>)
  if(NOT WIN32)
    set(library_name $<TARGET_SONAME_FILE_NAME:waysmith_c>)
  endif()
endif()

add_custom_command(
  OUTPUT tables.cpp
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py tables.cpp
  DEPENDS generate.py ../generator/c_api.py ${core}/include/waysmith/waysmith.h
  VERBATIM)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(waysmith_godot MODULE ${sources} tables.cpp)
include(GenerateExportHeader)
generate_export_header(waysmith_godot)
set_target_properties(waysmith_godot PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ON
  INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
# The tables are made once, and optimising them would take most of the build's time.
set_source_files_properties(tables.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_compile_features(waysmith_godot PRIVATE cxx_std_20)
target_compile_options(waysmith_godot PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror>)
target_include_directories(waysmith_godot PRIVATE src)
target_include_directories(waysmith_godot SYSTEM PRIVATE ${interface_folder} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(waysmith_godot PRIVATE waysmith_c)
if(MINGW)
  target_link_options(waysmith_godot PRIVATE -static)
endif()

# The folder's name is Godot's feature tags for the platform.
string(TOLOWER "${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE darwin macos platform ${platform})
string(REPLACE amd64 x86_64 platform ${platform})
string(REPLACE aarch64 arm64 platform ${platform})
install(TARGETS waysmith_godot DESTINATION ${platform})
install(CODE "
  file(REAL_PATH \"${library}\" library)
  file(COPY_FILE \"\${library}\" \"\${CMAKE_INSTALL_PREFIX}/${platform}/${library_name}\")")
