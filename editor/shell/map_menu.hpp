// The Map menu: the level's size and costs near walls, its source, and its art.
#pragma once

#include "shell/map_link.hpp"

class QMenu;

namespace waysmith::editor {

QMenu* makeMapMenu(QWidget& window, Workspace& workspace, MapLink& link,
                   const QList<QAction*>& ofModes);

} // namespace waysmith::editor
