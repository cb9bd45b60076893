#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/level/level_file.hpp>

#include <QCoreApplication>
#include <QProcess>
#include <QtEndian>

namespace waysmith::test {
namespace {

constexpr std::string_view recordedScript = R"({"op": "path", "from": [0, 0], "to": [6, 0]}
{"op": "spawn", "at": [0, 2], "goal": [6, 2]}
{"op": "set", "cells": [[3, 0]], "terrain": "wall"}
{"op": "tick", "count": 20}
{"op": "try", "cells": [[3, 2]], "terrain": "wall", "from": [0, 0], "to": [6, 0]}
{"op": "range", "from": [0, 0], "budget": 2, "blocked": [[1, 0]]}
{"op": "snap", "near": [3.5, 1.5]}
)";

struct RecordedRun {
    ScratchFolder folder;
    QString level = folder.write("rooms.wslevel",
                                 valueOf(levelText(levelFrom({".......", "...#...", "......."}))));
    QString script = folder.write("script.jsonl", recordedScript);
    QString capture = folder.pathOf("run.wscapture");
};

} // namespace

TEST_CASE_METHOD(RecordedRun, "a run's capture replays with no other file", "[replay]") {
    REQUIRE(runCommand({"run", level, script, "--record", capture}).status == 0);
    QFile::remove(level);
    for (const CommandRun& replay :
         {runCommand({"replay", capture}), runCommand({"replay", capture, "--json"})}) {
        CHECK(replay.status == 0);
        const QJsonObject json = replay.json();
        CHECK(json["events"].toInt() > 30);
        CHECK(json["mismatches"] == 0);
        CHECK(json["truncated"] == false);
        CHECK(json["ticks"] == 20);
        CHECK(json["questions"] == 5); // The agent's too.
    }
}

TEST_CASE_METHOD(RecordedRun, "the capture of a run that is killed plays up to the cut",
                 "[replay]") {
    QProcess game;
    game.start(QCoreApplication::applicationDirPath() + "/waysmith",
               {"run", level, "-", "--record", capture});
    game.write(recordedScript.data(), std::ssize(recordedScript));
    QByteArray answers;
    while (answers.count('\n') < 7 && game.waitForReadyRead())
        answers += game.readAll();
    game.kill();
    game.waitForFinished();
    const CommandRun replay = runCommand({"replay", capture});
    CHECK(replay.status == 0);
    CHECK(replay.json()["truncated"] == true);
    CHECK(replay.json()["questions"] == 5);
    CHECK(replay.json()["mismatches"] == 0);
}

TEST_CASE_METHOD(RecordedRun, "a replay that differs exits with 1, and bad files with 2",
                 "[replay]") {
    // Blocks stand alone, so another run's can follow this one's world.
    REQUIRE(runCommand({"run", level, script, "--record", capture}).status == 0);
    const std::string first = folder.read("run.wscapture");
    folder.write("rooms.wslevel", valueOf(levelText(levelFrom({"..~....", "...#...", "......."}))));
    REQUIRE(runCommand({"run", level, script, "--record", capture}).status == 0);
    const std::string second = folder.read("run.wscapture");
    const auto endOfWorld = [](const std::string& bytes) {
        return 20 + static_cast<std::size_t>(qFromLittleEndian<quint32>(&bytes[8]));
    };
    const CommandRun spliced = runCommand(
        {"replay", folder.write("spliced.wscapture", first.substr(0, endOfWorld(first)) +
                                                         second.substr(endOfWorld(second)))});
    CHECK(spliced.status == 1);
    CHECK(spliced.json()["mismatches"].toInt() > 0);
    CHECK_THAT(spliced.json().value("firstMismatch")["difference"].toString().toStdString(),
               has("from 0,0 to 6,0 the game got a cost of"));

    const CommandRun wrong = runCommand({"replay", level});
    CHECK(wrong.status == 2);
    CHECK_THAT(wrong.errors, has("rooms.wslevel: byte 0: this is not a Waysmith capture"));
    CHECK(runCommand({"run", level, script, "--record", level}).status == 2);
    CHECK_THAT(
        runCommand({"run", level, script, "--record", folder.pathOf("no/such.wscapture")}).errors,
        has("cannot be written"));
}

} // namespace waysmith::test
