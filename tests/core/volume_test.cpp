#include "bake/envelope.hpp"
#include "support/catch.hpp"
#include "support/reference_volume.hpp"
#include "volume/flight_search.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/explain/flight_record.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::test {
namespace {

auto isNoFault() {
    return Catch::Matchers::Equals("");
}

/// A room of unit voxels with boxes in it.
VolumeScene roomWith(double side, const std::vector<Box3>& boxes) {
    VolumeScene scene{.limits = Box3{{}, {side, side, side}}, .voxelSize = 1};
    for (const Box3& box : boxes)
        scene.solids.push_back(solidOf(box));
    return scene;
}

VolumeScene meshOfBoxes(const std::vector<Box3>& boxes) {
    return {surfaceOf(roomWith(1, boxes))};
}

} // namespace

TEST_CASE("an octree's voxels, links, regions and rays are those of a plain grid",
          "[volume][threads]") {
    for (int seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        VolumeScene scene = randomScene(dice, {seed % 3 * 5000.0, 0, seed % 3 * -5000.0});
        if (seed % 4 == 0) scene = {scene.triangles};
        const OctreeSettings settings{.depthLimit = seed < 5 ? 4 : 5,
                                      .radius = seed % 2 * realBetween(dice, 0, 3)};
        const Octree octree = valueOf(Octree::build(scene, settings));
        CHECK_FALSE(dataOf(octree).fault());
        CHECK_THAT(occupancyFault(scene, octree), isNoFault());
        CHECK_THAT(linkFault(octree, seed % 3), isNoFault());
        CHECK_THAT(regionFault(octree), isNoFault());
        CHECK_THAT(lookupFault(octree, dice), isNoFault());
        ThreadExecutor threads(3);
        CHECK(valueOf(Octree::build(scene, settings, {&threads})) == octree);
    }
}

TEST_CASE("no flight comes nearer to the geometry than its radius", "[volume]") {
    FlightFinder finder;
    int bent = 0;
    for (int seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        const VolumeScene scene = randomScene(dice, {seed * 100.0, -7, 0});
        const Octree octree =
            valueOf(Octree::build(scene, {.depthLimit = 5 + seed % 2, .radius = seed % 3 * 0.4}));
        for (int round = 0; round < 24; ++round) {
            CAPTURE(seed, round);
            const FlightQuery query{pointIn(dice, extentOf(scene)), pointIn(dice, extentOf(scene)),
                                    static_cast<FlightQuery::Algorithm>(round % 2), round % 4 < 2};
            const Flight flight = finder.find(octree, query);
            REQUIRE_THAT(flightFault(scene, octree, query, flight), isNoFault());
            bent += query.smooths && flight.points.size() > 2 ? 1 : 0;
            finder.begin(octree, query);
            while (finder.run(7).outcome == Flight::Outcome::Searching) {
            }
            REQUIRE(finder.run(1).points == flight.points);
        }
    }
    CHECK(bent > 30);
}

TEST_CASE("adding, moving and removing obstacles gives the octree of a rebuild", "[volume]") {
    for (int seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        VolumeScene scene = randomScene(dice, {});
        scene.limits = Box3{{-10, -10, -10}, {10, 9, 8}};
        const OctreeSettings settings{.depthLimit = 3 + seed % 4, .radius = seed % 2 * 0.7};
        OctreeUpdater updater(valueOf(Octree::build(scene, settings)));
        std::vector<Solid3> obstacles;
        for (int edit = 0; edit < 12; ++edit) {
            CAPTURE(seed, edit);
            if (!obstacles.empty() && dice.chance(60))
                obstacles.erase(obstacles.begin() +
                                dice.between(0, static_cast<int>(obstacles.size()) - 1));
            if (dice.chance(75))
                obstacles.push_back(
                    randomSolid(dice, grownBy(*scene.limits, 2), dice.chance(10) ? 40 : 3));
            VolumeScene whole = scene;
            whole.solids.insert(whole.solids.end(), obstacles.begin(), obstacles.end());
            REQUIRE(valueOf(updater.update(obstacles)) == valueOf(Octree::build(whole, settings)));
        }
    }
}

