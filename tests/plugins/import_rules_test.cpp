// What a map states, what is guessed from its names, and which of them wins.
#include "host/map_import.hpp"
#include "plugins/map_files.hpp"
#include "plugins/tiled_text.hpp"

#include <waysmith/level/areas.hpp>

namespace waysmith::test {
namespace {

struct RuledMaps : MapFiles {
    /// Of a map of one row.
    [[nodiscard]] std::string rowOf(int width, const QString& inner,
                                    const ImportOptions& options = {}) const {
        write("a.tmx", tmxMap(width, 1, inner));
        return rowsOf(levelIn("a.tmx", options))[0];
    }
    [[nodiscard]] Level levelWith(const std::vector<ImportRule>& rules, int subdivision = 1) const {
        const SourceMap map = valueOf(formats.readMap(folder.pathOf("a.tmx")));
        Level level = valueOf(withSubdivision(
            map, valueOf(startOfImport(map, folder.pathOf("a.tmx"))).level, subdivision));
        level.import.rules = rules;
        return valueOf(applyMapping(map, level)).level;
    }
};

} // namespace

TEST_CASE_METHOD(RuledMaps,
                 "a tile, a layer, a group, an object or a class can say that it is solid",
                 "[maps]") {
    const QString said =
        tmxProperties({GENERATE("solid=true", "Collides=1", "isBlocked=yes",
                                "collision=", "walkable=false", "class=collider")});
    CAPTURE(said);
    CHECK(rowOf(2, tmxTileset({{}, said}) + tmxLayer("a", "1,2")) == ".#");
    CHECK(rowOf(2, tmxTileset({{}}, said) + tmxLayer("a", "0,1")) == ".#");
    CHECK(rowOf(2, tmxLayer("a", "0,1", said)) == ".#");
    CHECK(rowOf(2, "<group>" + said + "<group>" + tmxLayer("a", "0,1") + "</group></group>") ==
          ".#");
    CHECK(rowOf(2, tmxObjects("a", tmxBox(16, 0, 16, 16, said))) == ".#");
    CHECK(rowOf(2, tmxObjects("a", said + tmxBox(16, 0, 16, 16))) == ".#");
    CHECK(rowOf(2, tmxTileset({"<objectgroup>" + said + "</objectgroup>"}) +
                       tmxLayer("a", "0,1")) == ".#");
}

TEST_CASE_METHOD(RuledMaps, "a flag that says more than whether it blocks is not taken for that",
                 "[maps]") {
    const QString shape = "<objectgroup>" + tmxBox(0, 0, 16, 16) + "</objectgroup>";
    const QStringList tiles{
        tmxProperties({"solid=true", "boat_passable=true"}),
        tmxProperties({"damageOnCollision=false"}) + shape,
        tmxProperties({"destroyOnCollision=true", "canPassWalls=false", "wall_top=true"}),
        tmxProperties({"IsCellBlocked=true"}), tmxProperties({"canWalk=false"})};
    CHECK(rowOf(5, tmxTileset(tiles) + tmxLayer("a", "1,2,3,4,5")) == "##.##");
    CHECK(levelIn("a.tmx").barriers.empty());
    CHECK_THAT(warningsOf("a.tmx"), has("destroyOnCollision=true"));
}

TEST_CASE_METHOD(RuledMaps, "a thing's own word beats that of its tile, its tileset or its group",
                 "[maps]") {
    const auto [inner, outer, cell] = GENERATE(std::tuple("solid=true", "walkable=true", "#"),
                                               std::tuple("walkable=true", "collides=true", "."),
                                               std::tuple("solid=false", "collides=true", "."));
    const QString own = tmxProperties({inner});
    CHECK(rowOf(1, tmxTileset({own}, tmxProperties({outer})) + tmxLayer("a", "1")) == cell);
    CHECK(rowOf(1, "<group>" + tmxProperties({outer}) + tmxLayer("a", "1", own) + "</group>") ==
          cell);
    CHECK(rowOf(1, tmxTileset({tmxProperties({outer})}) +
                       tmxObjects("a", tmxBox(0, 16, 16, 16, own, R"(gid="1")"))) == cell);
}

TEST_CASE_METHOD(RuledMaps, "a class has the members that its project gives it", "[maps]") {
    const auto [file, text] = GENERATE(
        std::pair(
            "game.tiled-project",
            R"({"propertyTypes": [{"name": "Body", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true}]},
            {"name": "Rock", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]}]})"),
        std::pair(
            "objecttypes.xml",
            R"(<objecttypes><objecttype name="Rock"><property name="body.solid" type="bool" default="true"/></objecttype></objecttypes>)"));
    const QString soft = R"(<properties><property name="body" type="class">)" +
                         tmxProperties({"solid=false"}) + "</property></properties>";
    const QString inner = R"(<tileset firstgid="1"><tile id="0" type="Rock"/></tileset>)" +
                          tmxLayer("a", "1,0,0,0,0") +
                          tmxLayer("b", "0,2,0,0,0", {}, R"(class="Rock")") +
                          tmxObjects("c", tmxBox(32, 0, 16, 16, {}, R"(class="Rock")") +
                                              tmxBox(48, 0, 16, 16, soft, R"(type="Rock")"));
    CHECK(rowOf(5, inner) == ".....");
    CHECK_THAT(warningsOf("a.tmx"),
               has(R"(no rule reads these properties, so they block nothing: "class=Rock")"));
    write(file, text);
    CHECK(rowOf(5, inner) == "###..");
}

