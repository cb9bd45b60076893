#include "support/catch.hpp"
#include "support/reference_sight.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/sight/sight_world.hpp>

namespace waysmith::test {
namespace {

struct Courtyard {
    [[nodiscard]] Detection check(Point at, bool isTracking = false) const {
        return detect(valueOf(SightMap::build(level)), guard, {{5.5, 5.5}, 0}, thief, at,
                      isTracking);
    }

    Level level = valueOf(Level::create({20, 12}));
    Unit guard{.vision = {.range = 8, .nearRange = 1, .peripheralRange = 4, .loseRange = 10}};
    Unit thief = *blankObject(ObjectKind::Player).as<Unit>();
};

} // namespace

TEST_CASE_METHOD(Courtyard, "detection stops at the first test that fails", "[detection]") {
    using Test = Detection::Test;
    CHECK(check({13.5, 5.5}).isSeen());
    CHECK(check({13.6, 5.5}).failed == Test::Range);
    CHECK(check({15.5, 5.5}, true).isSeen());
    CHECK(check({15.6, 5.5}, true).failed == Test::Range);
    CHECK(check({10.5, 10.5}).isSeen());
    CHECK(check({10.4, 10.5}).failed == Test::Angle);
    CHECK(check({5.5, 8.5}).zone == Detection::Zone::Peripheral);
    CHECK(check({5.4, 8.5}).failed == Test::Angle);
    CHECK(check({4.5, 5.5}).score == 1);

    level.cells.set({8, 5}, wall);
    const Detection blocked = check({11.5, 5.5});
    CHECK(blocked.failed == Test::Line);
    CHECK(blocked.line.blocker->cell == Cell{8, 5});
    CHECK(blocked.line.blocker->at.x == Approx(8));
    guard.vision.obstacles = LayerMask{~1U};
    CHECK(check({11.5, 5.5}).isSeen());
    guard.vision.targets = LayerMask{1};
    CHECK(check({11.5, 5.5}).failed == Test::Target);
}

TEST_CASE_METHOD(Courtyard,
                 "the score comes from distance, light, cover, crouching and invisibility",
                 "[detection]") {
    const Point at{9.5, 5.5};
    CHECK(check(at).score == Approx(0.75));
    level.sight.conditions.daylight = 0.2;
    CHECK(check(at).score == Approx(0.75 * 0.2));
    place(level, {.at = {9.5, 8.5}, .body = Light{.range = 6}});
    CHECK(check(at).score == Approx(0.75 * 0.7));
    level.terrains[static_cast<int>(grass)].cover = 0.3;
    level.cells.set({7, 5}, grass);
    thief.crouching = true;
    CHECK(check(at).score == Approx(0.75 * 0.7 * 0.7 * 0.5));
    thief.invisibility = 0.5;
    CHECK(check(at).score == Approx(0.75 * 0.7 * 0.7 * 0.5 * 0.5));
    CHECK(check(at).failed == Detection::Test::Score);
    level.cells.set({9, 7}, wall);
    CHECK(check(at).factors.light == Approx(0.2));
    level.sight.conditions.visibility = 0.25;
    CHECK(check(at).failed == Detection::Test::Range);
}

TEST_CASE_METHOD(Courtyard, "a low crate hides only one who crouches", "[detection]") {
    const ObjectId crate =
        place(level, {.at = {9.5, 5.5}, .body = Prop{.solidity = {.height = 1}}});
    CHECK(check({10.5, 5.5}).isSeen());
    thief.crouching = true;
    CHECK(check({10.5, 5.5}).line.blocker->object == crate);
}

TEST_CASE_METHOD(Courtyard, "a watcher keeps a target until the lose-sight range", "[detection]") {
    const ObjectId watcher = place(level, {.at = {5.5, 5.5}, .body = guard});
    const ObjectId target = place(level, {.at = {14.5, 5.5}, .body = thief});
    SightWorld world = valueOf(SightWorld::create(level));
    std::vector<bool> seen;
    double time = 0;
    for (const double x : {14.5, 13.0, 14.5, 16.0, 14.5}) {
        REQUIRE_FALSE(world.apply({time, SightEvent::Kind::Move, target, {x, 5.5}}));
        world.update(++time);
        seen.push_back(world.sees(watcher, target));
    }
    CHECK(seen == std::vector{false, true, true, false, false});
}

TEST_CASE_METHOD(Courtyard, "checks are spread evenly over frames, and none is missed",
                 "[detection]") {
    const bool hasOwnIntervals = GENERATE(false, true);
    double wanted = 0;
    for (int count = 0; count < 240; ++count) {
        guard.vision.interval = hasOwnIntervals ? 0.2 + count * 1e-5 : 0.2;
        wanted += 2 / guard.vision.interval;
        place(level, {.at = {5.5, 5.5}, .body = guard});
    }
    SightWorld world = valueOf(SightWorld::create(level));
    world.update(0);
    std::size_t total = 0;
    for (int frame = 1; frame <= 120; ++frame) {
        const std::size_t checks = world.update(frame / 60.0).checks;
        REQUIRE(checks == Approx(20).margin(hasOwnIntervals ? 4 : 0));
        total += checks;
    }
    CHECK(total == Approx(wanted).margin(4));
}

} // namespace waysmith::test
