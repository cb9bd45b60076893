// A slow, plain Dijkstra that reads the level directly and shares no search code with the core.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/level/situation.hpp>
#include <waysmith/search/path.hpp>

#include <optional>
#include <set>
#include <span>
#include <vector>

namespace waysmith::test {

class ReferenceSearch {
public:
    /// The situation's `price` is not read. It does not know how a radius or a size reaches over a
    /// join.
    ReferenceSearch(const Level& level, std::string_view profile, const Situation& situation = {},
                    Cell start = {-9, -9}, const std::vector<std::string>& keys = {});

    /// For each cell in reading order; infinite where there is no path.
    [[nodiscard]] std::vector<double> costsFrom(Cell start) const;
    /// Infinite if any step is illegal.
    [[nodiscard]] double costAlong(std::span<const Cell> cells) const;
    /// From each cell, in reading order, to the nearest of the goals.
    [[nodiscard]] std::vector<double> costsTo(std::span<const Cell> goals) const;
    /// Adds up many short pieces, so it is right to about 1 part in 100. Infinite if the route
    /// enters a blocked cell or crosses a barrier.
    [[nodiscard]] double costAlong(std::span<const Waypoint> points) const;
    /// From the nearest wall, shut door, thin wall or edge of the map, up to 3.
    [[nodiscard]] double clearanceAt(Point place) const;
    /// The least at many places on the way.
    [[nodiscard]] double clearanceAlong(std::span<const Waypoint> points) const;
    /// Nothing where the unit cannot stand.
    [[nodiscard]] std::optional<double> factorAt(Cell place) const;
    [[nodiscard]] bool isSolid(Cell cell) const;
    [[nodiscard]] bool mayCross(Cell from, Cell to) const;

private:
    struct Edge {
        Cell to;
        double cost;
    };

    void addObject(const LevelObject& object);
    [[nodiscard]] std::vector<Cell> cellsAt(Cell place) const;
    [[nodiscard]] std::optional<double> factorOfCell(Cell cell) const;
    [[nodiscard]] int riseOf(Cell from, Cell to) const;
    [[nodiscard]] bool isGentle(Cell from, Cell to) const;
    /// With all of its cells.
    [[nodiscard]] bool mayStep(Cell from, Cell to) const;
    [[nodiscard]] double tollOf(Cell from, Cell to) const;
    [[nodiscard]] double costOfLine(Point from, Point to, double aside) const;
    [[nodiscard]] bool allowsDiagonal(Cell from, Cell to) const;
    [[nodiscard]] std::vector<Edge> edgesFrom(Cell cell) const;
    void addJoinsAndLinks(Cell cell, std::vector<Edge>& edges) const;

    Level level_;
    Profile profile_;
    std::set<std::array<int, 4>> shut_;
    Situation situation_;
    Cell start_;
    std::set<std::pair<int, int>> covered_;
    /// The cost and the cells of each that the unit may open.
    std::vector<std::pair<double, std::vector<Cell>>> doors_;
    std::set<std::pair<int, int>> tooNarrow_;
};

} // namespace waysmith::test
