// Builds a bridge, a ramp or stairs in one drag.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"
#include "modes/paint/paint_box.hpp"

#include <waysmith/tools/authoring/floor_edits.hpp>

#include <QCoreApplication>

#include <optional>

namespace waysmith::editor {

class CrossingTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(CrossingTool)

public:
    CrossingTool(Workspace& workspace, Camera& camera, const PaintBox& box, Crossing::Kind kind)
        : workspace_(workspace), camera_(camera), box_(box), kind_(kind) {}

    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void release(const Pointer& pointer) override;
    void cancel() override { from_.reset(); }
    /// Removes the joins of a cell, and its links to other floors.
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] Crossing crossingTo(const Pointer& pointer) const;

    Workspace& workspace_;
    Camera& camera_;
    const PaintBox& box_;
    Crossing::Kind kind_;
    std::optional<Cell> from_;
};

} // namespace waysmith::editor
