waysmith_editor_library(play_mode USES waysmith_shell SOURCES
  agent_overlay.cpp
  drop_page.cpp
  loot_page.cpp
  play_footer.cpp
  play_frame.cpp
  play_mode.cpp
  play_session.cpp
  play_tools.cpp
  play_words.cpp
  setup_page.cpp
  skill_page.cpp
  skill_tool.cpp
  unit_page.cpp
  walking_keys.cpp)
waysmith_optimise_lightly(waysmith_play_mode)
