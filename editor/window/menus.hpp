// The menus that every mode shares. Each builder returns its menu and its share of the tool bar.
#pragma once

#include "canvas/map_view.hpp"
#include "files/level_files.hpp"
#include "files/map_link.hpp"

class QMenu;

namespace waysmith::editor {

struct Commands {
    QMenu* menu = nullptr; ///< Owned by the window, as are its actions.
    QList<QAction*> toolBar{};
    QList<QAction*> ofMap{}; ///< They mean nothing while another view stands in for the map.
};

class Menus {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    /// The last of the tool bar's actions is Export.
    static Commands file(QWidget& window, Workspace& workspace, LevelFiles& files, MapView& view);
    static Commands edit(QWidget& window, Workspace& workspace, const MapView& view,
                         const QList<QAction*>& ofModes);
    /// Restores and keeps the user's choices of grid lines, heat map and theme.
    static Commands view(QWidget& window, MapView& view);
    static QMenu* help(QWidget& window, const Plugins& plugins);
};

/// Asks for a cell or a marker, and shows it.
void goToCell(QWidget& window, const Level& level, MapView& view);

/// The level's size and costs near walls, its source, and its art.
QMenu* makeMapMenu(QWidget& window, Workspace& workspace, MapLink& link,
                   const QList<QAction*>& ofModes);

} // namespace waysmith::editor
