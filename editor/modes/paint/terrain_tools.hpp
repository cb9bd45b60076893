// The tools that paint terrain. With any of them, the right button picks or captures.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"
#include "modes/paint/stamp_tools.hpp"

namespace waysmith::editor {

class TerrainTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(TerrainTool)

public:
    TerrainTool(Workspace& workspace, PaintBox& box)
        : workspace_(workspace), box_(box), capture_(workspace, box) {}

    [[nodiscard]] Tool* rightButtonTool() override { return &capture_; }
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;

protected:
    [[nodiscard]] Document& document() const { return workspace_.document(); }
    [[nodiscard]] PaintBox& box() const { return box_; }
    [[nodiscard]] virtual TerrainId terrain() const { return box_.terrain(); }
    /// The cells that the preview shows.
    [[nodiscard]] virtual Shape footprint(const Grid& grid, const Pointer& pointer) const;

private:
    Workspace& workspace_;
    PaintBox& box_;
    CaptureTool capture_;
};

class BrushTool final : public TerrainTool {
public:
    /// The eraser paints the `erasedTerrain`.
    enum class Kind : std::uint8_t { Brush, Eraser };

    BrushTool(Workspace& workspace, PaintBox& box, Kind kind)
        : TerrainTool(workspace, box), kind_(kind) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;
    void forgetLastStroke() { last_.reset(); }

private:
    [[nodiscard]] TerrainId terrain() const override;
    [[nodiscard]] Shape footprint(const Grid& grid, const Pointer& pointer) const override;
    void strokeTo(Cell cell);

    Kind kind_;
    std::optional<Cell> last_;
};

/// The shape is painted for real while it is dragged out, so the live path answers to it.
class ShapeTool final : public TerrainTool {
public:
    enum class Kind : std::uint8_t { Line, Rectangle, Ellipse };

    ShapeTool(Workspace& workspace, PaintBox& box, Kind kind)
        : TerrainTool(workspace, box), kind_(kind) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] Shape footprint(const Grid& grid, const Pointer& pointer) const override;
    [[nodiscard]] Cell farEnd(const Pointer& pointer) const;

    Kind kind_;
    Cell anchor_;
    std::optional<Cell> drawnTo_;
};

class FillTool final : public TerrainTool {
public:
    FillTool(Workspace& workspace, PaintBox& box, QWidget* window)
        : TerrainTool(workspace, box), window_(window) {}

    void release(const Pointer& pointer) override;
    [[nodiscard]] QString hint() const override;

private:
    QWidget* window_;
};

class PickerTool final : public TerrainTool {
public:
    using TerrainTool::TerrainTool;

    void press(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;
};

} // namespace waysmith::editor
