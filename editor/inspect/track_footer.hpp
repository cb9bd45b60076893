// The transport, a line of words and the timeline under the map, for whichever track is set.
#pragma once

#include "inspect/track.hpp"
#include "inspect/transport.hpp"

namespace waysmith::editor {

class TrackFooter final : public QWidget, private Steppable {
    Q_OBJECT

public:
    /// The accessible names of its parts, and what `Transport` calls a part of a step.
    struct Names {
        QString detail{};
        QString words{};
        QString timeline{};
    };

    TrackFooter(Track& track, const Names& names);

    [[nodiscard]] Transport& transport() const { return *transport_; }
    void setTrack(Track& track);
    /// Call when the track's series or stops have changed.
    void showTrack();
    void showPosition();

private:
    void restart() override { track_->goTo(0); }
    void move(Way way, Stride stride) override;
    Progress advance(std::size_t steps) override;
    [[nodiscard]] bool isFinished() const override { return track_->position() >= track_->last(); }
    [[nodiscard]] Pacing pacing() const override {
        return {track_->positionsPerSecond().value_or(Pacing().usual)};
    }
    [[nodiscard]] QString speedText(double stepsPerSecond) const override;
    using QWidget::move;

    Track* track_;
    Transport* transport_;
    QLabel* words_;
    Timeline* timeline_;
};

} // namespace waysmith::editor
