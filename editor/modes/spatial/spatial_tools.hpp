// The mouse in Spatial mode: choosing a node or an object, and dragging out a query.
#pragma once

#include "canvas/tool.hpp"
#include "modes/spatial/spatial_session.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

class NodeTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(NodeTool)

public:
    explicit NodeTool(SpatialSession& session) : session_(session) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    [[nodiscard]] QString hint() const override;

private:
    SpatialSession& session_;
};

class ProbeTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ProbeTool)

public:
    explicit ProbeTool(SpatialSession& session) : session_(session) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void cancel() override;
    [[nodiscard]] QString hint() const override;

private:
    SpatialSession& session_;
    DraggedQuery before_;
    Point pressedAt_;
    bool carries_ = false;
};

} // namespace waysmith::editor
