waysmith_editor_library(canvas USES waysmith_document SOURCES
  camera.cpp
  cell_colours.cpp
  cell_raster.cpp
  colour_pyramid.cpp
  key_pointer.cpp
  map_painter.cpp
  map_view.cpp
  polygon_sheet.cpp
  shape_outline.cpp
  wall_shade.cpp)
