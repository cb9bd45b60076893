// A capture's frames, for the transport and the timeline.
#pragma once

#include "inspect/track.hpp"
#include "modes/capture/capture_session.hpp"

namespace waysmith::editor {

class FrameTrack final : public Track {
    Q_DECLARE_TR_FUNCTIONS(FrameTrack)

public:
    explicit FrameTrack(CaptureSession& session) : session_(session) {}

    [[nodiscard]] int position() const override { return static_cast<int>(session_.state().frame); }
    [[nodiscard]] int last() const override;
    void goTo(int position) override {
        session_.seek(static_cast<std::size_t>(std::max(position, 0)));
    }
    /// To the next frame that has a question or an edit.
    [[nodiscard]] int stepFrom(int position, int way) const override;
    [[nodiscard]] std::optional<double> positionsPerSecond() const override;

    [[nodiscard]] Timeline::Series series() const override;
    [[nodiscard]] std::vector<int> stops() const override;
    [[nodiscard]] QString positionText() const override;
    [[nodiscard]] QString words() const override;

private:
    [[nodiscard]] std::span<const CapturedFrame> frames() const;

    CaptureSession& session_;
};

} // namespace waysmith::editor
