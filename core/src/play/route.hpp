// A smoothed path that agents measure their progress along.
#pragma once

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/cost_map.hpp>
#include <waysmith/search/path.hpp>

namespace waysmith {

/// A stretch between links or joins. Distances before its start lie on its first line, drawn
/// backwards.
class RouteLeg {
public:
    /// `cost` is that of the line to it.
    void append(Point point, double cost);
    void describe(auto& archive) { archive(linkCost, after, points_, along_, costs_); }

    [[nodiscard]] double length() const { return along_.back(); }
    [[nodiscard]] std::span<const Point> points() const { return points_; }
    /// The index of the first point past the distance, or of the last.
    [[nodiscard]] std::size_t cornerAfter(double distance) const;
    [[nodiscard]] double distanceOf(std::size_t corner) const { return along_[corner]; }
    [[nodiscard]] double costTo(std::size_t corner) const { return costs_[corner]; }
    [[nodiscard]] Point headingAt(double distance) const;
    [[nodiscard]] Point pointAt(double distance) const;
    /// Of the distances from `least` to `most`, that of the point nearest to the place.
    [[nodiscard]] double nearestTo(Point place, double least, double most) const;

    double linkCost = 0; ///< Of the link to the next leg. It is 0 for a join.
    double after = 0;    ///< The length of the later legs.

private:
    std::vector<Point> points_;
    std::vector<double> along_;
    std::vector<double> costs_;
};

struct Route {
    static constexpr std::size_t cellsInBox = 32;

    Route() = default;
    /// The path has cells, and was found on this map.
    Route(const CostMap& map, const Path& path);

    std::vector<Cell> cells;
    double cost = 0; ///< Of the cells.
    CellRect bounds;
    std::vector<CellRect> boxes; ///< Round each few of the cells in turn.
    std::vector<RouteLeg> legs;

    void describe(auto& archive) { archive(cells, cost, bounds, boxes, legs); }
};

} // namespace waysmith
