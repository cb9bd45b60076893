waysmith_editor_library(spatial_mode USES waysmith_shell SOURCES
  body_scene.cpp
  box_sheet.cpp
  build_page.cpp
  dragged_query.cpp
  health_page.cpp
  index_overlay.cpp
  index_panel.cpp
  index_words.cpp
  probe_page.cpp
  race_page.cpp
  scene_page.cpp
  spatial_mode.cpp
  spatial_page.hpp
  spatial_session.cpp
  spatial_tools.cpp)
