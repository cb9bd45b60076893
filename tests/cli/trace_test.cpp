#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

namespace waysmith::test {

TEST_CASE("each of our own traces agrees with the search that wrote it") {
    const ScratchFolder folder;
    const QString ending = GENERATE("csv", "trace.yaml");
    const auto [file, ends, algorithm] = GENERATE(table<QString, QString, QString>(
        {{"resources/samples/riverside-keep.wslevel", "--from inn --to keep", "auto"},
         {"resources/samples/riverside-keep.wslevel", "--from inn --to keep", "theta"},
         {"resources/samples/riverside-keep.wslevel", "--from inn --to keep", "bidirectional"},
         {"resources/samples/riverside-keep.wslevel", "--from inn --to keep", "baked"},
         {"tests/fuzz/seeds/yard.map", "--from 0,0 --to 4,2", "auto"},
         {"tests/data/version2-floors.wsnav", "--from 0,0,0 --to 4,3,0", "auto"}}));
    CAPTURE(ending, file, algorithm);
    const QString trace = folder.pathOf("a." + ending);
    const QStringList command{"trace", WAYSMITH_SOURCE_DIR "/" + file, "--algo", algorithm,
                              "--json"};
    const QJsonObject written =
        runCommand(command + ends.split(' ') + QStringList{"-o", trace}).json();
    REQUIRE(written["found"].toBool());
    const CommandRun compared =
        runCommand(command + QStringList{"--against", trace, "--same-ties"});
    CHECK(compared.status == 0);
    CHECK(compared.json()["summary"].toString() == "The two agree at every expansion.");
    CHECK(compared.json()["algorithm"] == written["algorithm"]);
}

TEST_CASE("trace --against fails on a real difference, and on a tie only if asked") {
    const ScratchFolder folder;
    const auto mapOf = [&](const QString& name, const std::string& middle) {
        return folder.write(name, "height 3\nwidth 5\nmap\n.....\n" + middle + "\n.....\n");
    };
    const QString map = mapOf("open.map", ".....");
    const QString trace = folder.pathOf("a.trace.yaml");
    runCommand(
        {"trace", map, "--from", "0,0", "--to", "4,2", "--tie-break", "oldest", "-o", trace});

    const CommandRun tied = runCommand({"trace", map, "--against", trace});
    CHECK(tied.status == 0);
    CHECK_THAT(tied.output, has("differ only in how they break ties") && has("either is right"));
    CHECK(runCommand({"trace", map, "--against", trace, "--same-ties"}).status == 1);

    const CommandRun walled =
        runCommand({"trace", mapOf("walled.map", "..@.."), "--against", trace, "--json"});
    CHECK(walled.status == 1);
    CHECK_FALSE(walled.json()["agrees"].toBool());
    CHECK(walled.json()["difference"].toObject()["line"].toInt() > 15);

    const CommandRun small = runCommand(
        {"trace", folder.write("small.map", "height 1\nwidth 2\nmap\n.."), "--against", trace});
    CHECK(small.status == 2);
    CHECK_THAT(small.errors, has("a.trace.yaml:") && has("lies outside the 2 x 1 map"));
    CHECK(runCommand({"trace", map}).status == 2);
    CHECK_THAT(runCommand({"trace", map, "-o", trace}).errors, has("--from is required"));
}

} // namespace waysmith::test
