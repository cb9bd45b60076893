#include "modes/capture/frame_track.hpp"

#include "inspect/plot_colours.hpp"

#include <QTime>

namespace waysmith::editor {
namespace {

/// About as many as a timeline has room for.
constexpr int pointsOnTimeline = 250;

} // namespace

std::span<const CapturedFrame> FrameTrack::frames() const {
    return session_.capture() != nullptr ? session_.capture()->frames()
                                         : std::span<const CapturedFrame>();
}

int FrameTrack::last() const {
    return std::max(static_cast<int>(frames().size()) - 1, 0);
}

int FrameTrack::stepFrom(int position, int way) const {
    int next = position + way;
    while (next > 0 && next < last() && frames()[next].questions + frames()[next].edits == 0)
        next += way;
    return next;
}

std::optional<double> FrameTrack::positionsPerSecond() const {
    if (last() == 0 || frames().back().seconds <= 0) return std::nullopt;
    // A script or a test runs far faster than it could be watched.
    const double rate = last() / frames().back().seconds;
    return rate < 500 ? std::optional(rate) : std::nullopt;
}

Timeline::Series FrameTrack::series() const {
    // A single slow frame must not be lost between two points.
    const int reach = last() / (2 * pointsOnTimeline);
    return {reach > 0 ? tr("peak search time nearby, µs") : tr("search time, µs"), plot::first,
            last(), [capture = session_.state().capture, reach](int frame) {
                const auto all = capture ? capture->frames() : std::span<const CapturedFrame>();
                float most = 0;
                for (int index = std::max(frame - reach, 0);
                     index <= frame + reach && index < std::ssize(all); ++index)
                    most = std::max(most, all[index].questionMicroseconds);
                return static_cast<double>(std::round(most));
            }};
}

std::vector<int> FrameTrack::stops() const {
    std::vector<int> edited;
    const int gap = last() / (4 * pointsOnTimeline);
    for (int frame = 0; frame < std::ssize(frames()); ++frame) {
        if (frames()[frame].edits > 0 && (edited.empty() || frame - edited.back() > gap))
            edited.push_back(frame);
    }
    return edited;
}

QString FrameTrack::positionText() const {
    if (frames().empty()) return " ";
    const auto milliseconds =
        static_cast<int>(std::min(frames()[position()].seconds, 86'399.0) * 1000);
    return tr("%1, frame %2")
        .arg(QTime::fromMSecsSinceStartOfDay(milliseconds)
                 .toString(milliseconds < 3'600'000 ? "m:ss.zzz" : "h:mm:ss.zzz"),
             countText(session_.capture()->firstFrame() + session_.state().frame));
}

QString FrameTrack::words() const {
    if (frames().empty()) return tr("Open a capture, or attach to a game.");
    if (session_.state().isFollowing && session_.isAttached())
        return tr("Following the game. Click the timeline or a question to look back; the game "
                  "runs on. Marks are edits of the map.");
    const CapturedFrame& frame = frames()[position()];
    QStringList parts{tr("Questions in this frame: %1, in %2.")
                          .arg(countText(frame.questions),
                               microsecondsText(static_cast<double>(frame.questionMicroseconds)))};
    if (frame.tickMicroseconds > 0)
        parts << tr("Its tick took %1.")
                     .arg(microsecondsText(static_cast<double>(frame.tickMicroseconds)));
    parts << (frame.edits > 0 ? tr("Edits of the map: %1.").arg(countText(frame.edits))
                              : tr("Marks are edits of the map."));
    return parts.join(' ');
}

} // namespace waysmith::editor
