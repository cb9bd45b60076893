// The strip above a map with several floors, which chooses the one to show.
#pragma once

#include "canvas/camera.hpp"
#include "document/workspace.hpp"

#include <QWidget>

class QTabBar;
class QToolButton;

namespace waysmith::editor {

class FloorBar final : public QWidget {
    Q_OBJECT

public:
    FloorBar(const Workspace& workspace, Camera& camera);

    /// Even if it is, it is hidden for a flat level.
    void setWanted(bool isWanted);

private:
    void refresh();

    const Workspace& workspace_;
    Camera& camera_;
    QTabBar* floors_;
    QToolButton* sideBySide_;
    bool isWanted_ = true;
};

} // namespace waysmith::editor
