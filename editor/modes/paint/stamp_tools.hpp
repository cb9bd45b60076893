// Capturing a stamp with the right button, and painting with it.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"
#include "modes/paint/paint_box.hpp"

#include <QPainterPath>

namespace waysmith::editor {

/// A click picks the terrain under the mouse, and a drag takes a block as a stamp.
class CaptureTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(CaptureTool)

public:
    CaptureTool(Workspace& workspace, PaintBox& box) : workspace_(workspace), box_(box) {}

    void press(const Pointer& pointer, const Scene& /*scene*/) override { corner_ = pointer.cell; }
    void release(const Pointer& pointer) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override {
        return tr("Drag on to take a block of cells as a stamp.");
    }

private:
    Workspace& workspace_;
    PaintBox& box_;
    Cell corner_;
};

class StampTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(StampTool)

public:
    StampTool(Workspace& workspace, PaintBox& box)
        : workspace_(workspace), box_(box), capture_(workspace, box) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    [[nodiscard]] Tool* rightButtonTool() override { return &capture_; }
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    void place(Cell at, LayerSet layers);
    void trace(const Grid& grid) const;

    Workspace& workspace_;
    PaintBox& box_;
    CaptureTool capture_;
    Cell last_;
    mutable std::pair<std::shared_ptr<const Level>, Layout> traced_;
    mutable Level shown_; ///< The stamp, with the level's kind of cells.
    mutable Cell handle_;
    /// In the stamp's own positions: each terrain's cells, and the edge of them all.
    mutable std::vector<std::pair<QColor, QPainterPath>> patches_;
    mutable QPainterPath edge_;
};

} // namespace waysmith::editor
