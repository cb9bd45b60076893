// Making a screenshot small enough to keep in git.
#pragma once

#include <QImage>

namespace waysmith::screenshots {

/// In 256 of its own colours, without dithering. Qt's own conversion would shift the flat ones.
QImage withPalette(const QImage& picture);

} // namespace waysmith::screenshots
