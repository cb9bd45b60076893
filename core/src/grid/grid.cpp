#include <waysmith/grid/compass.hpp>
#include <waysmith/grid/grid.hpp>
#include <waysmith/grid/hex.hpp>

#include <cmath>
#include <cstdlib>

namespace waysmith {
namespace {

/// Far-away and NaN positions land on a cell well off the map instead of overflowing.
double tamed(double coordinate) {
    constexpr double farAway = 1e8;
    return std::isnan(coordinate) ? -farAway : std::clamp(coordinate, -farAway, farAway);
}

/// Likewise for a cell.
Cell tamed(Cell cell) {
    constexpr int farAway = 200'000'000;
    return {std::clamp(cell.x, -farAway, farAway), std::clamp(cell.y, -farAway, farAway)};
}

/// No two cells of any map are further apart.
constexpr int longestWay = 2 * maxGridSide;

Axial nearestHex(double q, double r) {
    const double s = -q - r;
    double roundQ = std::round(q);
    double roundR = std::round(r);
    const double roundS = std::round(s);
    const double errorQ = std::abs(roundQ - q);
    const double errorR = std::abs(roundR - r);
    const double errorS = std::abs(roundS - s);
    if (errorQ > errorR && errorQ > errorS) {
        roundQ = -roundR - roundS;
    } else if (errorR > errorS) {
        roundR = -roundQ - roundS;
    }
    return {static_cast<int>(roundQ), static_cast<int>(roundR)};
}

int lineCount(const Grid& grid) {
    return isFlatTop(grid.layout) ? grid.width : grid.height;
}

/// Where the centre of hex 0,0 lies along its own row or column.
double firstCentreAlong(const Grid& grid) {
    return shiftsEvenLines(grid.layout) && lineCount(grid) > 1 ? 1.0 : 0.5;
}

std::vector<Cell> hexLine(Layout layout, Cell from, Cell to) {
    const Axial a = toAxial(layout, from);
    const Axial b = toAxial(layout, to);
    const int length = hexDistance(a, b);
    std::vector<Cell> cells{from};
    for (int step = 1; step <= length; ++step) {
        const double t = static_cast<double>(step) / length;
        // The nudge keeps a line that runs along hex edges on one side of them.
        const Axial hex = nearestHex(a.q + (b.q - a.q) * t + 1e-6, a.r + (b.r - a.r) * t + 2e-6);
        cells.push_back(fromAxial(layout, hex));
    }
    return cells;
}

std::vector<Cell> squareLine(bool diagonals, Cell from, Cell to) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    std::vector<Cell> cells{from};
    int error = across - down;
    for (Cell cell = from; cell != to; cells.push_back(cell)) {
        bool stepX = 2 * error > -down;
        bool stepY = 2 * error < across;
        if (!diagonals) {
            stepX = 2 * error > across - down;
            stepY = !stepX;
        }
        if (stepX) {
            error -= down;
            cell.x += to.x > from.x ? 1 : -1;
        }
        if (stepY) {
            error += across;
            cell.y += to.y > from.y ? 1 : -1;
        }
    }
    return cells;
}

} // namespace

std::vector<Cell> Grid::neighbours(Cell cell) const {
    const Steps steps = stepsFor(layout, parityOf(layout, cell));
    std::vector<Cell> cells(directionCount(layout, diagonals));
    for (std::size_t direction = 0; direction < cells.size(); ++direction) {
        cells[direction] = tamed(cell) + steps[direction];
    }
    return cells;
}

int Grid::distance(Cell from, Cell to) const {
    from = tamed(from);
    to = tamed(to);
    if (isHex()) return hexDistance(toAxial(layout, from), toAxial(layout, to));
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    return diagonals == Diagonals::Never ? across + down : std::max(across, down);
}

std::vector<Cell> Grid::ring(Cell middle, int radius) const {
    if (radius == 0) return {middle};
    if (radius < 0 || radius > longestWay) return {};
    middle = tamed(middle);
    std::vector<Cell> cells;
    if (isHex()) {
        Axial hex = toAxial(layout, middle);
        hex.r -= radius;
        for (const Axial side : axialDirections) {
            for (int step = 0; step < radius; ++step) {
                cells.push_back(fromAxial(layout, hex));
                hex = {hex.q + side.q, hex.r + side.r};
            }
        }
        return cells;
    }
    const bool diamond = diagonals == Diagonals::Never;
    Cell cell = middle - Cell{diamond ? 0 : radius, radius};
    for (std::size_t side = 0; side < straightDirections; ++side) {
        for (int step = 0; step < (diamond ? radius : 2 * radius); ++step) {
            cells.push_back(cell);
            cell = cell + squareSteps[diamond ? straightDirections + side : side];
        }
    }
    return cells;
}

std::vector<Cell> Grid::line(Cell from, Cell to) const {
    if (from != tamed(from) || to != tamed(to) || distance(from, to) > longestWay) return {};
    return isHex() ? hexLine(layout, from, to)
                   : squareLine(diagonals != Diagonals::Never, from, to);
}

Point Grid::centre(Cell cell) const {
    if (!isHex()) return {cell.x + 0.5, cell.y + 0.5};
    const Axial hex = toAxial(layout, tamed(cell));
    const double first = firstCentreAlong(*this);
    if (isFlatTop(layout)) return {hexRadius + hex.q * hexPitch, first + hex.r + hex.q * 0.5};
    return {first + hex.q + hex.r * 0.5, hexRadius + hex.r * hexPitch};
}

Cell Grid::cellAt(Point position) const {
    const double x = tamed(position.x);
    const double y = tamed(position.y);
    if (!isHex()) return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))};
    const bool flat = isFlatTop(layout);
    const double across = ((flat ? x : y) - hexRadius) / hexPitch;
    const double along = (flat ? y : x) - firstCentreAlong(*this) - across * 0.5;
    return fromAxial(layout, flat ? nearestHex(across, along) : nearestHex(along, across));
}

std::vector<Point> Grid::corners(Cell cell) const {
    constexpr double full = hexRadius;
    constexpr double half = hexRadius / 2;
    std::vector<Point> points;
    if (!isHex()) {
        points = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    } else if (isFlatTop(layout)) {
        points = {{-half, -0.5}, {half, -0.5}, {full, 0}, {half, 0.5}, {-half, 0.5}, {-full, 0}};
    } else {
        points = {{0, -full}, {0.5, -half}, {0.5, half}, {0, full}, {-0.5, half}, {-0.5, -half}};
    }
    const Point middle = centre(cell);
    for (Point& point : points)
        point = {middle.x + point.x, middle.y + point.y};
    return points;
}

Point Grid::extent() const {
    if (!isHex()) return {static_cast<double>(width), static_cast<double>(height)};
    const int lines = lineCount(*this);
    const double across = 2 * hexRadius + (lines - 1.0) * hexPitch;
    const double overhang = lines > 1 ? 0.5 : 0.0;
    return isFlatTop(layout) ? Point{across, height + overhang} : Point{width + overhang, across};
}

Point Grid::toWorld(Cell cell) const {
    const Point position = centre(onFloor(cell, 0));
    return {position.x * cellSize, position.y * cellSize};
}

Cell Grid::fromWorld(Point position) const {
    return cellAt({position.x / cellSize, position.y / cellSize});
}

} // namespace waysmith
