// What the modes have in common, and what carries over from one to another.
#include "editor/fresh_window.hpp"
#include "importing/stand_in_art.hpp"
#include "modes/sight/sight_session.hpp"
#include "modes/sight/stealth_page.hpp"
#include "modes/spatial/spatial_session.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/limits.hpp>

#include <QDialog>
#include <QDockWidget>
#include <QStatusBar>

namespace waysmith::test {
namespace {

struct ModesWindow : FreshWindow {
    ModesWindow() { show(levelFrom(Rows(7, "..........")), {1, 1}, {8, 5}); }

    QString mode() { return window().findChild<QDockWidget*>("modeDock")->windowTitle(); }
};

} // namespace

TEST_CASE_METHOD(ModesWindow,
                 "another mode's letter leads there only from a mode with the map's path",
                 "[keys]") {
    press("Ctrl+3");
    press("B");
    CHECK(mode() == "Paint");
    for (const auto& [key, name] :
         {std::pair("Ctrl+4", "Spatial"), {"Ctrl+5", "Volume"}, {"Ctrl+6", "Play"}}) {
        press(key);
        press("L");
        CHECK(mode() == name);
    }
    onDialog([](QDialog& dialog) { dialog.accept(); });
    press("Ctrl+N");
    CHECK(mode() == "Paint");
}

TEST_CASE_METHOD(ModesWindow, "the map takes the keys from a panel that goes with its mode",
                 "[keys]") {
    for (const auto& [key, panel] :
         {std::pair("Ctrl+5", "Volume views"), {"Ctrl+7", "Ship views"}}) {
        press(key);
        showing(panel).setFocus();
        onDialog([](QDialog& dialog) { dialog.accept(); });
        press("Ctrl+N");
        CHECK(window().focusWidget() == &window().view());
    }
}

TEST_CASE_METHOD(ModesWindow, "watchers of one name are told apart, and a stop shows over a marker",
                 "[sight]") {
    press("Ctrl+3");
    for (const auto& [key, cell] :
         {std::pair("N", Cell{2, 3}), {"Shift+N", {9, 3}}, {"N", {7, 3}}}) {
        press(key);
        click(cell);
    }
    window().workspace().document().edit(
        {}, [](Level& own) { own.objects[2].name = own.objects[0].name; });
    CHECK_THAT(rowsIn("Watchers").at(0), has("guard 1 from 7,3"));
    CHECK_THAT(rowsIn("Watchers").at(1), has("guard 1 from 2,3"));

    press("Q");
    click({4, 5});
    press("Escape");
    const auto stop = [this] {
        return window().view().grab(QRect(pointOf({4, 5}) - QPoint(3, 3), QSize(7, 7))).toImage();
    };
    const QImage alone = stop();
    window().workspace().document().edit({}, [](Level& own) {
        own.markers.push_back({"well", {4, 5}});
    });
    CHECK(stop() == alone);
}

TEST_CASE_METHOD(ModesWindow, "Escape gives up the tool, then the selection", "[keys]") {
    press("Ctrl+2");
    awaitSearch();
    click({4, 3});
    const auto& search = *window().findChild<editor::SearchSession*>();
    REQUIRE(search.selected() == Cell{4, 3});
    press("Escape");
    CHECK_FALSE(search.selected());

    press("Ctrl+3");
    press("N");
    click({4, 3});
    CHECK(window().workspace().document().history().undoText() == "Add guard 1");
    press("Q");
    press("Escape");
    const auto& sight = *window().findChild<editor::SightSession*>();
    CHECK(sight.chosen() != nullptr);
    press("Escape");
    CHECK(sight.chosen() == nullptr);
}

TEST_CASE_METHOD(ModesWindow, "a range's flood stays with its level, and out of Sight mode",
                 "[keys]") {
    const auto legendSize = [this] { return window().view().overlayLegend().size(); };
    const std::size_t bare = legendSize();
    press("Ctrl+3");
    const std::size_t inSight = legendSize();
    press("Ctrl+2");
    press("Ctrl+3");
    choose("Show a Range's Flood");
    CHECK(mode() == "Search");
    awaitSearch();
    CHECK(showing("Budget").height() > 10);
    press("Ctrl+3");
    CHECK(legendSize() == inSight);
    press("Ctrl+1");
    CHECK(legendSize() > bare);
    show(levelFrom(Rows(5, ".....")), {0, 0}, {4, 4});
    QTest::qWait(50);
    CHECK(legendSize() == bare);
    CHECK(window().findChild<editor::SearchSession*>()->settings().task ==
          editor::SearchTask::Path);
}

TEST_CASE_METHOD(ModesWindow, "the stealth shading shows in Paint mode, and not in Ship",
                 "[ship]") {
    const auto isShaded = [this] {
        return std::ranges::count(window().view().overlayLegend(), "50%",
                                  &editor::LegendEntry::label) > 0;
    };
    press("Ctrl+3");
    press("N");
    click({4, 3});
    reveal(*window().findChild<editor::StealthPage*>());
    waitUntil(isShaded);
    press("Ctrl+1");
    CHECK(isShaded());
    press("Ctrl+7");
    CHECK_FALSE(isShaded());
}

TEST_CASE_METHOD(ModesWindow, "the table of profiles is empty until there is one", "[paint]") {
    CHECK(rowsIn("Profiles").empty());
    window().workspace().document().edit({}, [](Level& own) { own.profiles.push_back({"boat"}); });
    CHECK(rowsIn("Profiles").size() == level().terrains.size());
}

TEST_CASE_METHOD(ModesWindow,
                 "a check makes the markers that it needs, and an export tells of its failure",
                 "[ship]") {
    choose("Check That A Cannot Reach B");
    CHECK(level().markers == std::vector<Marker>{{"start", {1, 1}}, {"goal", {8, 5}}});
    CHECK(level().checks == std::vector<Check>{{Check::Kind::Apart, "start", "goal"}});
    waitUntil([this] { return !window().problems().all().empty(); });
    onDialogType(folder.pathOf("field"));
    press("Ctrl+E");
    CHECK_THAT(window().statusBar()->currentMessage().toStdString(),
               has("has problems") && has("field.wsnav"));

    press("Ctrl+5");
    press("Ctrl+Shift+M");
    clickRow("Problems", 0);
    CHECK(mode() == "Paint");
    press("Ctrl+Z"); // The export's file.
    press("Ctrl+Z");
    CHECK(level().markers.empty());
}

TEST_CASE_METHOD(FreshWindow, "an object on hexes is moved by typing its cell", "[sight]") {
    show(valueOf(Level::create({12, 12, Layout::OddR})), {0, 0}, {1, 0});
    press("Ctrl+3");
    press("N");
    click({5, 5});
    showing("Cell y").setFocus();
    type("8");
    CHECK(distanceBetween(level().objects.at(0).at, level().grid.centre({5, 8})) < 0.001);
}

TEST_CASE_METHOD(ModesWindow, "each level keeps its test objects", "[spatial]") {
    const auto& session = *window().findChild<editor::SpatialSession*>();
    const auto testObjects = [&] {
        waitUntil([&] { return session.isCurrent(); });
        return session.snapshot()->scene.testObjects;
    };
    choose("Scatter Test Objects");
    waitUntil([&] { return testObjects() == 500; });
    window().workspace().add(levelFrom(Rows(4, "....")), {"other"});
    CHECK(testObjects() == 300);
    press("Ctrl+Shift+Tab");
    CHECK(testObjects() == 500);
}

TEST_CASE_METHOD(FreshWindow, "a very large selection moves when it is let go", "[editing]") {
    Level field = valueOf(Level::create({800, 800}));
    field.cells.set({300, 300}, wall);
    show(field, {0, 799}, {1, 799});
    press("Ctrl+A");
    press("R");
    window().view().camera().zoomTo(8);
    window().view().camera().centreOn({300, 300});
    mouseDown({300, 300});
    moveTo({310, 305});
    CHECK(level().cells.at({300, 300}) == wall);
    mouseUp({310, 305});
    CHECK(level().cells.at({310, 305}) == wall);
    CHECK(level().cells.at({300, 300}) != wall);
    press("Ctrl+Z");
    CHECK(level() == field);
}

TEST_CASE("an edit is held to the rules for the objects that it did not touch too", "[document]") {
    Level sound = levelFrom({"...."});
    sound.profiles = {{"cart"}};
    sound.objects = {
        {.id = ObjectId{1}, .at = {3.5, 0.5}, .body = Unit{.patrol = {.profile = "cart"}}}};
    REQUIRE_FALSE(faultAfterEdit(sound, sound));
    std::array edits{sound, sound, sound};
    edits[0].profiles.clear();
    edits[1].objects.push_back(sound.objects[0]);
    edits[2].objects[0].at.x = 9;
    for (const Level& edited : edits) {
        REQUIRE(edited.fault());
        CHECK(faultAfterEdit(sound, edited).value_or(Error{}).cause == edited.fault()->cause);
    }
}

TEST_CASE("a lone start or goal marker is that end of the path", "[document]") {
    Level level = levelFrom({"...."});
    level.markers = {{"inn", {0, 0}}, {"chest", {1, 0}}, {"Goal", {3, 0}}};
    CHECK(editor::endsFromMarkers(level) == editor::Ends{{0, 0}, {3, 0}});
    level.markers[2].name = "start";
    CHECK(editor::endsFromMarkers(level) == editor::Ends{{3, 0}, {0, 0}});
    level.markers[0].at = {3, 0};
    CHECK(editor::endsFromMarkers(level) == editor::Ends{{3, 0}, {1, 0}});
    level.markers[1].at = {3, 0};
    CHECK_FALSE(editor::endsFromMarkers(level));
}

TEST_CASE("tiles whose images are missing get a dot each, and the terrain still shows", "[files]") {
    SourceMap map;
    map.grid = {.width = 3, .height = 1};
    map.layers.emplace_back().tiles = {1, 2, 0};
    map.art = QImage(3, 1, QImage::Format_ARGB32);
    map.art.fill(Qt::transparent);
    editor::standInForMissingArt(map);
    const auto colourOf = [&](int x) {
        return map.art.pixel((2 * x + 1) * map.art.width() / 6, map.art.height() / 2);
    };
    CHECK(qAlpha(colourOf(0)) == 255);
    CHECK(colourOf(0) != colourOf(1));
    CHECK(qAlpha(colourOf(2)) == 0);
    CHECK(qAlpha(map.art.pixel(1, 1)) == 0);

    map.grid.width = 1024;
    map.layers[0].tiles.assign(1024, 1);
    map.art.fill(Qt::transparent);
    editor::standInForMissingArt(map);
    CHECK(qAlpha(map.art.pixel(7, 0)) == 80);
}

} // namespace waysmith::test