TEST_CASE("the octree falls into none of the known traps", "[volume]") {
    SECTION("a large leaf is linked to all four small ones beside it") {
        const Octree octree = valueOf(Octree::build(roomWith(8, {{{7, 0, 0}, {8, 1, 1}}})));
        OctreeCursor cursor(dataOf(octree));
        std::vector<Cube> small;
        forEachLink(cursor, {{}, 2}, 0, [&](const OctreeNode& other, Face face) {
            if (face.axis == 0) small.push_back(other.cube);
        });
        CHECK(small.size() == 4);
        CHECK_THAT(linkFault(octree, 0), isNoFault());
    }
    SECTION("there is free space above and below a slanted ramp") {
        const Octree octree = valueOf(
            Octree::build({{Triangle{{{0, 0, 0}, {40, 40, 0}, {40, 40, 20}}}}}, {.depthLimit = 6}));
        CHECK(octree.leafAt({30, 5, 5})->isFree);
        CHECK(octree.leafAt({20, 35, 5})->isFree);
        CHECK_FALSE(octree.leafAt({30, 30, 5})->isFree);
    }
    SECTION("a path goes through the face that two leaves share") {
        const VolumeScene scene =
            roomWith(16, {{{8, 0, 0}, {9, 15, 16}}, {{8, 15, 0}, {9, 16, 15}}});
        const Octree octree = valueOf(Octree::build(scene));
        FlightQuery query{{4, 12, 12}, {8.5, 15.5, 15.5}, FlightQuery::Algorithm::AStar, false};
        FlightFinder finder;
        REQUIRE(finder.find(octree, query).found());
        CHECK_THAT(flightFault(scene, octree, query, finder.find(octree, query)), isNoFault());
        query = {.start = {4, 4, 4}, .goal = {13, 4, 4}, .minOpening = 1};
        CHECK(finder.find(octree, query).found());
        query.minOpening = 1.5;
        CHECK_THAT(reasonFor(octree, query, finder.find(octree, query)),
                   has("opening smaller than 1.5"));
    }
    SECTION("the root fits a scene far from the origin") {
        const Box3 root = valueOf(Octree::build(meshOfBoxes({{{4995, -1, 4995}, {5005, 1, 5005}}}),
                                                {.depthLimit = 6}))
                              .bounds();
        CHECK(longestSideOf(root) < 11);
        CHECK(gapBetween(middleOf(root), {5000, 0, 5000}) < 1e-6);
    }
    SECTION("nothing squeezes between boxes that meet at an edge") {
        const Octree octree =
            valueOf(Octree::build(roomWith(8, {{{4, 0, 0}, {8, 4, 8}}, {{0, 4, 0}, {4, 8, 8}}})));
        CHECK(octree.firstBlocked({3.5, 3.5, 1.5}, {4.5, 4.5, 1.5}));
        const FlightQuery query{{1, 1, 1}, {7, 7, 7}};
        FlightFinder finder;
        const Flight& flight = finder.find(octree, query);
        CHECK(flight.expanded == 0);
        CHECK_THAT(reasonFor(octree, query, flight), has("separate regions"));
    }
}

