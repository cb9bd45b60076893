#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/level/level_file.hpp>

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

namespace waysmith::test {
namespace {

/// Two rooms, with a locked door at 3,0 and a gap at 3,2.
struct Scripted {
    Scripted() {
        Level level = levelFrom({".......", "...#...", "......."});
        level.markers = {{"home", {0, 0}}};
        level.objects = {{.id = ObjectId{1},
                          .name = "gate",
                          .at = {3.5, 0.5},
                          .body = Door{.openCost = 0.5, .key = "brass"}}};
        file = folder.write("rooms.wslevel", valueOf(levelText(level)));
    }

    std::vector<QJsonObject> play(const std::string& script, int status = 0) {
        last = runCommand({"run", file, folder.write("script.jsonl", script)});
        CHECK(last.status == status);
        std::vector<QJsonObject> answers;
        for (const QByteArray& line :
             QByteArray::fromStdString(last.output).trimmed().split('\n')) {
            answers.push_back(QJsonDocument::fromJson(line).object());
            CHECK(answers.back()["microseconds"].toDouble(-1) >= 0);
        }
        return answers;
    }

    ScratchFolder folder;
    QString file;
    CommandRun last;
};

} // namespace

TEST_CASE_METHOD(Scripted, "a script edits a level or its bake, and asks about it", "[run]") {
    const std::string before = folder.read("rooms.wslevel");
    if (GENERATE(false, true)) {
        REQUIRE(runCommand({"bake", file, "-o", folder.pathOf("rooms.wsnav")}).status == 0);
        file = folder.pathOf("rooms.wsnav");
    }
    const auto answers = play(R"({"op": "path", "from": "home", "to": [6, 0], "keys": ["brass"]}
{"op": "try", "cells": [[3, 2]], "terrain": "wall", "from": [0, 2], "to": [6, 2]}
{"op": "path", "from": [0, 2], "to": [6, 2], "algo": "dijkstra", "extra": [{"at": [3, 2], "penalty": 15}]}
{"op": "path", "from": [0, 2], "to": [6, 2], "blocked": [[0, 2], [3, 2]]}
{"op": "range", "from": [2, 2], "budget": 3, "stops": [[2, 2], [3, 2], [1, 2], [1, 1], [2, 1]]}
{"op": "set", "cells": [[3, 2]], "terrain": "wall"}
{"op": "path", "from": [0, 2], "to": [6, 2]}
{"op": "snap", "near": [5.4, 1.5], "from": [0, 0]}
{"op": "snap", "near": [3.7, 1.5]}
{"op": "link", "from": [0, 0], "to": [6, 0], "cost": 1.25, "oneWay": true}
{"op": "nearest", "from": [0, 0], "goals": [[2, 0], [3, 1], [6, 0]]}
{"op": "unlink", "from": [0, 0], "to": [6, 0]}
{"op": "door", "name": "gate", "open": true}
{"op": "path", "from": [0, 0], "to": [6, 0]}
)");
    REQUIRE(answers.size() == 14);
    CHECK(answers[0]["cost"] == 6.5);
    CHECK(answers[1]["found"] == false);
    CHECK(answers[2]["cost"] == 7.5);
    CHECK(answers[3]["found"] == false);
    CHECK(answers[4]["cells"].toArray().size() == 5);
    CHECK(answers[4]["costs"].toArray().last() == 1);
    CHECK_THAT(answers[6]["reason"].toString().toStdString(),
               has(R"("gate" is locked, and needs the key "brass")"));
    CHECK(answers[7]["cell"] == QJsonArray{2, 1});
    CHECK(answers[8]["cell"] == QJsonArray{4, 1});
    CHECK(answers[10]["goal"] == 2);
    CHECK(answers[10]["cost"] == 1.25);
    CHECK(answers[13]["cost"] == 6);
    CHECK(folder.read("rooms.wslevel") == before);
}

TEST_CASE_METHOD(Scripted, "a script spawns, orders and removes agents", "[run]") {
    const auto answers = play(R"({"op": "spawn", "at": [0, 0], "goal": [6, 0], "speed": 8}
{"op": "spawn", "at": [0, 2]}
{"op": "tick", "count": 90}
{"op": "set", "cells": [[3, 2]], "terrain": "wall"}
{"op": "order", "agent": 1, "goal": [6, 2]}
{"op": "tick", "count": 90}
{"op": "agents"}
{"op": "remove", "agent": 0}
{"op": "spawn", "at": [0, 0]}
{"op": "agents"}
)");
    REQUIRE(answers.size() == 10);
    const QJsonArray agents = answers[6]["agents"].toArray();
    CHECK(agents[0]["state"] == "arrived");
    CHECK(agents[0]["at"][0].toDouble() == Approx(6.5).margin(0.1));
    CHECK(agents[1]["state"] == "blocked");
    CHECK(answers[8]["agent"].toInteger() > 1);
    CHECK(answers[9]["agents"].toArray().size() == 2);
}

TEST_CASE_METHOD(Scripted, "a bad line changes nothing, and the script goes on", "[run]") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>(
        {{"{op", "is not JSON"},
         {"[1]", "one JSON object"},
         {R"({"op": "dig"})", R"("dig" is none of set, door)"},
         {R"({"op": "set", "cells": [[3, 2], [7, 0]], "terrain": "wall"})", "map, not 7,0"},
         {R"({"op": "set", "cells": [[3, 2]], "terrain": "lava"})", R"(no terrain named "lava")"},
         {R"({"op": "set", "cells": [[3, 2]], "terrain": "wall", "cels": 1})",
          R"(nearest key is "cells")"},
         {R"({"op": "set", "cells": [[3.5, 2]], "terrain": "wall"})", "must be a cell"},
         {R"({"op": "link", "from": [0, 2], "to": [6, 2], "cost": 0})", "above 0"},
         {R"({"op": "unlink", "from": [0, 2], "to": [6, 2]})", "no link leads"},
         {R"({"op": "door", "name": "gate"})", R"("open" is missing)"},
         {R"({"op": "path", "from": [0, 0], "to": [1, 0], "profile": "elf"})", "elf"},
         {R"({"op": "range", "from": [0, 0], "budget": 1, "extra": [{"at": [0, 0], "penalty": -1}]})",
          "from 0"},
         {R"({"op": "spawn", "at": [3, 1]})", "cannot stand at 3,1"},
         {R"({"op": "remove", "agent": 5})", "no agent has the id 5"}}));
    const auto answers = play(
        "\xEF\xBB\xBF\r\n" + line + "\r\n" + R"({"op": "path", "from": [0, 2], "to": [6, 2]})", 2);
    REQUIRE(answers.size() == 2);
    CHECK_THAT(answers[0]["error"].toString().toStdString(), has(cause));
    CHECK_THAT(last.errors, has("script.jsonl:2: "));
    CHECK(answers[1]["cost"] == 6);
}

TEST_CASE_METHOD(Scripted, "each line of standard input is answered at once", "[run]") {
    QProcess process;
    process.start(QCoreApplication::applicationDirPath() + "/waysmith",
                  {"run", file, "-", "--json"});
    process.write(R"({"op": "snap", "near": [0, 0]})"
                  "\n");
    REQUIRE(process.waitForReadyRead(-1));
    CHECK(QJsonDocument::fromJson(process.readLine())["found"] == true);
    process.closeWriteChannel();
    REQUIRE(process.waitForFinished(-1));
    CHECK(process.exitCode() == 0);
    CHECK(process.readAll().isEmpty());
}

} // namespace waysmith::test
