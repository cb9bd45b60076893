#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QJsonArray>

namespace waysmith::test {
namespace {

constexpr std::string_view keepLevel = R"({"waysmith": 1,
  "terrains": [{"glyph": ".", "name": "plain"}, {"glyph": "~", "name": "swamp", "penalty": 50},
               {"glyph": "#", "name": "wall", "blocksMovement": true}],
  "profiles": [{"name": "frog", "penalties": {"swamp": -5}}],
  "markers": [{"name": "gate", "at": [0, 0]}],
  "rows": [".~.#.",
           "...# "]})";

struct KeepFiles {
    ScratchFolder folder;
    QString level = folder.write("keep.wslevel", keepLevel);
    QString bake = folder.pathOf("keep.wsnav");
    CommandRun baking = runCommand({"bake", level, "-o", bake, "--json"});
};

} // namespace

TEST_CASE("--help and --version answer with status 0") {
    CHECK(runCommand({"--version"}).output.starts_with("waysmith 0."));
    for (const char* command :
         {"info", "convert", "path", "scen", "trace", "flow", "bake", "render"}) {
        CHECK_THAT(runCommand({"--help"}).output, has(command));
        const CommandRun help = runCommand({command, "--help"});
        CHECK(help.status == 0);
        CHECK_THAT(help.output, has("--json"));
    }
}

TEST_CASE_METHOD(KeepFiles, "info describes a level and its bake alike") {
    CHECK(baking.json()["bytes"].toInteger() == std::ssize(folder.read("keep.wsnav")));
    CHECK(baking.json()["milliseconds"].isDouble());
    const QJsonObject info = runCommand({"info", level, "--json"}).json();
    CHECK(info["shape"].toString() == "square");
    CHECK(info["width"].toInt() == 5);
    CHECK(info["height"].toInt() == 2);
    CHECK(info["passable"].toInt() == 7);
    CHECK(info["blocked"].toInt() == 3);
    CHECK(runCommand({"info", bake, "--json"}).json() == info);
    CHECK(
        runCommand({"info", WAYSMITH_SOURCE_DIR "/resources/samples/beacon-isle.wslevel", "--json"})
            .json()
            .value("layout")
            .toString() == "odd-r");
}

TEST_CASE_METHOD(KeepFiles,
                 "path follows the profile and the diagonal rule, from a level or a bake") {
    const QString file = GENERATE(true, false) ? level : bake;
    const auto path = [&](const QStringList& flags) {
        return runCommand(QStringList{"path", file, "--from", "gate", "--to", "2,0", "--json"} +
                          flags)
            .json();
    };
    const QJsonObject round = path({});
    CHECK(round["found"].toBool());
    CHECK(round["cost"].toDouble() == Approx(2.828427));
    CHECK(round["cells"].toArray() ==
          QJsonArray{QJsonArray{0, 0}, QJsonArray{1, 1}, QJsonArray{2, 0}});
    CHECK(round["expanded"].toInt() >= 3);
    CHECK(path({"--profile", "frog"}).value("cost").toDouble() == Approx(1.5));
    CHECK(path({"--diagonals", "never", "--algo", "dijkstra"}).value("cost").toDouble() ==
          Approx(4));
}

TEST_CASE_METHOD(KeepFiles, "no path is status 1, with the reason") {
    const auto [goal, reason] =
        GENERATE(table<QString, std::string>({{"3,0", "blocked"}, {"4,0", "sealed off"}}));
    const CommandRun run = runCommand({"path", level, "--from", "0,0", "--to", goal, "--json"});
    CHECK(run.status == 1);
    CHECK_FALSE(run.json()["found"].toBool(true));
    CHECK_THAT(run.json()["reason"].toString().toStdString(), has(reason));
}

TEST_CASE_METHOD(KeepFiles, "bad input or usage is status 2, with the cause on standard error") {
    const auto path = [&](const QStringList& flags) {
        return QStringList{"path", level, "--from", "0,0"} + flags;
    };
    const std::vector<std::pair<QStringList, std::string>> cases{
        {{}, "give one of the commands"},
        {{"frobnicate"}, "give one of the commands"},
        {path({}), "--to"},
        {path({"--to", "9,0"}), "keep.wslevel: the goal 9,0 is outside"},
        {path({"--to", "4,1"}), "outside the map's outline"},
        {path({"--to", "1;1"}), "neither a cell"},
        {path({"--to", "1,1", "--algo", "magic"}), "no algorithm named \"magic\""},
        {path({"--to", "1,1", "--profile", "toad"}), "frog"},
        {{"bake", level, "-o", level + ".wslevel"}, "the name of a level"},
        {{"info", folder.write("empty.wslevel", "")}, "empty.wslevel:1: "},
        {{"info", folder.write("cut.wslevel", keepLevel.substr(0, 60))}, "cut.wslevel:2: "},
        {{"info", folder.write("deep.wslevel", "{\"a\":" + std::string(100'000, '['))},
         "deep.wslevel:1: "},
        {{"info", folder.write("new.wslevel", "{\"waysmith\": 99}")}, "version 99"},
        {{"info", folder.write("cut.wsnav", folder.read("keep.wsnav").substr(0, 90))},
         "cut.wsnav: "}};
    for (const auto& [arguments, cause] : cases) {
        CAPTURE(arguments.join(' '));
        const CommandRun run = runCommand(arguments);
        CHECK(run.status == 2);
        CHECK(run.output.empty());
        CHECK_THAT(run.errors, has(cause));
    }
    CHECK(folder.read("keep.wslevel") == keepLevel);
}

TEST_CASE_METHOD(KeepFiles, "scen counts a wrong length as a mismatch, with status 1") {
    const QString rows =
        folder.write("a.scen", "version 1\n0 a 5 2 0 0 2 0 2.83\n0 a 5 2 0 0 2 0 2.84\n");
    const CommandRun run = runCommand({"scen", level, rows, "--json"});
    CHECK(run.status == 1);
    CHECK(run.json()["queries"].toInt() == 2);
    CHECK(run.json()["mismatches"].toInt() == 1);
    CHECK(run.json()["meanMicroseconds"].toDouble() > 0);
    CHECK_THAT(runCommand({"scen", level, rows}).output,
               has("a.scen:3: expected 2.84, found 2.828"));
}

TEST_CASE_METHOD(KeepFiles, "convert picks formats by extension and warns of what is lost") {
    const CommandRun run = runCommand({"convert", level, folder.pathOf("keep.map")});
    CHECK(run.status == 0);
    CHECK_THAT(run.errors, has("keep.map: warning: ") && has("penalties"));
    CHECK(
        runCommand({"convert", folder.pathOf("keep.map"), folder.pathOf("back.wslevel")}).status ==
        0);
    CHECK_THAT(folder.read("back.wslevel"), has("\"...#.\",\n    \"...##\""));
}

TEST_CASE_METHOD(KeepFiles, "the command reports a broken plugin and goes on") {
    folder.write("broken.so", "not a library");
    const CommandRun run = runCommand({"info", level, "--json"}, folder.path());
    CHECK(run.status == 0);
    CHECK(run.json()["width"].toInt() == 5);
    CHECK_THAT(run.errors, has("broken.so: plugin skipped"));
}

} // namespace waysmith::test
