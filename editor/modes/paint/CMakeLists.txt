waysmith_editor_library(paint_mode USES waysmith_shell SOURCES
  barrier_tool.cpp
  height_tool.cpp
  level_table.cpp
  link_page.cpp
  link_tool.cpp
  marker_page.cpp
  marker_tool.cpp
  paint_box.hpp
  paint_mode.cpp
  profile_page.cpp
  terrain_page.cpp
  terrain_tools.cpp)
waysmith_optimise_lightly(waysmith_paint_mode)
