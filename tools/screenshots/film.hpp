// A moving picture, and its file.
#pragma once

#include <QImage>

#include <chrono>
#include <vector>

namespace waysmith::screenshots {

struct Frame {
    QImage picture;
    std::chrono::milliseconds duration;
};
using Film = std::vector<Frame>;

/// A GIF that loops, and holds only what changes from frame to frame. All must be of one size.
QByteArray gifOf(const Film& film);

} // namespace waysmith::screenshots
