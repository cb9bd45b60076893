// Where a unit is at any time, as it walks its patrol along real paths. The stealth analysis is
// made from this, and the guards of a `Simulation` keep to it.
#pragma once

#include <waysmith/search/path_finder.hpp>
#include <waysmith/sight/detection.hpp>

namespace waysmith {

struct Keyframe {
    double time = 0;
    Pose pose{}; ///< The facing is not wrapped, so that it can be blended.
};

/// When a unit opens a door on its round, and when it is clear of it.
struct DoorPassage {
    ObjectId door{};
    double opens = 0;
    double isPassed = 0;
};

/// When a unit gets to a stop, and when it has done waiting there.
struct PatrolVisit {
    double arrives = 0;
    double leaves = 0;
};

/// Times are in seconds from the start of a round.
class PatrolPlan {
public:
    /// Of a unit that stays at 0,0.
    PatrolPlan() = default;
    /// Stops that cannot be reached from the one before are left out.
    PatrolPlan(const Patrol& patrol, Pose home, const CostMap& map, PathFinder& finder);

    /// Whole seconds: the unit waits out the last one at home. 0 if it never moves.
    [[nodiscard]] int period() const { return period_; }
    [[nodiscard]] Pose poseAt(double time) const;
    [[nodiscard]] const std::vector<Keyframe>& keyframes() const { return keyframes_; }
    /// Indexes of stops; the count of stops stands for the way home.
    [[nodiscard]] const std::vector<std::size_t>& unreachable() const { return unreachable_; }
    [[nodiscard]] const std::vector<DoorPassage>& passages() const { return passages_; }
    /// One for each stop that is reached, in the order of the round, and home last.
    [[nodiscard]] const std::vector<PatrolVisit>& visits() const { return visits_; }
    /// In cells a second.
    [[nodiscard]] double speed() const { return speed_; }

private:
    friend detail::Inside<PatrolPlan>;

    bool walkTo(Point goal, const CostMap& map, PathFinder& finder);
    /// Along a straight line, as far as each shut door on it, which it opens.
    void openDoorsBefore(Point to, const CostMap& map);
    /// Straight there, spending more of the time on dearer ground.
    void stride(Point to, const CostMap& map, double seconds);
    void turnTo(double facing);
    void reach(Pose pose, double seconds);

    double speed_ = 0;
    double turnSpeed_ = 0;
    std::vector<Keyframe> keyframes_ = std::vector<Keyframe>(1);
    std::vector<PatrolVisit> visits_;
    std::vector<std::size_t> unreachable_;
    std::vector<DoorPassage> passages_;
    int period_ = 0;
};

} // namespace waysmith
