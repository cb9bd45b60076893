// The index's settings, its tree, and the chosen node.
#pragma once

#include "inspect/controls.hpp"
#include "inspect/node_tree.hpp"
#include "modes/spatial/spatial_session.hpp"

class QLabel;

namespace waysmith::editor {

class IndexPanel final : public QWidget {
    Q_OBJECT

public:
    IndexPanel(SpatialSession& session, Camera& camera);

    /// Brings the chosen node into view.
    void frameChoice();

private:
    void store();
    void showSettings();
    void showChoice();
    void choose(TreePlace place);

    SpatialSession& session_;
    Camera& camera_;
    ControlForm* form_;
    QComboBox* kind_;
    QDoubleSpinBox* cellSize_;
    QComboBox* build_;
    QSpinBox* capacity_;
    QSpinBox* depthLimit_;
    QDoubleSpinBox* margin_;
    QCheckBox* loose_;
    QCheckBox* refits_;
    QComboBox* colouring_;
    QSpinBox* shallowest_;
    QSpinBox* deepest_;
    NodeTree* tree_;
    QLabel* details_;
    bool isShowing_ = false;
};

} // namespace waysmith::editor
