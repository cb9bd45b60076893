#include "editor/fresh_window.hpp"
#include "inspect/timeline.hpp"
#include "modes/capture/capture_session.hpp"

#include <waysmith/capture/recorder.hpp>
#include <waysmith/play/simulation.hpp>

#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace waysmith::test {
namespace {

/// A river with a ford at 5,1 that is a swamp by mistake, and a bridge far to the south.
Level riverLevel() {
    Level level = *Level::create({12, 9});
    for (int y = 0; y < 8; ++y)
        level.cells.set({5, y}, wall);
    level.cells.set({5, 1}, swamp);
    level.terrains[static_cast<std::size_t>(swamp)].penalty = 200;
    return level;
}

struct CaptureWindow : FreshWindow {
    editor::CaptureSession& session() { return *window().findChild<editor::CaptureSession*>(); }
    void awaitGameSearch() {
        waitUntil([this] { return route().gameSearch() != nullptr && route().isCurrent(); });
    }
    void clickHeading(int column) {
        const QHeaderView& header = *find<QTableView>("Questions").horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                          {header.sectionViewportPosition(column) + 12, 8});
    }
    void doubleClickRow(int row) {
        auto& table = find<QTableView>("Questions");
        clickRow("Questions", row);
        QTest::mouseDClick(table.viewport(), Qt::LeftButton, {},
                           table.visualRect(table.model()->index(row, 0)).center());
    }
    void scrubTo(int frame) {
        auto& timeline = find<editor::Timeline>("Capture timeline");
        QTest::mouseClick(&timeline, Qt::LeftButton, {},
                          {timeline.xOf(frame), timeline.height() - 9});
    }
};

/// Forty frames: an agent walks, a wall goes up in frame 20, and the game asks in frames 10 and 30.
struct RecordedWindow : CaptureWindow {
    RecordedWindow() {
        LiveNavigation world = valueOf(LiveNavigation::create(riverLevel()));
        Simulation crowd = valueOf(Simulation::create(world));
        Recorder recorder = valueOf(Recorder::toFile(world, toFilePath(file)));
        crowd.order(std::array{valueOf(crowd.add({.at = {0.5, 8.5}}))}, {11, 8});
        PathFinder finder;
        for (int frame = 0; frame < 40; ++frame) {
            if (frame == 10)
                asked = finder.find(world.costMap()
                                        ->askedBy(7, "<b>scout")
                                        .with({.blocked = {{4, 4}}, .extra = {{{3, 3}, 9}}}),
                                    {{3, 1}, {7, 1}});
            if (frame == 20) crowd.edit(SetTerrain{{9, 4}, wall});
            if (frame == 30) finder.find(world.costMap()->askedBy(12), {{3, 1}, {9, 4}});
            for (int count = 0; count < 12 && frame == 35; ++count)
                finder.find(*world.costMap(), {{0, 0}, {1, 1}});
            crowd.tick();
            world.endFrame();
        }
        recorder.finish();
        window().resize(1366, 740);
        REQUIRE(window().files().open(file));
        QTest::qWait(1);
    }

    QString file = folder.pathOf("game.wscapture");
    Path asked;
};

/// The game runs a frame whenever the window is idle.
struct AttachedWindow : CaptureWindow {
    AttachedWindow() {
        crowd.order(std::array{scout}, {7, 1});
        crowd.setSpeed(scout, 0.05);
        QObject::connect(&frames, &QTimer::timeout, [this] {
            crowd.tick();
            world.endFrame();
        });
        frames.start(5);
        window().resize(1366, 740);
    }

    /// Returns what the dialog said last, if it stayed.
    std::string attachWith(const QString& token) {
        std::string said;
        onDialog([&](QDialog& dialog) {
            const auto boxes = dialog.findChildren<QLineEdit*>();
            boxes[0]->setText(QString::fromStdString(recorder->address()));
            boxes[1]->selectAll();
            QTest::keyClicks(boxes[1], token);
            QTest::keyClick(boxes[1], Qt::Key_Return);
            waitUntil([&] {
                for (const QLabel* label : dialog.findChildren<QLabel*>()) {
                    if (label->text().startsWith("Not attached"))
                        said = label->text().toStdString();
                }
                return !said.empty() || !dialog.isVisible();
            });
            if (!said.empty()) dialog.reject();
        });
        choose("Attach to a Game…");
        return said;
    }

