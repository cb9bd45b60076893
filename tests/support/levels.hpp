// Levels for tests: drawn as text, or made at random from a seed.
#pragma once

#include <waysmith/level/level.hpp>

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace waysmith::test {

/// The terrains of a new level.
inline constexpr TerrainId plain{0};
inline constexpr TerrainId wall{1};
inline constexpr TerrainId road{2};
inline constexpr TerrainId grass{3};
inline constexpr TerrainId forest{4};
inline constexpr TerrainId swamp{5};
inline constexpr TerrainId water{6};

inline constexpr std::array<Grid, 8> gridKinds{{{.diagonals = Diagonals::NoCorners},
                                                {.diagonals = Diagonals::OneCorner},
                                                {.diagonals = Diagonals::Always},
                                                {.diagonals = Diagonals::Never},
                                                {.layout = Layout::OddR},
                                                {.layout = Layout::EvenR},
                                                {.layout = Layout::OddQ},
                                                {.layout = Layout::EvenQ}}};

Grid sized(Grid kind, int width, int height);
std::string kindName(const Grid& grid);
std::vector<Cell> cellsOf(const Grid& grid);

/// Rows of a new level's glyphs: . plain, # wall, = road, , grass, ^ forest, ~ swamp, w water.
Level levelFrom(const std::vector<std::string>& rows, Grid kind = {});
std::vector<std::string> rowsOf(const Level& level);

/// The same numbers from every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    int between(int lowest, int highest) {
        return lowest + static_cast<int>(engine_() % static_cast<unsigned>(highest - lowest + 1));
    }
    bool chance(int percent) { return between(0, 99) < percent; }
    Cell cellIn(const Grid& grid) {
        return {between(0, grid.width - 1), between(0, grid.height - 1)};
    }

private:
    std::mt19937_64 engine_;
};

/// Noise of walls, holes and random penalties, with a profile "scout" and sometimes links
/// and barriers.
Level randomLevel(Dice& dice, const Grid& grid);
void addRandomBarriers(Dice& dice, Level& level, int tries);
/// Open ground with a few strokes of the terrains from wall up to `lastTerrain`.
Level roomyLevel(Dice& dice, const Grid& grid, TerrainId lastTerrain = water);

} // namespace waysmith::test
