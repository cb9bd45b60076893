// Keys of a level file that this version does not know, kept so that saving loses nothing.
#pragma once

#include <string>
#include <vector>

namespace waysmith {

struct UnknownKey {
    std::string name{};
    std::string json{};

    friend bool operator==(const UnknownKey&, const UnknownKey&) = default;
};
using UnknownKeys = std::vector<UnknownKey>;

} // namespace waysmith
