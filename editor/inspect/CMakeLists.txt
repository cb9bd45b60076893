waysmith_editor_library(inspect USES waysmith_overlays SOURCES
  actions.cpp
  field_editors.cpp
  field_form.cpp
  field_words.cpp
  legend_strip.cpp
  plain_label.cpp
  row_table.cpp
  timeline.cpp
  transport.cpp)
waysmith_optimise_lightly(waysmith_inspect)
