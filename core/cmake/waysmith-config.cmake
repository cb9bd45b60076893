# find_package(waysmith) gives waysmith::core and waysmith::c, and needs no Qt.
# With COMPONENTS plugin it also gives waysmith::plugin, and finds Qt.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/waysmith-core.cmake)

foreach(waysmith_part IN LISTS waysmith_FIND_COMPONENTS)
  if(waysmith_part STREQUAL "plugin" AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/waysmith-plugin.cmake)
    find_dependency(Qt6 6.4 COMPONENTS Gui)
    include(${CMAKE_CURRENT_LIST_DIR}/waysmith-plugin.cmake)
  endif()
  if(TARGET waysmith::${waysmith_part})
    set(waysmith_${waysmith_part}_FOUND TRUE)
  elseif(waysmith_FIND_REQUIRED_${waysmith_part})
    set(waysmith_FOUND FALSE)
    set(waysmith_NOT_FOUND_MESSAGE "This installation has no component named ${waysmith_part}.")
  endif()
endforeach()
