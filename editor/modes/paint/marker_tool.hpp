// Places, moves and removes named markers.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"

namespace waysmith::editor {

class MarkerTool final : public QObject, public Tool {
    Q_OBJECT

public:
    explicit MarkerTool(Workspace& workspace) : workspace_(workspace) {}

    [[nodiscard]] bool grabs(const Pointer& pointer, const Scene& scene) const override;
    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& /*pointer*/) override { cancel(); }
    void cancel() override { held_.reset(); }
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

signals:
    /// An index into `Level::markers`.
    void chosen(int marker);

private:
    Workspace& workspace_;
    std::optional<std::size_t> held_;
    Cell heldAt_;
};

} // namespace waysmith::editor
