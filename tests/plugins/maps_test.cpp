#include "host/map_import.hpp"
#include "plugins/map_files.hpp"

#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

#include <QProcess>
#include <QStandardPaths>
#include <QStringEncoder>

namespace waysmith::test {
namespace {

std::vector<Level> levelsToExport(const Formats& formats) {
    std::vector<Level> levels;
    for (const char* name : {"manor-at-dusk", "uncharted-isle", "riverside-keep"})
        levels.push_back(
            valueOf(formats.readLevel(
                        QString(WAYSMITH_SOURCE_DIR "/resources/samples/%1.wslevel").arg(name)))
                .level);
    Dice dice(1);
    for (const Grid& kind : std::span(gridKinds).subspan(3)) {
        Level& level = levels.emplace_back(randomLevel(dice, sized(kind, 9, 7)));
        level.terrains[2].name = "<b>\"road\" & 路</b>";
        level.markers = {{"a <marker>", {8, 6}}, {"b", {1, 1}}};
        level.penalties.set({1, 2}, 9);
    }
    return levels;
}

} // namespace

TEST_CASE_METHOD(MapFiles, "a Tiled map's layers, tiles and objects are guessed", "[maps]") {
    const ImportedLevel imported = valueOf(read("mill.tmx"));
    const Level& level = imported.level;
    CHECK_THAT(warningsOf("mill.tmx"), has(R"(guessed to be wall by the layer's name: "Walls")"));
    CHECK_THAT(warningsOf("mill.tmx"), has("1 line is guessed to be a guard's patrol"));
    CHECK(rowsOf(level) == MapRows{"######..", "..~~.#..", "..~~..#.", "........", "........"});
    CHECK(level.markers == std::vector<Marker>{{"start", {0, 1}}, {"goal", {7, 0}}});
    REQUIRE(level.objects.size() == 2);
    CHECK(level.objects[0].as<Unit>()->patrol.stops == std::vector<PatrolStop>{{{3, 4}}, {{3, 3}}});
    CHECK(level.objects[0].properties.at("mood") == CustomValue("grim"));
    CHECK(level.objects[1].name == "barrel");
    CHECK(level.objects[1].at == Point{5.5, 4.5});
    CHECK(rowsOf(levelIn("mill.tmx", {.walls = {"walls"}})) ==
          MapRows{"######..", ".....#..", "........", "........", "........"});
    CHECK_THAT(
        errorOf(read("mill.tmx", {.walls = {"roof"}})),
        has(R"(mill.tmx: there is no layer named "roof"; the layers are "Ground", "Buildings", "Walls", "Things")"));
}

TEST_CASE_METHOD(MapFiles, "a tile has the terrain that most of it shows in Tiled's terrain sets",
                 "[maps]") {
    const std::string tileset = GENERATE(
        as<std::string>(), "",
        R"(<tileset name="mill"><terraintypes><terrain name="Dirt"/><terrain name="Mud"/></terraintypes><tile id="2" terrain="0,1,1,"/><tile id="3" terrain="0,0,1,0"/></tileset>)",
        R"(<tileset name="mill"><wangsets><wangset><wangedgecolor name="Dirt"/><wangcornercolor name="Mud"/><wangtile tileid="2" wangid="0x10101001"/><wangtile tileid="3" wangid="0x1010110"/></wangset></wangsets></tileset>)",
        R"(<tileset name="mill"><terraintypes><terrain name="Dirt"/><terrain name="Mud"/></terraintypes><tile id="2" terrain="1,1,1,1"/><tile id="3" terrain="0,0,0,0"/><wangsets><wangset><wangcornercolor name=""/><wangtile tileid="2" wangid="0x10101010"/></wangset></wangsets></tileset>)",
        R"({"name": "mill", "wangsets": [{"edgecolors": [{"name": "Dirt"}], "cornercolors": [{"name": "Mud"}], "wangtiles": [{"tileid": 2, "wangid": [1,1,0,1,0,1,0,0]}, {"tileid": 3, "wangid": [1,1,1,0,1,0,0,0]}]}]})",
        R"({"name": "mill", "wangsets": [{"colors": [{"name": "Dirt"}, {"name": "Mud"}], "wangtiles": [{"tileid": 2, "wangid": [0,2,0,2,0,2,0,1]}, {"tileid": 3, "wangid": [1,0,0,0,0,0,0,0]}]}]})");
    if (!tileset.empty()) folder.write("mill.tsx", tileset);
    std::string found;
    for (SourceTile tile : valueOf(formats.readMap(folder.pathOf("mill.tmx"))).tiles)
        found += tile.name + "=" + tile.properties["terrain set"] + " ";
    CHECK(found == "mill:0= mill:2=Mud mill:2=Mud mill:3=Dirt mill:1= "); // One is flipped.
    CHECK(levelIn("mill.tmx").cells.at({2, 1}) == swamp);
}

TEST_CASE_METHOD(MapFiles, "hexes and staggered tiles keep their neighbours", "[maps]") {
    const Level isles = levelIn("isles.tmj");
    CHECK(isles.grid.layout == Layout::EvenR); // Its first row is Tiled's row -1.
    CHECK(rowsOf(isles) == MapRows{"#..w", ".#w.", "^^=."});
    CHECK(isles.markers == std::vector<Marker>{{"camp", {2, 1}}});
    CHECK(rowsOf(levelIn("terraces.tmx")) == MapRows{" ..", "###", " . "});
}

TEST_CASE_METHOD(MapFiles, "a map's art is drawn, and what is missing of it is only a warning",
                 "[maps]") {
    const auto artOf = [&](const QString& name) {
        return valueOf(formats.readMap(folder.pathOf(name), {}, true));
    };
    CHECK(artOf("mill.tmx").art.pixelColor(8, 8) == QColor(0x6b6f7a));
    CHECK(artOf("mill.tmx").art.pixelColor(56, 40) == QColor(0x5c5a34));
    CHECK(artOf("crypt.ldtk").art.pixelColor(24, 40) == QColor(0x5c5a34));
    change("mill.tsx", "<image ", R"(<image trans="6b6f7a" )");
    CHECK(artOf("mill.tmx").art.pixelColor(8, 8) == QColor(0x7cb35a));
    QFile::remove(folder.pathOf("mill-tiles.png"));
    CHECK_THAT(artOf("mill.tmx").warnings.join('\n').toStdString(),
               has("mill-tiles.png is missing"));
    QFile::remove(folder.pathOf("mill.tsx"));
    const ImportedLevel bare = valueOf(read("mill.tmx"));
    CHECK_THAT(bare.warnings.join('\n').toStdString(), has("mill.tsx: "));
    CHECK(rowsOf(bare.level)[0] == "######..");
}

TEST_CASE_METHOD(MapFiles, "an LDtk project's levels are read, also from files of their own",
                 "[maps]") {
    const Level upper = levelIn("crypt.ldtk");
    CHECK(rowsOf(upper) == MapRows{"####", ".w..", ".~.."});
    CHECK(upper.markers == std::vector<Marker>{{"Stairs", {3, 2}}});
    CHECK(upper.objects.at(0).as<Unit>()->patrol.stops == std::vector<PatrolStop>{{{2, 2}}});
    CHECK(rowsOf(levelIn("crypt.ldtk", {.level = "lower"})) == MapRows{"w#"});
    CHECK_THAT(errorOf(read("crypt.ldtk", {.level = "Attic"})), has("the levels are Upper, Lower"));
}

TEST_CASE_METHOD(MapFiles, "images and CSV grids become terrains, penalties and heights",
                 "[maps]") {
    const Level pond = levelIn("pond.csv");
    CHECK(rowsOf(pond) == MapRows{"### ", ".wa,", ".#.#"});
    CHECK(pond.terrains.back() == Terrain{U'a', "deep mud", 50});
    valueOf(formats.writeLevel(pond, folder.pathOf("out.csv")));
    CHECK(rowsOf(levelIn("out.csv")) == rowsOf(pond));
    CHECK(rowsOf(levelIn("mill-tiles.png"))[0].substr(15, 2) == ",#");

    Level slope = levelIn("slope.png");
    CHECK(std::array{slope.penalties.at({0, 0}), slope.penalties.at({0, 11})} ==
          std::array<ExtraPenalty, 2>{0, 100});
    std::ranges::find(slope.import.rules, ImportRule::Match::Grey, &ImportRule::match)->becomes =
        "height";
    slope =
        valueOf(applyMapping(valueOf(formats.readMap(folder.pathOf("slope.png"))), slope)).level;
    CHECK(slope.heights.at({0, 0}) == 255);
    CHECK(slope.penalties.at({0, 11}) == 0);
}

TEST_CASE_METHOD(MapFiles, "importing again follows the source and keeps what was added",
                 "[maps]") {
    Level level = levelIn("mill.tmx");
    level.cells.set({0, 0}, road);
    level.cells.set({7, 4}, water);
    level.penalties.set({1, 3}, 40);
    level.markers.push_back({"mine", {4, 3}});
    level.markers[0].at = {1, 4};
    std::get<Unit>(level.objects[0].body).vision.range = 20;
    renameTerrain(level, swamp, "bog");
    valueOf(formats.writeLevel(level, folder.pathOf("mill.wslevel")));
    CHECK_THAT(folder.read("mill.wslevel"), has(R"("source": "mill.tmx")"));
    CHECK(rowsOf(levelIn("mill.wslevel", {.isAgain = true})) == rowsOf(level));

    change("mill.tmx", "0,0,0,0,0,2,0,0,", "0,0,0,0,0,0,0,2,");
    change("mill.tmx", "1,1,1,1,1,1,1,1\n", "1,1,1,1,1,1,3,3\n");
    change("mill.tmx", "48,-16", "48,-32");
    change("mill.tmx", R"(name="goal" x="120")", R"(name="goal" x="104")");
    change("mill.tmx", R"(<object id="4" template="barrel.tx" x="80" y="64"/>)", "");
    const Level again = levelIn("mill.wslevel", {.isAgain = true});
    CHECK(rowsOf(again) == MapRows{"=#####..", "..~~...#", "..~~..#.", "........", "......~w"});
    CHECK(again.markers ==
          std::vector<Marker>{{"start", {1, 4}}, {"goal", {6, 0}}, {"mine", {4, 3}}});
    REQUIRE(again.objects.size() == 1);
    CHECK(again.objects[0].as<Unit>()->vision.range == 20);
    CHECK(again.objects[0].as<Unit>()->patrol.stops.back().at == Cell{3, 2});
    CHECK(again.penalties == level.penalties);
    CHECK(levelIn("mill.tmx", {.mapping = folder.pathOf("mill.wslevel").toStdString()})
              .terrainAt({6, 4})
              ->name == "bog");
}

TEST_CASE_METHOD(MapFiles, "a crop or a margin made here outlasts importing again", "[maps]") {
    const CellRect area = GENERATE(CellRect{2, 1, 7, 4}, CellRect{-2, -1, 9, 5});
    Level level = valueOf(reshaped(levelIn("mill.tmx"), area));
    level.cells.set({0, 0}, water);
    valueOf(formats.writeLevel(level, folder.pathOf("mill.wslevel")));
    change("mill.tmx", "0,0,0,0,0,2,0,0,", "0,0,0,0,0,2,2,0,");
    level.cells.set(Cell{6, 1} - Cell{area.left, area.top}, wall);
    const Level again = levelIn("mill.wslevel", {.isAgain = true});
    CHECK(rowsOf(again) == rowsOf(level));
    CHECK(again.markers == level.markers);
}

TEST_CASE_METHOD(MapFiles, "an infinite map that grows keeps what was added in its place",
                 "[maps]") {
    Level level = levelIn("isles.tmj");
    level.markers.push_back({"mine", {3, 2}});
    valueOf(formats.writeLevel(level, folder.pathOf("isles.wslevel")));
    change("isles.tmj", R"("x": 0, "y": 1,)", R"("x": -3, "y": -2,)");
    const Level again = levelIn("isles.wslevel", {.isAgain = true});
    CHECK(again.grid.layout == Layout::OddR);
    CHECK(rowsOf(again) == MapRows{"=....", ".#..w", "..#w.", ".^^.."});
    CHECK(again.markers.back() == Marker{"mine", {4, 3}});
}

TEST_CASE_METHOD(MapFiles, "an exported level comes back whole", "[maps]") {
    const QString name = GENERATE("out.tmx", "out.tmj", "out.png");
    for (const Level& level : levelsToExport(formats)) {
        valueOf(formats.writeLevel(level, folder.pathOf(name)));
        CHECK(valueOf(levelText(levelIn(name))) == valueOf(levelText(level)));
    }
}

TEST_CASE_METHOD(MapFiles, "an exported map has a picture for each terrain", "[maps]") {
    const QString name = GENERATE("out.tmx", "out.tmj");
    valueOf(formats.writeLevel(levelFrom({".#w"}), folder.pathOf(name)));
    const SourceMap map = valueOf(formats.readMap(folder.pathOf(name), {}, true));
    CHECK(map.warnings.isEmpty());
    CHECK(map.art.pixelColor(48, 16) == QColor(60, 64, 72));
    CHECK(map.art.pixelColor(80, 16) == QColor(106, 174, 222));
}

TEST_CASE_METHOD(MapFiles, "Tiled itself loads an exported level, and gives it back the same",
                 "[tiled]") {
    if (QStandardPaths::findExecutable("tiled").isEmpty()) {
        WARN("Skipped: Tiled is not installed");
        SUCCEED();
        return;
    }
    const auto [ours, format, theirs] =
        GENERATE(std::array{"a.tmx", "tmx", "b.tmx"}, std::array{"a.tmj", "json", "b.tmj"});
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    for (const char* home : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        environment.insert(home, folder.path());
    for (const Level& level : levelsToExport(formats)) {
        valueOf(formats.writeLevel(level, folder.pathOf(ours)));
        QFile::remove(folder.pathOf(theirs));
        QProcess tiled;
        tiled.setProcessEnvironment(environment);
        tiled.start("tiled", {"--export-map", format, folder.pathOf(ours), folder.pathOf(theirs)});
        REQUIRE(tiled.waitForFinished(120'000));
        INFO(tiled.readAllStandardError().toStdString());
        REQUIRE(tiled.exitCode() == 0);
        CHECK(valueOf(levelText(levelIn(theirs))) == valueOf(levelText(level)));
    }
}

TEST_CASE_METHOD(MapFiles, "a map that was saved another way reads like the clean one", "[maps]") {
    const QString name =
        GENERATE("mill.tmx", "isles.tmj", "crypt.ldtk", "pond.csv", "shore.world", "dock.tscn");
    const MapRows clean = rowsOf(levelIn(name));
    const QString text = QString::fromStdString(folder.read(name));
    QList<QByteArray> ways{
        "\xEF\xBB\xBF" + text.toUtf8(), QString(text).replace("\n", "\r\n\r\n").toUtf8(),
        "\n" + QString(text).replace('\n', '\r').toUtf8(),
        QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text)};
    if (name.endsWith("csv"))
        ways << QString(text).replace(',', ';').toUpper().toUtf8()
             << QString(text).replace(',', '\t').toUtf8() << "The pond,,,\n,,,\n" + text.toUtf8()
             << QString(text).replace(",", " , ").toUtf8();
    for (const QByteArray& way : ways) {
        folder.write(name.toUpper(), way.toStdString());
        CHECK(rowsOf(levelIn(name.toUpper())) == clean);
    }
}

TEST_CASE_METHOD(MapFiles, "a broken or oversized map is refused with its place and cause",
                 "[maps]") {
    const auto [name, from, to, cause] = GENERATE(
        std::array{"mill.tmx", "1,1,3,3,", "1,x,3,3,", "mill.tmx:7: tile 9 of a layer is not"},
        std::array{"mill.tmx", "1,1,3,3,", "1,3,3,",
                   "mill.tmx:5: a layer has 39 tiles where its size needs 40"},
        std::array{"mill.tmx", "</map>", "", "this is not valid XML"},
        std::array{"mill.tmx", R"(width="8" height="5")", R"(width="16000" height="16000")",
                   "limit of 100 million"},
        std::array{"mill.tmx", R"(x="120")", R"(x="NaN")", "mill.tmx:28: the x of"},
        std::array{"mill.tmx", "orthogonal", "round", "\"round\" is not known"},
        std::array{"isles.tmj", R"("x": 0, "y": 1,)", R"("x": 90000, "y": 1,)", "limit of 16,384"},
        std::array{"isles.tmj", R"("width": 2, "height": 2)", R"("width": 1, "height": 1)",
                   "holds more than its 1 tiles"},
        std::array{"isles.tmj", "gzip", "lzma", "not zlib, gzip or zstd"},
        std::array{"isles.tmj", "tilelayer", "tiles", R"(is "tiles", and not tilelayer)"},
        std::array{"crypt.ldtk", "[56, 48]", R"([56, "n/a"])", "a position must be a number"},
        std::array{"crypt.ldtk", R"("Tiles")", R"("Tile")", "the type of the layer Moss is not"},
        std::array{"shore.world", R"("x": 128)", R"("x": 1e9)", "limit of 16,384"},
        std::array{"shore.world", "mill.tmx", "mill.tsx", "mill.tsx:2: this is not a Tiled map"},
        std::array{"dock.tscn", "format=3", "format=2", "dock.tscn:1: Godot 3 saved it"},
        std::array{"dock.tscn", "Vector2(8, 24)", "Vector2(8, x)",
                   "dock.tscn:23: \"x\" is not a number"},
        std::array{"dock.tscn", "Vector2(8, 24)", "Vector2(8, 24",
                   "dock.tscn:23: a value is missing, or its bracket"},
        std::array{"dock.tscn", "PackedByteArray(0, 0, ", "PackedByteArray(0, 0, 0, ",
                   "dock.tscn:11: a layer's cells end in the middle"},
        std::array{"dock.tscn", "TileMapLayer", "Sprite2D", "has no TileMapLayer"},
        std::array{"crypt.ldtk", R"("pxWid": 64)", R"("pxWid": 1e9)", "limit of 16,384"},
        std::array{"crypt.ldtk", R"("levels": [)", R"("levels": [,)",
                   "crypt.ldtk:7: this is not valid JSON"});
    change(name, from, to);
    CHECK_THAT(errorOf(read(name)), has(cause));
}

} // namespace waysmith::test
