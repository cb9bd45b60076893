// One way of working on a level. A mode brings its own tool, overlays, panel and actions.
#pragma once

#include "canvas/map_view.hpp"
#include "document/problems.hpp"
#include "files/level_files.hpp"
#include "host/sight_providers.hpp"

class QToolBar;

namespace waysmith::editor {

/// All that a mode is given. They outlive it.
struct ModeContext {
    Workspace& workspace;
    MapView& view;
    LevelFiles& files;
    const SightProviders& providers;
    Problems& problems;
};

/// What a mode adds to the window. The shell takes the widgets; the mode keeps the actions.
struct ModeParts {
    QString name{};
    QString icon{};
    QWidget* panel = nullptr;
    QWidget* footer = nullptr; ///< Optional, under the map.
    /// Its menu; null is a separator. Using one of them switches to the mode.
    QList<QAction*> actions{};
    QList<QAction*> toolBar{};
    bool showsLivePath = true;
    QWidget* inspector = nullptr; ///< Optional, in a dock on the other side from the panel.
    QWidget* beside = nullptr;    ///< Optional, beside the map. The mode shows and hides it.
    QList<QAction*> settings{};   ///< At the end of its menu. They switch nothing.
    /// Without the Path panel, the markers, the terrains' legend and other modes' overlays.
    bool standsAlone = false;
    bool listsTerrains = false; ///< In the legend, even if it stands alone.
    QWidget* centre = nullptr;  ///< Optional, in place of the map.
    /// As `actions`, but in the window's own menus.
    QList<QAction*> inEditMenu{};
    QList<QAction*> inMapMenu{};
    bool showsOthersTints = true; ///< Such as fog, when it has no tint of its own.
};

class Mode : public QObject {
    Q_OBJECT

public:
    /// Called once.
    virtual ModeParts makeParts() = 0;
    virtual void setActive(bool /*active*/) {}

    [[nodiscard]] virtual Tool* tool() { return nullptr; }
    [[nodiscard]] virtual std::vector<const Overlay*> overlays() const { return {}; }
    /// What stays on the map while another mode is in use.
    [[nodiscard]] virtual std::vector<const Overlay*>
    overlaysElsewhere(const ModeParts& /*other*/) const {
        return {};
    }

signals:
    /// `tool` or `overlays` would answer differently now.
    void canvasChanged();
    /// It asks to be the active mode.
    void wanted();
};

using ModeFactory = std::function<std::unique_ptr<Mode>(const ModeContext&)>;

} // namespace waysmith::editor
