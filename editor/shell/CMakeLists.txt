waysmith_editor_library(shell USES waysmith_inspect SOURCES
  grid_dialog.cpp
  level_files.cpp
  long_task.cpp
  main_window.cpp
  menus.cpp
  mode.hpp
  mode_switch.cpp
  notice_bar.cpp
  route_panel.cpp
  route_tool.cpp
  status_line.cpp
  theme.cpp)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/samples/*.wslevel)
qt_add_resources(waysmith_shell resources PREFIX / BASE ${resources} FILES ${files})
waysmith_optimise_lightly(waysmith_shell)
