// Something recorded that a transport and a timeline can move along: the time, a cast, a query.
#pragma once

#include "inspect/plain_label.hpp"
#include "inspect/timeline.hpp"

namespace waysmith::editor {

class Track {
public:
    virtual ~Track() = default;

    [[nodiscard]] virtual int position() const = 0;
    [[nodiscard]] virtual int last() const = 0;
    /// Anything out of range goes to the nearer end.
    virtual void goTo(int position) = 0;
    /// Where a whole step leads. `way` is 1 or −1.
    [[nodiscard]] virtual int stepFrom(int position, int way) const { return position + way; }
    /// If positions are moments in time.
    [[nodiscard]] virtual std::optional<double> positionsPerSecond() const { return std::nullopt; }

    [[nodiscard]] virtual Timeline::Series series() const = 0;
    /// Marked on the timeline.
    [[nodiscard]] virtual std::vector<int> stops() const { return {}; }
    [[nodiscard]] virtual QString positionText() const {
        return Timeline::tr("step %1 of %2").arg(countText(position()), countText(last()));
    }
    /// One line on what is going on here.
    [[nodiscard]] virtual QString words() const = 0;
};

} // namespace waysmith::editor
