// One way of working on a level. A mode brings its own tool, overlays, panel and actions.
#pragma once

#include "canvas/map_view.hpp"

class QToolBar;

namespace waysmith::editor {

/// All that a mode is given. Both outlive it.
struct ModeContext {
    Workspace& workspace;
    MapView& view;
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
};

class Mode : public QObject {
    Q_OBJECT

public:
    /// Called once.
    virtual ModeParts makeParts() = 0;
    virtual void setActive(bool /*active*/) {}

    [[nodiscard]] virtual Tool* tool() { return nullptr; }
    [[nodiscard]] virtual std::vector<const Overlay*> overlays() const { return {}; }

signals:
    /// `tool` or `overlays` would answer differently now.
    void canvasChanged();
};

using ModeFactory = std::function<std::unique_ptr<Mode>(const ModeContext&)>;

} // namespace waysmith::editor
