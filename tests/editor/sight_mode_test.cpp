#include "editor/fresh_window.hpp"
#include "inspect/timeline.hpp"
#include "modes/sight/sight_session.hpp"
#include "overlays/ink.hpp"
#include "support/reference_sight.hpp"

namespace waysmith::test {
namespace {

struct SightWindow : FreshWindow {
    editor::SightSession& session() { return *window().findChild<editor::SightSession*>(); }
    void settle() {
        waitUntil([this] { return session().isCurrent(); });
        QTest::qWait(1);
    }
    void watch(Level level) {
        const Cell last{level.grid.width - 1, level.grid.height - 1};
        show(std::move(level), last, last);
        press("Ctrl+3");
        settle();
    }
    void put(const QString& key, Cell cell) {
        press(key);
        click(cell);
        settle();
    }
    void dragBetween(Point from, Point to) {
        editor::MapView& view = window().view();
        const QPoint end = view.scene().viewport.toScreen(to).toPoint();
        QTest::mousePress(&view, Qt::LeftButton, {},
                          view.scene().viewport.toScreen(from).toPoint());
        QMouseEvent move(QEvent::MouseMove, end, view.mapToGlobal(end), Qt::NoButton,
                         Qt::LeftButton, {});
        QApplication::sendEvent(&view, &move);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, end);
        settle();
    }
    void open(const QString& tab) {
        auto& tabs = find<QTabWidget>("Sight views");
        for (int index = 0; index < tabs.count(); ++index) {
            if (tabs.tabText(index) == tab)
                QTest::mouseClick(tabs.tabBar(), Qt::LeftButton, {},
                                  tabs.tabBar()->tabRect(index).center());
        }
        settle();
    }
    void fill(const QString& name, const QString& text) {
        showing(name).setFocus();
        type(text);
        settle();
    }
    const LevelObject& object(std::size_t index) { return level().objects.at(index); }
    const Vision& vision(std::size_t index) { return object(index).as<Unit>()->vision; }
    /// Between the cell's centre and its corner, clear of lines and symbols.
    QColor groundColour(Cell cell) {
        const editor::Viewport& viewport = window().view().scene().viewport;
        const QPoint point =
            viewport.toScreen(level().grid.centre(cell) + Point{0.05, 0.3}).toPoint();
        return window().view().grab(QRect(point, QSize(1, 1))).toImage().pixelColor(0, 0);
    }
};

} // namespace

TEST_CASE_METHOD(SightWindow,
                 "place a guard, drag its handles, paint a wall into its cone, and read why",
                 "[sight]") {
    const Layout layout = GENERATE(Layout::Square, Layout::OddR);
    watch(valueOf(Level::create({18, 13, layout})));
    const QColor bare = groundColour({9, 6});
    put("N", {2, 6});
    const Point eye = object(0).at;
    CHECK(groundColour({9, 6}) != bare);

    dragBetween(eye + Point{8, 0}, eye + Point{5, 0});
    CHECK(vision(0).range == 5);
    CHECK(groundColour({9, 6}) == bare);
    const double rim = layout == Layout::Square ? 5 : 4.48;
    dragBetween(eye + headingOf(45) * rim, eye + headingOf(70) * 4);
    CHECK(vision(0).angle == 140);
    const double knob = 30 / window().view().scene().viewport.scale;
    dragBetween(eye + Point{knob, 0}, eye + Point{0, 3});
    CHECK(object(0).facing == 90);
    press("Ctrl+Z");
    CHECK(object(0).facing == 0);
    fill("Range", "10");

    put("Shift+N", {10, 6});
    CHECK(textOf("Verdict") == "guard 1 sees player 1");
    CHECK_THAT(textOf("Tests"),
               has("away, and it sees to 10") && has("✔  Score: 0.6, and it needs 0.1"));
    CHECK(groundColour({9, 6}).green() < groundColour({9, 6}).red() - 50);

    press("B");
    settle();
    mouseDown({6, 6});
    moveTo({6, 7});
    CHECK(groundColour({9, 6}) == bare); // Before the stroke has ended.
    mouseUp({6, 7});
    press("Ctrl+3");
    settle();
    CHECK(textOf("Verdict") == "guard 1 does not see player 1");
    CHECK_THAT(textOf("Tests"),
               has("✘  Line of sight: blocked by wall at 6,6\n–  Score: not tried"));
    const QPoint edge = window()
                            .view()
                            .scene()
                            .viewport.toScreen(level().grid.centre({6, 6}) + Point{0.5, 0.15})
                            .toPoint();
    CHECK(window().view().grab().toImage().pixelColor(edge) == editor::ink::alarm);

    drag({10, 6}, {0, 2});
    CHECK(rowsIn("Watchers") == Rows{"guard 1 | looks away"});
}

