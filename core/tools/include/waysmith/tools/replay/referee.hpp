// What becomes of the players in a run: who is spotted, who is caught, and who reaches the goal.
#pragma once

#include <waysmith/geometry/figure.hpp>
#include <waysmith/play/simulation.hpp>

#include <set>

namespace waysmith {

struct Incident {
    enum class Kind : std::uint8_t {
        Spotted, ///< By the guard, when none saw the player the tick before.
        Entered, ///< The area.
        TookKey,
        Caught,      ///< The guard that chases the player is within arm's length.
        ReachedGoal, ///< The area, or with no object the goal's cell.
    };

    int tick = 0;
    Kind kind = Kind::Spotted;
    ObjectId player{};
    ObjectId other{}; ///< The guard, the area or the key.

    /// A run has at most one such.
    [[nodiscard]] bool isOutcome() const { return kind >= Kind::Caught; }
    friend bool operator==(const Incident&, const Incident&) = default;
};

/// Whether an area is a goal. If none is, the goal is a cell that the caller chooses.
bool hasGoalArea(const Level& level);

/// It changes nothing in the run, which goes on after the outcome.
class Referee {
public:
    /// The simulation was made from this level. `goal` counts unless it `hasGoalArea`.
    Referee(const Level& level, std::optional<Cell> goal);

    /// Call after each tick. Returns what happened in it.
    std::vector<Incident> watch(Simulation& run);
    /// How many guards saw a player at the last call.
    [[nodiscard]] int watchers() const { return watchers_; }

private:
    struct Place {
        ObjectId id{};
        Figure figure{};
        int floor = 0;
        bool isGoal = false;
    };
    struct Cast {
        Grid grid{};
        std::vector<Unit> units{}; ///< As the agents are numbered.
        std::vector<std::size_t> players{};
        std::vector<Place> areas{};
        std::vector<std::pair<ObjectId, std::string>> keys{};
        std::optional<Cell> goal{};
    };
    /// A player, and the area, the key or the guard.
    using Pair = std::pair<std::size_t, ObjectId>;

    [[nodiscard]] bool sees(Simulation& run, std::size_t guard, std::size_t player) const;
    void watchGuards(Simulation& run, std::size_t player, std::vector<Incident>& incidents);
    void watchPlaces(const Simulation& run, std::size_t player, std::vector<Incident>& incidents);

    std::shared_ptr<const Cast> cast_;
    std::set<Pair> holding_; ///< What held at the last call: inside, carried or seen by.
    std::set<std::size_t> seen_;
    int watchers_ = 0;
    bool isDecided_ = false;
};

} // namespace waysmith
