// The list of floors, from the top one down: add, name, reorder, duplicate and delete them.
#pragma once

#include "canvas/camera.hpp"
#include "inspect/actions.hpp"
#include "modes/paint/level_table.hpp"

namespace waysmith::editor {

class FloorPage final : public TablePage {
    Q_OBJECT

public:
    FloorPage(Workspace& workspace, Camera& camera);

private:
    using Rearranging = std::function<Result<Level>(const Level& level, int floor)>;

    /// Afterwards, the floor that is shown is `step` higher in the list.
    QAction* addEdit(const ActionSpec& spec, int step, const Rearranging& rearranged);
    void showState() override;
    void showFloor();

    Camera& camera_;
    QAction* raise_ = nullptr;
    QAction* lower_ = nullptr;
    QAction* remove_ = nullptr;
};

} // namespace waysmith::editor
