// Godot's scenes, and what the engine's own physics says of them.
#include "plugins/map_files.hpp"

#include <waysmith/geometry/vectors.hpp>

#include <QProcess>
#include <QStandardPaths>

namespace waysmith::test {

TEST_CASE_METHOD(MapFiles, "a Godot scene gives its tiles' polygons and data, and its bodies",
                 "[maps]") {
    const Level level = levelIn("dock.tscn");
    CHECK(rowsOf(level) == MapRows{"#.~#", "...."});
    CHECK(barriersOf(level) == "2,1|3,1");
    CHECK(markerNamed(level.markers, "start") == Cell{1, 1});
    CHECK(level.world.origin == Point3{-1, 0, 0});
    CHECK(valueOf(formats.readMap(folder.pathOf("dock.tscn"), {}, true)).art.pixelColor(8, 8) ==
          QColor(0x6b6f7a));

    change("dock.tscn", R"(type="Node2D"])",
           "type=\"Control\"]\noffset_left = 160\noffset_top = 32");
    CHECK(levelIn("dock.tscn").world.origin == Point3{9, 2, 0});
    change("dock.tres", "0:0/0 = 0", "0:0/0 = 0\n0:0/0/custom_data_1 = true");
    CHECK(rowsOf(levelIn("dock.tscn")) == MapRows{"##~#", "####"});
}

TEST_CASE_METHOD(MapFiles, "in Godot a name blocks nothing that physics does not", "[maps]") {
    change("dock.tscn", R"(name="Ground")", R"(name="Water")");
    change("dock.tres", "1:0/0 = 0", "1:0/0 = 0\n1:0/0/physics_layer_0/polygon_0/one_way = true");
    CHECK(rowsOf(levelIn("dock.tscn"))[0] == "..~#");
    CHECK_THAT(warningsOf("dock.tscn"), has("one_way=true"));
}

TEST_CASE_METHOD(MapFiles, "a Godot scene says which of its files it cannot read", "[maps]") {
    change("dock.tscn", "dock.tres", "dock.res");
    CHECK(rowsOf(levelIn("dock.tscn"))[0] == "...#");
    CHECK_THAT(warningsOf("dock.tscn"), has("dock.res is left out, as it is not saved as text"));
}

TEST_CASE_METHOD(MapFiles, "Godot scenes past their limits are refused", "[limits]") {
    write(
        "a.tscn",
        R"([gd_scene format=3] [ext_resource path="res://a.tscn" id="1"] [node name="A"] [node name="B" parent="." instance=ExtResource("1")])");
    CHECK_THAT(errorOf(read("a.tscn")),
               has("a.tscn:1: it passes the limit of 200,000 nodes, in scenes instanced 32 deep"));
    write("a.tscn", "[gd_scene format=3]\n" + QString("a = 1\n").repeated(2'000'001));
    CHECK_THAT(errorOf(read("a.tscn")), has("2 million values"));
    change("dock.tscn", R"(name="Things" type="TileMapLayer" parent="."])",
           R"(name="Things" type="TileMapLayer" parent="."] position = Vector2(1e6, 0))");
    CHECK_THAT(errorOf(read("dock.tscn")), has("limit of 16,384"));
}

TEST_CASE_METHOD(MapFiles, "cells block where Godot's physics finds a body", "[godot]") {
    const QString engine = qEnvironmentVariable("GODOT", QStandardPaths::findExecutable("godot"));
    if (engine.isEmpty()) {
        WARN("Skipped: there is no godot on the path, and GODOT names none");
        SUCCEED();
        return;
    }
    constexpr int scenes = 96;
    write("project.godot", "config_version=5\n");
    REQUIRE(QFile::copy(WAYSMITH_SOURCE_DIR "/tests/plugins/seeded_scenes.gd",
                        folder.pathOf("seeded_scenes.gd")));
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* home : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
        environment.insert(home, folder.path());
    QProcess godot;
    godot.setProcessEnvironment(environment);
    godot.start(engine, {"--headless", "--path", folder.path(), "--script", "seeded_scenes.gd",
                         "--", QString::number(scenes)});
    REQUIRE(godot.waitForFinished(600'000));
    INFO(godot.readAllStandardError().left(2000).toStdString());
    std::array<int, 2> counts{};
    for (int seed = 0; seed < scenes; ++seed) {
        CAPTURE(seed);
        const QString name = QString("scene%1.tscn").arg(seed);
        const SourceMap map = valueOf(formats.readMap(folder.pathOf(name)));
        const Level level = levelIn(name);
        // A marker at each of the engine's own cell centres is named by what it found there.
        int wrong = 0;
        for (const SourceObject& probe : map.objects) {
            if (probe.form != SourceForm::Point) continue;
            const Cell cell = map.grid.cellAt(probe.points[0]);
            REQUIRE(distanceBetween(probe.points[0], map.grid.centre(cell)) < 1e-3);
            const bool isHit = probe.name.starts_with("hit");
            ++counts.at(isHit ? 1 : 0);
            wrong += isHit == (level.cells.at(cell) == wall) ? 0 : 1;
        }
        CHECK(wrong == 0);
    }
    CHECK(counts[0] + counts[1] == scenes * 100);
    CHECK(std::min(counts[0], counts[1]) > scenes * 15);
}

} // namespace waysmith::test
