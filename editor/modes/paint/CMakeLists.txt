waysmith_editor_library(paint_mode USES waysmith_shell SOURCES
  level_table.cpp
  marker_page.cpp
  marker_tool.cpp
  paint_box.hpp
  paint_mode.cpp
  profile_page.cpp
  terrain_page.cpp
  terrain_tools.cpp)
