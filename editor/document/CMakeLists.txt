waysmith_editor_library(document USES waysmith_host SOURCES
  document.cpp
  level_patch.cpp
  problems.cpp
  recovery.cpp
  route.cpp
  route_ends.cpp
  route_finder.cpp
  search_run.cpp
  workspace.cpp)
