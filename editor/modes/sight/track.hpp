// Something that Sight mode's transport and timeline can move along: the time, or a shadow cast.
#pragma once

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
    [[nodiscard]] virtual int stepFrom(int position, int way) const = 0;

    [[nodiscard]] virtual Timeline::Series series() const = 0;
    /// Marked on the timeline.
    [[nodiscard]] virtual std::vector<int> stops() const = 0;
    [[nodiscard]] virtual QString positionText() const = 0;
    /// One line on what is going on here.
    [[nodiscard]] virtual QString words() const = 0;
};

} // namespace waysmith::editor
