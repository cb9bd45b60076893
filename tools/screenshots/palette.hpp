// Making a screenshot small enough to keep in git.
#pragma once

#include <QImage>

#include <vector>

namespace waysmith::screenshots {

/// In so many of their own colours, which all share, without dithering. Qt's own conversion would
/// shift the flat ones.
std::vector<QImage> withPalette(std::vector<QImage> pictures, int colours = 256);

} // namespace waysmith::screenshots
