// What takes up the room in a baked file.
#pragma once

#include <waysmith/level/level.hpp>

#include <span>

namespace waysmith {

struct BakeSection {
    std::string name{}; ///< A word for scripts, such as "costs".
    std::size_t bytes = 0;
};

/// Of a file that has been baked or opened. They add up to its size; empty ones are left out.
std::vector<BakeSection> sectionsOf(std::span<const std::byte> file);

/// Why the level's bake may have no speed-up although it asks for one, if so.
std::optional<std::string> speedUpWarning(const Level& level);

} // namespace waysmith
