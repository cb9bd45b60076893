// Play mode's transport, and its timeline of what befell the players, or of each tick's cost.
#pragma once

#include "inspect/timeline.hpp"
#include "inspect/transport.hpp"
#include "modes/play/play_session.hpp"

namespace waysmith::editor {

class PlayFooter final : public QWidget, private Steppable {
    Q_OBJECT

public:
    explicit PlayFooter(PlaySession& session);

    [[nodiscard]] Transport& transport() const { return *transport_; }
    [[nodiscard]] QAction* tickTimesSwitch() const { return tickTimes_; }

private:
    void restart() override { session_.seek(0); }
    void move(Way way, Stride stride) override;
    Progress advance(std::size_t steps) override;
    [[nodiscard]] bool isFinished() const override;
    [[nodiscard]] bool isAtRest() const override;
    [[nodiscard]] Pacing pacing() const override;
    [[nodiscard]] QString speedText(double stepsPerSecond) const override;
    using QWidget::move;

    [[nodiscard]] QString words() const;
    [[nodiscard]] std::vector<Timeline::Series> series() const;
    [[nodiscard]] std::vector<Timeline::Flag> flags() const;
    void showRun();

    PlaySession& session_;
    Transport* transport_;
    QLabel* words_;
    Timeline* timeline_;
    QAction* tickTimes_;
};

} // namespace waysmith::editor
