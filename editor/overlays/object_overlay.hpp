// What every view of a level shows: its contours, markers, links, joins and barriers.
#pragma once

#include "canvas/overlay.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

class ObjectOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(ObjectOverlay)

public:
    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;
};

/// The index of the marker nearest to a screen position, if one is drawn there or is in that cell.
std::optional<std::size_t> markerAt(QPointF screen, const Scene& scene);

} // namespace waysmith::editor
