// What a level keeps, shares and is told when its source is imported again.
#include "host/import/import_changes.hpp"
#include "host/import/shared_rules.hpp"
#include "host/map_import.hpp"
#include "plugins/map_files.hpp"
#include "plugins/tiled_text.hpp"

#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

namespace waysmith::test {
namespace {

QString fencedMap(const QString& lines) {
    return tmxMap(4, 3,
                  tmxObjects("Collisions",
                             tmxBox(0, 0, 0, 0, QString(R"(<polyline points="%1"/>)").arg(lines))));
}

} // namespace

TEST_CASE_METHOD(MapFiles, "thin walls follow the source, but for those that were edited here",
                 "[maps]") {
    write("a.tmx", fencedMap("32,0 32,48"));
    Level level = levelIn("a.tmx");
    REQUIRE(barriersOf(level) == "1,0|2,0 1,1|2,1 1,2|2,2");
    level.barriers[1].kind = Barrier::Kind::Ledge;
    level.barriers.erase(level.barriers.begin());
    level.barriers.push_back({{2, 0}, {3, 0}});
    valueOf(formats.writeLevel(valueOf(reshaped(level, {1, 0, 4, 3})), folder.pathOf("a.wslevel")));
    CHECK(barriersOf(levelIn("a.wslevel", {.isAgain = true})) == "0,1>1,1 0,2|1,2 1,0|2,0");
    write("a.tmx", fencedMap("32,0 32,32 48,32"));
    CHECK(barriersOf(levelIn("a.wslevel", {.isAgain = true})) == "0,1>1,1 1,0|2,0 1,1|1,2");
    CHECK_THAT(warningsOf("a.wslevel", {.isAgain = true}),
               has("after importing again, 1 thin wall is new, 1 thin wall is gone"));
}

TEST_CASE_METHOD(MapFiles, "a source's positions are the game's, however its map is cut",
                 "[maps]") {
    const auto placeOf = [](const Level& level) {
        return level.world.toWorld(level.grid, level.grid.centre(level.markers.at(0).at));
    };
    const QString chunk =
        R"(<layer name="a"><data encoding="csv"><chunk x="%1" y="-3" width="2" height="1">1,1</chunk><chunk x="4" y="2" width="1" height="1">1</chunk></data></layer>)";
    const bool isHex = GENERATE(false, true);
    const auto mapFrom = [&](int left) {
        return tmxMap(
            9, 9, chunk.arg(left) + tmxObjects("b", tmxBox(40, isHex ? 8 : 24, 0, 0)),
            QString(
                R"(infinite="1" tilewidth="16" tileheight="16" hexsidelength="8" orientation="%1")")
                .arg(isHex ? "hexagonal" : "orthogonal"));
    };
    const auto checkPlace = [&](const Level& level) {
        CHECK(placeOf(level)[0] == Approx(2.5));
        CHECK(placeOf(level)[1] == Approx(isHex ? 1 / std::sqrt(3.0) : 1.5));
    };
    write("a.tmx", mapFrom(-5));
    const Level level = levelIn("a.tmx");
    checkPlace(level);
    checkPlace(valueOf(reshaped(level, {2, 1, 9, 6})));
    valueOf(formats.writeLevel(level, folder.pathOf("a.wslevel")));
    write("a.tmx", mapFrom(-20));
    checkPlace(levelIn("a.wslevel", {.isAgain = true}));
}

TEST_CASE_METHOD(MapFiles, "a level of the first release keeps its cells and its mapping",
                 "[maps]") {
    REQUIRE(QFile::copy(WAYSMITH_SOURCE_DIR "/tests/data/version1-imported.wslevel",
                        folder.pathOf("old.wslevel")));
    change("old.wslevel", "maps/mill.tmx", "mill.tmx");
    change("mill.tsx", R"(x="2" y="2" width="12" height="12")",
           R"(x="0" y="0" width="16" height="2")");
    change("mill.tmx", R"(name="Ground")", R"(name="Grass")");
    CHECK(rowsOf(levelIn("old.wslevel"))[2] == "..~~..#.");
    const Level again = levelIn("old.wslevel", {.isAgain = true});
    CHECK(rowsOf(again) == MapRows{"######..", "..~~.#..", "..~~....", "........", ".......w"});
    CHECK(barriersOf(again) == "6,1|6,2");
    CHECK_THAT(warningsOf("old.wslevel", {.isAgain = true}),
               has("1 cell is now open, 1 thin wall is new"));
}

TEST_CASE_METHOD(MapFiles, "a mapping of the first release learns what it could not say",
                 "[maps]") {
    write("a.tmx",
          tmxMap(4, 1,
                 tmxLayer("Waterproof", "1,0,0,0") +
                     tmxLayer("Furniture", "0,1,0,0", tmxProperties({"collides=true"})) +
                     tmxLayer("Walls", "0,0,1,0") + tmxLayer("Deco", "0,0,0,1") +
                     tmxObjects("b", tmxBox(8, 8, 0, 0, R"(<polyline points="0,0 16,0 32,0"/>)"))));
    Level level = levelIn("a.tmx");
    level.import.guesses.reset();
    level.import.rules = {{ImportRule::Match::Layer, "Waterproof", "water"},
                          {ImportRule::Match::Layer, "Deco", "grass"},
                          {ImportRule::Match::Objects, "b", "auto"}};
    level.cells = level.import.cells = levelFrom({"w..,"}).cells;
    level.import.objects.begin()->second.pop_back();
    level.objects[0].at.x = 3.5;
    std::get<Unit>(level.objects[0].body).patrol.retraces = false;
    valueOf(formats.writeLevel(level, folder.pathOf("a.wslevel")));
    const Level again = levelIn("a.wslevel", {.isAgain = true});
    CHECK(rowsOf(again) == MapRows{".#.,"}); // The designer had chosen that Walls has no effect.
    CHECK(again.objects[0].at.x == 3.5);
    CHECK(again.objects[0].as<Unit>()->patrol.retraces);
}

TEST_CASE_METHOD(MapFiles, "what was chosen in the first release is never taken for a guess",
                 "[maps]") {
    const auto [layer, terrain, row] =
        GENERATE(table<const char*, const char*, const char*>({{"Wallpaper", "wall", "#."},
                                                               {"Wall tops", "wall", "#."},
                                                               {"Plains", "plain", ".."},
                                                               {"Deco wall", "wall", "#."},
                                                               {"Waterproof", "wall", "#."}}));
    CAPTURE(layer);
    write("a.tmx", tmxMap(2, 1, tmxLayer(layer, "1,0")));
    Level level = levelIn("a.tmx");
    level.import.guesses.reset();
    const ImportRule chosen{ImportRule::Match::Layer, layer, terrain};
    level.import.rules = {chosen};
    level.cells = level.import.cells = levelFrom({row}).cells;
    valueOf(formats.writeLevel(level, folder.pathOf("a.wslevel")));
    const Level again = levelIn("a.wslevel", {.isAgain = true});
    CHECK(rowsOf(again) == MapRows{row});
    CHECK(std::ranges::count(again.import.rules, chosen) == 1);
}

TEST_CASE("a map that grows reports the old cells that went off it, and not the new", "[maps]") {
    Level before = levelFrom({".#", ".."});
    Level after = levelFrom({"..#.", "...."});
    before.import.origin = {1, 0};
    for (const Cell off : {Cell{0, 0}, {1, 1}, {3, 1}})
        after.cells.set(off, TerrainId::Outside);
    CHECK(changesOfImport(before, after).text == "the map has grown to 4 × 2, 1 cell now blocks");
}

TEST_CASE_METHOD(MapFiles, "objects follow the source when they come, go or change their kind",
                 "[maps]") {
    const auto chest = [](int x) { return tmxBox(x, 8, 0, 0, {}, R"(name="chest")"); };
    const auto mapOf = [](int width, const QString& kind, const QString& more) {
        return tmxMap(
            width, 3,
            tmxObjects("a", tmxBox(0, 16, 32, 32, {}, QString(R"(id="1" type="%1")").arg(kind)) +
                                tmxBox(72, 8, 0, 0, {}, R"(name="far")") + more));
    };
    write("a.tmx", mapOf(4, "zone", chest(8) + chest(24)));
    Level level = levelIn("a.tmx");
    level.markers.back().at = {3, 2};
    valueOf(formats.writeLevel(level, folder.pathOf("a.wslevel")));
    write("a.tmx", mapOf(5, "obstacle", chest(24)));
    const Level again = levelIn("a.wslevel", {.isAgain = true});
    CHECK(again.markers == std::vector<Marker>{{"chest 2", {3, 2}}, {"far", {4, 0}}});
    REQUIRE(again.objects.size() == 1);
    CHECK(again.objects[0].as<Prop>()->solidity.blocksMovement);
}

TEST_CASE_METHOD(MapFiles, "a tileset's choices are its own, though another has its name",
                 "[maps]") {
    write("other.tsx", R"(<tileset name="mill" tilewidth="16" tileheight="16"/>)");
    write("mill.tsx.wstiles", QString::fromStdString(folder.read("sample.wstiles")));
    const QString tilesets =
        R"(<tileset firstgid="1" source="other.tsx"/><tileset firstgid="11" source="mill.tsx"/>)";
    write("a.tmx", tmxMap(3, 1, tilesets + tmxLayer("a", "1,11,12")));
    CHECK(rowsOf(levelIn("a.tmx")) == MapRows{".i."});
    write("a.tmx", tmxMap(3, 1, tilesets + tmxLayer("a", "1,12,12")));
    CHECK(rowsOf(levelIn("a.tmx")) == MapRows{"..."});
}

TEST_CASE_METHOD(MapFiles, "a mapping's choices hold for another map, and the rest is guessed",
                 "[maps]") {
    Level level = levelIn("mill.tmx", {.subdivision = 2});
    level.import.rules.push_back(
        {ImportRule::Match::Tile, "mill:3", "", {}, ImportRule::Effect::Passable});
    valueOf(formats.writeLevel(level, folder.pathOf("mill.wslevel")));
    CHECK(valueOf(levelText(levelIn("mill.wslevel"))) == valueOf(levelText(level)));
    change("mill.tmx", R"(name="Walls")", R"(name="Collision")");
    const MapRows rows =
        rowsOf(levelIn("mill.tmx", {.mapping = folder.pathOf("mill.wslevel").toStdString()}));
    CHECK(rows[0] == "############....");
    CHECK(rows[4] == "....~~~~........");
}

TEST_CASE_METHOD(MapFiles, "a choice for a tileset holds for every map that has it", "[maps]") {
    REQUIRE(QFile::copy(folder.pathOf("mill.tmx"), folder.pathOf("other.tmx")));
    valueOf(formats.writeLevel(levelIn("other.tmx"), folder.pathOf("other.wslevel")));
    const SourceMap map = valueOf(formats.readMap(folder.pathOf("mill.tmx")));
    Level level = levelIn("mill.tmx");
    std::vector<ImportRule> before = level.import.rules;
    level.terrains.push_back({U'r', "rubble", 30});
    level.import.rules.push_back({ImportRule::Match::Tile, "mill:3", "rubble"});
    REQUIRE_FALSE(shareRules(map, before, level));
    CHECK(levelIn("other.tmx").terrainAt({6, 2})->penalty == 30);
    CHECK(levelIn("other.wslevel", {.isAgain = true}).terrainAt({6, 2})->name == "rubble");

    before = level.import.rules;
    level.import.rules.pop_back();
    REQUIRE_FALSE(shareRules(map, before, level));
    CHECK(levelIn("other.tmx").cells.at({6, 2}) == wall);

    write("mill.tsx.wstiles", QString::fromStdString(folder.read("sample.wstiles")));
    CHECK(rowsOf(levelIn("other.tmx"))[2] == "ii~~ii.i");
    change("mill.tsx.wstiles", R"("passable")", R"("soft")");
    CHECK_THAT(errorOf(read("other.tmx")), has("mill.tsx.wstiles:9: "));
}

TEST_CASE_METHOD(MapFiles,
                 "a file that was moved is found where it is located, with those beside it",
                 "[maps]") {
    REQUIRE(QDir(folder.path()).mkdir("art"));
    REQUIRE(QFile::rename(folder.pathOf("mill.tsx"), folder.pathOf("art/new.tsx")));
    REQUIRE(QFile::rename(folder.pathOf("barrel.tx"), folder.pathOf("art/barrel.tx")));
    CHECK(valueOf(formats.readMap(folder.pathOf("mill.tmx"))).missing ==
          QStringList{folder.pathOf("mill.tsx"), folder.pathOf("barrel.tx")});
    Level level = levelIn("mill.tmx");
    level.import.located["mill.tsx"] = folder.pathOf("art/new.tsx").toStdString();
    valueOf(formats.writeLevel(level, folder.pathOf("mill.wslevel")));
    CHECK_THAT(folder.read("mill.wslevel"), has(R"("mill.tsx": "art/new.tsx")"));
    const Level again = levelIn("mill.wslevel", {.isAgain = true});
    CHECK(rowsOf(again)[2] == "..~~..#.");
    CHECK(again.objects.back().name == "barrel");
}

} // namespace waysmith::test
