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

/// Draws a polygon prop or an area, corner by corner. An area can also be dragged out as a box.
class PolygonTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PolygonTool)

public:
    PolygonTool(SightSession& session, ObjectKind kind, std::function<void()> onPlaced)
        : session_(session), kind_(kind), onPlaced_(std::move(onPlaced)) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    bool finish() override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;
    void forget() { corners_.clear(); }

private:
    /// Round the cells from the first press to the pointer. None unless one is being dragged out.
    [[nodiscard]] std::vector<Point> boxTo(const Pointer& pointer) const;
    void add(const Pointer& pointer);

    SightSession& session_;
    ObjectKind kind_;
    std::function<void()> onPlaced_;
    std::vector<Point> corners_;
    std::optional<Pointer> boxFrom_;
    bool isClosed_ = false;
};

/// Places a key, and locks a door with it: the one that it is dragged to, or else the selected one.
class KeyTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(KeyTool)

public:
    KeyTool(SightSession& session, const FigureOverlay& figures, std::function<void()> onPlaced)
        : session_(session), figures_(figures), onPlaced_(std::move(onPlaced)) {}

    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override { key_.reset(); }
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    /// The selected door, or else the first locked one that has no key on the map. May be null.
    [[nodiscard]] const LevelObject* usualDoor() const;

    SightSession& session_;
    const FigureOverlay& figures_;
    std::function<void()> onPlaced_;
    std::optional<LevelObject> key_;
    ObjectId usualDoor_{};
    Viewport viewport_;
};

class PatrolTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PatrolTool)

public:
    PatrolTool(SightSession& session, const FigureOverlay& figures,
               std::function<void()> onFinished)
        : session_(session), figures_(figures), onFinished_(std::move(onFinished)) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override { stop_.reset(); }
    bool finish() override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;
    void forget() { isLaying_ = false; }

private:
    SightSession& session_;
    const FigureOverlay& figures_;
    std::function<void()> onFinished_;
    std::optional<Cell> stop_;
    bool isLaying_ = false; ///< Until a stop is added, Enter is for the pointer that keys move.
};

} // namespace waysmith::editor
