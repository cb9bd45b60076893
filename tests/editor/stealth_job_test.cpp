// A designer's stealth level: many objects at once, guard types, areas, keys, and Play's outcome.
#include "editor/fresh_window.hpp"
#include "inspect/timeline.hpp"
#include "inspect/transport.hpp"
#include "modes/play/play_session.hpp"
#include "modes/sight/sight_session.hpp"

#include <waysmith/level/areas.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

#include <QAbstractItemView>
#include <QLabel>
#include <QTabBar>

namespace waysmith::test {
namespace {

struct StealthWindow : FreshWindow {
    StealthWindow() { begin(valueOf(Level::create({16, 10}))); }

    editor::SightSession& sight() { return *window().findChild<editor::SightSession*>(); }
    editor::PlaySession& play() {
        auto& own = *window().findChild<editor::PlaySession*>();
        waitUntil([&] { return own.isCurrent(); });
        return own;
    }
    void begin(Level level) {
        const Cell last{level.grid.width - 1, level.grid.height - 1};
        show(std::move(level), last, last);
        press("Ctrl+3");
        settle();
    }
    /// A thief at 0,0, a key at 0,3, its door at 7,1, the goal behind that, and two guards.
    void beginVault() {
        begin(valueOf(loadLevel(WAYSMITH_SOURCE_DIR "/tests/data/version2-stealth.wslevel")));
    }
    void settle() {
        waitUntil([this] { return sight().isCurrent(); });
        QTest::qWait(1);
    }
    void put(const QString& key, Cell cell) {
        press(key);
        click(cell);
        settle();
    }
    void fill(const QString& name, const QString& text) {
        showing(name).setFocus();
        type(text);
        window().view().setFocus();
        settle();
    }
    bool showsLabel(const QString& text) {
        return std::ranges::any_of(window().findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text() == text;
        });
    }
    const LevelObject& object(std::size_t index) { return level().objects.at(index); }
    std::vector<double> ranges() {
        std::vector<double> all;
        for (const LevelObject& own : level().objects) {
            if (kindOf(own) == ObjectKind::Npc) all.push_back(own.as<Unit>()->vision.range);
        }
        return all;
    }
    Rows flags() {
        Rows words;
        for (const auto& flag : find<editor::Timeline>("Play timeline").flags())
            words.push_back(flag.words.toStdString());
        return words;
    }
    bool isClockRunning() {
        return std::ranges::any_of(window().findChildren<editor::Transport*>(),
                                   &editor::Transport::isPlaying);
    }
    void placeThreeGuards() {
        for (const int y : {1, 4, 7})
            put("N", {2, y});
    }
};

using Ranges = std::vector<double>;

} // namespace

TEST_CASE_METHOD(StealthWindow, "objects are selected by a box or Ctrl+click, and edited as one",
                 "[stealth]") {
    placeThreeGuards();
    fill("Range", "5");
    put("U", {9, 1});
    const Level before = level();

    drag({0, 0}, {4, 5});
    CHECK(textOf("Selection") == "2 objects");
    click({2, 7}, Qt::LeftButton, Qt::ControlModifier);
    click({2, 1}, Qt::LeftButton, Qt::ControlModifier);
    CHECK(sight().selection() == std::set{object(1).id, object(2).id});
    CHECK(find<QAbstractItemView>("Objects").selectionModel()->selectedRows().size() == 2);
    CHECK(showsLabel("Range ≠"));
    CHECK_FALSE(showsLabel("Name"));
    fill("Range", "8"); // What the box shows already.
    CHECK(ranges() == Ranges{8, 8, 8});
    CHECK(showsLabel("Range"));
    press("Ctrl+Z");
    fill("Range", "3");
    CHECK(ranges() == Ranges{8, 3, 3});
    press("Ctrl+Z");
    CHECK(level() == before);

    drag({2, 4}, {5, 5});
    CHECK(std::array{object(0).at, object(1).at, object(2).at} ==
          std::array{Point{2.5, 1.5}, Point{5.5, 5.5}, Point{5.5, 8.5}});
    press("Ctrl+Z");
    drag({2, 4}, {2, 9}); // The lower one would leave the map.
    CHECK(level() == before);

    press("Ctrl+D");
    CHECK(rowsIn("Objects").back() == "guard 5 | NPC | 3,7");
    press("Ctrl+Z");
    press("Ctrl+A");
    CHECK_FALSE(showsLabel("Team")); // A lamp has none.
    editRow("Custom properties", 0, 0, "wing");
    CHECK(object(3).properties.contains("wing"));
    press("Ctrl+Z");
    window().view().setFocus();
    press("Del");
    CHECK(level().objects.empty());
    press("Ctrl+Z");
    CHECK(level() == before);
}

