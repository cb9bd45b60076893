#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QImage>
#include <QJsonArray>
#include <QXmlStreamReader>

namespace waysmith::test {
namespace {

struct Yard {
    [[nodiscard]] CommandRun run(const QString& command, const QString& flags,
                                 const QString& file = {}) const {
        const QStringList words =
            QString(flags).replace("OUT/", folder.path() + '/').split(' ', Qt::SkipEmptyParts);
        return runCommand(QStringList{command, file.isEmpty() ? level : file, "--json"} + words);
    }

    ScratchFolder folder;
    QString level = folder.write("yard.wslevel", R"({"waysmith": 1,
      "terrains": [{"glyph": ".", "name": "plain"}, {"glyph": "~", "name": "swamp", "penalty": 50},
                   {"glyph": "#", "name": "wall", "blocksMovement": true}],
      "profiles": [{"name": "ogre", "radius": 1}],
      "markers": [{"name": "<b>&we\u0001ll", "at": [0, 2]}],
      "rows": [".....#...",
               ".....~...",
               ".....#...",
               ".....#..."]})");
};

} // namespace

TEST_CASE_METHOD(Yard, "every algorithm answers by name, and one that does not fit is refused") {
    for (const QString algorithm :
         {"astar", "dijkstra", "bfs", "greedy", "weighted", "theta", "hpa", "bidirectional"}) {
        const QJsonObject path = run("path", "--from 0,1 --to 8,1 --algo " + algorithm).json();
        CHECK(path["algorithm"].toString() == algorithm);
        CHECK(path["cost"].toDouble() == Approx(13));
        CHECK(path.contains("points") == (algorithm == "theta"));
    }
    const CommandRun refused = run("path", "--from 0,1 --to 8,1 --algo jps");
    CHECK(refused.status == 2);
    CHECK_THAT(refused.errors, has("yard.wslevel: jump point search needs one cost"));
    CHECK_THAT(run("path", "--from 0,1 --to 8,1 --heuristic manhattan").errors,
               has("warning: this heuristic can overestimate"));
}

TEST_CASE_METHOD(Yard,
                 "path smooths, passes a cell, stops at a limit and goes to the closest cell") {
    const QJsonObject smoothed = run("path", "--from 0,0 --to 4,3 --smooth").json();
    CHECK(smoothed["points"].toArray() == QJsonArray{QJsonArray{0.5, 0.5}, QJsonArray{4.5, 3.5}});
    CHECK(smoothed["smoothedCost"].toDouble() == Approx(5));

    const QJsonObject via = run("path", "--from 0,0 --to 4,3 --via 4,0 --smooth").json();
    CHECK(via["cost"].toDouble() == Approx(7));
    CHECK(via["points"].toArray().at(1) == QJsonArray{4.5, 0.5});
    CHECK_THAT(
        run("path", "--from 0,0 --to 4,3 --via 5,0").json()["reason"].toString().toStdString(),
        has("the --via cell is on a blocked cell"));

    CHECK(run("path", "--from 0,1 --to 8,1 --limit 3").json()["expanded"].toInt() == 3);
    const CommandRun closest = run("path", "--from 0,3 --to 5,3 --closest");
    CHECK(closest.status == 1);
    CHECK_THAT(closest.json()["reason"].toString().toStdString(),
               has("the goal is on a blocked cell"));
    CHECK(run("path", "--from 0,0 --to 4,0 --via 2,0 --limit 4").status == 1);
    CHECK(closest.json()["cells"].toArray().last() == QJsonArray{4, 3});
}

TEST_CASE_METHOD(Yard, "a gap too narrow for the profile is named as the reason, from a bake too") {
    REQUIRE(run("bake", "-o OUT/yard.wsnav").status == 0);
    for (const QString& file : {level, folder.pathOf("yard.wsnav")}) {
        const CommandRun path = run("path", "--from 2,1 --to 7,1 --profile ogre", file);
        CHECK(path.status == 1);
        CHECK_THAT(path.json()["reason"].toString().toStdString(), has("too narrow"));
    }
}

TEST_CASE_METHOD(Yard, "flow gives the cost from each cell to the nearest goal") {
    const QJsonArray rows = run("flow", "--to 4,1").json()["costs"].toArray();
    REQUIRE(rows.size() == 4);
    CHECK(rows[1] == QJsonArray{4, 3, 2, 1, 0, 1, 7, 8, 9});
    CHECK(rows[0][5].isNull());
    CHECK(run("flow", "--to 4,1 --to 8,1").json()["costs"].toArray().at(1) ==
          QJsonArray{4, 3, 2, 1, 0, 1, 2, 1, 0});
    CHECK(run("flow", "--to 5,0").status == 1);
    CHECK(run("flow", "--to 9,0").status == 2);
}

