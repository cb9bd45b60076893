// Play mode's tools: selecting and ordering, painting in the agents' way, and placing objects.
#pragma once

#include "canvas/placing_tool.hpp"
#include "canvas/tool.hpp"
#include "modes/play/play_session.hpp"

namespace waysmith::editor {

class OrderTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(OrderTool)

public:
    OrderTool(PlaySession& session, std::function<void()> onOrder)
        : session_(session), onOrder_(std::move(onOrder)) {}

    [[nodiscard]] bool grabs(const Pointer& pointer, const Scene& scene) const override;
    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    /// A door, a spawn point, a chest, a mover or a key.
    [[nodiscard]] const LevelObject* objectAt(const Pointer& pointer, const Scene& scene) const;

    PlaySession& session_;
    std::function<void()> onOrder_;
    std::optional<Pointer> boxFrom_;
    std::optional<Cell> heldAt_;
    double pixel_ = 1;
};

class ObstacleBrush final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ObstacleBrush)

public:
    /// The eraser paints the level's first terrain.
    ObstacleBrush(Workspace& workspace, bool erases) : workspace_(workspace), erases_(erases) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    Workspace& workspace_;
    bool erases_;
    Cell last_;
};

/// A press places the object, and dragging on sets its goal.
class CastTool final : public PlacingTool {
    Q_DECLARE_TR_FUNCTIONS(CastTool)

public:
    using PlacingTool::PlacingTool;
    [[nodiscard]] bool crossesFloors() const override { return true; }
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] LevelObject objectAt(const Pointer& pointer, const Level& level) const override;
    void shape(LevelObject& object, const Pointer& pointer, const Grid& grid) const override;
};

} // namespace waysmith::editor
