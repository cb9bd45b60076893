// The selected cells: a tint at any size, and an outline when cells are large enough.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/tools/authoring/shapes.hpp>

#include <QCoreApplication>
#include <QPainterPath>

namespace waysmith::editor {

class SelectedCells final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(SelectedCells)

public:
    void show(const Grid& grid, const Shape& selection);

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] const Tint* tint(const Scene& /*scene*/) const override {
        return selection_.empty() ? nullptr : &tint_;
    }

private:
    Shape selection_;
    Tint tint_;
    mutable CellRect outlined_;
    mutable QPainterPath outline_;
};

} // namespace waysmith::editor
