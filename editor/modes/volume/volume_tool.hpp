// The left button in the 3D view: choosing, placing and dragging.
#pragma once

#include "modes/volume/volume_page.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

class VolumeTool final : public SceneTool {
    Q_DECLARE_TR_FUNCTIONS(VolumeTool)

public:
    enum class Placing : std::uint8_t { Nothing, Start, Goal, Box, Sphere };

    VolumeTool(VolumeSession& session, VolumeStage& stage) : session_(session), stage_(stage) {}

    bool press(QPointF screen) override;
    void drag(QPointF screen, Qt::KeyboardModifiers keys) override;
    void release() override;
    void cancel() override;
    void click(QPointF screen) override;

    /// At once, whatever is being placed. Neither breaks into a drag.
    void putEnd(FlightEnd which, QPointF screen);
    void swapEnds();

    Placing placing = Placing::Nothing;
    const BoxTree* tree = nullptr;
    std::function<void()> onPlaced;

private:
    /// To the geometry that is shown, or to the slice plane.
    [[nodiscard]] std::optional<double> hitAlong(const spatial::Ray<3>& ray) const;
    [[nodiscard]] VolumeChoice handleAt(QPointF screen) const;
    [[nodiscard]] std::optional<Point3> pathAt(QPointF screen) const;
    [[nodiscard]] Point3 placeAt(QPointF screen, bool isEnd) const;
    [[nodiscard]] bool canChangeEnds() const;
    Point3& placeIn(Level& level) const;
    void place(Level& level, const Point3& at);
    [[nodiscard]] Point3 rounded(Point3 point) const;

    VolumeSession& session_;
    VolumeStage& stage_;
    VolumeChoice held_;
    Point3 at_{};
    QPointF last_;
};

} // namespace waysmith::editor
