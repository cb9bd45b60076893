waysmith_editor_library(inspect USES waysmith_overlays SOURCES
  action_keys.cpp
  actions.cpp
  bar_chart.cpp
  controls.cpp
  field_editors.cpp
  field_form.cpp
  field_words.cpp
  legend_strip.cpp
  level_preview.cpp
  node_tree.cpp
  page_tabs.cpp
  plain_label.cpp
  row_table.cpp
  timeline.cpp
  track_footer.cpp
  transport.cpp)
waysmith_optimise_lightly(waysmith_inspect)
