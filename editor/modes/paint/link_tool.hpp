// Draws links: ladders, teleporters and jumps.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"

namespace waysmith::editor {

class LinkTool final : public QObject, public Tool {
    Q_OBJECT

public:
    explicit LinkTool(Workspace& workspace) : workspace_(workspace) {}

    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

signals:
    /// An index into `Level::links`.
    void chosen(int index);

private:
    [[nodiscard]] std::optional<int> linkAt(Cell cell) const;

    Workspace& workspace_;
    Link drawn_;
};

} // namespace waysmith::editor
