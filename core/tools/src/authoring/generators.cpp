#include <waysmith/grid/compass.hpp>
#include <waysmith/tools/authoring/generators.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

#include <cmath>
#include <random>

namespace waysmith {
namespace {

/// As in `Level::create`.
enum class Usual : std::uint8_t { Plain, Wall, Road, Grass, Forest, Swamp, Water };

constexpr TerrainId idOf(Usual terrain) {
    return static_cast<TerrainId>(terrain);
}

/// The standard library's distributions differ from one to the next; its engines do not.
class Draws {
public:
    explicit Draws(std::uint32_t seed) : engine_(seed) {}

    int below(int count) {
        return static_cast<int>(engine_() % static_cast<unsigned>(std::max(count, 1)));
    }
    bool chance(int percent) { return below(100) < percent; }

private:
    std::mt19937 engine_;
};

void keepLargestCave(Level& level) {
    Level unseen = level;
    Shape largest;
    std::size_t most = 0;
    for (const Span span : cellsOfTerrain(level, idOf(Usual::Plain))) {
        if (unseen.cells.at({span.left, span.y}) != idOf(Usual::Plain)) continue;
        Shape cave = joinedCells(unseen, {span.left, span.y});
        paint(unseen.cells, cave, idOf(Usual::Wall));
        if (cellCountOf(cave) <= most) continue;
        most = cellCountOf(cave);
        largest = std::move(cave);
    }
    level.cells = unseen.cells;
    paint(level.cells, largest, idOf(Usual::Plain));
}

/// Noise, smoothed by letting each cell follow most of those round it.
void digCaves(Level& level, const Generator& generator, Draws& draws) {
    const Grid& grid = level.grid;
    const Grid around{.layout = grid.layout};
    const std::array neighbours{around.neighbours({0, 0}), around.neighbours({1, 1})};
    std::vector<std::uint8_t> rock(grid.cellCount(), 1);
    const auto forEachInner = [&](const auto& visit) {
        for (int y = 1; y + 1 < grid.height; ++y) {
            for (int x = 1; x + 1 < grid.width; ++x)
                visit(Cell{x, y}, y * grid.width + x);
        }
    };
    forEachInner([&](Cell /*cell*/, int index) {
        rock[index] = draws.chance(45 + generator.openness / 5) ? 0 : 1;
    });
    for (int pass = 0; pass < generator.size; ++pass) {
        std::vector<std::uint8_t> next = rock;
        forEachInner([&](Cell cell, int index) {
            const auto parity = static_cast<int>(parityOf(grid.layout, cell));
            std::size_t count = rock[index];
            for (const Cell neighbour : neighbours.at(parity))
                count += rock[index + (neighbour.y - parity) * grid.width + neighbour.x - parity];
            next[index] = 2 * count > neighbours[0].size() ? 1 : 0;
        });
        if (std::exchange(rock, std::move(next)) == rock) break;
    }
    forEachInner([&](Cell cell, int index) {
        level.cells.set(cell, idOf(rock[index] != 0 ? Usual::Wall : Usual::Plain));
    });
    keepLargestCave(level);
}

/// Halves the area until a room fits each part, and joins the halves. Returns a cell of its floor.
Cell digRooms(Level& level, CellRect area, const Generator& generator, Draws& draws) {
    const int least = generator.size + 2;
    const bool isWide = area.width() > area.height();
    if (const int longest = isWide ? area.width() : area.height(); longest >= 2 * least) {
        const int cut = least + draws.below(longest - 2 * least + 1);
        CellRect first = area;
        CellRect second = area;
        (isWide ? first.right : first.bottom) = (isWide ? second.left : second.top) += cut;
        const Cell from = digRooms(level, first, generator, draws);
        const Cell to = digRooms(level, second, generator, draws);
        for (const Cell end : {from, to})
            paint(level.cells, rectangleShape(level.grid, end, {from.x, to.y}, ShapeStyle::Filled),
                  idOf(Usual::Plain));
        return draws.chance(50) ? from : to;
    }
    const CellRect room = area.grown(-1);
    const Cell middle{(area.left + area.right) / 2, (area.top + area.bottom) / 2};
    if (!draws.chance(30 + generator.openness) || room.empty()) return middle;
    const auto inset = [&](int side) { return draws.below(side / 4 + 1); };
    paint(
        level.cells,
        blockShape({room.left + inset(room.width()), room.top + inset(room.height()),
                    room.right - inset(room.width() - 1), room.bottom - inset(room.height() - 1)}),
        idOf(Usual::Plain));
    return middle;
}

/// A walk between crossings that goes back whenever it is stuck.
void digMaze(Level& level, const Generator& generator, Draws& draws) {
    const Grid& grid = level.grid;
    const int brush = grid.isHex() ? (generator.size + 1) / 2 : generator.size;
    const int pitch = grid.isHex() ? 2 * brush : brush + 1;
    const CellRect crossings = grid.isHex()
                                   ? grid.bounds().grown(-brush)
                                   : CellRect{1, 1, grid.width - brush, grid.height - brush};
    const auto dig = [&](Cell cell) {
        paint(level.cells,
              grid.isHex() ? brushShape(grid, cell, brush)
                           : blockShape({cell.x, cell.y, cell.x + brush, cell.y + brush}),
              idOf(Usual::Plain));
    };
    const Compass compass(grid.layout);
    const auto walk = [&](Cell cell, Direction edge, bool digs) {
        for (int step = 0; step < pitch; ++step) {
            cell = compass.beyond(cell, edge);
            if (digs) dig(cell);
        }
        return cell;
    };
    if (crossings.empty()) return;
    std::vector<Cell> trail{{crossings.left, crossings.top}};
    dig(trail.back());
    while (!trail.empty()) {
        std::vector<Direction> fresh;
        for (Direction edge = 0; edge < compass.edges(); ++edge) {
            const Cell next = walk(trail.back(), edge, false);
            if (crossings.contains(next) && level.cells.at(next) == idOf(Usual::Wall))
                fresh.push_back(edge);
        }
        if (!fresh.empty()) {
            trail.push_back(
                walk(trail.back(), fresh[draws.below(static_cast<int>(fresh.size()))], true));
            continue;
        }
        const auto loop = static_cast<Direction>(draws.below(static_cast<int>(compass.edges())));
        if (draws.chance(generator.openness / 2) &&
            crossings.contains(walk(trail.back(), loop, false)))
            walk(trail.back(), loop, true);
        trail.pop_back();
    }
}

/// From 0 to 1, and smooth between whole positions.
double valueNoise(std::uint32_t seed, double x, double y) {
    const auto at = [seed](std::uint32_t column, std::uint32_t row) {
        std::uint32_t bits = (seed * 0x9e37'79b1U) ^ (column * 0x85eb'ca77U + row * 0xc2b2'ae3dU);
        for (const unsigned shift : {15U, 13U, 16U})
            bits = (bits ^ bits >> shift) * 0x2c1b'3c6dU;
        return (bits >> 8U) * 0x1p-24;
    };
    const auto blend = [](double a, double b, double share) {
        return a + (b - a) * share * share * (3 - 2 * share);
    };
    const auto column = static_cast<std::uint32_t>(x);
    const auto row = static_cast<std::uint32_t>(y);
    return blend(blend(at(column, row), at(column + 1, row), x - column),
                 blend(at(column, row + 1), at(column + 1, row + 1), x - column), y - row);
}

/// The lowest cells are water and the highest rock, each in a set share of the map.
void growCountry(Level& level, const Generator& generator) {
    constexpr int steps = 1024;
    const Grid& grid = level.grid;
    std::vector<std::uint16_t> heights;
    heights.reserve(grid.cellCount());
    std::array<std::size_t, steps> counts{};
    for (int index = 0; std::cmp_less(index, grid.cellCount()); ++index) {
        const Point at = grid.centre({index % grid.width, index / grid.width});
        double height = 0;
        for (const std::uint32_t octave : {1U, 2U, 4U})
            height += valueNoise(8 * generator.seed + octave, at.x * octave / generator.size,
                                 at.y * octave / generator.size) *
                      4 / 7 / octave;
        ++counts.at(heights.emplace_back(static_cast<std::uint16_t>(height * (steps - 1))));
    }
    const double wet = 0.3 - 0.003 * generator.openness;
    const std::array<std::pair<double, Usual>, 5> upTo{{{wet, Usual::Water},
                                                        {1.4 * wet, Usual::Swamp},
                                                        {0.6, Usual::Plain},
                                                        {0.78, Usual::Grass},
                                                        {0.97, Usual::Forest}}};
    std::array<TerrainId, steps> terrains{};
    std::size_t lower = 0;
    for (int step = 0; step < steps; lower += counts.at(step++)) {
        const double share = static_cast<double>(lower) / static_cast<double>(heights.size());
        const auto band =
            std::ranges::find_if(upTo, [share](const auto& each) { return share < each.first; });
        terrains.at(step) = idOf(band != upTo.end() ? band->second : Usual::Wall);
    }
    for (int index = 0; index < std::ssize(heights); ++index)
        level.cells.set({index % grid.width, index / grid.width}, terrains[heights[index]]);
}

} // namespace

Generator Generator::usual(Kind kind) {
    constexpr std::array sizes{4, 7, 1, 12};
    return {kind, 1, sizes.at(static_cast<std::size_t>(kind)), kind == Kind::Maze ? 10 : 50};
}

Result<Level> generate(const Grid& grid, const Generator& generator) {
    auto level = Level::create(grid);
    if (!level) return level;
    level->cells = Layer(grid.width, grid.height, idOf(Usual::Wall));
    Draws draws(generator.seed);
    switch (generator.kind) {
    case Generator::Kind::Caves: digCaves(*level, generator, draws); break;
    case Generator::Kind::Rooms: digRooms(*level, grid.bounds(), generator, draws); break;
    case Generator::Kind::Maze: digMaze(*level, generator, draws); break;
    case Generator::Kind::Country: growCountry(*level, generator); break;
    }
    return level;
}

} // namespace waysmith
