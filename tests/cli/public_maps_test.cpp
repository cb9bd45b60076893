#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/public_data.hpp"
#include "support/scratch_folder.hpp"

namespace waysmith::test {
namespace {

/// `prepare` turns a map's path into that of the file to query.
void checkEveryScenario(const QString& algorithm,
                        const std::function<QString(const QString&)>& prepare = std::identity()) {
    if (!hasPublicData()) {
        WARN("Skipped: " << missingDataMessage().toStdString());
        SUCCEED();
        return;
    }
    const QFileInfoList files = QDir(publicDataFolder() + "/movingai").entryInfoList({"*.scen"});
    REQUIRE_FALSE(files.isEmpty());
    for (const QFileInfo& file : files) {
        CAPTURE(file.fileName());
        QFile text(file.filePath());
        REQUIRE(text.open(QIODevice::ReadOnly));
        const qsizetype rows = text.readAll().count(".map");

        const QString map = prepare(file.dir().filePath(file.completeBaseName()));
        const CommandRun run =
            runCommand({"scen", map, file.filePath(), "--algo", algorithm, "--json"});
        CHECK(run.json()["queries"].toInt() == rows);
        if (algorithm == "hpa") {
            CHECK(run.json()["meanExcess"].toDouble(1) < 0.03);
        } else {
            CHECK(run.status == 0);
            CHECK(run.json()["mismatches"].toInt(-1) == 0);
        }
    }
}

} // namespace

TEST_CASE("every public scenario matches from its map", "[public-maps]") {
    checkEveryScenario(GENERATE("astar", "jps"));
}

TEST_CASE("hierarchical search is within 3% on every public map", "[public-bakes]") {
    checkEveryScenario("hpa");
}

TEST_CASE("every public scenario matches from its map's bake", "[public-bakes]") {
    const ScratchFolder folder;
    checkEveryScenario("auto", [&](const QString& map) {
        REQUIRE(runCommand({"bake", map, "-o", folder.pathOf("map.wsnav")}).status == 0);
        return folder.pathOf("map.wsnav");
    });
}

} // namespace waysmith::test