TEST_CASE_METHOD(StealthWindow, "a guard type tunes its guards, but not their own values",
                 "[stealth]") {
    placeThreeGuards();
    drag({0, 0}, {4, 5});
    choose("New Guard Type");
    fill("Name", "sentry");
    fill("Range", "11");
    CHECK(rowsIn("Guard types") == Rows{"sentry | 2"});
    CHECK(ranges() == Ranges{11, 11, 8});
    press("Ctrl+Z");
    CHECK(ranges() == Ranges{8, 8, 8});
    press("Ctrl+Shift+Z");

    reveal(find<QWidget>("Own values"));
    click({2, 7});
    pick("Guard type", "sentry");
    CHECK(ranges() == Ranges{11, 11, 11});
    fill("Range", "4");
    CHECK(textOf("Own values") == "Own: Range");
    reveal(find<QWidget>("Guard types"));
    fill("Range", "6");
    CHECK(ranges() == Ranges{6, 6, 4});
    CHECK(valueOf(parseLevel(valueOf(levelText(level())))) == level());
    choose("Reset to the Guard Type");
    CHECK(ranges() == Ranges{6, 6, 6});
    choose("Select the Guards of This Type");
    CHECK(sight().selection().size() == 3);
    choose("Delete Guard Type");
    CHECK(ranges() == Ranges{6, 6, 6});
    CHECK(object(0).as<Unit>()->guardType.empty());
}

TEST_CASE_METHOD(StealthWindow, "an area is drawn, moved, checked and renamed", "[stealth]") {
    const QColor bare = colourAt({4, 4});
    press("Shift+A");
    drag({3, 2}, {6, 5});
    CHECK(cellsOfArea(object(0), level().grid).size() == 16);
    CHECK(colourAt({4, 4}) != bare);
    drag({4, 4}, {5, 4});
    CHECK(cellsOfArea(object(0), level().grid).front() == Cell{4, 2});

    press("Shift+A");
    for (const Cell corner : {Cell{9, 1}, {13, 1}, {13, 5}})
        click(corner);
    press("Return");
    CHECK(rowsIn("Objects").size() == 2);

    choose("Check That A Cannot Enter an Area");
    waitUntil(
        [this] { return rowsIn("Checks") == Rows{R"("start" cannot enter "area 1" | fails)"}; });
    press("Ctrl+3");
    settle();
    click({5, 4});
    fill("Name", "vault");
    CHECK(level().checks.at(0).area == "vault");
}

TEST_CASE_METHOD(StealthWindow, "a key locks the selected door, or the one it is dragged to",
                 "[stealth]") {
    put("G", {8, 2});
    put("G", {8, 6});
    put("Shift+G", {2, 2});
    CHECK(object(1).as<Door>()->key == "key 1");
    CHECK(object(0).as<Door>()->key.empty());
    press("Shift+G");
    drag({2, 6}, {8, 2});
    fill("Key", "brass");
    CHECK(object(0).as<Door>()->key == "brass");
    CHECK(object(3).name == "brass");
    press("Del");
    click({8, 2});
    CHECK_THAT(textOf("About the selection"), has("Nobody has its key"));

    // A name that a lock still has is not given out again, and a door that is locked is shut.
    click({2, 2});
    press("Del");
    put("G", {12, 4});
    tick("Open");
    REQUIRE(object(2).as<Door>()->open);
    put("Shift+G", {2, 2});
    CHECK(object(2).as<Door>()->key == "key 2");
    CHECK_FALSE(object(2).as<Door>()->open);
}

TEST_CASE_METHOD(StealthWindow, "a door fills a wide gap, and Enter gives the keys back to the map",
                 "[stealth]") {
    begin(levelFrom({"...#....", "...#....", "........", "........", "...#....", "...#...."}));
    put("G", {3, 2});
    CHECK(object(0).at == Point{3.5, 3});
    CHECK(object(0).facing == 0);
    CHECK(object(0).as<Door>()->width == 2);
    showing("Key").setFocus();
    type("brass");
    QTest::qWait(1);
    CHECK(window().view().hasFocus());
    CHECK(object(0).as<Door>()->key == "brass");
}

TEST_CASE_METHOD(StealthWindow, "Enter or a double click finishes a patrol", "[stealth]") {
    put("N", {2, 2});
    put("Q", {8, 2});
    click({8, 6});
    if (GENERATE(true, false)) {
        press("Return");
    } else {
        click({8, 6});
    }
    click({2, 8});
    CHECK(object(0).as<Unit>()->patrol.stops == std::vector<PatrolStop>{{{8, 2}}, {{8, 6}}});
    CHECK(sight().selection().empty());
}

