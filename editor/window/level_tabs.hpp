// A tab for each open level, after one for the welcome page.
#pragma once

#include "canvas/camera.hpp"
#include "files/level_files.hpp"

#include <QTabBar>

#include <map>

namespace waysmith::editor {

class LevelTabs final : public QTabBar {
    Q_OBJECT

public:
    /// Each level comes back to the front as the camera last showed it.
    LevelTabs(Workspace& workspace, LevelFiles& files, Camera& camera);

    void showWelcome(bool isShown);
    /// Round the ends.
    void step(int tabs);

signals:
    void welcomeShown(bool isShown);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void addLevelTab();
    void refresh();
    void choose(int tab);
    void closeTab(int tab);

    Workspace& workspace_;
    LevelFiles& files_;
    bool showsWelcome_ = false;
};

} // namespace waysmith::editor
