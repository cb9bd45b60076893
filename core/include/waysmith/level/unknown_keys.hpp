// Keys of a level file that this version does not know, kept so that saving loses nothing.
#pragma once

#include <string>
#include <vector>

namespace waysmith {

struct UnknownKey {
    std::string name{};
    std::string json{};
    int line = 0;          ///< In the file that it was read from.
    std::string nearest{}; ///< Of the keys that are known there, the one that is most like it.

    /// Where it was read is no part of the level.
    friend bool operator==(const UnknownKey& a, const UnknownKey& b) {
        return a.name == b.name && a.json == b.json;
    }
};
using UnknownKeys = std::vector<UnknownKey>;

} // namespace waysmith
