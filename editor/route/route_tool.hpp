// Drags the ends of the live path, in every mode.
#pragma once

#include "canvas/tool.hpp"
#include "overlays/route_overlay.hpp"

namespace waysmith::editor {

class RouteTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(RouteTool)

public:
    RouteTool(Workspace& workspace, const EndsOverlay& handles)
        : workspace_(workspace), handles_(handles) {}

    [[nodiscard]] bool grabs(const Pointer& pointer, const Scene& scene) const override;
    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    [[nodiscard]] QString hint() const override;

private:
    struct Drag {
        End end;
        Cell from;
        Cell grabbedAt;
    };

    Workspace& workspace_;
    const EndsOverlay& handles_;
    std::optional<Drag> drag_;
};

} // namespace waysmith::editor
