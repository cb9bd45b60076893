// Maps from a seed: caves, rooms, mazes and open country, on squares and hexes.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

struct Generator {
    enum class Kind : std::uint8_t { Caves, Rooms, Maze, Country };

    Kind kind = Kind::Caves;
    std::uint32_t seed = 1;
    /// From 1 to 64. Of caves, their smoothness; of rooms, their usual side; of a maze, its
    /// corridors' width; of country, that of a lake or a wood.
    int size = 4;
    /// From 0 to 100. More gives wider caves, more rooms, more loops in a maze, or drier country.
    int openness = 50;

    /// Settings that suit the kind.
    static Generator usual(Kind kind);
};

/// A new level, the same on every machine. But for country, all its floor is joined.
Result<Level> generate(const Grid& grid, const Generator& generator);

} // namespace waysmith
