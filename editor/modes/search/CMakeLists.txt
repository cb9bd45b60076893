waysmith_editor_library(search_mode USES waysmith_shell SOURCES
  search_mode.cpp
  search_panel.cpp)
