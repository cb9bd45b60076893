// The commands on levels with floors, and on meshes.
#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QJsonArray>
#include <QJsonDocument>

namespace waysmith::test {
namespace {

constexpr const char* spanLevel = WAYSMITH_SOURCE_DIR "/tests/data/version2-floors.wslevel";

} // namespace

TEST_CASE("cells take and give their floor, from a level and from its bake", "[floors]") {
    const QString file = QString(spanLevel).replace("wslevel", GENERATE("wslevel", "wsnav"));
    const QJsonObject path =
        runCommand({"path", file, "--from", "0,1", "--to", "2,1,1", "--json"}).json();
    CHECK(path["cells"] ==
          QJsonArray{QJsonArray{0, 1, 0}, QJsonArray{1, 1, 1}, QJsonArray{2, 1, 1}});
    CHECK(runCommand({"path", file, "--from", "0,1", "--to", "top", "--json"}).json()["cost"] == 2);
    const CommandRun wrong = runCommand({"path", file, "--from", "0,1", "--to", "2,1,2"});
    CHECK(wrong.status == 2);
    CHECK_THAT(wrong.errors, has("floor"));
    const QJsonObject info = runCommand({"info", file, "--json"}).json();
    CHECK(info["width"] == 5);
    CHECK(info["floors"][1]["name"] == "span");
    const QJsonObject world = runCommand({"path", file, "--from-world", "0.5,1.5,0", "--to-world",
                                          "1.5,1.5,2.6", "--json"})
                                  .json();
    CHECK(world["world"].toArray().last() == QJsonArray{1.5, 1.5, 2.5});
}

TEST_CASE("a script knocks a bridge down and builds it again", "[floors]") {
    const ScratchFolder folder;
    const CommandRun run = runCommand(
        {"run", spanLevel,
         folder.write("script.jsonl", R"({"op": "unjoin", "from": [0, 1], "to": [1, 1, 1]}
{"op": "path", "from": [0, 0], "to": [4, 0]}
{"op": "join", "from": [0, 1], "to": [1, 1, 1]}
{"op": "spawn", "at": [0, 0], "goal": [2, 1, 1]}
{"op": "tick", "count": 90}
{"op": "agents"}
)")});
    CHECK(run.status == 0);
    const QList<QByteArray> lines = QByteArray::fromStdString(run.output).split('\n');
    CHECK(QJsonDocument::fromJson(lines.at(1))["found"] == false);
    const QJsonValue agent = QJsonDocument::fromJson(lines.at(5))["agents"][0];
    CHECK(agent["state"] == "arrived");
    CHECK(agent["at"][2] == 1);
}

TEST_CASE("a path on a mesh takes the agent's size, the scale and the up axis", "[floors]") {
    const ScratchFolder folder;
    // In centimetres with z up: a floor, and a beam across it at a height of 150.
    const QString mesh = folder.write(
        "beam.obj", "v 0 0 0\nv 900 0 0\nv 900 300 0\nv 0 300 0\nf 1 2 3 4\n"
                    "v 400 0 150\nv 500 0 150\nv 500 300 150\nv 400 300 150\nf 5 6 7 8\n");
    const auto passes = [&](const QString& height) {
        return runCommand({"path", mesh, "--scale", "0.01", "--up", "z", "--agent-height", height,
                           "--from-world", "1,1.5,0", "--to-world", "8,1.5,0", "--json"})
            .json()["found"];
    };
    CHECK(passes("1.4") == true);
    CHECK(passes("1.6") == false);
}

} // namespace waysmith::test
