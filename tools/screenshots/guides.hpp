// The steps that lead to each picture of the manual.
#pragma once

#include "film.hpp"
#include "running_game.hpp"

#include <span>
#include <variant>

namespace waysmith::screenshots {

struct Picture {
    const char* name; ///< Of its file, without the extension.
    std::variant<QImage (*)(Reader&), Film (*)(Reader&), Series (*)(Reader&)> take;
    bool hasGradients = false; ///< A palette would turn them into bands.
};

std::span<const Picture> pictures();

} // namespace waysmith::screenshots