TEST_CASE_METHOD(RuledMaps, "old JSON spells its tiles and properties another way", "[maps]") {
    write("a.json", R"({"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tileproperties": {"1": {"Solid": "true"}},
                      "tiles": {"2": {"objectgroup": {"objects": [{"width": 16, "height": 16}]}}}}],
        "layers": [{"type": "tilelayer", "name": "a", "data": [1, 2, 3, 0]},
                   {"type": "tilelayer", "name": "b", "data": [0, 0, 0, 1], "properties": {"collides": true}}]})");
    CHECK(rowsOf(levelIn("a.json")) == MapRows{".###"});
}

TEST_CASE_METHOD(RuledMaps, "a guess takes whole words", "[maps]") {
    const auto [name, cell] = GENERATE(table<const char*, const char*>({{"Walls", "#"},
                                                                        {"solidWalls_2", "#"},
                                                                        {"collisionlayer", "#"},
                                                                        {"ObjectsOnCollide", "#"},
                                                                        {"Deep Water", "w"},
                                                                        {"Waterproof_floor", "."},
                                                                        {"Street", "="},
                                                                        {"Wallpaper", "."},
                                                                        {"Swallows", "."},
                                                                        {"Wall tops", "."},
                                                                        {"NoCollision", "."},
                                                                        {"Unblocked", "."},
                                                                        {"Consolidated", "."},
                                                                        {"Blocks sight", "."}}));
    CAPTURE(name);
    CHECK(rowOf(1, tmxLayer(name, "1")) == cell);
}

