#include "support/catch.hpp"
#include "support/levels.hpp"

#include <cmath>

namespace waysmith::test {
namespace {

std::vector<Cell> inReadingOrder(std::vector<Cell> cells) {
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
    return cells;
}

double gap(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

TEST_CASE("odd and even hex rows have different neighbours", "[grid]") {
    const Grid grid{5, 5, Layout::OddR};
    CHECK(inReadingOrder(grid.neighbours({2, 2})) ==
          std::vector<Cell>{{1, 1}, {2, 1}, {1, 2}, {3, 2}, {1, 3}, {2, 3}});
    CHECK(inReadingOrder(grid.neighbours({1, 1})) ==
          std::vector<Cell>{{1, 0}, {2, 0}, {0, 1}, {2, 1}, {1, 2}, {2, 2}});
}

TEST_CASE("hex distance depends on the layout", "[grid]") {
    CHECK(Grid{9, 9, Layout::OddR}.distance({0, 0}, {3, 3}) == 5);
    CHECK(Grid{9, 9, Layout::OddQ}.distance({0, 0}, {3, 3}) == 5);
    CHECK(Grid{9, 9, Layout::EvenR}.distance({0, 0}, {3, 3}) == 4);
    CHECK(Grid{9, 9, Layout::EvenQ}.distance({0, 0}, {3, 3}) == 4);
}

TEST_CASE("hex neighbours are 1 apart, on negative rows and columns too", "[grid]") {
    for (const Grid& kind : std::span(gridKinds).last(4)) {
        const Grid grid = sized(kind, 6, 6);
        for (const Cell offset : cellsOf(grid)) {
            const Cell cell = offset - Cell{3, 3};
            REQUIRE(grid.neighbours(cell).size() == 6);
            for (const Cell next : grid.neighbours(cell)) {
                CHECK(gap(grid.centre(cell), grid.centre(next)) == Approx(1));
            }
        }
    }
}

TEST_CASE("a point belongs to the cell with the nearest centre", "[grid]") {
    Dice dice(1);
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 12, 12);
        for (int trial = 0; trial < 300; ++trial) {
            const Point point{dice.between(-3000, 5000) / 997.0, dice.between(-3000, 5000) / 997.0};
            double nearest = HUGE_VAL;
            for (const Cell cell : cellsOf(sized(kind, 16, 16))) {
                nearest = std::min(nearest, gap(point, grid.centre(cell - Cell{6, 6})));
            }
            REQUIRE(gap(point, grid.centre(grid.cellAt(point))) == Approx(nearest));
        }
    }
}

TEST_CASE("positions are floored, and absurd ones land off the map", "[grid]") {
    CHECK(Grid{4, 4}.cellAt({-0.3, 0.3}) == Cell{-1, 0});
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 4, 4);
        CHECK_FALSE(grid.contains(grid.cellAt({NAN, 1})));
        CHECK_FALSE(grid.contains(grid.cellAt({1e300, -1e300})));
    }
}

TEST_CASE("the cells' corners exactly fill the box from 0,0 to the extent", "[grid]") {
    const int width = GENERATE(1, 2, 5);
    const int height = GENERATE(1, 4);
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, width, height);
        CAPTURE(kindName(grid), width, height);
        Point low{HUGE_VAL, HUGE_VAL};
        Point high;
        for (const Cell cell : cellsOf(grid)) {
            for (const Point corner : grid.corners(cell)) {
                low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
                high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
            }
        }
        CHECK(gap(low, {0, 0}) < 1e-9);
        CHECK(gap(high, grid.extent()) < 1e-9);
    }
}

TEST_CASE("the cell size scales positions to the world and back", "[grid]") {
    CHECK(gap(Grid{.cellSize = 2.5}.toWorld({3, 1}), {8.75, 3.75}) < 1e-9);
    for (Grid grid : gridKinds) {
        grid = sized(grid, 5, 5);
        grid.cellSize = 0.3;
        for (const Cell cell : cellsOf(grid))
            CHECK(grid.fromWorld(grid.toWorld(cell)) == cell);
    }
}

TEST_CASE("a ring holds every cell at that distance, each next to the last", "[grid]") {
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 16, 16);
        for (const Cell middle : {Cell{7, 7}, Cell{8, 8}}) {
            for (int radius = 0; radius < 6; ++radius) {
                CAPTURE(kindName(grid), middle, radius);
                std::vector<Cell> expected = cellsOf(grid);
                std::erase_if(expected, [&](Cell c) { return grid.distance(middle, c) != radius; });
                const std::vector<Cell> ring = grid.ring(middle, radius);
                REQUIRE(inReadingOrder(ring) == expected);
                CHECK(std::ranges::adjacent_find(ring, [&](Cell a, Cell b) {
                          return gap(grid.centre(a), grid.centre(b)) > 1.5;
                      }) == ring.end());
            }
        }
    }
}

TEST_CASE("a line is a shortest chain of neighbours that hugs the segment", "[grid]") {
    Dice dice(2);
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 40, 40);
        for (int trial = 0; trial < 100; ++trial) {
            const Cell from = dice.cellIn(grid) - Cell{9, 9};
            const Cell to = dice.cellIn(grid) - Cell{9, 9};
            CAPTURE(kindName(grid), from, to);
            const std::vector<Cell> line = grid.line(from, to);
            REQUIRE(std::ssize(line) == grid.distance(from, to) + 1);
            REQUIRE((line.front() == from && line.back() == to));
            const Point a = grid.centre(from);
            const Point b = grid.centre(to);
            for (std::size_t step = 1; step < line.size(); ++step) {
                const Point p = grid.centre(line[step]);
                const double aside =
                    std::abs((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x)) / gap(a, b);
                REQUIRE(grid.distance(line[step - 1], line[step]) == 1);
                REQUIRE(aside < 0.71);
            }
        }
    }
}

} // namespace
} // namespace waysmith::test
