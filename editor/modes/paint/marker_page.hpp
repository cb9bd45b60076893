// The list of markers: rename, move, find and remove them.
#pragma once

#include "canvas/camera.hpp"
#include "modes/paint/level_table.hpp"

namespace waysmith::editor {

class MarkerPage final : public TablePage {
    Q_OBJECT

public:
    MarkerPage(Workspace& workspace, Camera& camera);

private:
    void showState() override;
};

} // namespace waysmith::editor