TEST_CASE_METHOD(RuledMaps, "what a map states beats a guess from a name", "[maps]") {
    const QString shape = "<objectgroup>" + tmxBox(0, 0, 16, 16) + "</objectgroup>";
    const QString tiles = tmxTileset({{},
                                      tmxProperties({"collides=true"}),
                                      tmxProperties({"collides=false"}),
                                      shape,
                                      tmxProperties({"class=tree"}) + shape,
                                      tmxProperties({"class=ladder"})});
    CHECK(rowOf(3, tiles + tmxLayer("Walls", "1,2,3")) == ".#.");
    CHECK(rowOf(2, tiles + tmxLayer("Walls", "1,4")) == ".#");
    CHECK(rowOf(3, tiles + tmxLayer("Grass", "1,2,5")) == ",##");
    CHECK_THAT(warningsOf("a.tmx"), has("by the layer's name"));
    CHECK(rowOf(2, tiles + tmxLayer("Walls", "1,4")) == ".#");
    CHECK_THAT(warningsOf("a.tmx"),
               has(R"(these sound as if they block, but do so only where the map says: "Walls")"));
    CHECK(rowOf(3, R"(<group name="Collision">)" + tmxLayer("Trees", "1,0,0") +
                       tmxLayer("Ladders", "0,1,0") + tmxLayer("Lake", "0,0,1") + "</group>") ==
          "#.w");
    CHECK(rowOf(2, tiles + tmxLayer("Water", "2,4")) == "ww");
    CHECK(rowOf(3, tiles + tmxLayer("Collision", "1,3,6")) == "#..");
    CHECK(rowOf(3, tiles + tmxLayer("Walls", "1,0,0") + tmxLayer("Water", "0,1,0") +
                       tmxLayer("Collision", "0,0,1")) == "..#");
    CHECK(rowOf(2, tiles + tmxLayer("Walls", "1,4", tmxProperties({"collides=false"}))) == "..");
}

TEST_CASE_METHOD(RuledMaps, "decoration does not open a wall, but a bridge or a choice does",
                 "[maps]") {
    CHECK(rowOf(2, tmxTileset({tmxProperties({"terrain=water"}), tmxProperties({"terrain=road"})}) +
                       tmxLayer("a", "1,1") + tmxLayer("b", "0,2")) == "w=");
    CHECK(rowOf(4, tmxLayer("Water", "1,1,1,0") + tmxLayer("Ground", "0,0,1,0") +
                       tmxLayer("Walls", "0,0,0,1") + tmxLayer("Bridges", "0,2,0,2")) == "w=.#");
    CHECK_THAT(warningsOf("a.tmx"), has("1 cell has ground drawn over a wall"));
    CHECK(rowsOf(levelWith({{ImportRule::Match::Tile, ":2", "grass"}})) == MapRows{"w,.,"});
    CHECK(rowsOf(levelWith(
              {{ImportRule::Match::Layer, "Bridges", "", {}, ImportRule::Effect::Opens}})) ==
          MapRows{"w..."});
    CHECK(rowsOf(
              levelWith({{ImportRule::Match::Layer, "Walls", "", {}, ImportRule::Effect::None}})) ==
          MapRows{"w=.="});
}

TEST_CASE_METHOD(RuledMaps, "strips of half tiles are equally wide, whatever their terrain or side",
                 "[maps]") {
    const QString sets =
        R"(<wangsets><wangset><wangcolor name="Brick"/><wangcolor name="Sand"/><wangcolor name="Dirt"/>
        <wangtile tileid="0" wangid="0,1,0,1,0,2,0,2"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
        <wangtile tileid="2" wangid="0,3,0,3,0,2,0,2"/><wangtile tileid="3" wangid="0,3,0,3,0,3,0,3"/>
        <wangtile tileid="4" wangid="0,2,0,2,0,2,0,1"/></wangset></wangsets>)";
    write("a.tmx",
          tmxMap(7, 1, tmxTileset({}, sets) + tmxLayer("a", "1,2,2147483649,5,3,4,2147483651")));
    const std::vector<ImportRule> rules{{ImportRule::Match::Property, "terrain set=Brick", "wall"},
                                        {ImportRule::Match::Property, "terrain set=Dirt", "road"}};
    CHECK(rowsOf(levelWith(rules)) == MapRows{"###.==="});
    CHECK(rowsOf(levelWith(rules, 2)) == MapRows{".####.#..====.", ".####....====."});
}

