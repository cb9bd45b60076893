// Those tagged [opengl] run on a virtual X screen. The rest have no OpenGL, and so see slices.
#include "canvas/cell_colours.hpp"
#include "editor/fresh_window.hpp"
#include "inspect/node_tree.hpp"
#include "modes/volume/flier.hpp"
#include "modes/volume/volume_session.hpp"
#include "modes/volume/volume_view.hpp"
#include "overlays/ink.hpp"
#include "window/theme.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/inspection/level_model.hpp>
#include <waysmith/volume/level_scene.hpp>

#include <QDialog>
#include <QPushButton>
#include <QScreen>

#include <ctime>

namespace waysmith::test {
namespace {

struct VolumeWindow : FreshWindow {
    /// A yard of 16 × 16 × 8, with a wall 3 high at x = 8 between the ends.
    VolumeWindow() {
        Level yard = levelFrom(Rows(16, "........#......."));
        yard.terrains[1].height = 3;
        yard.volume = {.ceiling = 8,
                       .minSize = 0.5,
                       .start = Point3{2.2, 8.2, 2.2},
                       .goal = Point3{13.8, 8.2, 2.2}};
        WindowDriver::show(yard);
        waitUntil([this] { return view().isVisible(); });
        settle();
    }

    editor::VolumeSession& session() { return *window().findChild<editor::VolumeSession*>(); }
    editor::VolumeView& view() { return *window().findChild<editor::VolumeView*>(); }
    const Flight& flight() { return session().state().record->flight; }
    void settle() {
        waitUntil([this] { return session().isCurrent(); });
        QTest::qWait(1);
    }
    QPoint pixelOf(const Point3& point) { return view().camera().onScreen(point)->toPoint(); }
    void clickAt(const Point3& point) {
        QTest::mouseClick(&view().area(), Qt::LeftButton, {}, pixelOf(point));
        settle();
    }
    void dragPixels(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(&view().area(), Qt::LeftButton, keys, from);
        QMouseEvent move(QEvent::MouseMove, to, view().area().mapToGlobal(to), Qt::NoButton,
                         Qt::LeftButton, keys);
        QApplication::sendEvent(&view().area(), &move);
        QTest::mouseRelease(&view().area(), Qt::LeftButton, keys, to);
        settle();
    }
    void fill(const QString& box, const QString& text) {
        reveal(find<QWidget>("Octree figures"));
        showing(box).setFocus();
        type(text);
        settle();
    }
    /// From the screen itself where there is one, as a widget's own picture leaves out the 3D view.
    QColor colourOf(const Point3& point, QPoint aside = {}) {
        const QPoint pixel = view().area().mapToGlobal(pixelOf(point) + aside);
        const QPixmap picture = view().showsOnlySlices()
                                    ? view().area().grab(QRect(pixelOf(point) + aside, QSize(1, 1)))
                                    : window().screen()->grabWindow(0, pixel.x(), pixel.y(), 1, 1);
        return picture.toImage().pixelColor(0, 0);
    }
    /// Beside the letter of a badge.
    bool looksGreen(const Point3& point) {
        const QColor colour = colourOf(point, {-7, 0});
        return colour.green() > colour.red() + 50;
    }
    /// Light and shade change no hue.
    bool hasHue(const Point3& point, const QColor& wanted) {
        const QColor seen = colourOf(point);
        return std::abs(seen.hsvHue() - wanted.hsvHue()) <= 8 &&
               seen.hsvSaturation() > wanted.hsvSaturation() / 4;
    }
    void edit(const std::function<void(Level&)>& change) {
        window().workspace().document().edit("Change", change);
        livePath();
        settle();
    }
    std::string words() { return textOf("This step in 3D"); }
};

} // namespace

TEST_CASE_METHOD(VolumeWindow, "the 3D view draws the scene, picks nodes, and then rests",
                 "[.opengl]") {
    REQUIRE_FALSE(view().showsOnlySlices());
    const Point3 wallTop{8.3, 3.3, 3};
    const Point3 floor{4.3, 12.3, 0};
    waitUntil([&] {
        return looksGreen(*level().volume.start) &&
               hasHue(wallTop, editor::colourOf(level().terrains[1])) &&
               hasHue(floor, editor::colourOf(level().terrains[0]));
    });
    const Point3 onPath = partWay(flight().points[0], flight().points[1], 0.6);
    CHECK(colourOf(onPath).red() > 2 * colourOf(onPath).green());
    CHECK(colourOf(wallTop).value() > colourOf({9, 3.3, 1.5}).value() + 20);

    // The octree opens as a slice.
    reveal(find<QWidget>("Octree figures"));
    const Point3 air{4.3, 12.3, 2.8};
    waitUntil([&] { return colourOf(air).blue() > colourOf(air).red() + 10; });
    CHECK(colourOf({8.5, 3.5, 2.8}).red() > colourOf({8.5, 3.5, 2.8}).blue() + 40);
    const QColor unchosen = colourOf(air);
    clickAt(air);
    const auto box = session().chosenBox();
    REQUIRE(box);
    CHECK(gapBetween(clampedTo(*box, air), air) < 0.1);
    CHECK_THAT(textOf("Selected node in 3D"), has("Free leaf") && has("Links: "));
    waitUntil([&] { return colourOf(air) != unchosen; });

    press("Esc");
    press("X");
    press("X");
    pick("Leaves", "None");
    waitUntil([&] { return colourOf(wallTop) == view().background(); });
    const QPoint before = pixelOf(*level().volume.start);
    dragPixels({20, 20}, {220, 60});
    CHECK((pixelOf(*level().volume.start) - before).manhattanLength() > 50);
    waitUntil([&] { return looksGreen(*level().volume.start); });

    QTest::qWait(500);
    const std::clock_t began = std::clock();
    QEventLoop idle;
    QTimer::singleShot(2000, &idle, &QEventLoop::quit);
    idle.exec();
    // Processor time, so a busy machine does not count. Drawing every frame would take all of it.
    CHECK(static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC < 0.3);
    WARN("Idle for 2 s: " << 1000 * (std::clock() - began) / CLOCKS_PER_SEC
                          << " ms of processor time");
}

TEST_CASE_METHOD(VolumeWindow, "the model has the level's colours, figures, names and axes",
                 "[.opengl]") {
    edit([](Level& yard) {
        yard.terrains.push_back({.glyph = U'L', .name = "lawn", .colour = Colour{60, 170, 60}});
        yard.cells.set({3, 13}, static_cast<TerrainId>(yard.terrains.size() - 1));
        yard.markers.push_back({"well", {12, 3}});
        yard.objects = {
            {ObjectId{1}, "sentry", {12.5, 13.5}, 0, Unit()},
            {ObjectId{2}, "", {5.5, 14.5}, 90, Door{.solidity = {.height = 2}}},
            {ObjectId{3}, "vault", {3, 3}, 0, Area{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}}};
    });
    waitUntil([&] { return hasHue({3.5, 13.5, 0}, {60, 170, 60}); });
    CHECK(hasHue({12.5, 13.5, 0.5}, editor::ink::npc));
    CHECK(hasHue({12.5, 3.5, 0.7}, editor::ink::marker));
    CHECK(hasHue({5.5, 14.6, 1}, editor::ink::door));
    // The wall's shadow lies on the side away from the sun.
    CHECK(colourOf({9.6, 11, 0}).value() + 20 < colourOf({13, 11, 0}).value());
    for (const char* label : {"S", "G", "well", "sentry", "vault", "x", "y", "z", "10"}) {
        CAPTURE(label);
        CHECK(view().shownLabels().contains(label));
    }
    tick("Names of markers and units");
    CHECK_FALSE(view().shownLabels().contains("sentry"));
}

TEST_CASE_METHOD(VolumeWindow, "a floor hides those beneath it until it is lifted off",
                 "[.opengl]") {
    Level tower = valueOf(Level::create(Grid{16, 16}.withFloors(2)));
    const Grid grid = tower.grid;
    forEachCell(grid.floorBounds(1), [&](Cell cell) { tower.cells.set(cell, road); });
    tower.objects = {{ObjectId{1}, "cook", {8.5, 5.5}, 0, Unit()},
                     {ObjectId{2}, "lord", grid.pointOnFloor({3.5, 3.5}, 1), 0, Unit()}};
    WindowDriver::show(tower);
    press("Ctrl+5");
    settle();
    waitUntil([this] { return view().shownLabels().contains("lord"); });
    CHECK_FALSE(view().shownLabels().contains("cook"));
    press("Shift+X");
    waitUntil([this] { return hasHue({8.5, 5.5, 0.5}, editor::ink::npc); });
    CHECK(view().shownLabels().contains("cook"));
    CHECK_FALSE(view().shownLabels().contains("lord"));
}

TEST_CASE_METHOD(VolumeWindow, "the flight stands clear of its search", "[.opengl]") {
    const auto shownShare = [&] {
        int shown = 0;
        for (int tenth = 3; tenth < 10; ++tenth)
            shown += colourOf(partWay(flight().points[0], flight().points[1], tenth / 10.0)) ==
                             editor::ink::path
                         ? 1
                         : 0;
        return shown / 7.0;
    };
    waitUntil([&] { return shownShare() == 1; });
    const auto picture = [&] {
        const QRect area(view().area().mapToGlobal(QPoint()), view().area().size());
        return window()
            .screen()
            ->grabWindow(0, area.x(), area.y(), area.width(), area.height())
            .toImage();
    };
    const QImage bare = picture();
    tick("Keep the finished search in view");
    waitUntil([&] { return picture() != bare && shownShare() == 1; });
}

TEST_CASE_METHOD(VolumeWindow, "the 3D view and its fallback follow the theme",
                 "[volume][opengl]") {
    const auto cornerIs = [&](bool isDark) {
        return (colourOf(view().camera().target, QPoint(2, 2) - view().area().rect().center())
                    .value() < 60) == isDark;
    };
    editor::applyTheme(editor::Theme::Light);
    waitUntil([&] { return cornerIs(false); });
    editor::applyTheme(editor::Theme::Dark);
    waitUntil([&] { return cornerIs(true); });
    CHECK(view().isDark());
    editor::applyTheme(editor::Theme::Light);
}

TEST_CASE_METHOD(VolumeWindow, "the flight goes from S to G until an end is moved", "[volume]") {
    const auto isOver = [](const Point3& end, Cell cell) {
        return end[0] == cell.x + 0.5 && end[1] == cell.y + 0.5 && end[2] > 0 && end[2] < 2;
    };
    const auto putEnds = [this](Cell start, Cell goal) {
        route().setEnds({start, goal});
        settle();
        REQUIRE(flight().found());
    };
    choose("Fly from S to G");
    putEnds({1, 2}, {14, 13});
    CHECK(isOver(flight().points.front(), {1, 2}));
    CHECK(isOver(flight().points.back(), {14, 13}));

    dragPixels(pixelOf(flight().points.back()), pixelOf({12, 4, 2}));
    const Point3 moved = flight().points.back();
    CHECK_THAT(textOf("Ends of the flight"), has("The goal has been moved"));
    putEnds({3, 12}, {15, 15});
    CHECK(isOver(flight().points.front(), {3, 12}));
    CHECK(flight().points.back() == moved);
    press("Ctrl+Z");
    settle();
    CHECK(isOver(flight().points.back(), {15, 15}));
}

TEST_CASE_METHOD(VolumeWindow, "an end under another floor stays on its own", "[volume]") {
    REQUIRE(window().files().open(WAYSMITH_SOURCE_DIR "/resources/samples/bridge-inn.wslevel"));
    route().setEnds({{31, 17}, *level().grid.cellOn({25, 6}, 1)});
    press("Ctrl+5");
    settle();
    CHECK(session().end(editor::FlightEnd::Start)[2] < 2.75);
    CHECK(session().end(editor::FlightEnd::Goal)[2] > 3);
    CHECK(flight().found());
}

TEST_CASE_METHOD(VolumeWindow, "the camera follows the flier, and then goes back",
                 "[volume][opengl]") {
    const editor::Flier& flier = *window().findChild<editor::Flier*>();
    const editor::OrbitCamera before = view().camera();
    press("C");
    waitUntil([&] { return flier.place().value()[0] > 2.8; });
    CHECK(view().camera().target == flier.place());
    CHECK(view().camera().distance < before.distance);
    CHECK((view().showsOnlySlices() || view().camera().eye()[0] < flier.place().value()[0]));
    press("Esc");
    CHECK_FALSE(flier.place());
    CHECK(view().camera().eye() == before.eye());
}

TEST_CASE("a wall with no top is cut off in the model, and goes on overhead", "[volume]") {
    const LevelModel model = modelOf(levelFrom({"...", ".#.", "..."}), 6, 2, 1000).value();
    CHECK(extentOf({model.triangles}).high[2] == 2);
    CHECK(extentOf({model.overhead}) == Box3{{1, 1, 2}, {2, 2, 6}});
}

TEST_CASE("a level's model is as high as the scene that flights keep out of", "[volume]") {
    Dice dice(1);
    for (const Layout layout : {Layout::Square, Layout::OddR, Layout::EvenQ}) {
        Level level = *Level::create({14, 11, layout});
        level.terrains[4] = {.glyph = U'h', .name = "hut", .blocksMovement = true, .height = 1.5};
        forEachCell(level.grid.bounds(), [&](Cell cell) {
            if (dice.chance(33)) level.cells.set(cell, static_cast<TerrainId>(dice.between(0, 6)));
            if (dice.chance(15)) level.heights.set(cell, 2);
        });
        const VolumeScene scene = *raisedScene(level);
        const LevelModel model = modelOf(level, scene.limits->high[2], HUGE_VAL, 100'000).value();
        const MeshBvh drawn = *MeshBvh::build(model.triangles);
        const MeshBvh flown = *MeshBvh::build(surfaceOf(scene));
        forEachCell(level.grid.bounds(), [&](Cell cell) {
            const Point at = level.grid.centre(cell);
            const auto above = narrowed({at.x + 0.11, at.y + 0.07, 20});
            const auto top = drawn.firstHit({above, {0, 0, -1}}).value();
            const auto solid = flown.firstHit({above, {0, 0, -1}});
            CHECK(top.distance == Approx(solid ? solid->distance : 20));
            CHECK(model.faces[top.triangle].terrain == level.cells.at(cell));
            // No side is missing: from the air, a wall is as far as in the scene.
            const auto eye = narrowed({at.x + 0.11, at.y + 0.07, 20.2 - top.distance});
            const auto side = flown.firstHit({eye, {0.8F, 0.6F, 0}, 1});
            const bool isInland = level.grid.bounds().grown(-2).contains(cell);
            if (side && isInland)
                CHECK(drawn.firstHit({eye, {0.8F, 0.6F, 0}}).value().distance ==
                      Approx(side->distance).margin(1e-3));
        });
        CHECK(model.overhead.empty());
        CHECK_FALSE(modelOf(level, 5, 2, 10));
    }
}

TEST_CASE_METHOD(VolumeWindow, "without OpenGL the mode says so, and shows slices",
                 "[volume][no-opengl]") {
    REQUIRE(view().showsOnlySlices());
    CHECK(find<QWidget>("Without OpenGL").isVisible());
    CHECK(looksGreen(*level().volume.start));
    const auto isBlocked = [&] {
        return colourOf({8.3, 3.3, 2}).red() > colourOf({8.3, 3.3, 2}).blue() + 40;
    };
    CHECK(isBlocked());
    QTest::keyClick(&find<QWidget>("Slice position"), Qt::Key_End);
    CHECK_FALSE(isBlocked());
    press("Ctrl+1");
    CHECK(window().view().isVisible());
    CHECK_FALSE(view().isVisible());
}

TEST_CASE_METHOD(VolumeWindow, "an obstacle that is clicked onto the path lands on it",
                 "[.opengl]") {
    const Point3 onPath = partWay(flight().points[0], flight().points[1], 0.6);
    press("Shift+M");
    clickAt(onPath);
    REQUIRE(level().obstacles.size() == 1);
    CHECK(gapBetween(level().obstacles[0].at, onPath) < 0.2);
}

TEST_CASE_METHOD(VolumeWindow, "ends and obstacles are placed and dragged, and the path follows",
                 "[volume]") {
    const Level first = level();
    const double overWall = flight().length;
    dragPixels(pixelOf(*level().volume.goal), pixelOf({6, 8.2, 2.2}));
    CHECK(flight().length == Approx(3.8).margin(0.1));
    dragPixels(pixelOf(*level().volume.goal), pixelOf({6, 6.2, 2.2}), Qt::ShiftModifier);
    CHECK(level().volume.goal->at(2) == Approx(4.2).margin(0.1));
    press("Ctrl+Z");
    settle();

    press("Shift+M");
    clickAt({4, 8.2, 2});
    CHECK(rowsIn("Obstacles") == Rows{"sphere 1 | sphere"});
    CHECK(flight().points.size() > 2);
    CHECK_THAT(textOf("Octree figures"), has("updated in"));
    dragPixels(pixelOf({4, 8.2, 2}), pixelOf({4, 12, 2}));
    CHECK(flight().points.size() == 2);
    press("Ctrl+D");
    press("Del");
    CHECK(level().obstacles.size() == 1);
    press("Shift+S");
    clickAt({8.4, 3, 2});
    CHECK(flight().found());

    while (window().workspace().document().isModified())
        press("Ctrl+Z");
    settle();
    CHECK(level() == first);
    CHECK(flight().length == overWall);
}

TEST_CASE_METHOD(VolumeWindow, "undo from the welcome page shows panels that have followed it",
                 "[volume]") {
    press("M");
    clickAt({4, 12, 2});
    REQUIRE(session().chosen<editor::ObstacleIndex>());
    choose("Welcome Page");
    press("Ctrl+Z");
    CHECK(view().isVisible());
    CHECK(rowsIn("Obstacles").empty());
    CHECK_FALSE(session().chosenBox());
}

TEST_CASE_METHOD(VolumeWindow, "the keys for the ends do in 3D what they do on the map",
                 "[volume]") {
    const auto pointAndPress = [this](const Point3& point, const QString& key) {
        QTest::mouseMove(window().windowHandle(), view().area().mapTo(&window(), pixelOf(point)));
        press(key);
        settle();
    };
    pointAndPress({3, 13, 2}, "1");
    pointAndPress({12, 4, 2}, "2");
    press("3");
    CHECK(gapBetween(*level().volume.start, {12, 4, 2}) < 0.4);
    CHECK(gapBetween(*level().volume.goal, {3, 13, 2}) < 0.4);
    CHECK(window().workspace().document().history().count() == 3);
}

TEST_CASE_METHOD(VolumeWindow, "the islands of a mesh that is opened are no problems", "[volume]") {
    REQUIRE(window().files().open(
        folder.write("piers.obj", "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 6 0 0\nv 9 0 0\n"
                                  "v 9 0 4\nv 6 0 4\nf 1 2 3 4\nf 5 6 7 8\n")));
    waitUntil([this] { return window().problems().state() == editor::Problems::State::Current; });
    CHECK(window().problems().all().empty());
}

TEST_CASE_METHOD(VolumeWindow, "a mesh's first flight is over its floor, not under it",
                 "[volume]") {
    // A deck at height 6 on one thin leg: most of the air is below it.
    onDialogType(folder.write("deck.obj", "v 0 6 0\nv 9 6 0\nv 9 6 9\nv 0 6 9\nv 0 0 0\nv 1 6 0\n"
                                          "f 1 2 4\nf 2 3 4\nf 1 5 6\n"));
    choose("Load Mesh or Voxels…");
    settle();
    REQUIRE(flight().found());
    CHECK(flight().points.front()[1] > 6);
    CHECK(flight().points.back()[1] > 6);
    CHECK(flight().length > 4);
}

TEST_CASE_METHOD(VolumeWindow, "the octree follows its settings, and its tree the view",
                 "[volume]") {
    CHECK_THAT(textOf("Octree figures"), has("32³ voxels of 0.5"));
    clickAt({2, 14, 2});
    CHECK_THAT(textOf("Selected node in 3D"), has("Free leaf at depth 1") && has("From: 0, 8, 0"));
    auto& tree = find<editor::NodeTree>("Nodes in 3D");
    CHECK(tree.currentIndex().row() == 2);
    QTest::keyClick(&tree, Qt::Key_Up);
    CHECK_THAT(textOf("Selected node in 3D"), has("Branch at depth 1") && has("From: 8, 0, 0"));
    tick("Only the selected branch");
    clickAt({2, 14, 2});
    CHECK_FALSE(session().chosenBox());

    fill("Depth limit", "3");
    CHECK_THAT(textOf("Octree figures"), has("8³ voxels of 2"));
    fill("Depth limit", "0");
    fill("Agent radius", "3");
    CHECK_THAT(words(), has("No path: the start") && has("nearest free point"));
    fill("Minimum size", "0.001");
    CHECK_THAT(textOf("Scene message"), has("limit of 4096"));
    press("Ctrl+Z");
    settle();
    CHECK_FALSE(find<QWidget>("Scene message").isVisible());
}

TEST_CASE_METHOD(VolumeWindow, "a flight's search and a ray through the BVH are stepped",
                 "[volume]") {
    press("Shift+F5");
    CHECK_THAT(words(), has("Only the start's leaf"));
    press("F10");
    const std::string firstStep = words();
    CHECK_THAT(firstStep, has("Expanded a leaf with g 0 + h 11.6"));
    press("F10");
    CHECK(words() != firstStep);
    press("Shift+F10");
    CHECK(words() == firstStep);
    press("Shift+F11");
    CHECK_THAT(words(), has("A neighbour is opened"));
    press("F8");
    awaitText("This step in 3D", "Found a path");

    const Point3 middle = flight().points[1];
    const QColor bare = colourOf(middle);
    press("Shift+A");
    waitUntil([&] { return colourOf(middle) != bare; });

    reveal(find<QWidget>("BVH figures"));
    CHECK_THAT(words(), has("The ray hits"));
    press("Shift+F5");
    press("F10");
    CHECK_THAT(words(), has("BVH root is visited"));
    CHECK_THAT(textOf("Selected node in 3D"), has("BVH root"));
}

TEST_CASE_METHOD(VolumeWindow, "a mesh is loaded, reloaded and made into a grid", "[volume]") {
    onDialogType(folder.write("floor.obj", "v 0 0 0\nv 8 nan 0\nv 8 0 8\nf 1 2 3\n"));
    choose("Load Mesh or Voxels…");
    settle();
    CHECK_THAT(textOf("Scene message"), has("floor.obj: triangle 0"));
    folder.write("floor.obj", "v 0 0 0\nv 8 0 0\nv 8 0 8\nv 0 0 8\nusemtl <b>Lawn\nf 1 2 3 4\n");
    press("Ctrl+R");
    settle();
    CHECK_THAT(textOf("The scene"), has("floor.obj") && has("Triangles: 2"));

    onDialog([this](QDialog& dialog) {
        pick("<b>Lawn", "grass");
        auto* accept = dialog.findChildren<QPushButton*>().last();
        waitUntil([&] { return accept->isEnabled(); });
        QTest::mouseClick(accept, Qt::LeftButton);
    });
    onDialogClick("Discard");
    choose("Make Grid from Mesh…");
    CHECK(level().grid.width == 32);
    CHECK(level().terrainAt({10, 10})->name == "grass");
    CHECK(level().volume.scene.ends_with("floor.obj"));
}

TEST_CASE_METHOD(VolumeWindow, "an end inside a wall is moved to free space", "[volume]") {
    window().workspace().document().edit("Bury", [](Level& yard) {
        yard.volume.goal = Point3{8.5, 8.2, 2.7};
    });
    settle();
    REQUIRE(flight().outcome == Flight::Outcome::GoalBlocked);
    choose("Move Ends to Free Space");
    settle();
    CHECK(flight().found());
    CHECK(level().volume.start == Point3{2.2, 8.2, 2.2});
}

TEST_CASE_METHOD(VolumeWindow, "each level keeps its view of its scene", "[volume]") {
    view().changeCamera([](editor::OrbitCamera& camera) { camera.target = {1, 2, 3}; });
    window().workspace().add(levelFrom(Rows(4, "....")), {"other"});
    settle();
    CHECK(view().camera().target != Point3{1, 2, 3});
    press("Ctrl+Shift+Tab");
    settle();
    CHECK(view().camera().target == Point3{1, 2, 3});
}

} // namespace waysmith::test
