// The tools that add objects and patrol stops.
#pragma once

#include "canvas/placing_tool.hpp"
#include "modes/sight/handles.hpp"

namespace waysmith::editor {

/// A press places the object, and dragging on aims it or sizes it.
class PlaceTool final : public PlacingTool {
    Q_DECLARE_TR_FUNCTIONS(PlaceTool)

public:
    using PlacingTool::PlacingTool;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] LevelObject objectAt(const Pointer& pointer, const Level& level) const override;
    void shape(LevelObject& object, const Pointer& pointer, const Grid& grid) const override;
};

class PolygonTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PolygonTool)

public:
    PolygonTool(SightSession& session, std::function<void()> onPlaced)
        : session_(session), onPlaced_(std::move(onPlaced)) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void release(const Pointer& pointer) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;
    void forget() { corners_.clear(); }

private:
    SightSession& session_;
    std::function<void()> onPlaced_;
    std::vector<Point> corners_;
    bool isClosed_ = false;
};

class PatrolTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PatrolTool)

public:
    PatrolTool(SightSession& session, const FigureOverlay& figures)
        : session_(session), figures_(figures) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& /*pointer*/) override { cancel(); }
    void cancel() override { stop_.reset(); }
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    SightSession& session_;
    const FigureOverlay& figures_;
    std::optional<Cell> stop_;
};

} // namespace waysmith::editor
