waysmith_editor_library(inspect USES waysmith_overlays SOURCES
  actions.cpp
  legend_strip.cpp
  plain_label.cpp
  row_table.cpp
  timeline.cpp
  transport.cpp)
