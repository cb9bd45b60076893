// The tools that select cells. With any of them, dragging the selection moves what is in it.
#pragma once

#include "canvas/tool.hpp"
#include "modes/paint/selection_mover.hpp"

namespace waysmith::editor {

class SelectionTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectionTool)

public:
    enum class Kind : std::uint8_t { Rectangle, Lasso, Wand, SameTerrain };

    SelectionTool(Workspace& workspace, PaintBox& box, SelectionMover& mover, QWidget* window,
                  Kind kind)
        : workspace_(workspace), box_(box), mover_(mover), window_(window), kind_(kind) {}

    [[nodiscard]] bool grabs(const Pointer& pointer, const Scene& scene) const override;
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void rightClick(const Pointer& /*pointer*/, const Scene& /*scene*/) override {
        box_.select({});
    }
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    struct Drag {
        Pointer first{};
        Cell last{};
        Shape before{};
        bool isMove = false;
        std::vector<Point> loop{};
    };

    /// Shift adds to what was selected, Ctrl takes from it, and both keep the overlap.
    void combine(const Drag& drag, Shape drawn);

    Workspace& workspace_;
    PaintBox& box_;
    SelectionMover& mover_;
    QWidget* window_;
    Kind kind_;
    std::optional<Drag> drag_;
};

} // namespace waysmith::editor
