// Levels for crowds, and a witness to the rules that agents must keep at every tick.
#pragma once

#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/play/simulation.hpp>

#include <cmath>

namespace waysmith::test {

inline void fillBlock(Level& level, CellRect area, TerrainId terrain) {
    for (int y = area.top; y < area.bottom; ++y)
        level.cells.fillRow({area.left, y}, area.width(), terrain);
}

inline std::vector<AgentId> addBlock(Simulation& simulation, const Grid& grid, CellRect area,
                                     AgentSetup setup = {}) {
    std::vector<AgentId> ids;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            setup.at = grid.centre({x, y});
            ids.push_back(valueOf(simulation.add(setup)));
        }
    }
    return ids;
}

inline std::vector<Point> placesIn(const Simulation& simulation) {
    std::vector<Point> places;
    for (const Agent& agent : simulation.agents())
        places.push_back(agent.at);
    return places;
}

inline double spaceBetween(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

inline std::ptrdiff_t countIn(const Simulation& simulation, Agent::State state) {
    return std::ranges::count(simulation.agents(), state, &Agent::state);
}

/// Reads only the level and the agents' positions.
struct Witness {
    double closest = HUGE_VAL;
    double longestStep = 0;
    int ticksInWalls = 0;

    /// Until all have stopped, or the time is up. Returns the seconds that it took.
    double watch(Simulation& simulation, const Level& level, double seconds) {
        const int first = simulation.ticks();
        do {
            step(simulation, level);
        } while (simulation.ticks() - first < seconds * ticksPerSecond &&
                 countIn(simulation, Agent::State::Walking) +
                         countIn(simulation, Agent::State::Waiting) +
                         countIn(simulation, Agent::State::Crossing) >
                     0);
        return static_cast<double>(simulation.ticks() - first) / ticksPerSecond;
    }

    void step(Simulation& simulation, const Level& level) {
        std::vector<std::optional<Point>> before;
        for (const Agent& agent : simulation.agents())
            before.push_back(agent.isAbout() ? std::optional(agent.at) : std::nullopt);
        simulation.tick();
        std::vector<Point> places;
        for (std::size_t index = 0; index < before.size(); ++index) {
            const Agent& agent = simulation.agents()[index];
            if (!before[index] || agent.state == Agent::State::Crossing) continue;
            places.push_back(agent.at);
            const double length = spaceBetween(*before[index], agent.at);
            if (length < 2) longestStep = std::max(longestStep, length);
            if (length >= 2 && level.links.empty()) longestStep = length;
            const Terrain* terrain = level.terrainAt(level.grid.cellAt(agent.at));
            if (terrain == nullptr || terrain->blocksMovement) ++ticksInWalls;
        }
        std::ranges::sort(places, {}, &Point::x);
        for (std::size_t one = 0; one < places.size(); ++one) {
            for (std::size_t other = one + 1;
                 other < places.size() && places[other].x - places[one].x < closest; ++other)
                closest = std::min(closest, spaceBetween(places[one], places[other]));
        }
    }

    void check(double speed = 4) const {
        CHECK(closest >= 0.4);
        CHECK(longestStep <= speed / ticksPerSecond + 1e-9);
        CHECK(ticksInWalls == 0);
    }
};

} // namespace waysmith::test
