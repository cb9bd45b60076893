// Puts the unit whose movement range is shown, and tries moves within that.
#pragma once

#include "canvas/tool.hpp"
#include "modes/paint/range_session.hpp"

namespace waysmith::editor {

class RangeTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(RangeTool)

public:
    explicit RangeTool(RangeSession& session) : session_(session) {}

    [[nodiscard]] bool crossesFloors() const override { return true; }
    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void cancel() override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    /// The way to the cell under the pointer, and the unit's body there.
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

private:
    RangeSession& session_;
    std::optional<Ends> before_;
};

} // namespace waysmith::editor
