// A row for each layer, to show, hide and lock it, and the strength of the art.
#pragma once

#include "document/workspace.hpp"

#include <QWidget>

class QSlider;
class QToolButton;

namespace waysmith::editor {

class LayerPanel final : public QWidget {
    Q_OBJECT

public:
    explicit LayerPanel(Workspace& workspace);

private:
    [[nodiscard]] QToolButton* makeToggle(const QString& name, const QString& whenOff,
                                          const QString& whenOn) const;
    void adoptToggles();
    void refresh();

    Workspace& workspace_;
    std::array<QToolButton*, mapLayerCount> shows_{};
    std::array<QToolButton*, mapLayerCount> locks_{};
    QSlider* opacity_;
};

} // namespace waysmith::editor
