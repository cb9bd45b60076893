#include "support/catch.hpp"
#include "support/cost_map_updater.hpp"
#include "support/reference_sight.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::test {
namespace {

std::string sightSample() {
    return valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version1-sight.wslevel"));
}

Result<Level> sightSampleWith(const std::string& from, const std::string& to) {
    std::string text = sightSample();
    REQUIRE_THAT(text, has(from));
    return parseLevel(text.replace(text.find(from), from.size(), to), "a.wslevel");
}

} // namespace

TEST_CASE("a level with objects opens whole, and saves to the same bytes", "[objects]") {
    const Level level = valueOf(parseLevel(sightSample()));
    CHECK(valueOf(levelText(level)) == sightSample());
    const LevelObject& sentry = level.objects.at(0);
    CHECK(sentry.as<Unit>()->vision ==
          Vision{.range = 6, .angle = 120, .nearRange = 1, .targets = LayerMask{0x8000'0004}});
    CHECK(sentry.as<Unit>()->patrol.stops.at(0) ==
          PatrolStop{{4, 0}, 1.5, 90, {{"bark", "\"halt\""}}});
    CHECK(sentry.properties.at("rank") == CustomValue("7"));
    CHECK(level.findObject(ObjectId{7})->as<Door>()->open);
    CHECK(level.heights.at({4, 2}) == 255);
    CHECK(level.terrains.at(1).height == 1.25);
    CHECK(level.events.at(3).amount == 0.5);
    CHECK(level.sight.providers.at(1).parameters.at("steps") == 3);
}

TEST_CASE("objects read alike however they are typed", "[objects]") {
    const Level clean = valueOf(parseLevel(sightSample()));
    CHECK(valueOf(sightSampleWith(R"("kind": "npc", "name")", R"("KIND": "NPC", "Name")")) ==
          clean);
    CHECK(valueOf(sightSampleWith(R"("profile": "dog")", R"("profile": "Dog")")) == clean);
    CHECK(valueOf(sightSampleWith(R"("2 1")", R"(" 2,\t1; 0 ")")) == clean);
    CHECK(valueOf(sightSampleWith(R"("id": 3, )", "")).objects.at(2).id == ObjectId{10});
}

TEST_CASE("an object with a missing or absurd value is refused at its line", "[objects]") {
    const auto [from, to, wanted] = GENERATE(table<std::string, std::string, std::string>({
        {R"("kind": "npc", )", "", R"(:11: an object needs a "kind" key)"},
        {R"("npc")", R"("dragon")", R"(:11: "dragon" is none of npc, player)"},
        {R"("at": [0.5, 0.5], "facing")", R"("facing")", R"(:11: an object needs an "at" key)"},
        {"[0.5, 0.5]", "[0.5]", R"(:11: "at" must be a position)"},
        {"[0.5, 0.5]", "[1e300, 0.5]", R"(:11: npc "sentry": "at" must be on the 5 x 4 map)"},
        {R"("range": 6)", R"("range": -1)", R"("range" must be from 0 to 256, not -1)"},
        {R"("range": 6)", R"("range": 1e9)", R"("range" must be from 0 to 256, not 1e+09)"},
        {R"("range": 6)", R"("range": "far")", R"(:11: "range" must be a number)"},
        {R"("angle": 120)", R"("angle": 720)", R"("angle" must be from 0 to 360)"},
        {"[2, 31]", "[2, 32]", "must be a layer from 0 to 31"},
        {"[4, 0]", "[5, 0]", R"(at stop 1, "at" must be on the 5 x 4 map, not 5,0)"},
        {R"("profile": "dog")", R"("profile": "cat")", R"(names the profile "cat")"},
        {R"("pay": 2.5)", R"("pay": [])", R"("pay" must be text, a number, true or false)"},
        {R"("id": 2,)", R"("id": 1,)", ":12: player 1: another object has the same id"},
        {R"("id": 2,)", R"("id": 0,)", R"(:12: "id" must be an id from 1)"},
        {R"("radius": 0.4, )", "", R"(:13: an object needs a "radius" key)"},
        {R"("radius": 0.4)", R"("radius": 0)",
         R"(:13: circle 3: "radius" must be from 0.01 to 64)"},
        {", [0, 0.25]]", "]", ":15: polygon 5: a polygon needs from 3 to 256 corners, not 2"},
        {"[0.25, 0], [0, 0.25]]", "[0, 0], [0, 0]]", "all in one place"},
        {"[0, 0.25]]", "[0, 1e9]]", "lie within 128 cells"},
        {R"("door": 7)", R"("door": 1)", ":22: door event: no door has the id 1"},
        {R"("time": 3,)", R"("time": -3,)", R"(:23: an event's "time" must be from 0 to 3600)"},
        {R"("heightStep": 0.5)", R"("heightStep": 0)", R"(:28: "heightStep" must be from 0.01)"},
        {R"("area-scan")", R"("line-of-sight")", ":31: two providers are named"},
        {R"("cover": 0.5)", R"("cover": 2)", R"(:7: terrain "smoke" needs a cover from 0 to 1)"},
        {R"("2 1")", R"("2 256")", R"(:34: cell 1,0 has the height "256")"},
        {R"("2 1")", R"("2 1.5")", "they are whole numbers"},
        {R"("2 1")", R"("0 0 0 0 0 1")",
         ":34: cell 5,0 is outside the map, so it can have no height"},
    }));
    CHECK_THAT(errorOf(sightSampleWith(from, to)), has("a.wslevel:") && has(wanted));
}

TEST_CASE("objects follow the profiles that they use, and take their events with them",
          "[objects]") {
    Level level = valueOf(parseLevel(sightSample()));
    renameProfile(level, 0, "hound");
    CHECK(level.objects[0].as<Unit>()->patrol.profile == "hound");
    removeProfile(level, 0);
    removeObject(level, ObjectId{2});
    CHECK(level.events.size() == 3);
    CHECK_FALSE(level.fault());
}

TEST_CASE("props and closed doors block movement as their properties say", "[objects]") {
    Level level = levelFrom({"..#..", ".....", "..#.."});
    const auto isPassable = [&] {
        const Navigation baked = valueOf(Navigation::fromBytes(valueOf(bake(level))));
        const bool found =
            PathFinder().find(valueOf(CostMap::build(level)), {{0, 1}, {4, 1}}).found();
        CHECK(PathFinder().find(valueOf(baked.costMap()), {{0, 1}, {4, 1}}).found() == found);
        return found;
    };
    place(level, {.at = {2.5, 1.5}, .body = Door{}});
    CHECK_FALSE(isPassable());
    level.objects[0].body = Door{.open = true};
    CHECK(isPassable());
    level.objects[0].body = Prop{.solidity = {.blocksMovement = false}};
    CHECK(isPassable());
    level.objects[0] = {ObjectId{1}, "sliver between centres", {2, 1.5}, 0, Prop{.length = 0.02}};
    CHECK_FALSE(isPassable());
}

TEST_CASE("costs that follow moving props equal fresh ones", "[objects]") {
    for (const Grid& kind : gridKinds) {
        Dice dice(8);
        Level level = randomScenery(dice, sized(kind, 70, 20), Scenery::Objects);
        level.profiles = {{.name = "wide", .radius = 1.2}};
        CostMapUpdater updater;
        for (int edit = 0; edit < 10; ++edit) {
            level.objects[edit % level.objects.size()].at = randomPoint(dice, level.grid);
            const CostMap kept = updater.update(level, level.profiles[0]);
            const CostMap fresh = valueOf(CostMap::build(level, "wide"));
            REQUIRE(
                std::ranges::equal(fieldOf(kept).view().factors, fieldOf(fresh).view().factors));
            REQUIRE(std::ranges::equal(fieldOf(kept).view().moves, fieldOf(fresh).view().moves));
        }
    }
}

} // namespace waysmith::test
