#include "editor/fresh_window.hpp"
#include "inspect/legend_strip.hpp"
#include "inspect/notice_bar.hpp"
#include "overlays/ink.hpp"

#include <waysmith/bake/navigation.hpp>

#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QTest>

namespace waysmith::test {

TEST_CASE_METHOD(FreshWindow, "the whole job: paint, undo, step, save, reopen and export") {
    REQUIRE(window().files().openSample("riverside-keep.wslevel"));
    const Path first = livePath();
    const Level original = level();
    const Cell onRoad = first.cells.at(18);
    REQUIRE(level().cells.at(onRoad) == road);
    press("Ctrl+I"); // Room for a path that is wider than a pixel.
    const QImage near =
        window().view().grab({pointOf(onRoad) - QPoint(0, 1), QSize(1, 3)}).toImage();
    CHECK(QList{near.pixelColor(0, 0), near.pixelColor(0, 1), near.pixelColor(0, 2)}.contains(
        editor::ink::path));
    const std::string firstCost = textOf("Path cost");

    chooseTerrain(swamp);
    press("]");
    press("]");
    mouseDown(onRoad - Cell{2, 2});
    moveTo(onRoad + Cell{2, 2});
    const Path bent = livePath(); // The button is still down.
    mouseUp(onRoad + Cell{2, 2});
    CHECK(bent.cost > first.cost);
    CHECK(std::ranges::none_of(bent.cells,
                               [&](Cell cell) { return level().cells.at(cell) == swamp; }));
    CHECK(textOf("Path cost") != firstCost);
    CHECK(colourAt(onRoad) == editor::colourOf(*level().terrainAt(onRoad)));

    press("Ctrl+Z");
    CHECK(level() == original);
    CHECK(livePath().cells == first.cells);
    CHECK_FALSE(window().isWindowModified());
    press("Ctrl+Shift+Z");
    CHECK(livePath().cells == bent.cells);
    CHECK(window().isWindowModified());

    press("Ctrl+2");
    awaitSearch();
    press("F10");
    press("F10");
    CHECK(textOf("Search state") == "A*, step 2");
    press("F8");
    awaitText("Search state", "A* found the path");

    const Level painted = level();
    onDialogType(folder.pathOf("keep"));
    press("Ctrl+S");
    CHECK_FALSE(window().isWindowModified());
    choose("beacon-isle.wslevel");
    REQUIRE(level().grid.isHex());
    onDialogType(folder.pathOf("keep.wslevel"));
    press("Ctrl+O");
    CHECK(level() == painted);
    CHECK(livePath().cells == bent.cells);

    onDialogType(folder.pathOf("keep.wsnav"));
    press("Ctrl+E");
    const Navigation baked = valueOf(Navigation::open(toFilePath(folder.pathOf("keep.wsnav"))));
    CHECK(PathFinder()
              .find(valueOf(baked.costMap()),
                    {bent.cells.front(), bent.cells.back(), Algorithm::AStar})
              .cells == bent.cells);
    CHECK(messages().empty());
}

TEST_CASE_METHOD(FreshWindow, "every profile of every sample has a path") {
    REQUIRE(editor::LevelFiles::samples().size() >= 2);
    for (const QString& sample : editor::LevelFiles::samples()) {
        choose(sample);
        for (const std::string& profile : level().profileNames()) {
            CAPTURE(sample, profile);
            pick("Profile", QString::fromStdString(profile));
            CHECK(route().profile().name == profile);
            CHECK(livePath().found());
        }
    }
}

TEST_CASE_METHOD(FreshWindow,
                 "the path's ends are dragged, put by key or typed, and paint nothing") {
    show(levelFrom({"......", "....#."}), {0, 0}, {3, 0});
    drag({3, 0}, {5, 0});
    CHECK(livePath().cost == 5);
    moveTo({1, 0});
    press("1");
    CHECK(livePath().cost == 4);
    find<QComboBox>("Goal").setFocus();
    type("4, 1");
    CHECK(livePath().outcome == Outcome::GoalBlocked);
    CHECK(textOf("Path cost") == "No path");
    find<QComboBox>("Goal").setFocus();
    type("nowhere");
    CHECK_THAT(window().findChild<editor::NoticeBar*>()->notices().join("").toStdString(),
               has("nowhere"));
    CHECK_FALSE(window().isWindowModified());
}

TEST_CASE_METHOD(FreshWindow,
                 "the wheel zooms at the mouse, the middle button pans, and a key fits") {
    show(*Level::create({60, 40}), {0, 0}, {1, 1});
    const QPoint fitted = pointOf({10, 10});
    const editor::Viewport& viewport = window().view().camera().viewport();
    const double scale = viewport.scale;
    QWheelEvent wheel(fitted, fitted, {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&window().view(), &wheel);
    CHECK(viewport.scale == Approx(2 * scale));
    CHECK((pointOf({10, 10}) - fitted).manhattanLength() <= 2);

    const QPoint target = pointOf({14, 12});
    mouseDown({10, 10}, Qt::MiddleButton);
    moveTo({14, 12});
    mouseUp({10, 10}, Qt::MiddleButton);
    CHECK((pointOf({10, 10}) - target).manhattanLength() <= 2);
    press("Ctrl+/");
    CHECK(pointOf({10, 10}) == fitted);
}

TEST_CASE_METHOD(FreshWindow, "the status bar, the heat map and its legend follow the profile") {
    Level pond = levelFrom({"~#.."});
    pond.profiles = {{"frog", {{swamp, {-5}}}}};
    pond.terrains[static_cast<int>(swamp)].name = "<b>bog</b>";
    show(pond, {3, 0}, {3, 0});
    moveTo({0, 0});
    CHECK(textOf("Cell under the mouse") == "0,0 · <b>bog</b> · cost 6");
    CHECK(find<QLabel>("Cell under the mouse").textFormat() == Qt::PlainText);
    pick("Profile", "frog");
    CHECK(textOf("Cell under the mouse") == "0,0 · <b>bog</b> · cost 0.5");
    moveTo({1, 0});
    CHECK(textOf("Cell under the mouse") == "1,0 · wall · blocked");

    press("H");
    CHECK(colourAt({0, 0}) == editor::heatColour({-5}));
    const editor::Legend& legend = find<editor::LegendStrip>("Legend").legend();
    CHECK(std::ranges::count(legend, editor::LegendEntry{"cost ×0.5", editor::heatColour({-5})}) ==
          1);
}

TEST_CASE_METHOD(FreshWindow, "the Path panel shows smoothing, a refusal and a risky heuristic") {
    show(*Level::create({9, 9}), {0, 0}, {8, 6});
    chooseAStar();
    pick("Smooth", "Pulled");
    livePath();
    CHECK(textOf("Smoothed cost") == "Along lines: 10.49, smoothed to 10");
    CHECK(colourAt({4, 3}) == editor::ink::path);
    CHECK_FALSE(find<QLabel>("Heuristic warning").isVisible());
    pick("Heuristic", "Manhattan");
    CHECK(find<QLabel>("Heuristic warning").isVisible());

    chooseTerrain(swamp);
    click({8, 0});
    pick("Search", "Jump points");
    CHECK(livePath().outcome == Outcome::Refused);
    CHECK_THAT(textOf("Path caution"), has("needs one cost"));
    pick("Search", "Automatic");
    livePath();
    CHECK(find<QComboBox>("Search").currentText() == "Automatic: A*");
}

TEST_CASE_METHOD(FreshWindow, "the cell under a still mouse is right after panels move the map") {
    show(*Level::create({60, 40}), {0, 0}, {1, 1});
    moveTo({35, 20});
    const editor::MapView& view = window().view();
    const QPoint mouse = view.mapToGlobal(pointOf({35, 20}));
    press("Ctrl+2");
    awaitSearch();
    CHECK(view.hoveredCell() ==
          level().grid.cellAt(view.scene().viewport.toMap(view.mapFromGlobal(mouse))));
}

TEST_CASE("the theme and the layout are remembered") {
    const auto dockOf = [](WindowDriver& user) {
        return user.window().findChild<QDockWidget*>("routeDock");
    };
    {
        FreshWindow user;
        CHECK(user.window().palette().window().color().lightness() < 100);
        user.press("Ctrl+Shift+D");
        user.window().addDockWidget(Qt::LeftDockWidgetArea, dockOf(user));
        REQUIRE(user.window().close());
    }
    WindowDriver user;
    CHECK(user.window().palette().window().color().lightness() > 200);
    CHECK(user.window().dockWidgetArea(dockOf(user)) == Qt::LeftDockWidgetArea);
    user.choose("Reset Layout");
    CHECK(user.window().dockWidgetArea(dockOf(user)) == Qt::RightDockWidgetArea);
}

TEST_CASE_METHOD(FreshWindow, "no two actions share a key, and every icon has a picture") {
    QHash<QKeySequence, const QAction*> owners;
    for (const QAction* action : window().findChildren<QAction*>()) {
        CAPTURE(action->text());
        if (!action->icon().isNull()) CHECK_FALSE(action->icon().pixmap(24).isNull());
    }
    for (const QMenu* menu : window().findChildren<QMenu*>()) {
        for (const QAction* action : menu->actions()) {
            for (const QKeySequence& key : action->shortcuts()) {
                CAPTURE(key.toString());
                CHECK(owners.value(key, action) == action);
                owners[key] = action;
            }
        }
    }
    CHECK(window().minimumSizeHint().width() <= 1000);
}

TEST_CASE("the window opens in spite of a broken plugin, and says so") {
    const ScratchFolder folder;
    folder.write("broken.so", "not a library");
    WindowDriver user(loadPlugins({folder.path()}));
    const auto* bar = user.window().findChild<editor::NoticeBar*>();
    CHECK(bar->isVisible());
    CHECK_THAT(bar->notices().join("").toStdString(), has("broken.so: plugin skipped"));
}

} // namespace waysmith::test
