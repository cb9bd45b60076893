// The whole map, with a frame round what is in view. A click or a drag goes there.
#pragma once

#include "canvas/map_view.hpp"

namespace waysmith::editor {

class Minimap final : public QWidget {
    Q_OBJECT

public:
    Minimap(const Workspace& workspace, Camera& camera);

    [[nodiscard]] QSize sizeHint() const override { return {210, 150}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] Viewport viewport() const {
        return Viewport::fitting(size(), workspace_.level().grid.extent());
    }

    const Workspace& workspace_;
    Camera& camera_;
    MapPainter painter_;
};

} // namespace waysmith::editor
