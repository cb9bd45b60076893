// The nearest thing in every direction of a level gaze, exactly.
//
// Each edge that faces the eye is an arc of directions, and arcs are merged two lists at a time,
// keeping the nearer wherever they overlap.
#pragma once

#include "sight/sight_data.hpp"

namespace waysmith {

class Horizon {
public:
    /// Only what has its top above `level` is in the way. With no level, all is that could touch a
    /// line of sight: whatever is opaque, gives cover, or stands on other ground than the eye.
    Horizon(const SightData& sight, Point eye, std::optional<double> level, Cone cone,
            LayerMask obstacles);

    enum class Side : std::uint8_t { Before, Beyond, Unsure };
    /// It is unsure of a place that rounding could put on either side, or outside the cone's angle.
    [[nodiscard]] Side sideOf(Point place) const;

    /// Clockwise. Unless the cone is whole, it starts at the eye.
    [[nodiscard]] std::vector<Point> polygon() const;
    /// Those whose sides the gaze falls on, perhaps more than once each.
    [[nodiscard]] std::vector<Cell> struckCells() const;

private:
    struct Bearing {
        double angle = 0; ///< From the first edge: it grows as the true angle does, by 4 in a turn.
        Point direction{};
    };
    struct Edge {
        Point nearness{}; ///< Its dot product with a direction is 1 / the distance along that.
        std::optional<Cell> cell{};
    };
    struct Arc {
        Bearing from{};
        Bearing to{};
        std::size_t edge = 0;
    };
    using Arcs = std::vector<Arc>;

    void addRim(const Grid& grid, Cone cone);
    void addCells(const SightData& sight, const Extent& reach, std::optional<double> level);
    void addCircle(Point centre, double radius);
    /// The ends are measured from the eye.
    void addEdge(Point a, Point b, std::optional<Cell> cell = {});
    [[nodiscard]] Bearing bearingOf(Point direction) const;
    /// Of `loose_`, from `first` up to `last`.
    [[nodiscard]] Arcs nearestOf(std::size_t first, std::size_t last) const;
    [[nodiscard]] Arcs merged(Arcs a, Arcs b) const;
    void appendNearer(Arcs& arcs, Arc shared, std::size_t otherEdge) const;

    Point eye_;
    bool isWhole_;
    Bearing first_;
    Bearing last_;
    std::vector<Edge> edges_;
    Arcs loose_;
    Arcs nearest_;
};

} // namespace waysmith
