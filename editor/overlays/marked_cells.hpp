// Cells that are pointed out, such as those that an import blocks or changes.
#pragma once

#include "canvas/shape_outline.hpp"

namespace waysmith::editor {

class MarkedCells final : public Overlay {
public:
    /// With no label it has no entry in the legend.
    MarkedCells(QString label, const QColor& colour) : label_(std::move(label)), colour_(colour) {}

    void mark(Shape cells) { cells_ = std::move(cells); }

    void paint(QPainter& painter, const Scene& scene) const override {
        if (!cells_.empty()) highlightShape(painter, scene, cells_, colour_);
    }
    [[nodiscard]] Legend legend(const Level& /*level*/) const override {
        return label_.isEmpty() || cells_.empty() ? Legend() : Legend{{label_, colour_.rgb()}};
    }

private:
    QString label_;
    QColor colour_;
    Shape cells_;
};

} // namespace waysmith::editor
