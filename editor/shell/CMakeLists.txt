waysmith_editor_library(shell USES waysmith_inspect SOURCES
  command_list.cpp
  file_prompts.cpp
  go_to_cell.cpp
  grid_dialog.cpp
  import_dialog.cpp
  level_files.cpp
  level_tabs.cpp
  long_task.cpp
  main_window.cpp
  map_link.cpp
  map_menu.cpp
  menus.cpp
  mode.hpp
  mode_switch.cpp
  notice_bar.cpp
  placing_tool.cpp
  problems_dock.cpp
  route_panel.cpp
  route_tool.cpp
  safety_net.cpp
  shortcuts.cpp
  stand_in_art.cpp
  status_line.cpp
  theme.cpp
  tile_tool.cpp
  welcome_page.cpp)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/samples/*.wslevel)
qt_add_resources(waysmith_shell resources PREFIX / BASE ${resources} FILES ${files})
waysmith_optimise_lightly(waysmith_shell)
