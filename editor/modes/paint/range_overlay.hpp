// A movement range on the map: its outline, the points left in each cell, and the turns of the
// path.
#pragma once

#include "canvas/overlay.hpp"
#include "modes/paint/range_session.hpp"

namespace waysmith::editor {

/// Rounded down to a tenth, so that it never promises a step that cannot be paid for.
QString pointsText(double points);

class RangeOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(RangeOverlay)

public:
    /// In pixels. Smaller cells show no points.
    static constexpr double smallestNumbered = 17;

    explicit RangeOverlay(const RangeSession& session) : session_(session) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] bool coversPath() const override { return true; }
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    void paintPoints(QPainter& painter, const Scene& scene,
                     const RangeSession::Answer& answer) const;
    /// Dark, in a light halo that reads on any terrain.
    const QImage& pictureOf(const QString& number, const QFont& font, double pixelRatio) const;

    const RangeSession& session_;
    mutable QHash<QString, QImage> numbers_;
    mutable std::pair<int, double> numberSize_; ///< In the font's pixels, and the screen's ratio.
};

} // namespace waysmith::editor
