// Measures between two cells: as the crow flies, and as the live path's profile walks.
#pragma once

#include "canvas/tool.hpp"
#include "document/background_job.hpp"
#include "document/workspace.hpp"

namespace waysmith::editor {

class RulerTool final : public QObject, public Tool, public Overlay {
    Q_OBJECT

public:
    explicit RulerTool(Workspace& workspace);

    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void cancel() override;
    /// The reading, over all else.
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    /// The reading, once there is one.
    [[nodiscard]] QString hint() const override;
    void paint(QPainter& painter, const Scene& scene) const override;

signals:
    void measured();

private:
    void search();
    [[nodiscard]] QStringList reading() const;

    Workspace& workspace_;
    std::optional<Ends> ends_;
    std::optional<Path> path_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
