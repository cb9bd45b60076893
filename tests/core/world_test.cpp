#include "support/catch.hpp"
#include "support/crowds.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/base/assert.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/sight/field_of_view.hpp>
#include <waysmith/sight/sight_world.hpp>

namespace waysmith::test {
namespace {

constexpr ObjectId hallDoor{1};
constexpr ObjectId sentry{2};
constexpr ObjectId visitor{3};

/// Two rooms. The way between them is the open door at 4,1, or the gap at 4,5.
Level twoRooms() {
    Level level = levelFrom({"....#....", //
                             ".........", //
                             "....#....", //
                             "....#....", //
                             "....#....", //
                             "........."});
    level.objects = {{.id = hallDoor, .at = {4.5, 1.5}, .body = Door{.open = true}},
                     {.id = sentry, .at = {0.5, 1.5}, .body = Unit{.chases = false}},
                     blankObject(ObjectKind::Player)};
    level.objects[2].id = visitor;
    level.objects[2].at = {7.5, 1.5};
    return level;
}

LiveNavigation worldFrom(const Level& level, bool isBaked) {
    if (!isBaked) return valueOf(LiveNavigation::create(level));
    return valueOf(LiveNavigation::create(valueOf(Navigation::fromBytes(valueOf(bake(level))))));
}

double costAcross(LiveNavigation& world) {
    return PathFinder().find(valueOf(world.costMap()), {{2, 1}, {6, 1}}).cost;
}

} // namespace

TEST_CASE("a door is shut once, and a path, a cone, a guard and an agent all answer", "[world]") {
    LiveNavigation world = worldFrom(twoRooms(), GENERATE(false, true));
    SightWorld sight = valueOf(SightWorld::create(world));
    Simulation crowd = valueOf(Simulation::create(world));
    const AgentId walker = valueOf(crowd.add({.at = {1.5, 0.5}}));
    crowd.order(std::array{walker}, {6, 0});
    crowd.tick();
    const auto coneHoldsVisitor = [&] {
        FieldOfView view;
        view.compute(*world.sight(), {{0, 1}, {8, 0, 90}});
        return view.sees({7, 1});
    };
    const auto walksThroughGap = [&] {
        return std::ranges::any_of(crowd.pathOf(walker),
                                   [](const Waypoint& point) { return point.at.y > 5; });
    };
    sight.update(1);
    CHECK(costAcross(world) == 4);
    CHECK(coneHoldsVisitor());
    CHECK(sight.sees(sentry, visitor));
    CHECK_FALSE(walksThroughGap());

    REQUIRE_FALSE(world.setDoor(hallDoor, false));
    crowd.tick();
    crowd.tick();
    sight.update(2);
    CHECK(costAcross(world) == Approx(8 + 2 * std::numbers::sqrt2));
    CHECK_FALSE(coneHoldsVisitor());
    CHECK_FALSE(sight.sees(sentry, visitor));
    CHECK(walksThroughGap());
    CHECK_FALSE(crowd.isOpen(hallDoor));
    Witness().watch(crowd, world.level(), 20);
    CHECK(crowd.agents()[static_cast<std::size_t>(walker)].state == Agent::State::Arrived);
}

TEST_CASE("a door that a simulation or a sight world moves is the world's", "[world]") {
    LiveNavigation world = worldFrom(twoRooms(), false);
    Simulation crowd = valueOf(Simulation::create(world));
    const Simulation copy = crowd;
    crowd.setDoor(hallDoor, false);
    CHECK_FALSE(world.isOpen(hallDoor));
    CHECK(copy.isOpen(hallDoor));
    REQUIRE_FALSE(valueOf(SightWorld::create(world))
                      .apply({.kind = SightEvent::Kind::Door, .object = hallDoor, .open = true}));
    CHECK(crowd.isOpen(hallDoor));
}

TEST_CASE("an edit keeps what was changed at run time, and a reset undoes that", "[world]") {
    Level level = twoRooms();
    LiveNavigation world = worldFrom(level, GENERATE(false, true));
    REQUIRE_FALSE(world.setDoor(hallDoor, false));
    const ObjectId crate = valueOf(world.addObstacle({}, {4.5, 5.5}));
    level.cells.set({4, 3}, plain);
    REQUIRE_FALSE(world.update(level));
    CHECK(costAcross(world) == Approx(4 + 2 * std::numbers::sqrt2));
    CHECK(world.level().findObject(crate) != nullptr);
    world.reset();
    CHECK(costAcross(world) == 4);
    CHECK(world.removeObstacle(crate).has_value());
    CHECK(world.update(levelFrom({".."})).has_value());
}

TEST_CASE("agents search with the speed-up that was baked", "[world]") {
    Dice dice(5);
    Level level = roomyLevel(dice, {160, 160});
    level.play.coarseBeyond = 0;
    level.play.budget = 1'000'000;
    level.cells.set({2, 2}, plain);
    level.cells.set({150, 150}, plain);
    const auto expansions = [&](bool isBaked) {
        LiveNavigation world = worldFrom(level, isBaked);
        Simulation crowd = valueOf(Simulation::create(world));
        crowd.order(std::array{valueOf(crowd.add({.at = {2.5, 2.5}}))}, {150, 150});
        return crowd.tick().expanded;
    };
    CHECK(expansions(true) > 0);
    CHECK(expansions(true) * 4 < expansions(false));
}

TEST_CASE("a broken invariant goes to the game's handler", "[world]") {
    const AssertHandler own = [](const char* condition, const char* file, int line) {
        throw std::logic_error(file + (":" + std::to_string(line)) + ": " + condition);
    };
    const AssertHandler before = setAssertHandler(own);
    CHECK_THROWS_WITH(detail::failAssertion("a < b", "world.cpp", 7), "world.cpp:7: a < b");
#ifndef NDEBUG
    CHECK_THROWS_WITH(WAYSMITH_ASSERT(before == own), has("before == own"));
#endif
    CHECK(setAssertHandler(before) == own);
}

} // namespace waysmith::test
