// Choosing one body's step among its neighbours and the walls.
//
// Each body decides from where all stood at the start of the tick, and takes at most half of the
// room between itself and each neighbour. So no two can come too close, in any order of deciding.
#pragma once

#include "play/ground.hpp"
#include "play/neighbours.hpp"

#include <waysmith/play/agent.hpp>

namespace waysmith {

inline constexpr double tickSeconds = 1.0 / ticksPerSecond;
inline constexpr double longestStep = 0.5;
/// Under pressure two bodies may close to this share of their radii's sum, and never further.
inline constexpr double tightestSqueeze = 0.75;

struct BodyStep {
    Point step{};
    Cell cell{}; ///< After the step.
    float swerve = 0;
    bool touchesArrived = false; ///< Whether it touches one who stands at the same goal.
    bool crossesJoin = false;    ///< Then the step is as seen from the floor that it leaves.
};

/// Holds scratch memory: keep one for each thread.
class Avoider {
public:
    explicit Avoider(double seconds = tickSeconds) : seconds_(seconds) {}

    /// `ground` is null where there are no walls. A rigid body ignores them.
    BodyStep stepOf(const CrowdBody& body, const Neighbours& neighbours, const Ground* ground);

private:
    struct Contacts {
        bool isPinched = false; ///< By a walker that it gives way to.
        bool touchesArrived = false;
    };

    /// Sets the limits and the courtesies.
    Contacts feelRound(const CrowdBody& body, const Neighbours& neighbours, const Ground* ground);
    float swerveOf(const CrowdBody& body, const Neighbours& neighbours, const Ground* ground);
    /// With those beyond a join of the body's cell, as if they were on its floor.
    template <class Visit>
    void forEachNear(const CrowdBody& body, double reach, const Neighbours& neighbours,
                     const Ground* ground, const Visit& visit);
    /// Nothing unless the step crosses a join.
    static std::optional<BodyStep> stepNearJoin(const CrowdBody& body, Point step,
                                                const Ground& ground, BodyStep stays);

    /// `body` is as the grid has it: at its top left cell, and as wide as that.
    BodyStep stepOnGround(const CrowdBody& body, Point step, const Ground& ground, BodyStep stays);

    double seconds_;
    std::vector<std::uint32_t> near_;
    std::vector<StepLimit> limits_;
    std::vector<StepLimit> courtesies_;
};

} // namespace waysmith
