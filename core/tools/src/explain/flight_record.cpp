#include "volume/flight_search.hpp"

#include <waysmith/tools/explain/flight_record.hpp>
#include <waysmith/tools/jobs/stopwatch.hpp>

namespace waysmith {

FlightRecord::FlightRecord(Octree octree, const FlightQuery& asked, const KeepGoing& keepGoing)
    : query(asked), octree_(std::move(octree)) {
    FlightSearch search;
    const Stopwatch watch;
    search.begin(octree_, query, &events);
    do {
        flight = search.run(expansionsPerSlice);
    } while (flight.outcome == Flight::Outcome::Searching && keepGoing());
    milliseconds = watch.milliseconds();
    reached_ = std::make_shared<const std::vector<ReachedLeaf>>(search.reached());
    for (int event = 0; event < std::ssize(events); ++event) {
        if (events[event].kind == SearchEvent::Kind::Expanded) expansions.push_back(event);
    }
}

Box3 FlightRecord::boxOf(std::uint32_t leaf) const {
    return dataOf(octree_).frame.toScene(reached_->at(leaf).cube);
}

std::vector<Point3> FlightRecord::routeTo(std::uint32_t leaf) const {
    std::vector<Point3> points;
    traceRoute(*reached_, leaf, points);
    for (Point3& point : points)
        point = dataOf(octree_).frame.toScene(point);
    return points;
}

std::size_t FlightRecord::leafCount() const {
    return reached_->size();
}

std::string reasonFor(const Octree& octree, const FlightQuery& query, const Flight& flight) {
    if (flight.outcome == Flight::Outcome::NoPath) {
        if (flight.expanded > 0)
            return "every way between the start and the goal has an opening smaller than " +
                   shortNumber(query.minOpening);
        return "the start and the goal are in separate regions: any gap between them is too narrow "
               "for a radius of " +
               shortNumber(octree.radius()) + " with voxels of " + shortNumber(octree.voxelSize());
    }
    const bool isStart = flight.outcome == Flight::Outcome::StartBlocked;
    const Point3& end = isStart ? query.start : query.goal;
    const auto free = octree.nearestFree(end);
    return (isStart ? "the start " : "the goal ") + pointName(end) +
           (octree.leafAt(end) ? " is in a blocked leaf, in or too near geometry"
                               : " is outside the octree") +
           (free ? "; the nearest free point is " + pointName(*free) : ", and no leaf is free");
}

} // namespace waysmith
