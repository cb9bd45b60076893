// The steering of a simulation's agents alone, for a game that plans and moves its own bodies.
#pragma once

#include <waysmith/level/cost_map.hpp>
#include <waysmith/play/agent.hpp>

#include <memory>
#include <span>

namespace waysmith {

/// Lengths are in cells, and velocities in cells a second.
struct MovingBody {
    Point at{};
    Point velocity{};                 ///< That it has moved with.
    Point wanted{};                   ///< That it would take with nothing in its way.
    double radius = usualAgentRadius; ///< From 0.05 to 4.
    double topSpeed = 4;
    bool isRigid = false; ///< It is never turned or pushed, and stops rather than crush anyone.
};

/// It owns its scratch memory: keep one for each thread.
class LocalAvoidance {
public:
    LocalAvoidance();
    LocalAvoidance(LocalAvoidance&& other) noexcept;
    LocalAvoidance& operator=(LocalAvoidance&& other) noexcept;
    ~LocalAvoidance();

    /// A velocity for each body, to move with for `seconds`. Bodies that all do so never close to
    /// under three quarters of their radii's sum, nor cross a wall of the map, if there is one.
    /// None moves over half a cell. They last until the next call.
    Result<std::span<const Point>> velocities(std::span<const MovingBody> bodies, double seconds,
                                              const CostMap* map = nullptr);

private:
    struct Scratch;
    std::unique_ptr<Scratch> scratch_;
};

} // namespace waysmith
