# The kinds of target that use Qt.
set(WAYSMITH_PLUGIN_SUBDIR lib/waysmith/plugins) # The programs look there, from the parent of bin.
set(WAYSMITH_PLUGIN_DIR ${PROJECT_BINARY_DIR}/${WAYSMITH_PLUGIN_SUBDIR})

# Every editor target shares these flags, so that they can share precompiled headers.
add_library(waysmith_qt INTERFACE)
target_link_libraries(waysmith_qt INTERFACE Qt6::Widgets Qt6::Svg waysmith_tools)
target_include_directories(waysmith_qt INTERFACE ${PROJECT_SOURCE_DIR}/editor)
target_compile_definitions(waysmith_qt INTERFACE WAYSMITH_VERSION="${PROJECT_VERSION}")
# Optimising sanitized widgets takes far longer than the monkey would gain.
target_compile_options(waysmith_qt INTERFACE $<$<CONFIG:Sanitize>:-O0>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It takes any reference that a function returns for one into the lambda that was passed.
  target_compile_options(waysmith_qt INTERFACE -Wno-dangling-reference)
endif()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/qt_header.cpp CONTENT "")
foreach(header waysmith_qt_header waysmith_qt_light_header)
  add_library(${header} OBJECT ${PROJECT_BINARY_DIR}/qt_header.cpp)
  target_link_libraries(${header} PRIVATE waysmith_qt)
  target_precompile_headers(${header} PRIVATE
    <QtWidgets> <algorithm> <filesystem> <functional> <memory> <optional> <span> <variant>)
endforeach()
# From version 13, GCC refuses a header that was precompiled at another level of optimisation.
set(light_optimisation $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O1>)
target_compile_options(waysmith_qt_light_header PRIVATE ${light_optimisation})

# waysmith_editor_library(NAME FOLDER USED...) makes the static library waysmith_NAME of a folder.
function(waysmith_editor_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.[ch]pp)
  list(FILTER sources EXCLUDE REGEX /qt3d_)
  add_library(waysmith_${name} STATIC ${sources})
  target_link_libraries(waysmith_${name} PUBLIC waysmith_qt ${ARGN})
  set_target_properties(waysmith_${name} PROPERTIES AUTOMOC ON)
  target_precompile_headers(waysmith_${name} REUSE_FROM waysmith_qt_header)
endfunction()

# For targets that only wire widgets or arguments together, where -O3 buys nothing but build time.
function(waysmith_optimise_lightly)
  foreach(target ${ARGN})
    target_compile_options(${target} PRIVATE ${light_optimisation})
    get_target_property(header ${target} PRECOMPILE_HEADERS_REUSE_FROM)
    if(header)
      target_precompile_headers(${target} REUSE_FROM waysmith_qt_light_header)
    endif()
  endforeach()
endfunction()

# waysmith_plugin(NAME FOLDER SOURCE...) builds a plugin into FOLDER, from public headers alone.
function(waysmith_plugin name folder)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE waysmith::plugin)
  set_target_properties(${name} PROPERTIES AUTOMOC ON PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()
