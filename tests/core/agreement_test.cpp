// Every way of asking for a path, held to one slow search on levels that cross all the features.
#include "support/doors.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/waysmith.h>

#include <cmath>
#include <utility>

namespace waysmith::test {
namespace {

constexpr std::array crossedRadii{0.0, 0.3, 0.45, 0.5, 0.7, 1.2, 1.5};
constexpr const char* crossedProfile = "body";

/// The seed's low digits choose the grid and the radius, so that every pair of them comes up.
Level crossedLevel(int seed) {
    Dice dice(seed);
    const double radius = crossedRadii.at(seed / 8 % crossedRadii.size());
    Level level = valueOf(Level::create(sized(gridKinds.at(seed % 8), 22, 18)));
    const int clutter = radius > 0.5 ? dice.between(1, 4) : dice.between(5, 35);
    const int painted = dice.chance(60) ? dice.between(5, 50) : 0;
    level.terrains[static_cast<int>(forest)].penalty = 20;
    for (const Cell cell : cellsOf(level.grid)) {
        if (dice.chance(painted)) level.cells.set(cell, static_cast<TerrainId>(dice.between(2, 4)));
        if (dice.chance(clutter))
            level.cells.set(cell, dice.chance(10) ? TerrainId::Outside : wall);
    }
    for (int links = dice.chance(50) ? dice.between(1, 6) : 0; links > 0; --links) {
        level.links.push_back({dice.cellIn(level.grid), dice.cellIn(level.grid),
                               dice.between(1, 900) / 97.0, dice.chance(50)});
    }
    if (dice.chance(60)) addRandomBarriers(dice, level, 6 * clutter);
    addRandomDoors(dice, level, dice.between(1, 3));
    level.profiles = {{.name = crossedProfile, .radius = radius}};
    return level;
}

/// A level that was baked, and whose doors have since all been opened or shut in the game.
class CrossedWorld {
public:
    explicit CrossedWorld(int seed)
        : saved_(crossedLevel(seed)),
          file_(valueOf(bake(saved_))),
          live_(valueOf(LiveNavigation::create(valueOf(Navigation::inPlace(file_))))),
          played_(valueOf(Simulation::create(saved_))) {
        REQUIRE(wsOpenMemory(file_.data(), file_.size(), &navigation_) == WsOk);
        REQUIRE(wsNewFinder(navigation_, crossedProfile, &finder_) == WsOk);
        level = saved_;
        if (seed % 3 == 0) return;
        const bool open = seed % 3 == 1;
        for (LevelObject& door : level.objects) {
            std::get<Door>(door.body).open = open;
            live_.setDoor(door.id, open);
            played_.setDoor(door.id, open);
        }
        REQUIRE(wsSetDoor(navigation_, "door", static_cast<int>(open)) == WsOk);
    }
    CrossedWorld(const CrossedWorld&) = delete;
    CrossedWorld& operator=(const CrossedWorld&) = delete;
    ~CrossedWorld() {
        wsFreeFinder(finder_);
        wsClose(navigation_);
    }

    std::array<CostMap, 2> maps() {
        return {mapOf(level, crossedProfile), valueOf(live_.costMap(crossedProfile))};
    }
    [[nodiscard]] WsFinder* finder() const { return finder_; }
    [[nodiscard]] Simulation simulation() const { return played_; }

    Level level;

private:
    Level saved_;
    std::vector<std::byte> file_;
    LiveNavigation live_;
    Simulation played_;
    WsNavigation* navigation_ = nullptr;
    WsFinder* finder_ = nullptr;
};

struct CrossedQuery {
    const ReferenceSearch& oracle;
    double radius = 0;
    Cell start{};
    Cell goal{};
    double cost = 0;

    [[nodiscard]] bool hasWay() const { return std::isfinite(cost); }

    void checkSearches(const CostMap& map) const {
        for (const Algorithm algorithm : {Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra,
                                          Algorithm::JumpPoints, Algorithm::Baked}) {
            CAPTURE(algorithm);
            const Path path = PathFinder().find(map, {start, goal, algorithm});
            if (path.outcome == Outcome::Refused && algorithm == Algorithm::JumpPoints) continue;
            REQUIRE(path.found() == hasWay());
            if (!hasWay()) continue;
            REQUIRE(path.cost == Approx(cost));
            REQUIRE(oracle.costAlong(path.cells) == Approx(cost));
        }
    }

    void checkSmoothing(const CostMap& map) const {
        const Path path = PathFinder().find(map, {start, goal});
        const SmoothPath raw = smooth(map, path.cells, Smoothing::None);
        const double kept = std::min(radius, oracle.clearanceAlong(raw.points));
        for (const Smoothing stage : {Smoothing::Corners, Smoothing::Pulled, Smoothing::Spline}) {
            CAPTURE(stage);
            const SmoothPath smoothed = smooth(map, path.cells, stage);
            REQUIRE(smoothed.cost <= raw.cost * (1 + 1e-9));
            REQUIRE(oracle.costAlong(smoothed.points) == Approx(smoothed.cost).epsilon(0.02));
            REQUIRE(oracle.clearanceAlong(smoothed.points) >= kept - 1e-4);
        }
    }

