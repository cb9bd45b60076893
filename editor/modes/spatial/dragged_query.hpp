// A query as the user drags it out on the map, and the record of an index answering it.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/spatial/observer.hpp>

namespace waysmith::editor {

struct QueryRecord {
    using Event = spatial::QueryEvent<2>;
    /// How many events there have been of each kind.
    using Tally = std::array<int, 5>;

    std::vector<Event> events{};
    std::vector<Tally> tallies{Tally{}}; ///< After each number of events, from none.
    std::vector<spatial::Hit> answer{};  ///< Distances are 0 for a region.
};

struct DraggedQuery {
    enum class Kind : std::uint8_t {
        Point,
        Box,
        Circle,
        Sector,
        Frustum,
        FirstHit,
        AnyHit,
        Nearest
    };

    Kind kind = Kind::Circle;
    std::optional<std::pair<Point, Point>> drag{};
    double angle = 60;
    int count = 5;
    LayerMask layers = LayerMask::All;

    [[nodiscard]] QueryRecord ask(const spatial::SpatialIndex<2>& index) const;
    /// On the screen.
    [[nodiscard]] QPainterPath outline(const Scene& scene) const;
};

} // namespace waysmith::editor