TEST_CASE_METHOD(Yard, "flow counts a link at exactly its cost, however small") {
    const QString hop = folder.write(
        "hop.wslevel", R"({"waysmith": 1, "terrains": [{"glyph": ".", "name": "plain"}],
        "links": [{"from": [0, 0], "to": [2, 0], "cost": 0.001}], "rows": [". ."]})");
    CHECK(run("flow", "--to 2,0", hop).json()["costs"].toArray().at(0) ==
          QJsonArray{0.001, QJsonValue(), 0});
}

TEST_CASE_METHOD(Yard, "trace writes every event as CSV or for Posthoc") {
    const QString lane = folder.write("lane.map", "height 1\nwidth 3\nmap\n...");
    CHECK(run("trace", "--from 0,0 --to 2,0 --algo astar -o OUT/a.csv", lane)
              .json()["events"]
              .toInt() == 7);
    CHECK(folder.read("a.csv") == "step,event,x,y,fromX,fromY,g,h,f,sweep\n"
                                  "0,opened,0,0,0,0,0,2,2,forward\n"
                                  "1,expanded,0,0,0,0,0,2,2,forward\n"
                                  "1,opened,1,0,0,0,1,1,2,forward\n"
                                  "2,expanded,1,0,0,0,1,1,2,forward\n"
                                  "2,opened,2,0,1,0,2,0,2,forward\n"
                                  "2,rejected,0,0,1,0,2,2,4,forward\n"
                                  "3,expanded,2,0,1,0,2,0,2,forward\n");

    CHECK(run("trace", "--from 0,0 --to 2,0 --algo astar -o OUT/a.trace.yaml", lane).status == 0);
    const std::string yaml = folder.read("a.trace.yaml");
    CHECK(yaml.starts_with("version: 1.4.0\nviews:\n  main:\n"));
    CHECK_THAT(yaml, has("{type: source, id: 1, x: 0,") && has("{type: destination, id: 3,") &&
                         has("{type: generating, id: 2,") && has("rejected: [{id: 1, g: 2}]}") &&
                         has("{type: end, id: 3,"));

    CHECK(run("trace", "--from 0,0 --to 2,0 --algo bidirectional -o OUT/b.yaml", lane).status == 0);
    CHECK_THAT(folder.read("b.yaml"),
               has("sweep: backward") &&
                   has("{type: end, id: 3, x: 2, \"y\": 0, cx: 2.5, cy: 0.5, pId: 2,"));

    CHECK(run("trace", "--from 0,0 --to 2,0 --algo jps -o OUT/refused.csv").status == 2);
    CHECK_FALSE(folder.files().contains("refused.csv"));
}

TEST_CASE_METHOD(Yard, "render draws the map, with each overlay that is asked for") {
    const auto colourAt = [&](const QString& flags, QPoint pixel) {
        REQUIRE(run("render", "-o OUT/a.png --scale 40 " + flags).status == 0);
        const QImage image(folder.pathOf("a.png"));
        REQUIRE(image.size() == QSize(360, 160));
        return image.pixel(pixel);
    };
    const QPoint onPath(140, 60);
    const QPoint besidePath(126, 46);
    const QRgb bare = colourAt({}, onPath);
    CHECK(colourAt({}, {220, 20}) != bare);
    CHECK(colourAt("--from 1,1 --to 8,1", onPath) != bare);
    CHECK(colourAt("--from 1,1 --to 8,1", besidePath) == bare);
    CHECK(colourAt("--from 1,1 --to 8,1 --search --step 0", besidePath) == bare);
    for (const char* flags :
         {"--heat", "--from 1,1 --to 8,1 --search", "--to 8,1 --flow", "--from 1,1 --range 2"})
        CHECK(colourAt(flags, besidePath) != bare);
    CHECK(run("render", "-o OUT/a.png --scale 9999").status == 2);
    CHECK(run("render", "-o OUT/a.gif").status == 2);
}

TEST_CASE_METHOD(Yard, "a marker's name stays text in an SVG") {
    REQUIRE(run("render", "-o OUT/a.svg").status == 0);
    QXmlStreamReader xml(QByteArray::fromStdString(folder.read("a.svg")));
    QStringList texts;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::Characters) texts << xml.text().toString();
    }
    CHECK_FALSE(xml.hasError());
    CHECK(texts.contains("<b>&well"));
}

} // namespace waysmith::test
