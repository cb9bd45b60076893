// One tick of movement: each agent's wish, its step among the others, and its arrival.
#pragma once

#include "play/avoidance.hpp"
#include "play/movers.hpp"
#include "play/planner.hpp"

#include <set>

namespace waysmith {

class Walking {
public:
    void advance(Crowd& crowd, Planner& planner, Movers& movers, std::span<const Ground> grounds,
                 int tick, Executor* executor);

    /// Whether an agent was within a cell of the place as the last tick began.
    [[nodiscard]] bool isAnyoneAt(Point place) const;
    [[nodiscard]] std::span<const StuckMark> stuckMarks() const { return stuckMarks_; }
    void describe(auto& archive) { archive(isAnyAtLink_, stuckMarks_, markedBlocks_); }

private:
    /// Rebuilt each tick, so a copy starts with none.
    struct Scratch {
        Scratch() = default;
        Scratch(const Scratch& /*other*/) {}
        Scratch& operator=(const Scratch&) = delete;

        std::vector<CrowdBody> bodies;
        Neighbours neighbours;
        std::vector<BodyStep> steps;
        mutable std::vector<std::uint32_t> nearby;
    };

    void takeSteps(Crowd& crowd, Planner& planner, std::span<const Ground> grounds, int tick);

    Scratch scratch_;
    bool isAnyAtLink_ = false;
    std::vector<StuckMark> stuckMarks_;
    std::set<std::pair<int, int>> markedBlocks_;
};

} // namespace waysmith
