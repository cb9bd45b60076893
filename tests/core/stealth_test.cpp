#include "search/line_walk.hpp"
#include "support/catch.hpp"
#include "support/reference_sight.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/replay/event_log.hpp>
#include <waysmith/tools/replay/fog_replay.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

namespace waysmith::test {
namespace {

LevelObject walker(Point at, std::vector<PatrolStop> stops, double speed = 2) {
    return {.at = at,
            .body = Unit{.vision = {.range = 4},
                         .patrol = {.stops = std::move(stops), .speed = speed}}};
}

Level patrolledLevel(Dice& dice, const Grid& grid) {
    Level level = randomScenery(dice, grid, Scenery::Everything);
    level.cells.set({0, 0}, plain);
    const LevelObject mover =
        walker(randomPoint(dice, grid), {{dice.cellIn(grid), 0.5, 90}, {dice.cellIn(grid)}}, 12);
    place(level, mover);
    place(level, walker(randomPoint(dice, grid), {}));
    const ObjectId door = place(level, {.at = randomPoint(dice, grid), .body = Door{.width = 4}});
    level.events = {{.time = 1.25, .kind = SightEvent::Kind::Door, .object = door},
                    {.time = 2, .kind = SightEvent::Kind::Weather, .amount = 0.7}};
    return level;
}

/// From scratch, with nothing kept from frame to frame.
bool isSpotted(const PatrolSchedule& schedule, const SightMap& staged, double time, Cell cell) {
    const Level& level = schedule.level();
    return std::ranges::any_of(level.objects, [&](const LevelObject& npc) {
        return kindOf(npc) == ObjectKind::Npc &&
               detect(staged, *npc.as<Unit>(), schedule.poseAt(npc, time), intruderOf(level),
                      level.grid.centre(cell))
                   .isSeen();
    });
}

/// Bellman-Ford over the map's steps.
double lowestStealthCost(const CostMap& map, const WatchMap& watch, Cell from, Cell to) {
    const CostView view = fieldOf(map).view();
    const Compass compass(map.grid().layout);
    std::vector<double> best(map.grid().cellCount(), HUGE_VAL);
    best[view.indexOf(from)] = 0;
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Cell cell : cellsOf(map.grid())) {
            for (Direction direction = 0; direction < compass.directions(); ++direction) {
                if (!view.allows(cell, direction)) continue;
                const Cell next = compass.beyond(cell, direction);
                const double step =
                    *map.stepCost(next) * (direction < compass.edges() ? 1 : std::numbers::sqrt2);
                const double cost = best[view.indexOf(cell)] + step * (watch.shareAt(next) + 0.001);
                changed = changed || cost < best[view.indexOf(next)];
                best[view.indexOf(next)] = std::min(best[view.indexOf(next)], cost);
            }
        }
    }
    return best[view.indexOf(to)];
}

} // namespace

TEST_CASE("a patrol walks real paths, waits and turns", "[stealth]") {
    Level level = levelFrom({".....", "####.", "....."});
    const ObjectId id = place(level, walker({0.5, 0.5}, {{{4, 0}, 1, 90}, {{0, 1}}, {{0, 2}}}));
    const PatrolSchedule schedule(level);
    const PatrolPlan& plan = *schedule.planOf(id);
    CHECK(plan.poseAt(1) == Pose{{2.5, 0.5}, 0});
    CHECK(plan.poseAt(2.25) == Pose{{4.5, 0.5}, 45});
    CHECK(plan.poseAt(3.4) == Pose{{4.5, 0.5}, 90});
    CHECK(plan.poseAt(plan.period() + 1) == plan.poseAt(1));
    CHECK(plan.unreachable() == std::vector<std::size_t>{1});
    CHECK(schedule.cycle() == plan.period());
    bool reachesEnd = false;
    for (int frame = 0; frame < schedule.frameCount(); ++frame) {
        const Point at = plan.poseAt(timeOfFrame(frame)).at;
        REQUIRE_FALSE(level.terrainAt(level.grid.cellAt(at))->blocksMovement);
        REQUIRE(distanceBetween(at, plan.poseAt(timeOfFrame(frame + 1)).at) <= 0.2 + 1e-9);
        reachesEnd = reachesEnd || level.grid.cellAt(at) == Cell{0, 2};
    }
    CHECK(reachesEnd);
}

TEST_CASE("a cycle ends when every patrol is home, and after the last event", "[stealth]") {
    Level level = levelFrom({".."});
    CHECK(PatrolSchedule(level).cycle() == 0);
    for (const double wait : {4, 6})
        place(level, walker({0.5, 0.5}, {{{0, 0}, wait}}));
    CHECK(PatrolSchedule(level).cycle() == 12);
    level.events = {{.time = 13, .kind = SightEvent::Kind::Weather}};
    CHECK(PatrolSchedule(level).cycle() == 24);
    place(level, walker({0.5, 0.5}, {{{0, 0}, 101}}));
    CHECK(PatrolSchedule(level).cycle() == 101);
}

