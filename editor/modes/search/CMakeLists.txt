waysmith_editor_library(search_mode USES waysmith_shell SOURCES
  break_page.cpp
  cell_panel.cpp
  compare_page.cpp
  linked_lists.cpp
  query_page.cpp
  scenario_table.cpp
  search_footer.cpp
  search_mode.cpp
  search_session.cpp
  selection.cpp
  setup_page.cpp
  step_words.cpp
  why_answers.cpp
  why_page.cpp)
waysmith_optimise_lightly(waysmith_search_mode)
