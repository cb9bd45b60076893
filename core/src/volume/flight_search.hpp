// An octree's free leaves as a graph for the one engine. All is in voxels until a path is
// extracted.
//
// A leaf may be huge, so it is not judged by its centre: each remembers the point where the best
// route so far enters it.
#pragma once

#include "search/best_first.hpp"
#include "volume/flight_corridor.hpp"

#include <waysmith/volume/flight.hpp>

namespace waysmith {

struct ReachedLeaf {
    Cube cube{};
    Point3 at{};              ///< Where the route enters it, a hair inside.
    double g = 0;             ///< To `at`.
    std::uint32_t parent = 0; ///< The route comes from this one's `at`.
    /// If so, the parent is a neighbour, and the route leaves it a hair from `at`. Otherwise it is
    /// one straight line, which is checked when the leaf is expanded.
    std::optional<Face> through{};
};

class FlightSearch {
public:
    /// `events`, if there is one, must last until the search ends. It gets at most `maxEvents`.
    void begin(const Octree& octree, const FlightQuery& query,
               std::vector<FlightEvent>* events = nullptr);
    const Flight& run(std::size_t expansions);

    static constexpr std::size_t maxEvents = 8'000'000;

    [[nodiscard]] const std::vector<ReachedLeaf>& reached() const { return reached_; }

private:
    class Graph;
    /// A long search keeps to a corridor, whose own expansions are not counted.
    enum class Stage : std::uint8_t { FirstTry, FindsCorridor, InCorridor, Everywhere };

    void extract();

    std::optional<Octree> octree_;
    FlightQuery query_;
    Point3 goal_{};
    NodeId goalLeaf_ = 0;
    int lowestLevel_ = 0;
    BestFirst engine_;
    FlightCorridor corridor_;
    Stage stage_ = Stage::Everywhere;
    std::vector<ReachedLeaf> reached_;
    /// For each node that is reached, its place in `reached_`. It is paged in as it is touched.
    std::unique_ptr<std::uint32_t[]> places_; // NOLINT(modernize-avoid-c-arrays)
    std::size_t placeCount_ = 0;
    std::vector<FlightEvent>* events_ = nullptr;
    std::vector<Point3> spare_;
    Flight flight_;
};

/// Shortens a path, in voxels, as far as clear lines allow. `spare` is scratch memory.
void tighten(OctreeCursor& cursor, int lowestLevel, std::vector<Point3>& points,
             std::vector<Point3>& spare);

/// Replaces `points` with the route from the start to where it enters a leaf, in voxels.
void traceRoute(std::span<const ReachedLeaf> reached, std::uint32_t leaf,
                std::vector<Point3>& points);

} // namespace waysmith
