// The steps that lead to each picture of the manual.
#pragma once

#include "reader.hpp"

#include <span>

namespace waysmith::screenshots {

struct Picture {
    const char* name; ///< Of its file, without the extension.
    QImage (*take)(Reader&);
    bool hasGradients = false; ///< A palette would turn them into bands.
};

std::span<const Picture> pictures();

} // namespace waysmith::screenshots