    LiveNavigation world = valueOf(LiveNavigation::create(riverLevel()));
    Simulation crowd = valueOf(Simulation::create(world));
    AgentId scout = valueOf(crowd.add({.at = {3.5, 1.5}}));
    std::optional<Recorder> recorder = valueOf(Recorder::forEditor(world, {"open sesame", 0}));
    QTimer frames;
};

} // namespace

TEST_CASE_METHOD(RecordedWindow,
                 "a capture shows the map and the agents of any frame, and takes no edit",
                 "[capture]") {
    CHECK_THAT(textOf("Capture"), has("40 frames"));
    const QColor floor = colourAt({9, 4});
    CHECK(colourAt({0, 8}) != colourAt({2, 8}));
    scrubTo(39);
    CHECK(level().cells.at({9, 4}) == wall);
    CHECK(colourAt({9, 4}) != floor);
    CHECK(colourAt({0, 8}) == colourAt({2, 8}));
    CHECK(session().state().units.at(0).at.x > 4);
    press("Shift+F10");
    CHECK_THAT(textOf("This frame"), has("Questions in this frame: 12"));
    scrubTo(19);
    CHECK(colourAt({9, 4}) == floor);

    press("Ctrl+1");
    chooseTerrain(wall);
    click({1, 5});
    CHECK(level().cells.at({1, 5}) == plain);
    CHECK(!window().workspace().document().isModified());
}

TEST_CASE_METHOD(RecordedWindow, "the table sorts and filters the questions, and names a habit",
                 "[capture]") {
    CHECK(rowsIn("Questions").size() == 15);
    clickHeading(4);
    CHECK_THAT(rowsIn("Questions").at(0), has("10 | unit 7, <b>scout | 3,1 → 7,1"));
    clickHeading(0);
    CHECK_THAT(rowsIn("Questions").at(0), has("0 | agent 0 | 0,8 → 11,8 | 11 | 1×"));
    tick("Failed");
    REQUIRE(rowsIn("Questions").size() == 1);
    CHECK_THAT(rowsIn("Questions").at(0), has("unit 12 | 3,1 → 9,4 | none"));
    choose("List All Questions");
    QTest::keyClicks(&find<QLineEdit>("Filter"), "SCOUT");
    CHECK(rowsIn("Questions").size() == 1);
    choose("List All Questions");
    click({0, 8});
    CHECK_THAT(textOf("Questions listed"), has("1 of 15 questions"));

    waitUntil([this] { return !rowsIn("Wasteful habits").empty(); });
    clickRow("Wasteful habits", 0);
    CHECK(rowsIn("Questions").size() == 12);
    CHECK_THAT(textOf("Advice"), has("The answer did not change"));
    const std::array before{colourAt({0, 0}), colourAt({10, 0})};
    choose("Show Where the Time Goes");
    waitUntil([&] { return colourAt({0, 0}) != before[0]; });
    CHECK(colourAt({10, 0}) == before[1]);
}

TEST_CASE_METHOD(RecordedWindow,
                 "a double click steps through the very search, and its moment becomes a test",
                 "[capture]") {
    scrubTo(39);
    clickHeading(4);
    doubleClickRow(0);
    awaitGameSearch();
    awaitSearch();
    const editor::SearchSession& debugger = *window().findChild<editor::SearchSession*>();
    CHECK(level().cells.at({9, 4}) == plain);
    CHECK(debugger.main().run()->path.cells == asked.cells);
    CHECK(debugger.stepCount() == asked.expanded);
    CHECK(debugger.settings().otherUnits == std::vector<Cell>{{4, 4}});
    press("F10");
    CHECK_THAT(textOf("Search state"), has("step 1"));
    press("Y");
    click({5, 1});
    awaitText("Why not", "swamp");

    choose("Open This Moment as a Level");
    CHECK(window().workspace().count() == 2);
    CHECK(!window().workspace().document().isReadOnly());
    CHECK(livePath().cost == Approx(asked.cost));
    CHECK(level().checks.size() == 1);
    CHECK(level().searches.at(0).name == "frame 10");
}

TEST_CASE_METHOD(CaptureWindow, "a capture that is cut off opens, and one that is none says so",
                 "[capture]") {
    QFile sample(WAYSMITH_SOURCE_DIR "/tests/data/version1.wscapture");
    REQUIRE(sample.open(QIODevice::ReadOnly));
    const std::string bytes = sample.readAll().toStdString();
    REQUIRE(window().files().open(
        folder.write("cut.wscapture", bytes.substr(0, bytes.size() * 3 / 4))));
    CHECK_THAT(textOf("Capture"), has("It was cut off there"));
    onDialogClick("OK");
    CHECK(!window().files().open(folder.write("stub.wscapture", bytes.substr(0, 50))));
    CHECK_THAT(messages().back(),
               has("stub.wscapture: byte 50: the capture ends before its world does"));
}

