// Chooses objects, moves them, and drags their handles.
#pragma once

#include "modes/sight/handles.hpp"

namespace waysmith::editor {

class ObjectTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ObjectTool)

public:
    ObjectTool(SightSession& session, const FigureOverlay& figures)
        : session_(session), figures_(figures) {}

    [[nodiscard]] bool grabs(const Pointer& pointer, const Scene& scene) const override;
    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& /*pointer*/) override { cancel(); }
    void cancel() override { held_.reset(); }
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] std::optional<Handle> handleAt(const Pointer& pointer, const Scene& scene) const;

    SightSession& session_;
    const FigureOverlay& figures_;
    std::optional<Handle> held_;
    Pointer pressed_;
    bool hasMoved_ = false;
};

} // namespace waysmith::editor
