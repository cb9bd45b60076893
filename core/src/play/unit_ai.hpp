// What the level's own units do of their own accord: patrol, chase, search, return and explore.
#pragma once

#include "play/planner.hpp"
#include "world/perception.hpp"

#include <waysmith/play/patrol_plan.hpp>
#include <waysmith/sight/field_of_view.hpp>

namespace waysmith {

/// The units are the first agents, in the level's order.
class UnitAi {
public:
    struct Memory {
        std::vector<PatrolStop> round{}; ///< Its stops in order, and home last.
        std::size_t stop = 0;
        bool hasSetOut = false;
        int waitsFor = 0; ///< Ticks.
        std::optional<std::size_t> seen{};
        Point lastKnown{};
        std::vector<Cell> inView{}; ///< Of a scout.
        PatrolPlan timetable{};     ///< It has no period unless it visits all of the round.
        std::int64_t clock = 0;     ///< Ticks into that.
    };

    explicit UnitAi(const Level& level) : perception_(level) {}

    void add(const LevelObject& object, const CostMap& map, Agent& agent, PathFinder& finder);
    void think(Crowd& crowd, Planner& planner, World& world, int tick);
    /// An order from outside: the unit takes up its duty again once it has carried that out.
    void interrupt(Crowd& crowd, std::size_t index);

    [[nodiscard]] std::vector<Point> players(const Crowd& crowd) const;
    [[nodiscard]] bool isPlayer(std::size_t index) const {
        return unitOf(index).role == Unit::Role::Player;
    }
    [[nodiscard]] std::optional<std::size_t> seenBy(std::size_t index) const {
        return index < size() ? memories_[index].seen : std::nullopt;
    }
    [[nodiscard]] const Fog* fogOf(const std::string& team) const;
    [[nodiscard]] const Perception& perception() const { return perception_; }
    [[nodiscard]] std::size_t size() const { return memories_.size(); }
    [[nodiscard]] bool hasTimetables() const {
        return std::ranges::any_of(memories_,
                                   [](const Memory& own) { return own.timetable.period() > 0; });
    }
    /// It was made from the same level, and has no units yet if it is being loaded.
    void describe(Archive& archive, const Grid& grid);

private:
    [[nodiscard]] const Unit& unitOf(std::size_t index) const {
        return *perception_.watchers[index].unit;
    }
    void lookOut(const Crowd& crowd, World& world, int tick);
    void explore(std::size_t index, Crowd& crowd, Planner& planner, World& world, int tick);

    Perception perception_;
    std::vector<Memory> memories_;
    std::map<std::string, Fog> fogs_;
};

} // namespace waysmith