TEST_CASE_METHOD(AttachedWindow,
                 "a cure that is painted reaches the game, and undo takes back only that",
                 "[capture]") {
    CHECK_THAT(attachWith("open barley"), has("the game has another token"));
    CHECK(!recorder->isAttached());
    REQUIRE(attachWith("open sesame").empty());
    world.edit(SetTerrain{{0, 0}, forest});
    waitUntil([this] { return level().cells.at({0, 0}) == forest; });

    // Looking back stops only the view.
    scrubTo(0);
    const int ticks = crowd.ticks();
    waitUntil([&] { return crowd.ticks() > ticks + 20; });
    CHECK(session().state().frame == 0);
    CHECK(level().cells.at({0, 0}) == plain);
    press("F4");
    CHECK(level().cells.at({0, 0}) == forest);

    const auto furthestSouth = [this] {
        double south = 0;
        for (const Waypoint& point : crowd.pathOf(scout))
            south = std::max(south, point.at.y);
        return south;
    };
    CHECK(furthestSouth() > 7);
    press("Ctrl+1");
    chooseTerrain(road);
    click({5, 1});
    waitUntil([&] { return world.level().cells.at({5, 1}) == road && furthestSouth() < 3; });
    world.edit(SetTerrain{{4, 0}, forest});
    waitUntil([this] { return level().cells.at({4, 0}) == forest; });
    press("Ctrl+Z");
    waitUntil([this] { return world.level().cells.at({5, 1}) == swamp; });
    CHECK(world.level().cells.at({4, 0}) == forest);
    CHECK(level().cells.at({4, 0}) == forest);
    press("Ctrl+Y");
    waitUntil([this] { return world.level().cells.at({5, 1}) == road; });
    CHECK(!window().workspace().document().edit("Rename",
                                                [](Level& own) { own.terrains[0].name = "lawn"; }));
    CHECK(!window().workspace().document().isModified());

    waitUntil([this] { return session().capture()->editorBatches() == 3; });
    onDialogType(folder.pathOf("live.wscapture"));
    choose("Save Capture As…");
    const Capture saved = valueOf(Capture::open(toFilePath(folder.pathOf("live.wscapture"))));
    CHECK(saved.editorBatches() == 3);
}

TEST_CASE_METHOD(AttachedWindow,
                 "undoing a stroke on a past frame puts back what the game had by then",
                 "[capture]") {
    REQUIRE(attachWith("open sesame").empty());
    QTest::qWait(50);
    world.edit(SetTerrain{{0, 0}, forest});
    waitUntil([this] { return level().cells.at({0, 0}) == forest; });
    scrubTo(0);
    REQUIRE(level().cells.at({0, 0}) == plain);
    press("Ctrl+1");
    chooseTerrain(road);
    click({0, 0});
    waitUntil([this] { return world.level().cells.at({0, 0}) == road; });
    press("Ctrl+Z");
    waitUntil([this] { return world.level().cells.at({0, 0}) != road; });
    CHECK(world.level().cells.at({0, 0}) == forest);
}

TEST_CASE_METHOD(AttachedWindow,
                 "a stroke that a paused game never took is reported, and leaves the map",
                 "[capture]") {
    REQUIRE(attachWith("open sesame").empty());
    frames.stop();
    press("Ctrl+1");
    chooseTerrain(road);
    click({0, 0});
    choose("Detach");
    awaitText("Capture", "before the game had taken your last edits");
    waitUntil([this] { return level().cells.at({0, 0}) == plain; });
}

TEST_CASE_METHOD(AttachedWindow, "when the game ends, its capture stays and takes no more edits",
                 "[capture]") {
    REQUIRE(attachWith("open sesame").empty());
    SECTION("by itself") {
        recorder.reset();
        awaitText("Capture", "No longer attached: the game has stopped recording");
    }
    SECTION("or is let go") {
        choose("Detach");
        awaitText("Capture", "No longer attached: you have detached");
        waitUntil([this] { return !recorder->isAttached(); });
    }
    scrubTo(0);
    CHECK(!window().workspace().document().edit("Paint", [](Level& own) {
        own.cells.set({0, 0}, wall);
    }));
    CHECK(session().state().units.size() <= 1);
}

} // namespace waysmith::test
