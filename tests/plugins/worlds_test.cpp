// Tiled's worlds, and the levels, layers and worlds of LDtk.
#include "plugins/map_files.hpp"
#include "plugins/tiled_text.hpp"

namespace waysmith::test {
namespace {

/// Its values are named wall, ladder, one_way_platform and dirt.
QString ldtkValues(int width, int height, const QString& values, const QString& more = {}) {
    return QString(
               R"({"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": %1, "__cHei": %2, "layerDefUid": 1, %4 "intGridCsv": [%3]})")
        .arg(width)
        .arg(height)
        .arg(values, more);
}

QString ldtkLevel(const QString& name, int width, int height, const QString& layers,
                  const QString& more = {}) {
    return QString(R"({"identifier": "%1", "pxWid": %2, "pxHei": %3, %5 "layerInstances": [%4]})")
        .arg(name)
        .arg(width)
        .arg(height)
        .arg(layers, more);
}

QString ldtkProject(const QString& members) {
    return R"({"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "ladder"},
        {"value": 3, "identifier": "one_way_platform"}, {"value": 4, "identifier": "dirt"}]}],
        "tilesets": [{"uid": 2, "identifier": "t", "enumTags": [{"enumValueId": "Solid", "tileIds": [1]}],
                      "customData": [{"tileId": 2, "data": "{\"collides\": true}"}]}]}, )" +
           members + "}";
}

} // namespace

TEST_CASE_METHOD(MapFiles, "a Tiled world is one level, with its maps where it puts them",
                 "[maps]") {
    const Level level = levelIn("shore.world");
    CHECK(rowsOf(level) == MapRows{"######..        ", "..~~.#..######..", "..~~..#...~~.#..",
                                   "..........~~..#.", "................", "        ........"});
    CHECK(level.world.origin == Point3{0, -1, 0});
    CHECK(level.markers.size() == 4);
    CHECK(level.objects.size() == 4);
}

TEST_CASE_METHOD(MapFiles, "a world's patterns find maps, whatever their tiles", "[maps]") {
    write("p_-1_0.tmx", tmxMap(2, 2, tmxLayer("Walls", "1,0,0,0")));
    write("p_0_0.tmx", tmxMap(1, 1, tmxLayer("Water", "1"), R"(tilewidth="32" tileheight="32")"));
    write(
        "a.world",
        R"({"maps": [{"fileName": "gone.tmx"}], "patterns": [{"regexp": "p_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 32, "offsetY": 16}]})");
    CHECK(rowsOf(levelIn("a.world")) == MapRows{"#.ww", "..ww"});
    CHECK(levelIn("a.world").world.origin == Point3{-2, 1, 0});
    CHECK_THAT(warningsOf("a.world"), has("gone.tmx: "));
    CHECK_THAT(warningsOf("a.world"), has("p_0_0.tmx has tiles of another size"));
}

TEST_CASE_METHOD(MapFiles, "a world's maps share the layers that they have in common", "[maps]") {
    write("a.tmx", tmxMap(1, 1, tmxLayer("Cave", "1") + tmxLayer("Walls", "0")));
    write("b.tmx", tmxMap(1, 1, tmxLayer("Field", "1") + tmxLayer("Walls", "1")));
    write("a.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 16}]})");
    CHECK(valueOf(formats.readMap(folder.pathOf("a.world"))).layers.size() == 3);
    CHECK(rowsOf(levelIn("a.world")) == MapRows{".#"});
}

TEST_CASE_METHOD(MapFiles, "the hexes of a world's maps join up", "[maps]") {
    const QString hexes =
        R"(orientation="hexagonal" tilewidth="16" tileheight="16" hexsidelength="8" staggeraxis="y")";
    write("h.tmx", tmxMap(2, 1, tmxLayer("Walls", "1,0"), hexes));
    write(
        "a.world",
        R"({"maps": [{"fileName": "h.tmx", "x": 8, "y": 12}, {"fileName": "h.tmx", "x": 16, "y": 24}]})");
    CHECK(rowsOf(levelIn("a.world")) == MapRows{"#.", "#."});
    CHECK(levelIn("a.world").grid.layout == Layout::OddR);
}

