// A question that a game asked, with the very map that it had.
#pragma once

#include <waysmith/search/question.hpp>

namespace waysmith::editor {

struct GameSearch {
    Question question;
    CostMap map; ///< With its speed-up and its situation.
    std::string profile;
};

} // namespace waysmith::editor
