// Selects objects by a click or a box, moves them, and drags their handles.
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
    void release(const Pointer& pointer) override;
    void cancel() override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] std::optional<Handle> handleAt(const Pointer& pointer, const Scene& scene) const;
    /// A selected area can be taken hold of anywhere inside.
    [[nodiscard]] const LevelObject* objectUnder(const Pointer& pointer, const Scene& scene) const;
    [[nodiscard]] bool addsToSelection() const;
    void beginMove();
    void move(const Pointer& pointer);
    void click();
    void selectBox(Extent box);

    SightSession& session_;
    const FigureOverlay& figures_;
    std::optional<Handle> held_;
    ObjectId gripped_{};
    bool isBoxing_ = false;
    std::vector<Point> starts_; ///< Of the selected objects, as a move began.
    Point grip_;                ///< From the pointer to the object that it holds.
    Pointer pressed_;
    bool hasMoved_ = false;
};

} // namespace waysmith::editor
