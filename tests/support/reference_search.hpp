// A slow, plain Dijkstra that reads the level directly and shares no search code with the core.
#pragma once

#include <waysmith/level/level.hpp>

#include <optional>
#include <span>
#include <vector>

namespace waysmith::test {

class ReferenceSearch {
public:
    ReferenceSearch(const Level& level, std::string_view profile);

    /// For each cell in reading order; infinite where there is no path.
    [[nodiscard]] std::vector<double> costsFrom(Cell start) const;
    /// Infinite if any step is illegal.
    [[nodiscard]] double costAlong(std::span<const Cell> cells) const;

private:
    struct Edge {
        Cell to;
        double cost;
    };

    [[nodiscard]] std::optional<double> factorAt(Cell cell) const;
    [[nodiscard]] bool allowsDiagonal(Cell from, Cell to) const;
    [[nodiscard]] std::vector<Edge> edgesFrom(Cell cell) const;

    Level level_;
    Profile profile_;
};

} // namespace waysmith::test