TEST_CASE_METHOD(SightWindow,
                 "every kind of object can be placed, changed, copied and deleted, with undo",
                 "[sight]") {
    watch(levelFrom({"......#.....", "............", "......#.....", "......#.....", "......#.....",
                     "......#....."}));
    route().setEnds({{0, 0}, {11, 0}});
    put("G", {6, 1});
    CHECK(livePath().found());
    showing("Cost to open").setFocus();
    type("");
    CHECK_FALSE(livePath().found());
    QTest::mouseClick(&showing("Open"), Qt::LeftButton, {}, {8, 8});
    CHECK(livePath().found());

    press("M");
    drag({2, 3}, {3, 4});
    CHECK(object(1).as<Prop>()->length == 2);
    press("Z");
    CHECK(object(1).facing == 15);
    fill("Height", "0.75");
    CHECK(object(1).as<Prop>()->solidity.height == 0.75);
    fill("Height", "tall");
    fill("Height", "5000");
    CHECK(object(1).as<Prop>()->solidity.height == 0.75);
    put("Shift+M", {9, 1});
    put("U", {4, 0});
    press("A");
    for (const Cell corner : {Cell{8, 3}, {10, 3}, {9, 5}, {8, 3}})
        click(corner);
    press("Ctrl+D");
    CHECK(rowsIn("Objects") == Rows{"door 1 | door | 6,1", "crate 1 | box | 2,3",
                                    "pillar 1 | circle | 9,1", "lamp 1 | light | 4,0",
                                    "rock 1 | polygon | 9,4", "rock 2 | polygon | 10,4"});

    editRow("Custom properties", 0, 0, "loot");
    editRow("Custom properties", 0, 1, "12");
    CHECK(object(5).properties == std::map<std::string, CustomValue>{{"loot", 12.0}});
    clickRow("Objects", 2);
    press("Del");
    CHECK(level().objects.size() == 5);
    while (window().workspace().document().isModified())
        press("Ctrl+Z");
    CHECK(level().objects.empty());
}

TEST_CASE_METHOD(SightWindow, "a patrol is laid with the mouse, scrubbed and analysed", "[sight]") {
    watch(valueOf(Level::create({24, 12})));
    route().setEnds({{0, 11}, {23, 11}});
    put("N", {4, 4});
    press("Q");
    drag({12, 4}, {12, 7});
    settle();
    CHECK(rowsIn("Stops") == Rows{"1: 12,4 | 2.0 s | 90°"});
    CHECK(textOf("Patrol summary") == "One round takes 12 s.");
    press("F10");
    press("F10");
    CHECK(session().stage().poseOf(object(0)).at == Point{8.5, 4.5});
    const QPoint onToken = pointOf({8, 4}) + QPoint(-2, 3);
    CHECK(window().view().grab().toImage().pixelColor(onToken) == editor::ink::npc);
    auto& timeline = find<editor::Timeline>("Time slider");
    QTest::mouseClick(&timeline, Qt::LeftButton, {}, {timeline.xOf(275), timeline.height() - 10});
    CHECK(session().stage().poseOf(object(0)) == Pose{{12.5, 4.5}, 90});

    open("Stealth");
    awaitText("Least-seen path", "The least-seen path from S to G takes");
    CHECK_FALSE(rowsIn("Blind spots").empty());
    CHECK(groundColour({9, 5}).blue() > groundColour({9, 5}).green());
    CHECK(groundColour({23, 0}).blue() < groundColour({23, 0}).green());
    clickRow("Safe moments", 0);
    CHECK(session().tick() != 275);
    CHECK(session().lastTick() >= session().tick() + 23 * 50 / 4); // Time enough to walk the route.

    press("Ctrl+2"); // The same keys now step the search.
    awaitSearch();
    const int tick = session().tick();
    press("F10");
    CHECK(window().findChild<editor::SearchSession*>()->step() == 1);
    CHECK(session().tick() == tick);

    press("Ctrl+3");
    clickRow("Stops", 0);
    QTest::keyClick(&showing("Stops"), Qt::Key_Delete);
    CHECK(object(0).as<Unit>()->patrol.stops.empty());
}

TEST_CASE_METHOD(SightWindow, "shadows are stepped sector by sector", "[sight]") {
    watch(
        levelFrom({".........", ".........", "......#..", ".........", ".........", "........."}));
    put("N", {4, 2});
    open("FOV");
    const QColor seen = groundColour({2, 2});
    CHECK(groundColour({8, 2}).lightness() < seen.lightness());
    press("Shift+F5");
    CHECK(groundColour({2, 2}).lightness() < seen.lightness());
    press("F11");
    press("F11");
    CHECK_THAT(textOf("This moment"), has("Sector 1 of 8, row 2") && has("new edges of shadow: 1"));
    press("F10");
    press("F10");
    CHECK_THAT(textOf("This moment"), has("Sector 2 of 8"));
    press("F8");
    awaitText("This moment", "Done");
    CHECK(groundColour({2, 2}) == seen);
}

