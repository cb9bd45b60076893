// Those tagged [opengl] run on a virtual X screen. The rest have no OpenGL, and so see slices.
#include "editor/fresh_window.hpp"
#include "inspect/node_tree.hpp"
#include "modes/volume/volume_session.hpp"
#include "modes/volume/volume_view.hpp"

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
    QColor colourOf(const Point3& point) {
        const QPoint pixel = view().area().mapToGlobal(pixelOf(point));
        const QPixmap picture = view().showsOnlySlices()
                                    ? view().area().grab(QRect(pixelOf(point), QSize(1, 1)))
                                    : window().screen()->grabWindow(0, pixel.x(), pixel.y(), 1, 1);
        return picture.toImage().pixelColor(0, 0);
    }
    bool looksGreen(const Point3& point) {
        return colourOf(point).green() > colourOf(point).red() + 50;
    }
    std::string words() { return textOf("This step in 3D"); }
};

} // namespace

TEST_CASE_METHOD(VolumeWindow, "the 3D view draws the scene, picks nodes, and then rests",
                 "[.opengl]") {
    REQUIRE_FALSE(view().showsOnlySlices());
    const Point3 wallTop{8.3, 3.3, 3};
    const Point3 floor{4.3, 12.3, 0};
    const auto isStone = [&](const Point3& point) {
        return colourOf(point).red() > colourOf(point).blue() + 8;
    };
    pick("Leaves", "None");
    waitUntil(
        [&] { return looksGreen(*level().volume.start) && isStone(wallTop) && isStone(floor); });
    const Point3 onPath = partWay(flight().points[0], flight().points[1], 0.6);
    CHECK(colourOf(onPath).red() > 2 * colourOf(onPath).green());
    CHECK(colourOf({8.3, 3.3, 3}) != colourOf({9, 3.3, 1.5}));

    pick("Leaves", "Free");
    clickAt(floor);
    const auto box = session().chosenBox();
    REQUIRE(box);
    CHECK(gapBetween(clampedTo(*box, floor), floor) < 0.1);
    CHECK_THAT(textOf("Selected node in 3D"), has("Free leaf") && has("Links: "));
    waitUntil([&] { return colourOf(floor).blue() > colourOf(floor).red() + 20; });

    press("X");
    press("X");
    pick("Leaves", "None");
    waitUntil([&] { return colourOf(wallTop) == editor::sceneBackground; });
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