TEST_CASE_METHOD(RuledMaps, "a tile's sides can be closed to entry or exit", "[maps]") {
    const auto barriersWith = [&](const QStringList& properties, int subdivision = 1) {
        write("a.tmx",
              tmxMap(3, 1, tmxTileset({{}, tmxProperties(properties)}) + tmxLayer("a", "1,2,1")));
        return barriersOf(levelIn("a.tmx", {.subdivision = subdivision}));
    };
    CHECK(barriersWith({"enter_from=left", "exit_from=right"}) == "0,0>1,0 1,0>2,0");
    CHECK(barriersWith({"enter_from=up,left", "exit_from=left,up"}) == "1,0|2,0");
    CHECK(barriersWith({"ge_collide_left=true", "ge_collide_right=false"}) == "0,0|1,0");
    CHECK(barriersWith({"collideRight=true"}, 2) == "3,0|4,0 3,1|4,1");
    CHECK(barriersWith({"enter_from="}).empty());
    CHECK(rowsOf(levelIn("a.tmx")) == MapRows{".#."});
    const ImportRule ledge{.match = ImportRule::Match::Tile,
                           .name = "t:1",
                           .effect = ImportRule::Effect::Passable,
                           .noEntry = {"right"}};
    CHECK(barriersOf(levelWith({ledge})) == "1,0>2,0");
}

TEST_CASE_METHOD(RuledMaps, "several layers, of objects too, can be named as the walls", "[maps]") {
    const QString inner = tmxLayer("a", "1,0,0,0") + tmxLayer("Water", "0,1,0,0") +
                          tmxObjects("b", tmxBox(32, 0, 16, 16, {}, R"(name="crate")")) +
                          tmxObjects("c", tmxBox(48, 0, 16, 16));
    CHECK(rowOf(4, inner, {.walls = {"A", "b"}}) == "#.#.");
    CHECK(levelIn("a.tmx", {.walls = {"b"}}).markers.empty());
}

TEST_CASE_METHOD(RuledMaps, "areas stay areas, lines are walked back, and the player starts",
                 "[maps]") {
    const QString objects = tmxBox(0, 0, 48, 32, {}, R"(name="vault")") +
                            tmxBox(48, 0, 16, 16, {}, R"(type="PlayerStart")") +
                            tmxBox(8, 40, 0, 0, R"(<polyline points="0,0 16,0 16,-16"/>)") +
                            tmxBox(8, 8, 0, 0, R"(<polyline points="0,0 16,0 16,16 0,0"/>)") +
                            tmxBox(0, 0, 9, 9);
    write("a.tmx", tmxMap(4, 3, tmxObjects("a", objects)));
    const Level level = levelIn("a.tmx");
    CHECK(level.markers ==
          std::vector<Marker>{{"vault", {1, 1}}, {"PlayerStart", {3, 0}}, {"start", {3, 0}}});
    REQUIRE(level.objects.size() == 3);
    CHECK(level.objects[0].as<Area>()->corners ==
          std::vector<Point>{{-1.5, -1}, {1.5, -1}, {1.5, 1}, {-1.5, 1}});
    CHECK(isInArea(level, "vault", {2.5, 1.5}));
    CHECK(level.objects[1].as<Unit>()->patrol == Patrol{{{{1, 2}}, {{1, 1}}}, true});
    CHECK(level.objects[2].as<Unit>()->patrol == Patrol{{{{1, 0}}, {{1, 1}}}, false});
    for (const char* said : {"nothing in it blocks", "1 object with no name or class is left out",
                             "guessed to be the start"})
        CHECK_THAT(warningsOf("a.tmx"), has(said));
}

TEST_CASE_METHOD(RuledMaps, "only what is guessed or doubtful is warned of", "[maps]") {
    CHECK(rowOf(2, tmxTileset({{}, tmxProperties({"collides=true"})}) + tmxLayer("a", "1,2")) ==
          ".#");
    CHECK(warningsOf("a.tmx").empty());
    CHECK(rowOf(4, tmxLayer("a", "0,0,1,0") + tmxLayer("Collision", "1,2,0,0")) == "##..");
    CHECK_THAT(warningsOf("a.tmx"), has(R"(the layer "Collision" has different tiles)"));
    CHECK_THAT(warningsOf("a.tmx"), has("1 place with no tile is taken to be open ground"));
}

} // namespace waysmith::test
