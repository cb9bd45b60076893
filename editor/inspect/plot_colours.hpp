// The colours of timelines and charts. They read in both themes, and with colour blindness.
#pragma once

#include <QColor>

namespace waysmith::editor::plot {

inline constexpr QColor first{61, 139, 253};
inline constexpr QColor second{230, 159, 0};
inline constexpr QColor third{0, 158, 115};
/// Breakpoints, events and jams along a timeline.
inline constexpr QColor mark{232, 80, 138};

} // namespace waysmith::editor::plot
