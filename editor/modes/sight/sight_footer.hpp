// The transport and the timeline under the map. They move the time, unless a page has its own
// track.
#pragma once

#include "inspect/transport.hpp"
#include "modes/sight/sight_session.hpp"
#include "modes/sight/track.hpp"

namespace waysmith::editor {

class SightFooter final : public QWidget, private Steppable {
    Q_OBJECT

public:
    explicit SightFooter(SightSession& session);

    [[nodiscard]] Transport& transport() const { return *transport_; }
    /// Null for the time.
    void setTrack(Track* track);
    void showTrack();

private:
    void showPosition();

    void restart() override { track_->goTo(0); }
    void move(Way way, Stride stride) override;
    Progress advance(std::size_t steps) override;
    [[nodiscard]] bool isFinished() const override { return track_->position() >= track_->last(); }
    [[nodiscard]] QString speedText(double stepsPerSecond) const override;
    using QWidget::move;

    std::unique_ptr<Track> clock_;
    Track* track_;
    Transport* transport_;
    QLabel* words_;
    Timeline* timeline_;
};

} // namespace waysmith::editor