TEST_CASE_METHOD(SightWindow, "fog follows events and providers, and saves and loads", "[sight]") {
    watch(levelFrom({"....#.....", "....#.....", ".........."}));
    put("Shift+N", {0, 0});
    fill("Range", "2");
    open("Fog");
    awaitText("Fog summary", "6 visible, 0 explored, 0 known.\nNearest unexplored from 0,0: 2,1.");
    clickRow("Providers", 1);
    QTest::mouseClick(&showing("In use"), Qt::LeftButton, {}, {8, 8});
    QTest::mouseClick(&showing("Only tells"), Qt::LeftButton, {}, {8, 8});
    fill("Steps", "3");
    awaitText("Fog summary", "6 visible, 0 explored, 3 known.");

    choose("A Skill That Reveals");
    fill("Time", "1");
    fill("Radius", "0");
    fill("Duration", "1");
    fill("Position x", "9.5");
    CHECK(rowsIn("Events") == Rows{"1.0 s | player 1 reveals 9,0"});
    open("Fog");
    press("F8");
    awaitText("Fog summary", "6 visible, 1 explored");
    moveTo({9, 0});
    waitUntil([this] { return textOf("Fog under the mouse") == "9,0: seen 1.0 s ago, by skill"; });
    onDialogType(folder.pathOf("scout"));
    choose("Save Fog…");
    press("Shift+F5");
    awaitText("Fog summary", "0 explored");
    onDialogType(folder.pathOf("scout.wsfog"));
    choose("Load Fog…");
    awaitText("Fog summary", "1 explored");
    onDialogType(folder.write("bad.wsfog", "no fog"));
    choose("Load Fog…");
    CHECK_THAT(messages().at(0), has("bad.wsfog: byte 0: this is not a Waysmith fog file"));

    open("Log");
    CHECK(rowsIn("Event log") == Rows{"1.0 s | player 1 reveals 9,0 | 1"});
    onDialogType(folder.pathOf("log.csv"));
    choose("Export the Log as CSV…");
    CHECK_THAT(folder.read("log.csv"), has("\n1,skill,player 1,,9.5,0.5,,0,1,,1\n"));
    choose("Replay the Log");
    waitUntil([this] { return session().tick() > 2; });
}

TEST_CASE_METHOD(SightWindow, "high ground that is painted sees over a wall that is given a height",
                 "[sight]") {
    watch(levelFrom({"............", "....#.......", "............"}));
    put("N", {1, 1});
    put("Shift+N", {8, 1});
    press("Ctrl+1");
    chooseTerrain(wall);
    fill("Height", "2");
    press("Ctrl+3");
    CHECK_THAT(textOf("Tests"), has("whose top is at 2; the line passes at 1.5"));
    press("Shift+H");
    settle();
    click({1, 1});
    CHECK(level().heights.at({1, 1}) == 1);
    press("Ctrl+3");
    CHECK(textOf("Verdict") == "guard 1 sees player 1");
    press("Ctrl+Z");
    CHECK(textOf("Verdict") == "guard 1 does not see player 1");
}

TEST_CASE_METHOD(SightWindow, "the samples can be shown on every page, one after another",
                 "[sight]") {
    press("Ctrl+3");
    for (const QString page : {"Why", "FOV", "Fog", "Events", "Log", "Stealth"}) {
        open(page);
        for (const QString sample : {"manor-at-dusk", "uncharted-isle", "riverside-keep"}) {
            choose(sample + ".wslevel");
            settle();
            press("F10");
            window().grab();
            for (const auto& [unit, plan] : session().schedule()->plans())
                CHECK(plan.unreachable().empty());
        }
    }
}

TEST_CASE_METHOD(SightWindow, "a cone shows only where the player would be seen", "[sight]") {
    Level level = levelFrom(Rows(7, "............"));
    level.sight.conditions.daylight = 0.12;
    std::vector<int> seen{2, 3}; // The score is 0.1 at 2⅔ cells.
    const std::string_view change = GENERATE("none", "a lamp", "fog", "a bush");
    CAPTURE(change);
    if (change == "a lamp") {
        level.objects.push_back({.id = ObjectId{2}, .at = {7.5, 4.4}, .body = Light{.range = 1.1}});
        seen.push_back(7);
    } else if (change == "fog") {
        level.sight.conditions = {1, 0.45};
        seen.push_back(4);
    } else if (change == "a bush") {
        level.sight.conditions.daylight = 1;
        level.terrains[static_cast<int>(forest)].cover = 1;
        level.cells.set({5, 3}, forest);
        seen.insert(seen.end(), {4, 5});
    }
    // A guard who faces away leaves the same map and light, without the cone.
    level.objects.push_back({.id = ObjectId{1}, .at = {1.5, 3.5}, .facing = 180, .body = Unit{}});
    const auto colours = [&] {
        watch(level);
        std::map<int, QColor> row;
        for (int x = 2; x < 11; ++x)
            row[x] = groundColour({x, 3});
        return row;
    };
    const auto bare = colours();
    level.objects.back().facing = 0;
    std::vector<int> drawn;
    for (const auto& [x, colour] : colours()) {
        if (colour != bare.at(x)) drawn.push_back(x);
    }
    CHECK(drawn == seen);
}

} // namespace waysmith::test
