#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/level/level_file.hpp>

#include <QProcess>

namespace waysmith::test {
namespace {

struct Repository {
    int git(const QStringList& arguments) const { // NOLINT(*-nodiscard)
        QProcess process;
        process.setWorkingDirectory(folder.path());
        process.setEnvironment({"HOME=" + folder.path(), "GIT_CONFIG_NOSYSTEM=1",
                                "PATH=" + QCoreApplication::applicationDirPath() + ':' +
                                    qEnvironmentVariable("PATH")});
        process.start("git",
                      QStringList{"-c", "user.name=test", "-c", "user.email=test@example.invalid"} +
                          arguments);
        REQUIRE(process.waitForFinished());
        return process.exitCode();
    }

    void commit(const Level& level) const {
        folder.write("keep.wslevel", valueOf(levelText(level)));
        git({"add", "keep.wslevel"});
        REQUIRE(git({"commit", "-m", "edit"}) == 0);
    }

    /// Returns git's exit status.
    [[nodiscard]] int merge(const Level& ours, const Level& theirs) const {
        commit(base);
        git({"checkout", "-b", "theirs"});
        commit(theirs);
        git({"checkout", "main"});
        commit(ours);
        return git({"merge", "theirs"});
    }

    ScratchFolder folder;
    int started = git({"init", "-b", "main"});
    Level base = levelFrom(std::vector<std::string>(6, "...."));
};

} // namespace

TEST_CASE_METHOD(Repository, "edits to rows that are not adjacent merge in plain git", "[merge]") {
    Dice dice(GENERATE(1, 2, 3, 4));
    base.import = {.source = "a.tmx", .covered = base.grid.bounds(), .cells = base.cells};
    base.heights.set({0, 0}, 1);
    base.penalties.set({0, 0}, 1);
    const auto edit = [](Level level, Cell cell) {
        level.cells.set(cell, wall);
        level.heights.set(cell, 2);
        level.penalties.set(cell, 30);
        return level;
    };
    const Cell upper{1, dice.between(0, 3)};
    const Cell lower{2, dice.between(upper.y + 2, 5)};
    CHECK(merge(edit(base, upper), edit(base, lower)) == 0);
    CHECK(folder.read("keep.wslevel") == valueOf(levelText(edit(edit(base, upper), lower))));
}

TEST_CASE_METHOD(Repository, "edits to one row need the merge driver", "[merge]") {
    Level ours = base;
    Level theirs = base;
    ours.cells.set({0, 2}, wall);
    theirs.cells.set({3, 2}, swamp);
    SECTION("without it, the markers are named") {
        CHECK(merge(ours, theirs) != 0);
        CHECK_THAT(runCommand({"info", folder.pathOf("keep.wslevel")}).errors,
                   has("keep.wslevel:16: a merge left conflict markers"));
        return;
    }
    folder.write(".gitattributes", "*.wslevel merge=waysmith\n");
    git({"config", "merge.waysmith.driver", "waysmith merge %O %A %B"});
    const bool clashes = GENERATE(false, true);
    if (clashes) theirs.cells.set({0, 2}, road);
    CHECK((merge(ours, theirs) != 0) == clashes);
    CHECK_THAT(folder.read("keep.wslevel"), has("\"#..~\""));
}

TEST_CASE("any command takes another editor's map, and its options", "[merge]") {
    const QString maps = WAYSMITH_SOURCE_DIR "/tests/data/maps/";
    CHECK(runCommand({"info", maps + "mill.tmx", "--walls", "Walls", "--json"}).json()["blocked"] ==
          7);
    CHECK(runCommand({"info", maps + "crypt.ldtk", "--level", "Lower", "--json"}).json()["width"] ==
          2);
    const CommandRun refused = runCommand(
        {"info", WAYSMITH_SOURCE_DIR "/tests/data/version1.wslevel", "--walls", "Walls"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.errors, has("only another editor's map has layers"));
}

} // namespace waysmith::test