    /// A line of it is a step that the grid allows, or keeps the whole radius.
    void checkAnyAngle(const CostMap& map) const {
        const Path path = PathFinder().find(map, {start, goal, Algorithm::Theta});
        REQUIRE(path.found());
        REQUIRE(oracle.costAlong(path.points) == Approx(path.cost).epsilon(0.02));
        for (std::size_t next = 1; next < path.points.size(); ++next) {
            const auto line = std::span(path.points).subspan(next - 1, 2);
            const std::array ends{map.grid().cellAt(line[0].at), map.grid().cellAt(line[1].at)};
            if (std::isinf(oracle.costAlong(ends)))
                REQUIRE(oracle.clearanceAlong(line) >= radius - 1e-4);
        }
    }

    void checkInC(WsFinder* finder) const {
        const WsCell from{start.x, start.y};
        const WsCell to{goal.x, goal.y};
        WsCells cells{};
        REQUIRE(wsFindPath(finder, from, to, &cells) == (hasWay() ? WsOk : WsNoPath));
        if (hasWay()) REQUIRE(cells.cost == Approx(cost));
        WsCell next{};
        double flowCost = 0;
        const bool flows = wsFlow(finder, &to, 1) == WsOk;
        REQUIRE(flows == std::isfinite(oracle.costsFrom(goal)[goal.y * 22 + goal.x]));
        REQUIRE((wsFlowAt(finder, from, &next, &flowCost) == WsOk) == hasWay());
        if (hasWay()) REQUIRE(flowCost == Approx(cost));
        constexpr double budget = 6.01;
        const auto inRange = std::ranges::count_if(oracle.costsFrom(start),
                                                   [](double own) { return own <= budget; });
        REQUIRE(wsRange(finder, from, budget, &cells) == (inRange > 0 ? WsOk : WsNoPath));
        REQUIRE(std::cmp_equal(cells.count, inRange));
    }

    /// What the search's path keeps. Where the agent may rightly take other steps, it is what any
    /// step keeps: a diagonal may cut a corner, and a corner may lie beside the middle of a step.
    [[nodiscard]] double clearanceToWalk(const CostMap& map, double body) const {
        const Diagonals rule = map.grid().diagonals;
        if (rule == Diagonals::OneCorner || rule == Diagonals::Always)
            return std::max(radius - 0.71, 0.0);
        const double narrowest = map.grid().isHex() ? 0.288 : 0.5;
        const double anyStep =
            std::min(body, std::sqrt(std::max(radius * radius - 0.25, narrowest * narrowest)));
        if (!hasWay() || map.grid().isHex()) return anyStep;
        const Path path = PathFinder().find(map, {start, goal});
        return std::min(body,
                        oracle.clearanceAlong(smooth(map, path.cells, Smoothing::None).points));
    }

    /// With `isOwnRadius`, the agent brings the radius, and its profile has none.
    void checkWalk(Simulation simulation, const CostMap& map, bool isOwnRadius) const {
        const Grid& grid = map.grid();
        const AgentId id = valueOf(simulation.add(
            isOwnRadius ? AgentSetup{.at = grid.centre(start), .radius = radius}
                        : AgentSetup{.at = grid.centre(start), .profile = crossedProfile}));
        simulation.order(std::array{id}, goal);
        const Agent& agent = simulation.agents()[0];
        const double kept = clearanceToWalk(map, std::max(radius, agent.radius));
        const double seconds = 3 + (hasWay() ? 2 * cost / agent.speed : 40);
        while (agent.isOnItsWay() && simulation.ticks() < seconds * ticksPerSecond) {
            const Point before = agent.at;
            const bool wasAbout = agent.isAbout();
            simulation.tick();
            CAPTURE(simulation.ticks(), agent.at.x, agent.at.y);
            REQUIRE(oracle.clearanceAt(agent.at) >= kept - 0.01);
            REQUIRE_FALSE(oracle.isSolid(grid.cellAt(agent.at)));
            const std::array step{grid.cellAt(before), grid.cellAt(agent.at)};
            if (wasAbout && step[0] != step[1] &&
                (grid.isHex() || step[0].x == step[1].x || step[0].y == step[1].y))
                REQUIRE(oracle.mayCross(step[0], step[1]));
        }
        CAPTURE(agent.at.x, agent.at.y);
        REQUIRE(agent.state == (hasWay() ? Agent::State::Arrived : Agent::State::CutOff));
        if (hasWay()) REQUIRE(grid.cellAt(agent.at) == goal);
    }
};

} // namespace

TEST_CASE("every way of asking agrees with a slow search, whatever features meet", "[agreement]") {
    const int seed = GENERATE(range(0, 8 * 7 * 3));
    CrossedWorld world(seed);
    const ReferenceSearch oracle(world.level, crossedProfile);
    const auto maps = world.maps();
    Dice dice(seed + 1000);
    for (int trial = 0; trial < 3; ++trial) {
        const Cell start = openCellIn(dice, maps[0]);
        const Cell goal = trial == 0 ? dice.cellIn(world.level.grid) : openCellIn(dice, maps[0]);
        const CrossedQuery query{oracle, world.level.profiles[0].radius, start, goal,
                                 oracle.costsFrom(start)[goal.y * world.level.grid.width + goal.x]};
        CAPTURE(seed, kindName(world.level.grid), query.radius, start, goal, query.cost);
        for (const CostMap& map : maps) {
            query.checkSearches(map);
            if (query.hasWay()) query.checkSmoothing(map);
        }
        if (query.hasWay()) query.checkAnyAngle(maps.at(trial % 2));
        query.checkInC(world.finder());
        if (maps[0].stepCost(start))
            query.checkWalk(world.simulation(), maps[0], trial == 1 && query.radius > 0);
    }
}

} // namespace waysmith::test