TEST_CASE_METHOD(MapFiles, "LDtk's ladders and platforms are open, and every stacked tile counts",
                 "[maps]") {
    const QString tiles =
        R"({"__identifier": "Props", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 2, "__pxTotalOffsetX": 16,
        "gridTiles": [{"px": [48, 0], "t": 1}, {"px": [48, 0], "t": 0}, {"px": [64, 0], "t": 0}, {"px": [64, 0], "t": 2}]})";
    write("a.ldtk",
          ldtkProject(R"("levels": [)" +
                      ldtkLevel("A", 112, 16, tiles + ',' + ldtkValues(7, 1, "1,2,3,4,0,0,0")) +
                      "]"));
    CHECK(rowsOf(levelIn("a.ldtk")) == MapRows{"#..###."});
}

TEST_CASE_METHOD(MapFiles, "an integer grid that is moved or short leaves no way round it",
                 "[maps]") {
    const auto rowsWith = [&](int width, const QString& layer) {
        write("a.ldtk", ldtkProject(R"("levels": [)" + ldtkLevel("A", width, 32, layer) + "]"));
        return rowsOf(levelIn("a.ldtk"));
    };
    CHECK(rowsWith(40, ldtkValues(2, 2, "1,1,0,1", R"("__pxTotalOffsetX": 8,)")) ==
          MapRows{"##", ".#"});
    CHECK(rowsWith(48, ldtkValues(2, 2, "1,1,0,1", R"("__pxTotalOffsetX": 16,)")) ==
          MapRows{".##", "..#"});
    CHECK(rowsWith(36, ldtkValues(2, 2, "1,1,0,1")) == MapRows{"##", ".#"});
    CHECK(rowsWith(36, ldtkValues(3, 2, "1,1,1,0,1,0")) == MapRows{"###", ".#."});
    CHECK(rowsWith(32, ldtkValues(2, 2, "1,0,1")) == MapRows{"#.", "#."});
    CHECK_THAT(warningsOf("a.ldtk"), has("has 3 of its 4 values"));
    CHECK(rowsWith(32, ldtkValues(2, 2, "").replace(
                           R"("intGridCsv": [])",
                           R"("intGrid": [{"coordId": 1, "v": 0}, {"coordId": 2, "v": 1}])")) ==
          MapRows{".#", ".."});
}

TEST_CASE_METHOD(MapFiles, "all of an LDtk world's levels open as one", "[maps]") {
    const QString levels = R"("levels": [)" +
                           ldtkLevel("A", 32, 16, ldtkValues(2, 1, "1,0"),
                                     R"("worldX": -32, "worldY": 0, "worldDepth": 0,)") +
                           ',' +
                           ldtkLevel("B", 16, 32, ldtkValues(1, 2, "0,1"),
                                     R"("worldX": 0, "worldY": 0, "worldDepth": 0,)") +
                           "]";
    const auto rowsWith = [&](const QString& members, const char* level = "all") {
        write("a.ldtk", ldtkProject(members));
        return rowsOf(levelIn("a.ldtk", {.level = level}));
    };
    CHECK(rowsWith(R"("worldLayout": "LinearVertical", )" + levels) == MapRows{"#.", ". ", "# "});
    CHECK(rowsWith(R"("worldLayout": "GridVania", )" + levels) == MapRows{"#..", "  #"});
    CHECK(levelIn("a.ldtk", {.level = "all"}).world.origin == Point3{-2, 0, 0});
    CHECK_THAT(warningsOf("a.ldtk"), has("only the first of its 2 levels is read"));
    const QString worlds = R"("worlds": [{"identifier": "One", )" + levels +
                           R"(}, {"identifier": "Two", "worldLayout": "LinearHorizontal", )" +
                           levels + "}]";
    CHECK(rowsWith(worlds, "two") == MapRows{"#..", "  #"});
    CHECK(rowsWith(worlds)[0] == "#.." + std::string(47, ' ') + "#..");
    CHECK(rowsWith(QString(levels).replace(R"("worldX": 0, "worldY": 0, "worldDepth": 0)",
                                           R"("worldX": -16, "worldY": 0, "worldDepth": 1)")) ==
          MapRows{"#."});
    CHECK_THAT(warningsOf("a.ldtk", {.level = "all"}),
               has("left out for lying over or under other levels: B"));
    CHECK(rowsOf(levelIn("crypt.ldtk", {.level = "ALL"})).size() == 3);
}

} // namespace waysmith::test
