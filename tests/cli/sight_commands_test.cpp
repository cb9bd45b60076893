#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>

namespace waysmith::test {
namespace {

struct Guardroom {
    [[nodiscard]] CommandRun run(const QString& command, const QString& flags) const {
        return runCommand(QStringList{command, level} + flags.split(' '));
    }
    [[nodiscard]] std::string visible(const QString& flags) const {
        const QJsonArray cells = run("fov", flags + " --json").json()["visible"].toArray();
        return QJsonDocument(cells).toJson(QJsonDocument::Compact).toStdString();
    }
    /// The colour near the corner of a cell, clear of any symbol.
    [[nodiscard]] QColor rendered(const QString& flags, Cell cell) const {
        const QString picture = folder.pathOf("a.png");
        REQUIRE(runCommand(QStringList{"render", level, "-o", picture, "--scale", "40"} +
                           flags.split(' ', Qt::SkipEmptyParts))
                    .status == 0);
        return QImage(picture).pixelColor(cell.x * 40 + 20, cell.y * 40 + 26);
    }

    ScratchFolder folder;
    QString level = folder.write("room.wslevel", R"({"waysmith": 1,
      "terrains": [{"glyph": ".", "name": "plain"},
                   {"glyph": "#", "name": "wall", "blocksMovement": true, "blocksSight": true}],
      "objects": [{"kind": "npc", "name": "Ann", "at": [0.5, 1.5], "patrol": [{"at": [0, 1], "wait": 2}, {"at": [0, 1], "facing": 180, "wait": 2}]}],
      "rows": ["......",
               "...#..",
               "..... "]})");
};

} // namespace

TEST_CASE_METHOD(Guardroom, "fov lists the cells that are seen") {
    CHECK(visible("--at 0,0 --radius 1") == "[[0,0],[1,0],[0,1]]");
    CHECK(visible("--at 0,1 --radius 9 --facing 0 --angle 10") == "[[0,1],[1,1],[2,1],[3,1]]");
    CHECK(visible("--at 1,1 --radius 1.5 --facing -90 --angle 90") == "[[0,0],[1,0],[2,0],[1,1]]");
    CHECK(run("fov", "--at 1,1 --radius 3").output ==
          "12 cells are visible. The top left is 0,0:\n....\n.@.#\n....\n");
    for (const auto& [flags, wanted] : std::vector<std::pair<QString, std::string>>{
             {"--at 6,0 --radius 1", "room.wslevel: the --at cell 6,0 is outside"},
             {"--at 5,2 --radius 1", "outside the map's outline"},
             {"--at 0,0 --radius -1", "--radius"},
             {"--at 0,0 --radius nan", "--radius"},
             {"--at 0,0 --radius 1 --angle 361", "--angle"},
             {"--at 0,0", "--radius"}}) {
        const CommandRun refused = run("fov", flags);
        CHECK(refused.status == 2);
        CHECK_THAT(refused.errors, has(wanted));
    }
}

TEST_CASE_METHOD(Guardroom, "render shows cones, fog and the watch at a time") {
    const QColor bare = rendered("", {2, 1});
    CHECK(rendered("--cones", {2, 1}) != bare);
    CHECK(rendered("--cones", {4, 1}) == bare);
    CHECK(rendered("--cones --time 4", {2, 1}) == bare);
    CHECK(rendered("--fog guards", {2, 1}) == bare);
    const int explored = rendered("--fog ann --time 4", {2, 1}).lightness();
    CHECK(explored < bare.lightness());
    CHECK(rendered("--fog all --time 4", {4, 1}).lightness() < explored);
    CHECK(rendered("--watched", {2, 1}).lightness() < bare.lightness());
    CHECK(rendered("--watched", {4, 1}).lightness() > bare.lightness());
    CHECK_THAT(run("render", "-o a.png --fog bob").errors, has("the teams are \"guards\""));
}

} // namespace waysmith::test