TEST_CASE_METHOD(StealthWindow, "a new lamp says that it is day, and offers night", "[stealth]") {
    put("U", {3, 3});
    CHECK_THAT(textOf("About the selection"), has("In full daylight a lamp adds nothing"));
    CHECK(showing("Daylight").isEnabled());
    const int day = colourAt({13, 1}).lightness();
    press("Shift+U");
    settle();
    CHECK(colourAt({13, 1}).lightness() < day - 60);
    CHECK(colourAt({4, 3}).lightness() > colourAt({13, 1}).lightness() + 40);
    CHECK_THAT(textOf("About the selection"), has("Guards see better"));
}

TEST_CASE_METHOD(StealthWindow, "Why says when the dark hides the player", "[stealth]") {
    put("N", {2, 4});
    put("Shift+N", {6, 4});
    CHECK_THAT(textOf("Tests"), !has("dark") && !has("layer"));
    press("Shift+U");
    settle();
    CHECK_THAT(textOf("Tests"), has("where it is lit") && has("too dark there. Add a lamp"));
    CHECK_THAT(rowsIn("Watchers").at(0), has("too dark"));
}

TEST_CASE_METHOD(StealthWindow, "the legend tells of a guard on another floor", "[stealth]") {
    begin(valueOf(Level::create(Grid{8, 6}.withFloors(2))));
    CHECK(find<QTabBar>("Floor shown").tabText(1).startsWith("1 · "));
    window().view().camera().showFloor(0);
    put("N", {2, 2});
    const auto entries = [this] {
        return std::ranges::count(window().view().legend(), "on another floor",
                                  &editor::LegendEntry::label);
    };
    CHECK(entries() == 0);
    press("PgUp");
    CHECK(entries() == 1);
}

TEST_CASE_METHOD(StealthWindow, "the analysis starts from the player, and names a shut door",
                 "[stealth]") {
    beginVault();
    choose("Show Blind Spots");
    // To the key and back, then through the door: S, which is beside the goal, would take no time.
    awaitText("Least-seen path", "from thief to vault, by way of brass key, takes 3.5 s");
    drag({0, 3}, {9, 4});
    awaitText("Least-seen path", "vault door is locked, and its key, brass, is out of reach");
    press("Del");
    awaitText("Least-seen path", "vault door is locked, and its key, brass, lies nowhere");
    click({7, 1});
    fill("Key", "");
    awaitText("Least-seen path", "vault door is shut, and has no cost to open");
}

TEST_CASE_METHOD(StealthWindow, "no safe window is of no length", "[stealth]") {
    // A narrow beam that spins once a second leaves single frames between its sweeps.
    Level level = valueOf(Level::create({9, 9}));
    level.objects = {blankObject(ObjectKind::Player), blankObject(ObjectKind::Npc)};
    level.objects[0].id = ObjectId{1};
    level.objects[0].at = {7.5, 4.5};
    Unit beam{.vision = {.angle = 280}, .patrol = {.turnSpeed = 360}};
    for (const double facing : {120, 240})
        beam.patrol.stops.push_back({{4, 4}, 0, facing});
    level.objects[1] = {.id = ObjectId{2}, .at = {4.5, 4.5}, .body = beam};
    begin(level);
    route().setEnds({{0, 0}, {8, 4}});
    const PatrolSchedule schedule(level);
    const std::vector<bool> isSafe =
        safeDepartures(schedule, intruderOf(level), {{{7, 4}, {8, 4}}, {0, 1}});
    REQUIRE(std::ranges::count(isSafe, true) == 1);
    choose("Show Blind Spots");
    awaitText("Least-seen path", "from player 1 to G takes");
    CHECK(rowsIn("Safe moments").empty());
}