TEST_CASE("a flight over a wall is within a hair of the shortest", "[volume]") {
    const Octree octree = valueOf(Octree::build(roomWith(32, {{{15, 0, 0}, {17, 20, 32}}})));
    FlightFinder finder;
    const double shortest = std::hypot(2 * std::hypot(13, 18) + 2, 25);
    for (const auto algorithm : {FlightQuery::Algorithm::AStar, FlightQuery::Algorithm::AnyAngle})
        CHECK(finder.find(octree, {{2, 2, 2}, {30, 2, 27}, algorithm}).length ==
              Approx(shortest).epsilon(0.01));
    const FlightQuery blocked{{16, 2.5, 2.5}, {30, 2, 27}};
    CHECK_THAT(reasonFor(octree, blocked, finder.find(octree, blocked)),
               has("the start 16,2.5,2.5 is in a blocked leaf") && has("nearest free point"));
    CHECK(finder.find(octree, {{2, 2, 2}, {NAN, 0, 0}}).outcome == Flight::Outcome::GoalBlocked);
    CHECK(finder.find(octree, {{2, 2, 2}, {2, 2, 2}}).length == 0);
}

TEST_CASE("a long flight keeps to a corridor, and still finds its way through small holes",
          "[volume]") {
    // Two walls, each with a hole of one voxel. A fine grating beside the start makes many crumbs.
    std::vector<Box3> boxes{{{41, 0, 0}, {42, 21, 128}},   {{41, 22, 0}, {42, 128, 128}},
                            {{41, 21, 0}, {42, 22, 21}},   {{41, 21, 22}, {42, 22, 128}},
                            {{85, 0, 0}, {86, 128, 101}},  {{85, 0, 102}, {86, 128, 128}},
                            {{85, 0, 101}, {86, 61, 102}}, {{85, 62, 101}, {86, 128, 102}}};
    for (int y = 31; y < 120; y += 6)
        boxes.push_back({{9, y + 0.0, 0}, {30, y + 1.0, 128}});
    const VolumeScene scene = roomWith(128, boxes);
    const Octree octree = valueOf(Octree::build(scene, {.minSize = 1}));
    FlightFinder finder;
    const FlightQuery query{{3, 10, 100}, {120, 10, 10}};
    const Flight flight = finder.find(octree, query);
    REQUIRE_THAT(flightFault(scene, octree, query, flight), isNoFault());
    CHECK(flight.length ==
          Approx(lengthAlong(std::array<Point3, 4>{
                     query.start, {41.5, 21.5, 21.5}, {85.5, 61.5, 101.5}, query.goal}))
              .epsilon(0.02));
    CHECK((flight.expanded > 2000 && flight.expanded < 10'000));
    finder.begin(octree, query);
    while (finder.run(7).outcome == Flight::Outcome::Searching) {
    }
    CHECK(finder.run(1).points == flight.points);
}

TEST_CASE("an octree refuses what it cannot be built from", "[volume]") {
    VolumeScene scene = meshOfBoxes({{{}, {100, 100, 100}}});
    CHECK_THAT(errorOf(Octree::build({})), has("empty"));
    CHECK_THAT(errorOf(Octree::build(scene, {.minSize = 0.001})),
               has("4096 voxels a side") && has("at least 0.0244"));
    CHECK_THAT(errorOf(Octree::build(scene, {.minSize = 0.025})), has("4 million"));
    CHECK_THAT(errorOf(Octree::build(scene, {.radius = NAN})), has("radius"));
    CHECK(valueOf(Octree::build(scene, {.minSize = 0.001, .depthLimit = 4})).voxelSize() > 6);
    CHECK_THAT(errorOf(Octree::build(scene, {}, {.progress = [](double) { return false; }})),
               has("given up"));
    CHECK_THAT(errorOf(OctreeUpdater(valueOf(Octree::build(scene, {.depthLimit = 3})))
                           .update(std::array{Solid3::ball({}, -1)})),
               has("solid 0"));
    scene.triangles[3][1][2] = NAN;
    CHECK_THAT(errorOf(Octree::build(scene)), has("triangle 3") && has("nan"));
}

TEST_CASE("a baked octree flies as the built one does, and damage to it is refused", "[volume]") {
    Dice dice(5);
    const VolumeScene scene = randomScene(dice, {});
    const Octree octree = valueOf(Octree::build(scene, {.depthLimit = 4}));
    const Navigation both =
        valueOf(Navigation::fromBytes(valueOf(bake(levelFrom({".."}), &octree))));
    CHECK(valueOf(both.octree()) == octree);
    CHECK(both.costMap());
    CHECK_THAT(errorOf(valueOf(Navigation::fromBytes(valueOf(bake(levelFrom({".."}))))).octree()),
               has("no octree"));

    const std::vector<std::byte> bytes = valueOf(bake(octree));
    CHECK_THAT(errorOf(valueOf(Navigation::fromBytes(bytes)).costMap()), has("only an octree"));
    int refused = 0;
    FlightFinder finder;
    for (std::size_t place = 0; place + checksumBytes < bytes.size(); ++place) {
        std::vector<std::byte> damaged = bytes;
        damaged[place] ^= static_cast<std::byte>(dice.between(1, 255));
        writeChecksum(damaged);
        const auto navigation = Navigation::fromBytes(damaged);
        refused += navigation ? 0 : 1;
        if (navigation && navigation->octree())
            finder.find(*navigation->octree(), {{-9, -9, -9}, {7, 7, 7}});
    }
    CHECK(refused > 250);
}

TEST_CASE("a painted level is raised by its walls, heights, props and obstacles", "[volume]") {
    Level level =
        levelFrom({"..#...", "..#.w.", "..#..."}, GENERATE(Grid{}, Grid{.layout = Layout::OddQ}));
    const auto above = [&](Cell cell, double height) {
        return Point3{level.grid.centre(cell).x, level.grid.centre(cell).y, height};
    };
    const auto flight = [&] {
        return FlightFinder().find(valueOf(octreeOf(level, valueOf(raisedScene(level)))),
                                   {above({0, 1}, 0.5), above({4, 1}, 0.5)});
    };
    CHECK_FALSE(flight().found());
    level.terrains[1].height = 2;
    const double overWall = flight().length;
    CHECK(overWall > 4.5);
    for (int y = 0; y < 3; ++y)
        level.heights.set({2, y}, 1);
    CHECK(flight().length > overWall + 1);
    level.obstacles.push_back({.isSphere = true, .at = above({4, 1}, 1)});
    CHECK(flight().outcome == Flight::Outcome::GoalBlocked);
    level.obstacles.clear();
    level.objects.push_back({.id = ObjectId{1},
                             .at = level.grid.centre({0, 1}),
                             .body = Prop{.form = Prop::Form::Circle}});
    CHECK_FALSE(flight().found());
}

TEST_CASE("a level's volume settings and obstacles are saved, and checked", "[volume]") {
    const Level level =
        valueOf(loadLevel(WAYSMITH_SOURCE_DIR "/tests/data/version1-volume.wslevel"));
    CHECK(level.volume.goal == Point3{3.5, 0.5, 1.25});
    REQUIRE(level.obstacles.size() == 2);
    CHECK(level.obstacles[1].radius == 0.5);
    const std::string text = valueOf(levelText(level));
    CHECK(valueOf(parseLevel(text)) == level);
    const auto errorWith = [&](const std::string& old, const std::string& fresh) {
        return errorOf(
            parseLevel(std::string(text).replace(text.find(old), old.size(), fresh), "a"));
    };
    CHECK_THAT(errorWith("[3.5, 0.5, 1.25]", "[3.5, 0.5]"), has("a:8") && has("three numbers"));
    CHECK_THAT(errorWith("\"radius\": 0.5", "\"radius\": -1"), has("a:11") && has("balloon"));
    CHECK_THAT(errorWith("sphere", "cone"), has("box or sphere"));
    const Navigation baked =
        valueOf(Navigation::open(WAYSMITH_SOURCE_DIR "/tests/data/version1-volume.wsnav"));
    CHECK(valueOf(baked.octree()) == valueOf(octreeOf(level, valueOf(raisedScene(level)))));
}

} // namespace waysmith::test