TEST_CASE("the heat map is a plain count over the cycle, and the route is the least seen",
          "[stealth]") {
    int routes = 0;
    for (int seed = 0; seed < 16; ++seed) {
        Dice dice(seed);
        const Level level = patrolledLevel(dice, sized(gridKinds[seed % gridKinds.size()], 11, 9));
        const PatrolSchedule schedule(level);
        const WatchMap watch = WatchMap::of(schedule, intruderOf(level));
        Layer<std::uint16_t> counts(level.grid.width, level.grid.height, 0);
        for (int frame = 0; frame < schedule.frameCount(); ++frame) {
            LiveNavigation world = valueOf(LiveNavigation::create(level));
            schedule.playOn(world, timeOfFrame(frame));
            const SightMap map = valueOf(SightMap::build(world.level()));
            for (const Cell cell : cellsOf(level.grid)) {
                if (isSpotted(schedule, map, timeOfFrame(frame), cell))
                    counts.set(cell, static_cast<std::uint16_t>(counts.at(cell) + 1));
            }
        }
        CAPTURE(seed);
        REQUIRE(watch.counts == counts);

        const CostMap map = valueOf(CostMap::build(level));
        std::size_t blind = 0;
        for (const BlindSpot& spot : blindSpots(watch, map)) {
            blind += spot.cells;
            CHECK(std::cmp_equal(spot.cells,
                                 std::ranges::count_if(cellsOf(level.grid), [&](Cell cell) {
                                     return covers(spot.area, cell) && counts.at(cell) == 0;
                                 })));
        }
        CHECK(static_cast<std::ptrdiff_t>(blind) ==
              std::ranges::count_if(cellsOf(level.grid), [&](Cell cell) {
                  return counts.at(cell) == 0 && map.stepCost(cell);
              }));
        const Cell goal{10, 8};
        const StealthRoute route = StealthRoute::leastSeen({0, 0}, goal, watch, map);
        if (route.cells.empty()) continue;
        ++routes;
        CHECK(route.exposure + route.costs.back() / 1000 ==
              Approx(lowestStealthCost(map, watch, {0, 0}, goal)));
    }
    CHECK(routes >= 6);
}

TEST_CASE("the safe moment to cross is while the sentry looks away", "[stealth]") {
    Level level = levelFrom({"####.####", "####.####", "........."});
    LevelObject sentry = walker({4.5, 0.5}, {{{4, 0}, 3, 90}, {{4, 0}, 5, 270}});
    sentry.facing = 90;
    place(level, sentry);
    const PatrolSchedule schedule(level);
    const Unit intruder = intruderOf(level);
    const WatchMap watch = WatchMap::of(schedule, intruder);
    const CostMap map = valueOf(CostMap::build(level));
    CHECK(blindSpots(watch, map).at(0).cells == 4);
    const std::vector<bool> isSafe =
        safeDepartures(schedule, intruder, StealthRoute::leastSeen({0, 2}, {8, 2}, watch, map));
    // The crossing is a second from the start, and watched from 9.75 s to 13.25 s, and until 3.25
    // s.
    for (int frame = 0; frame < 100; ++frame) {
        CAPTURE(frame);
        if (frame < 23 || frame > 88) CHECK_FALSE(isSafe.at(frame));
        if (frame > 25 && frame < 86) CHECK(isSafe.at(frame));
    }
}

TEST_CASE("replaying the log gives the fog of the schedule, backwards too", "[stealth]") {
    Dice dice(2);
    const auto schedule = std::make_shared<const PatrolSchedule>(patrolledLevel(dice, {14, 12}));
    const waysmith::EventLog log = waysmith::EventLog::of(schedule, {});
    FogReplay replay(schedule, {}, {"guards"});
    REQUIRE(log.entries.size() > 10);
    for (const int last : {schedule->frameCount() - 1, 14}) {
        SightWorld world = valueOf(SightWorld::create(schedule->level()));
        const Fog& fog = world.trackFog("guards");
        for (std::size_t entry = 0, frame = 0; std::cmp_less_equal(frame, last); ++frame) {
            const double time = timeOfFrame(static_cast<int>(frame));
            for (; entry < log.entries.size() && log.timeOf(entry) <= time; ++entry) {
                if (const auto* logged = std::get_if<LoggedEvent>(&log.entries[entry]))
                    world.apply(logged->event);
            }
            world.update(time);
        }
        CHECK(replay.fogAt(last) == fog);
    }
}

TEST_CASE("names in the log's CSV stay text", "[stealth]") {
    Level level = levelFrom({"..."});
    level.objects = {walker({0.5, 0.5}, {}), blankObject(ObjectKind::Player)};
    level.objects[0].id = ObjectId{1};
    level.objects[0].name = "=SUM(1,\"2\")";
    level.objects[1].id = ObjectId{2};
    level.objects[1].at = {2.5, 0.5};
    level.events = {{.time = 0.5, .kind = SightEvent::Kind::Daylight, .amount = 0}};
    CHECK_THAT(waysmith::EventLog::of(std::make_shared<const PatrolSchedule>(level), {}).csv(level),
               has("time,event,object,target,x,y,facing,radius,duration,value,recomputed\n"
                   "0,spotted,\"'=SUM(1,\"\"2\"\")\",player 2,,,,,,,\n") &&
                   has("0.5,daylight,,,,,,,,0,2\n") && has("0.6,lost,"));
}

} // namespace waysmith::test
