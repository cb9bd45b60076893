waysmith_editor_library(ship_mode USES waysmith_shell SOURCES
  bake_page.cpp
  check_page.cpp
  ship_mode.cpp
  trial_bake.cpp
  world_page.cpp)
waysmith_optimise_lightly(waysmith_ship_mode)
