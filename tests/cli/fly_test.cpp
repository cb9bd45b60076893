#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/public_data.hpp"
#include "support/scratch_folder.hpp"

#include <QJsonArray>

namespace waysmith::test {
namespace {

/// A wall across x = 0 from -2 to 2, and so one that can be flown round.
constexpr std::string_view screenObj = "v 0 -2 -2\nv 0 2 -2\nv 0 2 2\nv 0 -2 2\nf 1 2 3 4\n";
/// A wall across x = 2 with a hole at y = z = 2.
constexpr std::string_view holedMap =
    "voxel 5 3 3\n2 0 0\n2 0 1\n2 0 2\n2 1 0\n2 1 1\n2 1 2\n2 2 0\n2 2 1\n";

} // namespace

TEST_CASE("fly goes round a mesh, and the same way from its bake", "[fly]") {
    const ScratchFolder folder;
    const QString mesh = folder.write("screen.obj", screenObj);
    const QStringList ends{"--from", "-2,0,0", "--to", "2,0,0", "--json"};
    const QJsonObject thin = runCommand(QStringList{"fly", mesh} + ends).json();
    CHECK(thin["length"].toDouble() == Approx(4 * std::sqrt(2)).epsilon(0.01));
    CHECK(thin["points"].toArray().first() == QJsonArray{-2, 0, 0});

    const QStringList settings{"--radius", "0.5", "--min-size", "0.1"};
    const QJsonObject wide = runCommand(QStringList{"fly", mesh} + ends + settings).json();
    CHECK(wide["length"].toDouble() > thin["length"].toDouble() + 0.7);
    const QString baked = folder.pathOf("screen.wsnav");
    REQUIRE(runCommand(QStringList{"bake", mesh, "-o", baked} + settings).status == 0);
    CHECK(runCommand(QStringList{"fly", baked} + ends).json() == wide);
    CHECK_THAT(runCommand(QStringList{"fly", baked, "--radius", "1"} + ends).errors,
               has("baked for a radius of 0.5"));
    CHECK_THAT(runCommand({"fly", baked, "--from", "0,0,99", "--to", "1,1,1"}).errors,
               has("outside the octree"));
    CHECK(runCommand({"fly", mesh, "--from", "0,0,99", "--to", "1,1,1"}).status == 0);
    CHECK_THAT(runCommand({"info", baked}).errors, has("only an octree"));
    CHECK(runCommand({"bake", mesh, "-o", mesh}).status == 2);
}

TEST_CASE("fly says no with a reason, and refuses bad input", "[fly]") {
    const ScratchFolder folder;
    const QString map = folder.write("a.3dmap", holedMap);
    const auto fly = [&](const QString& from, const QStringList& more = {}) {
        return runCommand(QStringList{"fly", map, "--from", from, "--to", "4.5,1.5,1.5", "--json"} +
                          more);
    };
    CHECK(fly("0.5,1.5,1.5").status == 0);
    const CommandRun tooWide = fly("0.75,1.5,1.5", {"--min-opening", "2"});
    CHECK(tooWide.status == 1);
    CHECK(tooWide.json()["found"] == false);
    CHECK_THAT(fly("2.5,0.5,0.5").json()["reason"].toString().toStdString(), has("blocked leaf"));
    for (const CommandRun& run :
         {fly("1,1"), fly("nan,1,1"), fly("-1,1,1"), fly("1,1,1", {"--radius", "-1"}),
          fly("1,1,1", {"--min-size", "0.0001"})})
        CHECK(run.status == 2);

    const CommandRun rows = runCommand(
        {"scen", map,
         folder.write("a.3dscen", "version 1\na.3dmap\n0 2 2 4 2 2 4 1\n0 0 0 4 0 0 4 1\n"),
         "--json"});
    CHECK(rows.status == 1);
    CHECK(rows.json()["mismatchLines"].toArray() == QJsonArray{4});
}

TEST_CASE("a level is baked with its octree if it or the command asks", "[fly]") {
    const ScratchFolder folder;
    const QString baked = folder.pathOf("a.wsnav");
    const QString level = WAYSMITH_SOURCE_DIR "/tests/data/version1-volume.wslevel";
    const QStringList ends{"--from", "0.5,0.5,0.5", "--to", "3.5,0.5,1.25", "--json"};
    REQUIRE(runCommand({"bake", level, "-o", baked}).status == 0);
    const QJsonObject flight = runCommand(QStringList{"fly", level} + ends).json();
    CHECK(flight["length"].toDouble() > 4);
    CHECK(runCommand(QStringList{"fly", baked} + ends).json() == flight);

    const QString plain = folder.write("b.map", "type octile\nheight 1\nwidth 4\nmap\n....\n");
    REQUIRE(runCommand({"bake", plain, "-o", baked}).status == 0);
    CHECK_THAT(runCommand(QStringList{"fly", baked} + ends).errors, has("bake it with --volume"));
    REQUIRE(runCommand({"bake", plain, "-o", baked, "--volume"}).status == 0);
    CHECK(runCommand(QStringList{"fly", baked} + ends).json()["points"].toArray().size() == 2);
}

TEST_CASE("flights on the public voxel maps are no longer than those listed", "[public-voxels]") {
    if (!hasPublicData()) {
        SUCCEED();
        WARN("Skipped: " << missingDataMessage().toStdString());
        return;
    }
    const QString map =
        publicDataFolder() + "/movingai/voxel/" + GENERATE("Simple.3dmap", "Complex.3dmap");
    const QJsonObject result = runCommand({"scen", map, map + ".3dscen", "--json"}).json();
    CHECK(result["queries"] == 10'000);
    CHECK(result["mismatches"] == 0);
    CHECK(result["meanExcess"].toDouble() < 0);
}

} // namespace waysmith::test
