// Draws thin walls and ledges along the edges of cells.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"

namespace waysmith::editor {

/// A click sets the nearest edge. A drag runs from corner to corner.
class BarrierTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(BarrierTool)

public:
    BarrierTool(Workspace& workspace, Barrier::Kind kind) : workspace_(workspace), kind_(kind) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    /// From the cell under the pointer to the nearest of its neighbours.
    [[nodiscard]] Barrier nearestEdge(const Pointer& pointer) const;
    /// Moves `corner_` along one edge that brings it nearer, with the edge's `to` on its right.
    std::optional<Barrier> stepTowards(Point target);
    void apply(Level& level, std::span<const Barrier> edges) const;

    Workspace& workspace_;

    Barrier::Kind kind_;
    Point corner_;
    QPointF pressedAt_;
    bool isErasing_ = false;
    bool hasDrawn_ = false;
};

} // namespace waysmith::editor
