// Where the level lies in the game's world and on the Earth, and the exports that need no Waysmith.
#pragma once

#include "files/level_files.hpp"

class QLabel;

namespace waysmith::editor {

class WorldPage final : public QWidget {
    Q_OBJECT

public:
    WorldPage(Workspace& workspace, LevelFiles& files);

    [[nodiscard]] QList<QAction*> commands() const { return {grid_, path_}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { showExample(); }

private:
    void exportPath();
    void showExample();

    const Workspace& workspace_;
    LevelFiles& files_;
    QLabel* example_;
    QAction* grid_;
    QAction* path_;
};

} // namespace waysmith::editor
