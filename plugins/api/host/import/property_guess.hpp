// What one property of a tile, an object, a shape or a layer says about moving.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

struct Guess {
    ImportRule rule{};
    bool isFromAName = false; ///< Otherwise the map could hardly mean anything else.
};

/// The level's own if the text is its name, or else one of the usual ones. Empty if there is none.
std::string terrainNamedIn(const std::string& text, const Level& level);

/// An object's name is taken only if it says nothing else, as names are often labels.
std::optional<Guess> guessOfProperty(const std::string& key, const std::string& value,
                                     const Level& level, bool isOfObject);

} // namespace waysmith
