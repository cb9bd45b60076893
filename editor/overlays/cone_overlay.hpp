// Where NPCs would see the player and what lamps light, clipped by whatever is in the way.
#pragma once

#include "canvas/overlay.hpp"
#include "canvas/polygon_sheet.hpp"
#include "overlays/sight_stage.hpp"

#include <waysmith/base/executor.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

class ConeOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(ConeOverlay)

public:
    explicit ConeOverlay(const SightStage& stage) : stage_(stage) {}

    /// It also gets its full range and its lose-sight range, and its cones even if it is a player.
    void setChosen(ObjectId unit) { chosen_ = unit; }
    /// Whether the map is darkened, but for its lamps, when daylight is low.
    void setShowsNight(bool shows) { showsNight_ = shows; }

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    struct Zone {
        const Unit* watcher = nullptr;
        Pose pose{};
        Cone cone{};
        QColor fill{};
        QPen pen{};
        /// If it is set, the zone is not the cone's outline, and must be found point by point.
        std::optional<Detection::Zone> sampled{};
        bool isTracking = false;
        int floor = 0; ///< That it is drawn on.
        QList<QPolygonF> loops{};
    };

    /// Runs on several threads, so it is given the map: asking the stage may bring that up to date.
    static QList<QPolygonF> loopsOf(const Zone& zone, const Unit& target, const SightMap& map,
                                    const Scene& scene, double step);
    /// Adds a copy of each for every floor in view that it may fall on.
    static void spreadOverFloors(std::span<const Zone> own, const Scene& scene,
                                 std::vector<Zone>& zones);
    void paintLight(QPainter& painter, const Scene& scene) const;
    void addZones(std::vector<Zone>& zones, const LevelObject& object, const Unit& intruder,
                  const QColor& colour) const;
    void paintZones(QPainter& painter, const Scene& scene, std::span<const Zone> zones) const;

    const SightStage& stage_;
    ObjectId chosen_{};
    bool showsNight_ = true;
    /// In the last frame. The legend cannot ask the stage, whose level may last only for a frame.
    mutable bool hasDrawnCones_ = true;
    mutable bool hasDrawnAlarm_ = false;
    mutable PolygonSheet sheet_;
    mutable ThreadExecutor threads_;
};

} // namespace waysmith::editor
