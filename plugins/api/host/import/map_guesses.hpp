// All that guessing learns from a map.
#pragma once

#include "host/import/property_guess.hpp"
#include "host/import/rule_book.hpp"

#include <set>

namespace waysmith {

struct MapGuesses {
    std::vector<Guess> guesses{};
    /// The names that would be guessed to block, if the map did not say what does.
    std::vector<RuleKey> heldBack{};
    /// The layers of tiles, and the tiles' own properties.
    std::set<RuleKey> subjectsOfTiles{};
    /// For each layer, the first few of its tiles that are not solid in themselves.
    std::map<std::string, std::vector<std::string>> tilesInLayers{};
    /// The keys of the properties of tiles, shapes and layers, each with its values' texts.
    std::map<std::string, std::vector<std::string>> tileProperties{};
};

} // namespace waysmith
