// A flight's search with all that it did, for a debugger.
#pragma once

#include <waysmith/tools/jobs/keep_going.hpp>
#include <waysmith/volume/flight.hpp>

namespace waysmith {

struct ReachedLeaf;

class FlightRecord {
public:
    /// Runs the code that `FlightFinder` runs. The outcome is `Searching` if it was given up.
    FlightRecord(Octree octree, const FlightQuery& asked, const KeepGoing& keepGoing);

    /// Both take a leaf of the events, and answer in the scene's units.
    [[nodiscard]] Box3 boxOf(std::uint32_t leaf) const;
    [[nodiscard]] std::vector<Point3> routeTo(std::uint32_t leaf) const;
    [[nodiscard]] std::size_t leafCount() const;

    FlightQuery query;
    Flight flight;
    double milliseconds = 0;
    std::vector<FlightEvent> events;
    std::vector<int> expansions; ///< Their places among the events.

private:
    Octree octree_;
    std::shared_ptr<const std::vector<ReachedLeaf>> reached_;
};

/// In plain English, for a flight that was not found.
std::string reasonFor(const Octree& octree, const FlightQuery& query, const Flight& flight);

} // namespace waysmith
