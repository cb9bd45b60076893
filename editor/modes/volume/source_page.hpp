// Where the scene comes from, how it is drawn, and making a paintable grid of it.
#pragma once

#include "files/level_files.hpp"
#include "modes/volume/volume_page.hpp"

class QComboBox;
class QLabel;

namespace waysmith::editor {

class SourcePage final : public VolumePage {
    Q_OBJECT

public:
    SourcePage(VolumeSession& session, VolumeStage& stage, LevelFiles& files);

    [[nodiscard]] QList<QAction*> commands() const override {
        return {load_, reload_, usePainted_, makeGrid_, nextLook_, liftFloor_};
    }

private:
    void refresh();
    void useScene(const QString& file);
    void makeGrid();

    LevelFiles& files_;
    QLabel* summary_;
    QComboBox* look_ = nullptr;
    QAction* load_;
    QAction* reload_;
    QAction* usePainted_;
    QAction* makeGrid_;
    QAction* nextLook_;
    QAction* liftFloor_;
};

} // namespace waysmith::editor
