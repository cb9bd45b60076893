// Paths through the free leaves of an octree.
#pragma once

#include <waysmith/search/observer.hpp>
#include <waysmith/volume/octree.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace waysmith {

class FlightSearch;

/// In the scene's units.
struct FlightQuery {
    enum class Algorithm : std::uint8_t {
        AStar,    ///< From face to face of neighbouring leaves.
        AnyAngle, ///< A leaf may be reached in a straight line from any earlier point.
    };

    Point3 start{};
    Point3 goal{};
    Algorithm algorithm = Algorithm::AnyAngle;
    bool smooths = true;
    double minOpening = 0; ///< Leaves that share less area than this are not linked.

    friend bool operator==(const FlightQuery&, const FlightQuery&) = default;
};

struct Flight {
    enum class Outcome : std::uint8_t { Searching, Found, StartBlocked, GoalBlocked, NoPath };

    Outcome outcome = Outcome::NoPath;
    std::vector<Point3> points{}; ///< From the start to the goal. Every segment is in free space.
    double length = 0;
    std::size_t expanded = 0;

    [[nodiscard]] bool found() const { return outcome == Outcome::Found; }
};

/// In words, such as "the goal is not in free space".
std::string_view describe(Flight::Outcome outcome);

/// Owns its scratch memory: make one for each thread. An answer lasts until the next query.
/// Paths are short, but not always the shortest.
class FlightFinder {
public:
    FlightFinder();
    FlightFinder(FlightFinder&& other) noexcept;
    FlightFinder& operator=(FlightFinder&& other) noexcept;
    ~FlightFinder();

    const Flight& find(const Octree& octree, const FlightQuery& query);

    /// The same in slices: call `run` until the outcome is not `Searching`.
    void begin(const Octree& octree, const FlightQuery& query);
    const Flight& run(std::size_t expansions);

private:
    std::unique_ptr<FlightSearch> search_;
};

/// What a search did with a leaf. Leaves are numbered in the order that they are reached.
struct FlightEvent {
    SearchEvent::Kind kind = SearchEvent::Kind::Opened;
    std::uint32_t leaf = 0;
    float g = 0;
    float h = 0;
};

} // namespace waysmith
