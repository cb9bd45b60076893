// Asks for a cell or a marker, and shows it.
#pragma once

#include "canvas/map_view.hpp"

namespace waysmith::editor {

void goToCell(QWidget& window, const Level& level, MapView& view);

} // namespace waysmith::editor
