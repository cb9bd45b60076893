// A field of view with every step of its shadow casting, for a debugger.
#pragma once

#include <waysmith/sight/field_of_view.hpp>

namespace waysmith {

/// One beam crossing one row of cells. Positions are on the map.
struct CastStep {
    std::size_t sector = 0; ///< Counts only the sectors that were cast.
    int depth = 0;
    std::array<Point, 2> beam{};  ///< Where its two edges leave the row.
    std::vector<Cell> listed{};   ///< Open cells whose centres it holds, and walls that it touches.
    std::vector<Cell> missed{};   ///< Open cells that it crosses without holding their centres.
    std::vector<Point> corners{}; ///< Of walls, where the edge of a shadow starts.
};

struct CastRecord {
    ViewQuery query{};
    std::vector<CastStep> steps{};
    std::vector<std::array<Point, 2>> sectors{}; ///< The directions of each one's two edges.
    /// The answer, once the cone, heights, cover and obstacles have had their say.
    std::vector<std::pair<Cell, double>> seen{};

    /// Runs the code that `FieldOfView` runs.
    static CastRecord of(const SightMap& map, const ViewQuery& query);
};

} // namespace waysmith
