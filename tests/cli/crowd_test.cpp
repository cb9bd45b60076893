#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QFile>

namespace waysmith::test {
namespace {

constexpr const char* crowdSample = WAYSMITH_SOURCE_DIR "/resources/samples/market-gate.wslevel";

} // namespace

TEST_CASE("crowd writes the same log for a seed, on one thread or several", "[crowd]") {
    const ScratchFolder folder;
    const auto logOf = [&](const QString& seed, const QString& threads) {
        const QString file = folder.write("log.csv", "");
        const CommandRun run =
            runCommand({"crowd", crowdSample, "--agents", "600", "--to", "76,23", "--seed", seed,
                        "--seconds", "4", "--log", file, "--threads", threads, "--json"});
        CHECK(run.json()["agents"].toInt() == 600);
        CHECK(run.json()["arrived"].toInt() > 0);
        CHECK(run.json()["ticks"].toInt() == 120);
        QFile log(file);
        REQUIRE(log.open(QIODevice::ReadOnly));
        return log.readAll();
    };
    const QByteArray log = logOf("7", "1");
    CHECK(log.startsWith("tick,agent,x,y\n0,0,"));
    CHECK(log.count("\n0,") == 600);
    CHECK((logOf("7", "3") == log));
    CHECK((logOf("8", "1") != log));
}

TEST_CASE("crowd ends when all have arrived, and refuses what cannot be", "[crowd]") {
    const ScratchFolder folder;
    const QString map =
        folder.write("a.map", "type octile\nheight 2\nwidth 7\nmap\n....@..\n....@..\n");
    const auto run = [&](const QString& agents, const QString& goal) {
        return runCommand({"crowd", map, "--agents", agents, "--to", goal});
    };
    CHECK_THAT(run("8", "0,0").output, has("8 of 8 agents arrived in 0."));
    CHECK_THAT(run("9", "0,0").errors, has("a.map: only 8 cells can reach 0,0"));
    CHECK_THAT(run("1", "4,0").errors, has("blocked"));
    CHECK_THAT(run("1.5", "0,0").errors, has("--agents must be a whole number"));
    CHECK(run("1", "9,9").status == 2);
}

} // namespace waysmith::test
