waysmith_editor_library(overlays USES waysmith_canvas SOURCES
  ink.cpp
  object_overlay.cpp
  route_overlay.cpp
  search_overlay.cpp
  watched_search.cpp)
