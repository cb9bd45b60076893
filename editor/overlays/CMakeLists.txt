waysmith_editor_library(overlays USES waysmith_canvas SOURCES
  cell_numbers.cpp
  cluster_drawing.cpp
  cone_overlay.cpp
  contours.cpp
  figure_overlay.cpp
  ink.cpp
  object_overlay.cpp
  route_overlay.cpp
  search_overlay.cpp
  search_picture.cpp
  sight_stage.cpp
  sight_tints.cpp
  speed_up_drawing.cpp)
