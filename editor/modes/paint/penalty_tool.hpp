// The soft brush that paints extra cost over any terrain.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"
#include "modes/paint/paint_box.hpp"

namespace waysmith::editor {

class PenaltyTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PenaltyTool)

public:
    PenaltyTool(Workspace& workspace, PaintBox& box) : workspace_(workspace), box_(box) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    Workspace& workspace_;
    PaintBox& box_;
    Layer<ExtraPenalty> before_;
    bool erases_ = false;
    Cell last_;
};

} // namespace waysmith::editor
