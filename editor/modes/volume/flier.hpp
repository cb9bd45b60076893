// The agent that flies the path, and the camera that can follow it.
#pragma once

#include "modes/volume/volume_stage.hpp"

#include <QVariantAnimation>

namespace waysmith::editor {

class Flier final : public QObject {
    Q_OBJECT

public:
    Flier(VolumeSession& session, VolumeStage& stage);

    /// From the start, if there is a path.
    void takeOff();
    /// The camera goes back to where it was before it followed.
    void land();
    [[nodiscard]] bool isFlying() const { return flying_.state() == QAbstractAnimation::Running; }
    /// Nothing unless it is flying.
    [[nodiscard]] std::optional<Point3> place() const { return place_; }
    void setFollowed(bool isFollowed);

private:
    /// The user may turn and zoom a camera that follows. `last` is what the chase last set.
    struct Chase {
        OrbitCamera before{};
        OrbitCamera last{};
        double turn = 0;
        double reach = 0;
    };

    [[nodiscard]] Point3 pointAt(double share) const;
    void show(double share);
    void follow(double share);
    void stopFollowing();
    /// How much of the way from the camera's target to its eye is clear, from 0 to 1.
    [[nodiscard]] double clearShare(const OrbitCamera& camera) const;

    VolumeSession& session_;
    VolumeStage& stage_;
    QVariantAnimation flying_;
    std::optional<Point3> place_;
    std::optional<Chase> chase_;
    bool isFollowed_ = false;
};

} // namespace waysmith::editor
