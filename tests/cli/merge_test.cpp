#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/level/level_file.hpp>

#include <QFile>
#include <QProcess>

namespace waysmith::test {
namespace {

struct Repository {
    [[nodiscard]] int run(const QString& program, const QStringList& arguments) const {
        QProcess process;
        process.setWorkingDirectory(folder.path());
        process.setEnvironment({"HOME=" + folder.path(), "GIT_CONFIG_NOSYSTEM=1",
                                "PATH=" + QCoreApplication::applicationDirPath() + ':' +
                                    qEnvironmentVariable("PATH")});
        process.start(program, arguments);
        REQUIRE(process.waitForFinished());
        return process.exitCode();
    }

    int git(const QStringList& arguments) const { // NOLINT(*-nodiscard)
        return run("git",
                   QStringList{"-c", "user.name=test", "-c", "user.email=test@example.invalid"} +
                       arguments);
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

    /// With the commands that the manual prints.
    void setUpDriver() const {
        QFile page(WAYSMITH_SOURCE_DIR "/docs/importing.md");
        REQUIRE(page.open(QIODevice::ReadOnly));
        const QString commands = QString::fromUtf8(page.readAll())
                                     .section("## Work together", 1)
                                     .section("```", 1, 1)
                                     .mid(2);
        REQUIRE(run("sh", {"-ec", commands}) == 0);
    }

    [[nodiscard]] Level current() const { return valueOf(parseLevel(folder.read("keep.wslevel"))); }

    /// Each branch merges the other's edit, and settles any conflict as `settle` says.
    void crissCross(const Level& ours, const Level& theirs,
                    const std::function<void(Level&, bool isOurs)>& settle) const {
        commit(base);
        git({"checkout", "-b", "theirs"});
        commit(theirs);
        git({"tag", "their-edit"});
        git({"checkout", "main"});
        commit(ours);
        git({"tag", "our-edit"});
        for (const bool isOurs : {false, true}) {
            git({"checkout", isOurs ? "main" : "theirs"});
            git({"merge", "--no-commit", isOurs ? "their-edit" : "our-edit"});
            Level level = current();
            settle(level, isOurs);
            commit(level);
        }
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
    setUpDriver();
    const bool clashes = GENERATE(false, true);
    if (clashes) theirs.cells.set({0, 2}, road);
    CHECK((merge(ours, theirs) != 0) == clashes);
    CHECK_THAT(folder.read("keep.wslevel"), has("\"#..~\""));
}

TEST_CASE_METHOD(Repository, "a criss-cross merge drops nobody's edit", "[merge]") {
    setUpDriver();
    Level ours = base;
    Level theirs = base;
    ours.cells.set({0, 2}, wall);
    ours.cells.set({1, 2}, wall);
    theirs.cells.set({3, 2}, swamp);
    SECTION("what was undone after the merges stays undone") {
        crissCross(ours, theirs, [](Level& level, bool isOurs) {
            level.cells.set({isOurs ? 1 : 2, 2}, isOurs ? plain : road);
        });
        CHECK(git({"merge", "theirs"}) == 0);
        CHECK(rowsOf(current())[2] == "#.=~");
    }
    theirs.cells.set({0, 2}, road);
    SECTION("a conflict that each settled its own way is a conflict again") {
        const TerrainId ourChoice = GENERATE(wall, plain);
        crissCross(ours, theirs, [&](Level& level, bool isOurs) {
            level.cells.set({0, 2}, isOurs ? ourChoice : road);
        });
        CHECK(git({"merge", "theirs"}) != 0);
        CHECK(rowsOf(current())[2] == (ourChoice == wall ? "##.~" : ".#.~"));
    }
    SECTION("one that both settled alike is over") {
        crissCross(ours, theirs, [](Level& level, bool isOurs) {
            level.cells.set({0, 2}, road);
            level.cells.set({isOurs ? 1 : 2, 2}, grass);
        });
        CHECK(git({"merge", "theirs"}) == 0);
        CHECK(rowsOf(current())[2] == "=,,~");
    }
}

TEST_CASE_METHOD(Repository, "a level that both branches add gets what each has", "[merge]") {
    setUpDriver();
    git({"add", "."});
    git({"commit", "-m", "start"});
    Level ours = base;
    Level theirs = base;
    ours.markers = {{"gate", {0, 0}}};
    theirs.markers = {{"well", {1, 1}}};
    const bool cellsDiffer = GENERATE(false, true);
    if (cellsDiffer) theirs.cells.set({3, 2}, swamp);
    git({"checkout", "-b", "theirs"});
    commit(theirs);
    git({"checkout", "main"});
    commit(ours);
    CHECK((git({"merge", "theirs"}) != 0) == cellsDiffer);
    CHECK(current().markers.size() == 2);
    CHECK(current().cells == theirs.cells);
}

TEST_CASE("any command takes another editor's map, and its options", "[merge]") {
    const QString maps = WAYSMITH_SOURCE_DIR "/tests/data/maps/";
    CHECK(runCommand({"info", maps + "mill.tmx", "--walls", "Walls", "--json"}).json()["blocked"] ==
          7);
    const QJsonObject fine = runCommand({"info", "--walls", "Walls", "--walls", "Things",
                                         maps + "mill.tmx", "--subdivide", "2", "--json"})
                                 .json();
    CHECK(fine["width"] == 16);
    CHECK(fine["blocked"].toInt() == 7 * 4 + 4);
    const ScratchFolder written;
    for (const QStringList& command :
         {QStringList{"info", maps + "mill.tmx"},
          QStringList{"convert", maps + "mill.tmx", written.pathOf("a.wslevel")}})
        CHECK(runCommand(command + QStringList{"--json"})
                  .json()["warnings"]
                  .toArray()
                  .contains("1 line is guessed to be a guard's patrol"));
    CHECK(runCommand({"info", maps + "crypt.ldtk", "--level", "Lower", "--json"}).json()["width"] ==
          2);
    const CommandRun refused = runCommand(
        {"info", WAYSMITH_SOURCE_DIR "/tests/data/version1.wslevel", "--walls", "Walls"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.errors, has("only another editor's map has layers"));
}

} // namespace waysmith::test