TEST_CASE_METHOD(StealthWindow, "an order starts the clock, and the run stops at the goal",
                 "[stealth]") {
    beginVault();
    press("Ctrl+6");
    play();
    click({11, 0}, Qt::RightButton);
    waitUntil([this] { return play().frame().tick > 2; });
    press("F8");
    awaitText("This moment of play", "1 arrived");
    CHECK_THAT(textOf("This moment of play"), has("vault door is locked, and needs brass."));
    CHECK(play().agents()[0].goal == Cell{6, 1});
    CHECK(play().frame().lockedOut == std::vector{ObjectId{4}});

    waitUntil([this] { return !isClockRunning(); });
    click({0, 3}, Qt::RightButton);
    awaitText("This moment of play", "1 ready to set off");
    press("F8");
    waitUntil([this] { return !isClockRunning(); });
    awaitText("This moment of play", "thief picked up brass key at");
    CHECK(play().staged().findObject(ObjectId{5}) == nullptr);
    click({11, 0}, Qt::RightButton);
    press("F8");
    awaitText("This moment of play", "Never spotted.");
    CHECK_THAT(textOf("This moment of play"),
               has("thief reached vault at") && has("1 reached vault"));
    CHECK(rowsIn("Agents").at(0) == "thief | reached vault");
    CHECK(std::ranges::count(rowsIn("The selected agent"), "Keys found | brass") == 1);
    CHECK(play().tick() == play().frame().outcome()->tick);
    CHECK(flags() == Rows{"reached vault", "hall", "hall", "brass key"});

    // The debugger's search has the key too.
    press("O");
    waitUntil([this] { return route().gameSearch() && route().isCurrent(); });
    CHECK(livePath().cells.back() == Cell{11, 0});
}

TEST_CASE_METHOD(StealthWindow, "a locked door upstairs is named, and the view takes the stairs",
                 "[stealth]") {
    Level level = valueOf(Level::create(Grid{8, 6}.withFloors(2)));
    const auto upstairs = [grid = level.grid](Cell cell) { return grid.onFloor(cell, 1); };
    level.links = {{{3, 1}, upstairs({3, 1})}};
    level.objects = {{ObjectId{1}, "gate", level.grid.centre(upstairs({6, 3})), 0,
                      Door{.width = 7, .key = "brass"}}};
    begin(level);
    editor::Camera& camera = window().view().camera();
    camera.showFloor(0);
    put("Shift+N", {1, 1});
    press("Ctrl+6");
    play();
    press("PgUp");
    click(upstairs({7, 0}), Qt::RightButton);
    CHECK(camera.floor() == 0);
    awaitText("This moment of play", "gate is locked, and needs brass.");
    CHECK(level.grid.onFloor(play().agents()[0].goal.value_or(Cell{}), 0).x == 5);
    press("PgUp");
    click(upstairs({1, 4}), Qt::RightButton);
    REQUIRE(camera.floor() == 0);
    press("F8");
    waitUntil([&] { return camera.floor() == 1; });
    CHECK_THAT(textOf("This moment of play"), !has("locked"));
}

TEST_CASE_METHOD(StealthWindow, "a player who is walked onto stairs climbs them, and walks on",
                 "[stealth]") {
    Level level = valueOf(Level::create(Grid{8, 3}.withFloors(2)));
    level.links = {{{3, 1}, level.grid.onFloor({4, 1}, 1)}};
    begin(level);
    window().view().camera().showFloor(0);
    put("Shift+N", {1, 1});
    press("Ctrl+6");
    play();
    window().view().setFocus();
    QTest::keyPress(window().windowHandle(), Qt::Key_D);
    waitUntil([&] {
        return level.grid.cellAt(play().agents()[0].at) == level.grid.onFloor({7, 1}, 1);
    });
    QTest::keyRelease(window().windowHandle(), Qt::Key_D);
    CHECK(window().view().camera().floor() == 1);
}

TEST_CASE_METHOD(StealthWindow, "a guard spots and catches the player, on the timeline too",
                 "[stealth]") {
    put("Shift+N", {6, 4});
    put("N", {2, 4});
    press("Ctrl+6");
    play();
    const auto top = [this] {
        return window().view().grab().toImage().pixelColor(window().view().width() / 2, 11);
    };
    const QColor bare = top();
    press("F5");
    awaitText("This moment of play", "guard 1 spotted player 1 at");
    awaitText("This moment of play", "guard 1 caught player 1 at");
    CHECK_FALSE(isClockRunning());
    const int caught = play().tick();
    CHECK(caught == play().frame().outcome()->tick);
    CHECK(flags() == Rows{"caught", "spotted"});
    CHECK(top() != bare);
    CHECK(rowsIn("Agents").at(0) == "player 1 | caught");

    const auto& timeline = find<editor::Timeline>("Play timeline");
    CHECK(timeline.series().at(0).name == "guards who see a player");
    CHECK(timeline.series().at(0).valueAt(caught) == 1);
    choose("Plot Tick Times");
    CHECK(timeline.series().at(0).name == "slowest tick, ms");

    press("Shift+F11");
    CHECK(play().frame().outcome() == nullptr);
    CHECK(flags().size() == 2);
    press("F11");
    press("F5");
    waitUntil([&] { return play().tick() > caught + 3; });
}

} // namespace waysmith::test
