// Asks how to make a paintable grid of a mesh, and shows what it would be.
#pragma once

#include "inspect/controls.hpp"
#include "inspect/level_preview.hpp"
#include "modes/volume/volume_worker.hpp"

#include <QDialog>

namespace waysmith::editor {

class FloorDialog final : public QDialog {
    Q_OBJECT

public:
    FloorDialog(std::shared_ptr<const LoadedScene> loaded, bool zIsUp, QWidget* parent);

    /// After it has been accepted.
    [[nodiscard]] const Level& level() const { return preview_->level(); }

private:
    void plan();

    std::shared_ptr<const LoadedScene> loaded_;
    bool zIsUp_;
    ControlForm* form_;
    QDoubleSpinBox* cellSize_;
    QDoubleSpinBox* slope_;
    QDoubleSpinBox* step_;
    QDoubleSpinBox* headroom_;
    QDoubleSpinBox* radius_;
    std::map<std::string, QComboBox*> terrains_;
    LevelPreview* preview_;
};

} // namespace waysmith::editor
