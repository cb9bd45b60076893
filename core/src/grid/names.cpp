#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>

#include <array>
#include <cmath>

namespace waysmith {
namespace {

constexpr std::array<std::string_view, 5> layoutNames{"square", "odd-r", "even-r", "odd-q",
                                                      "even-q"};
constexpr std::array<std::string_view, 4> diagonalNames{"no-corners", "one-corner", "always",
                                                        "never"};

template <class Enum>
Result<Enum> parseSpelling(std::string_view name, Enum first, Enum last, const std::string& what) {
    std::string hyphenated(name);
    std::ranges::replace(hyphenated, '_', '-');
    std::ranges::replace(hyphenated, ' ', '-');
    std::vector<std::string> choices;
    for (int value = static_cast<int>(first); value <= static_cast<int>(last); ++value) {
        choices.emplace_back(nameOf(static_cast<Enum>(value)));
        if (equalsIgnoringCase(choices.back(), hyphenated)) return static_cast<Enum>(value);
    }
    return Error{inQuotes(name) + " is not a " + what + "; use one of " + joined(choices, ", ")};
}

} // namespace

std::string_view nameOf(Layout layout) {
    return layoutNames.at(static_cast<std::size_t>(layout));
}

std::string_view nameOf(Diagonals rule) {
    return diagonalNames.at(static_cast<std::size_t>(rule));
}

std::string nameOf(Cell cell) {
    return std::to_string(cell.x) + "," + std::to_string(cell.y);
}

std::string nameOf(Cell cell, const Grid& grid) {
    if (!grid.hasFloors()) return nameOf(cell);
    return nameOf(grid.onFloor(cell, 0)) + "," + std::to_string(grid.floorOf(cell));
}

std::string sizeOf(const Grid& grid) {
    return std::to_string(grid.oneFloor().width) + " x " + std::to_string(grid.oneFloor().height);
}

Result<Layout> parseHexLayout(std::string_view name) {
    return parseSpelling(name, Layout::OddR, Layout::EvenQ, "hex layout");
}

Result<Diagonals> parseDiagonals(std::string_view name) {
    return parseSpelling(name, Diagonals::NoCorners, Diagonals::Never, "diagonal rule");
}

std::optional<std::string> gridFault(const Grid& grid) {
    if (grid.width < 1 || grid.height < 1) return "the map has no cells";
    if (grid.floors.count > maxFloors) return "a map has at most 64 floors";
    if (grid.floors != FloorTiling()) {
        const Grid tiled = grid.withFloors(grid.floors.count);
        if (tiled.floors != grid.floors || tiled.bounds() != grid.bounds())
            return "the grid's floors were not laid out by withFloors";
        if (grid.height > maxGridSide || grid.cellCount() > maxGridCells)
            return std::to_string(grid.floors.count) + " floors of " + sizeOf(grid) +
                   " are too many: side by side, they must fit 16384 cells a side and 100 million "
                   "in all";
    }
    if (grid.width > maxGridSide || grid.height > maxGridSide) {
        return "the map is " + sizeOf(grid) + "; the limit is 16384 cells a side";
    }
    if (grid.cellCount() > maxGridCells) {
        return "the map is " + sizeOf(grid) + "; the limit is 100 million cells in all";
    }
    if (grid.layout > Layout::EvenQ) return "the grid's layout is unknown";
    if (grid.diagonals > Diagonals::Never) return "the grid's diagonal rule is unknown";
    if (!std::isfinite(grid.cellSize) || grid.cellSize <= 0) return "the cell size must be above 0";
    return std::nullopt;
}

} // namespace waysmith
