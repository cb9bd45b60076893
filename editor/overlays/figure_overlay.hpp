// The objects of a level: areas, props, doors, keys, lights, and units with their patrols.
#pragma once

#include "canvas/overlay.hpp"
#include "overlays/sight_stage.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

class FigureOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(FigureOverlay)

public:
    /// Without a stage, all is as the level starts.
    explicit FigureOverlay(const SightStage* stage = nullptr) : stage_(stage) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override {
        return legendOf(level, level);
    }
    /// With the units where they stand in `staged`.
    [[nodiscard]] Legend legendOf(const Level& level, const Level& staged) const;

    /// What is drawn on top at a position, or null. An area counts only at its outline.
    [[nodiscard]] const LevelObject* objectAt(Point position, const Scene& scene) const;
    /// On the screen.
    [[nodiscard]] QPainterPath shapeOf(const LevelObject& object, const Scene& scene) const;

private:
    [[nodiscard]] Pose poseOf(const LevelObject& object) const;
    void paintArea(QPainter& painter, const Scene& scene, const LevelObject& object,
                   bool isNamed) const;
    void paintSolid(QPainter& painter, const Scene& scene, const LevelObject& object) const;
    void paintToken(QPainter& painter, const Scene& scene, const LevelObject& object,
                    bool isHollow = false) const;
    /// In outline, the units that are on another floor than the one that is shown.
    void paintElsewhere(QPainter& painter, const Scene& scene,
                        std::span<const LevelObject* const> units) const;
    void paintPatrol(QPainter& painter, const Scene& scene, const LevelObject& object) const;

    const SightStage* stage_;
};

} // namespace waysmith::editor
