#include "editor/fresh_window.hpp"
#include "modes/sight/sight_session.hpp"
#include "support/planted_faults.hpp"
#include "support/winding_level.hpp"

#include <waysmith/bake/navigation.hpp>

#include <QDir>
#include <QTableView>

namespace waysmith::test {
namespace {

struct ShipWindow : FreshWindow {
    ShipWindow() { show(soundLevel(), {1, 2}, {10, 2}); }

    Rows problems() {
        waitUntil(
            [this] { return window().problems().state() == editor::Problems::State::Current; });
        return rowsIn("Problems");
    }
};

} // namespace

TEST_CASE_METHOD(ShipWindow, "the Problems panel lists each planted fault, and leads to it",
                 "[ship]") {
    press("Ctrl+Shift+M");
    CHECK(problems().empty());
    for (const PlantedFault& fault : plantedFaults()) {
        show(fault.level, {1, 2}, {10, 2});
        REQUIRE(problems().size() == 1);
        CHECK_THAT(problems()[0], has(fault.words));
        clickRow("Problems", 0);
        CHECK((pointOf(fault.at) - window().view().rect().center()).manhattanLength() < 6);
    }
}

TEST_CASE_METHOD(ShipWindow, "a click on a sighting goes to its guard and its moment", "[ship]") {
    const std::vector<PlantedFault> faults = plantedFaults();
    show(std::ranges::find(faults, "sees", &PlantedFault::words)->level, {1, 2}, {10, 2});
    choose("Show Blind Spots");
    press("Ctrl+7");
    const std::string problem = problems().at(0);
    const auto& sight = *window().findChild<editor::SightSession*>();
    waitUntil([&] { return sight.isCurrent(); });
    clickRow("Problems", 0);
    REQUIRE(sight.chosen() != nullptr);
    CHECK(sight.chosen()->name == "sentry");
    CHECK(std::ranges::count(window().view().legend(), "cone", &editor::LegendEntry::label) == 1);
    CHECK(sight.stage().time() > 1);
    CHECK(sight.stage().time() == Approx(std::stod(problem.substr(problem.rfind(" at ") + 4))));
}

TEST_CASE_METHOD(ShipWindow, "problems follow the brush and undo", "[ship]") {
    const auto& count = showing<QAbstractButton>("Count of problems");
    chooseTerrain(wall);
    drag({6, 1}, {6, 3});
    CHECK_THAT(problems().at(0), has(R"("gate" does not reach "keep")"));
    CHECK(count.text() == "2 problems");
    press("Ctrl+Z");
    CHECK(problems().empty());
    CHECK(count.text() == "No problems");
}

TEST_CASE_METHOD(ShipWindow, "a check is added, edited and removed in Ship mode", "[ship]") {
    choose("Check That A Reaches B");
    CHECK(level().checks.back() == Check{.from = "gate", .to = "keep"});
    pick("To", "vault");
    CHECK(problems().size() == 1);
    CHECK(rowsIn("Checks").back() == R"("gate" reaches "vault" | fails)");
    QTest::mouseClick(&showing("Doors open"), Qt::LeftButton, {}, {6, 8});
    CHECK(problems().empty());
    choose("Remove Check");
    CHECK(level().checks == soundLevel().checks);
    press("Ctrl+1");
    CHECK_FALSE(find<QTableView>("Problems").isVisible());
}

TEST_CASE_METHOD(ShipWindow, "Ship mode says when the export is stale, and saving renews it",
                 "[ship]") {
    press("Ctrl+7");
    awaitText("Speed of the bake", "needs no speed-up");
    CHECK_THAT(textOf("State of the export"), has("Not exported"));
    CHECK_THAT(rowsIn("Sections").at(0), has("Whole file"));
    QTest::mouseClick(&showing("Export on save"), Qt::LeftButton, {}, {6, 8});
    onDialogType(folder.pathOf("keep"));
    press("Ctrl+S");
    awaitText("State of the export", "keep.wsnav is up to date");
    press("Ctrl+1");
    chooseTerrain(grass);
    click({3, 0});
    press("Ctrl+7");
    awaitText("State of the export", "out of date");
    press("Ctrl+S");
    awaitText("State of the export", "up to date");
    const auto file = valueOf(Navigation::open(folder.pathOf("keep.wsnav").toStdString()));
    CHECK(valueOf(file.costMap()).stepCost({3, 0}) == 2.0);
}

TEST_CASE_METHOD(ShipWindow, "the export's file is kept with the level, wherever that is saved",
                 "[ship]") {
    REQUIRE(QDir().mkpath(folder.pathOf("art/old")));
    onDialogType(folder.pathOf("game"));
    press("Ctrl+E");
    onDialogType(folder.pathOf("art/keep"));
    press("Ctrl+S");
    CHECK(level().bake.file == "../game.wsnav");
    onDialogType(folder.pathOf("art/old/keep"));
    REQUIRE(window().files().saveAs());
    CHECK_FALSE(window().isWindowModified());
    press("Ctrl+W");
    REQUIRE(window().files().open(folder.pathOf("art/old/keep.wslevel")));
    CHECK(level().bake.file == "../../game.wsnav");
    CHECK(window().files().bakePath() == folder.pathOf("game.wsnav"));
}

TEST_CASE_METHOD(ShipWindow, "the debugger steps through the very search that the game gets",
                 "[ship]") {
    const TerrainId patches = GENERATE(wall, swamp);
    const Level level = windingLevel(patches);
    const Query query = acrossOf(level);
    show(level, query.start, query.goal);
    chooseTerrain(patches);
    click({70, 30});
    onDialogType(folder.pathOf("game"));
    press("Ctrl+E");
    const auto file = valueOf(Navigation::open(folder.pathOf("game.wsnav").toStdString()));
    const Path shipped = PathFinder().find(valueOf(file.costMap()), query);
    waitUntil([&] { return livePath().algorithm == Algorithm::Baked; });
    CHECK(livePath().cells == shipped.cells);
    press("Ctrl+7");
    press("O");
    const auto& session = *window().findChild<editor::SearchSession*>();
    const auto kind = patches == wall ? SpeedUpKind::Hierarchy : SpeedUpKind::Dissection;
    waitUntil([&] { return session.isCurrent() && session.main().run()->speedUpUsed() == kind; });
    CHECK(session.main().run()->path.cells == shipped.cells);
    CHECK(session.stepCount() == shipped.expanded);
    press("Shift+F5");
    press("F10");
    CHECK(session.main().moment()->current()->cell == query.start);
}

TEST_CASE_METHOD(ShipWindow, "the Problems panel names a misspelt key", "[ship]") {
    REQUIRE(window().files().open(folder.write("a.wslevel", R"({"waysmith": 1, "rows": ["."],
        "terrains": [{"glyph": ".", "name": "wall", "blockMovement": true}]})")));
    press("Ctrl+7");
    CHECK_THAT(problems().at(0), has("\"blockMovement\" on line 2") && has("\"blocksMovement\""));
}

} // namespace waysmith::test
