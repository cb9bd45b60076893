#include "support/catch.hpp"
#include "support/planted_faults.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/exchange/plain_export.hpp>

namespace waysmith::test {
namespace {

std::string shipSample() {
    return valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version1-ship.wslevel"));
}

std::vector<Problem> problemsOf(const Level& level) {
    std::vector<Problem> all;
    for (const CheckResult& result : runChecks(level))
        all.insert(all.end(), result.problems.begin(), result.problems.end());
    return all;
}

} // namespace

TEST_CASE("each planted fault is the one problem of its level, at its place", "[checks]") {
    CHECK(problemsOf(soundLevel()).empty());
    for (const PlantedFault& fault : plantedFaults()) {
        CAPTURE(fault.words);
        const std::vector<Problem> problems = problemsOf(fault.level);
        REQUIRE(problems.size() == 1);
        CHECK_THAT(problems[0].message, has(fault.words));
        CHECK(problems[0].at.value() == fault.at);
    }
}

TEST_CASE("floor behind a door, a link or one profile's water is not sealed off", "[checks]") {
    Level level = levelFrom({"...w.#.#."});
    level.profiles = {{"boat", {{water, {0}}}}};
    level.links = {{{0, 0}, {6, 0}, 1, true, {"boat"}}};
    level.cells.set({7, 0}, plain);
    level.objects = {{.id = ObjectId{1}, .at = {7.5, 0.5}, .body = Door{}}};
    CHECK(problemsOf(level).empty());
    level.links.clear();
    CHECK(problemsOf(level).size() == 1);
    level.builtInChecks.sealedFloor = false;
    CHECK(problemsOf(level).empty());
}

TEST_CASE("the gap that is too narrow is the ford, and not the bank", "[checks]") {
    Level level = valueOf(Level::create({24, 18, Layout::OddR}));
    forEachCell({11, 0, 14, 18}, [&](Cell cell) {
        if (cell.y != 8) level.cells.set(cell, water);
    });
    level.profiles = {{.name = "big", .radius = 1}};
    const std::vector<Problem> problems = problemsOf(level);
    REQUIRE(problems.size() == 1);
    CHECK(CellRect{11, 8, 14, 9}.contains(problems[0].at.value()));
}

TEST_CASE("a goal that the player cannot reach is a problem, which names the door", "[checks]") {
    Level level = valueOf(parseLevel(
        valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version2-stealth.wslevel"))));
    level.checks.clear();
    CHECK(problemsOf(level).empty());
    level.objects.at(4).at = {9.5, 5.5};
    CHECK_THAT(problemsOf(level).at(0).message, has(R"("brass", is out of reach)"));
    level.objects.erase(level.objects.begin() + 4);
    CHECK(
        problemsOf(level).at(0).message ==
        R"("thief" cannot reach the goal: "vault door" is locked, and its key, "brass", lies nowhere)");
    CHECK(problemsOf(level).at(0).at.value() == Cell{7, 1});
    level.events = {{.time = 5, .kind = SightEvent::Kind::Door, .object = ObjectId{4}}};
    CHECK(problemsOf(level).empty());
    level.cells.set({8, 1}, wall);
    CHECK_THAT(problemsOf(level).back().message, has("even with every door open"));
    level.objects.pop_back();
    CHECK(runChecks(level).back().name == "No gap is too narrow");
}

TEST_CASE("a check follows a marker's new name, and fails without the marker", "[checks]") {
    Level level = soundLevel();
    renameMarker(level, 0, "porch");
    CHECK(problemsOf(level).empty());
    level.markers.erase(level.markers.begin());
    CHECK_THAT(problemsOf(level).at(0).message, has(R"("porch", which the level does not have)"));
}

TEST_CASE("a long list of problems ends with a count", "[checks]") {
    std::string row;
    for (int pocket = 0; pocket < 30; ++pocket)
        row += ".#";
    CHECK(problemsOf(levelFrom({row})).back().message == "and 9 more like these");
}

TEST_CASE("the sample of a level to ship opens whole, and bad settings are refused", "[checks]") {
    const Level level = valueOf(parseLevel(shipSample()));
    CHECK(valueOf(levelText(level)) == shipSample());
    CHECK(level.checks.at(0) == Check{Check::Kind::Reach, "gate", "keep", "even", 35, true});
    CHECK(level.bake == BakeSettings{true, true, "out/keep.wsnav"});
    const auto errorWith = [](const std::string& from, const std::string& to) {
        std::string text = shipSample();
        return errorOf(parseLevel(text.replace(text.find(from), from.size(), to), "a"));
    };
    CHECK_THAT(errorWith("keep.wsnav", "keep.sh"), has("a:12: the baked file's name must end in"));
    CHECK_THAT(errorWith("51.5", "91"), has(R"(a:13: "latitude" must be from -90 to 90)"));
    CHECK_THAT(errorWith(R"("maxCost": 35)", R"("maxCost": -1)"), has("a:16: "));
    CHECK_THAT(errorWith("apart", "near"), has("a:17: "));
}

TEST_CASE("each engine's axes lead to the world and back", "[checks]") {
    const Grid grid{.width = 9, .height = 9, .cellSize = 2};
    using Axes = Placement::Axes;
    for (const auto& [axes, place] : {std::pair(Axes::Plain, Point3{12, 24, 36}),
                                      {Axes::Unity, {12, 26, 26}},
                                      {Axes::Godot, {12, 26, 34}},
                                      {Axes::Unreal, {12, 24, 36}},
                                      {Axes::Blender, {12, 16, 36}}}) {
        const Placement placement{{10, 20, 30}, axes};
        CHECK(placement.toWorld(grid, {1, 2}, 3) == place);
        CHECK(placement.fromWorld(grid, place) == Point{1, 2});
    }
}

TEST_CASE("an anchor puts cells on the WGS84 ellipsoid", "[checks]") {
    const Grid grid{.width = 9, .height = 9, .cellSize = 100};
    // At 45°, a degree is 111,131.78 m along the meridian and 78,846.84 m along the parallel.
    Placement placement{.isAnchored = true, .anchor = {45, 179.9995}};
    const GeoPoint place = placement.toEarth(grid, {1, 2}).value();
    CHECK(place.latitude - 45 == Approx(-200 / 111'131.78).epsilon(1e-4));
    CHECK(place.longitude + 180.0005 == Approx(100 / 78'846.84).epsilon(1e-4));
    placement.anchor = {45, 7};
    placement.bearing = 90;
    placement.axes = Placement::Axes::Unreal;
    CHECK(placement.toEarth(grid, {1, 0})->latitude - 45 == Approx(-1 / 111'131.78).epsilon(1e-4));
    CHECK_THAT(valueOf(pathGeoJson(grid, placement, {}, std::array{Waypoint{}, Waypoint{{1, 0}}})),
               has(R"("LineString", "coordinates": [[7.0,45.0],[7.0,44.999991]])"));
    CHECK_THAT(errorOf(pathGeoJson(grid, {}, {}, {})), has("no anchor"));
}

} // namespace waysmith::test
