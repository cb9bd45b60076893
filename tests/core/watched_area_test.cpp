#include "stealth/boundary.hpp"
#include "stealth/watched_area.hpp"
#include "support/catch.hpp"
#include "support/doors.hpp"

namespace waysmith::test {
namespace {

Point placeIn(Dice& dice, const Grid& grid) {
    const Point centre = grid.centre(dice.cellIn(grid));
    return dice.chance(50)
               ? centre
               : centre + Point{dice.between(-30, 30) / 100.0, dice.between(-30, 30) / 100.0};
}

/// With each of cover, low walls, heights, props and lamps in some, and none in a third.
Level watchedLevel(Dice& dice, int trial) {
    Level level =
        roomyLevel(dice, sized(gridKinds.at(trial % 8), 30, 26), trial % 3 == 0 ? wall : water);
    addRandomBarriers(dice, level, 20);
    addRandomDoors(dice, level, 2);
    level.sight.conditions = {dice.between(1, 10) / 10.0, dice.between(5, 10) / 10.0};
    level.objects.push_back(
        {ObjectId{9}, "", placeIn(dice, level.grid), 0, Prop{Prop::Form::Circle, 1.3}});
    if (trial % 6 == 0) level.terrains[static_cast<int>(wall)].height = dice.between(1, 5) / 2.0;
    if (trial % 3 == 0) return level;
    level.terrains[static_cast<int>(forest)].cover = 0.2;
    if (dice.chance(50)) level.terrains[static_cast<int>(wall)].height = 1;
    for (int hills = dice.between(0, 4); hills > 0; --hills)
        level.heights.fillRow(dice.cellIn(level.grid), 6, static_cast<HeightSteps>(hills));
    level.objects.push_back({ObjectId{10}, "", placeIn(dice, level.grid), 0, Light{}});
    level.objects.push_back({ObjectId{11}, "", placeIn(dice, level.grid), 20,
                             Prop{.length = 3, .solidity = {.height = 1}}});
    return level;
}

} // namespace

TEST_CASE("a watched area and the plain outlines agree with detect", "[watched-area]") {
    Dice dice(8);
    int seen = 0;
    int plainViews = 0;
    for (int trial = 0; trial < 240; ++trial) {
        const Level level = watchedLevel(dice, trial);
        const SightMap map = valueOf(SightMap::build(level));
        const Unit guard{.vision = {1.0 * dice.between(3, 30), 15.0 * dice.between(1, 24),
                                    1.0 * dice.between(0, 2), dice.chance(50) ? 9.0 : 0, 200}};
        const Unit target{.team = "thief", .crouching = dice.chance(50)};
        const Pose pose{placeIn(dice, level.grid), 7.5 * dice.between(0, 47)};
        const WatchedArea area(map, guard, pose, target);
        const Shape watched = area.watchedCells();
        const bool isPlain = hasPlainView(map, guard, pose, target);
        plainViews += static_cast<int>(isPlain);
        std::vector<Figure> outlines;
        for (const Cone zone : zonesThatSee(guard, pose.facing, map.conditions(), target))
            outlines.push_back({.corners = map.outline(eyeOf(guard, pose.at), zone)});
        std::erase_if(outlines, [](const Figure& outline) { return outline.corners.size() < 3; });
        for (const Cell cell : cellsOf(level.grid)) {
            const Point place = level.grid.centre(cell);
            const bool isSeen = detect(map, guard, pose, target, place).isSeen();
            CAPTURE(trial, cell);
            if (covers(watched, cell) != isSeen) FAIL("the area disagrees");
            seen += static_cast<int>(isSeen);
            const Point off = place + Point{0.123, 0.217};
            const auto holds = [&](const Figure& outline) { return outline.contains(off); };
            const auto nears = [&](const Figure& outline) {
                return outline.distanceTo(off) < 0.01;
            };
            const bool isOffSeen = detect(map, guard, pose, target, off).isSeen();
            if (area.zoneThatSees(off).has_value() != isOffSeen)
                FAIL("the area disagrees off the centre");
            if (isPlain && (isOffSeen ? std::ranges::none_of(outlines, nears)
                                      : std::ranges::any_of(outlines, holds) &&
                                            map.look(eyeOf(guard, pose.at), {off}).isClear()))
                FAIL("the outlines disagree");
        }
    }
    CHECK(seen > 5000);
    CHECK(plainViews >= 60);
}

TEST_CASE("the boundary of a ring is its two circles", "[watched-area]") {
    const auto loops =
        boundaryOf([](Point place) { return lengthOf(place) > 2 && lengthOf(place) < 5; },
                   Extent::around({}, 5), 0.5);
    REQUIRE(loops.size() == 2);
    for (const std::vector<Point>& loop : loops) {
        const double radius = std::round(lengthOf(loop.front()));
        CHECK(static_cast<double>(loop.size()) > 12 * radius);
        for (const Point corner : loop)
            CHECK(lengthOf(corner) == Approx(radius).margin(0.5 / 32));
    }
}

} // namespace waysmith::test
