// The brush that paints the height of the ground.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"
#include "modes/paint/paint_box.hpp"

namespace waysmith::editor {

class HeightTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(HeightTool)

public:
    HeightTool(Workspace& workspace, PaintBox& box) : workspace_(workspace), box_(box) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    Workspace& workspace_;
    PaintBox& box_;
    std::optional<Cell> last_;
};

} // namespace waysmith::editor
