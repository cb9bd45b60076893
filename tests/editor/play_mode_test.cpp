#include "editor/fresh_window.hpp"
#include "inspect/bar_chart.hpp"
#include "inspect/timeline.hpp"
#include "modes/play/play_session.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <QDockWidget>

namespace waysmith::test {
namespace {

struct PlayWindow : FreshWindow {
    /// Two rooms with gaps at 10,1 and 10,6, twelve agents bound for 18,6, and a player at 2,1.
    PlayWindow() {
        Level level = *Level::create({20, 12});
        for (int y = 0; y < 12; ++y)
            level.cells.set({10, y}, y == 1 || y == 6 ? plain : wall);
        level.objects = {blankObject(ObjectKind::Player),
                         {.id = ObjectId{2}, .at = {3.5, 7.5}, .body = Spawn{12, {18, 6}}}};
        level.objects[0].id = ObjectId{1};
        level.objects[0].at = {2.5, 1.5};
        show(std::move(level), {0, 11}, {0, 11});
        press("Ctrl+6");
        QTest::qWait(1);
        session();
    }

    /// Once the worker has caught up.
    editor::PlaySession& session() {
        auto& own = *window().findChild<editor::PlaySession*>();
        waitUntil([&] { return own.isCurrent(); });
        return own;
    }
    std::string settledText(const QString& label) {
        session();
        return textOf(label);
    }
    Rows settledRows(const QString& table) {
        session();
        return rowsIn(table);
    }
    std::vector<Point> places() {
        std::vector<Point> all;
        for (const Agent& agent : session().agents())
            all.push_back(agent.at);
        return all;
    }
    std::string moment() { return settledText("This moment of play"); }
    void scrubTo(int tick) {
        auto& timeline = find<editor::Timeline>("Play timeline");
        QTest::mouseClick(&timeline, Qt::LeftButton, {},
                          {timeline.xOf(tick), timeline.height() - 9});
    }
    void fill(const QString& box, const QString& text) {
        showing(box).setFocus();
        type(text);
    }
};

} // namespace

TEST_CASE_METHOD(PlayWindow, "what was painted later is paler, however much there is", "[play]") {
    const int side = GENERATE(8, 200, 600); // Outlined, shaded by rows, and shaded by chunks.
    Level wide = *Level::create({side + 128, side});
    wide.objects = {level().objects[0]};
    show(std::move(wide), {0, 0}, {0, 0});
    press("F10");
    session();
    window().workspace().document().edit("Flood", [side](Level& later) {
        for (int y = 0; y < side; ++y)
            later.cells.fillRow({128, y}, side, water);
    });
    session();
    const Cell flooded{128 + side / 2, side / 2};
    const Cell dry{60, side / 2};
    const std::array now{colourAt(flooded), colourAt(dry)};
    press("Shift+F10");
    session();
    CHECK(colourAt(flooded).lightness() > now[0].lightness() + 30);
    CHECK(colourAt(dry) == now[1]);
}

TEST_CASE_METHOD(PlayWindow, "play, paint in the way, scrub back and stop", "[play]") {
    const Level before = level();
    const std::vector<Point> start = places();
    CHECK_THAT(moment(), has("Agents: 13"));
    press("F11");
    CHECK(session().tick() == 1);
    press("F5");
    waitUntil([this] { return session().tick() >= 5; });
    press("B");
    mouseDown({10, 6});
    const int painted = session().tick();
    waitUntil([&] { return session().tick() > painted + 2; });
    mouseUp({10, 6});
    press("F8");
    awaitText("This moment of play", "12 arrived");
    const QColor bare = colourAt({10, 1});
    press("T");
    CHECK(session().frame().shading->shades.at({10, 1}) != editor::Shade::None);
    CHECK(session().frame().shading->shades.at({10, 6}) == editor::Shade::None);
    CHECK(colourAt({10, 1}) != bare);

    scrubTo(100);
    const int middle = session().tick();
    const std::vector<Point> then = places();
    CHECK(std::abs(middle - 100) <= 1);
    CHECK_THAT(moment(), has("12 walking"));
    scrubTo(0);
    CHECK(places() == start);
    scrubTo(middle);
    CHECK(places() == then);

    press("Ctrl+F5");
    CHECK(session().tick() == 0);
    CHECK(session().frame().records.empty());
    CHECK(places() == start);
    CHECK(level().objects == before.objects);
    CHECK(level().cells.at({10, 6}) == wall);
    press("Ctrl+Z");
    CHECK(level() == before);
}

TEST_CASE_METHOD(PlayWindow, "units are selected, sent, walked and debugged", "[play]") {
    drag({0, 4}, {7, 10});
    CHECK_THAT(settledText("Selected agents"), has("12 selected"));
    pick("March as", "Column");
    click({7, 2}, Qt::RightButton);
    press("F8");
    awaitText("This moment of play", "12 arrived");
    CHECK(session().agents()[5].goal == Cell{7, 2});

    clickRow("Agents", 0);
    const double x = session().agents()[0].at.x;
    window().findChild<editor::MapView*>()->setFocus();
    QTest::keyPress(window().windowHandle(), Qt::Key_A);
    waitUntil([&] { return session().agents()[0].at.x < x - 1; });
    QTest::keyRelease(window().windowHandle(), Qt::Key_A);
    press("F5");
    CHECK(session().agents()[0].state == Agent::State::Idle);

    click({15, 9}, Qt::RightButton);
    press("F10");
    const Rows facts = settledRows("The selected agent");
    CHECK(Rows(facts.begin(), facts.begin() + 3) ==
          Rows{"State | walking", "Goal | 15,9", "Plan | its own path"});
    press("O");
    waitUntil(
        [this] { return window().findChild<QDockWidget*>("modeDock")->windowTitle() == "Search"; });
    CHECK(route().query().goal == Cell{15, 9});
    CHECK_FALSE(window().workspace().document().isModified());
}

TEST_CASE_METHOD(PlayWindow, "a skill is added, aimed, limited and cast", "[play]") {
    choose("Add Skill");
    fill("Damage", "100");
    fill("At most", "3");
    click({3, 7});
    CHECK_THAT(settledText("Whom the skill hits"), has("3 hit, 9 left out"));
    CHECK_THAT(settledRows("Verdicts").at(3), has("over the limit"));
    pick("Hits", "Allies");
    CHECK_THAT(settledRows("Verdicts").at(0), has("wrong faction"));
    press("Ctrl+Z");
    choose("Cast the Skill");
    CHECK_THAT(moment(), has("3 dead"));
}

TEST_CASE_METHOD(PlayWindow, "a table is edited, and a chest draws from it", "[play]") {
    choose("Add Table");
    fill("Pity after", "1");
    CHECK(settledRows("Entries") == Rows{"common | 9 | 47.37%", "rare (rare) | 1 | 52.63%"});
    const auto& bar = find<editor::BarChart>("Simulated draws").bars().at(1);
    CHECK(bar.parts[0] + bar.parts[1] == Approx(5263).margin(100));

    choose("Chest");
    click({4, 1});
    reveal(find<QWidget>("Entries"));
    fill("Name", "<b>gold</b>");
    CHECK(level().objects.back().as<Chest>()->table == "<b>gold</b>");
    click({2, 1});
    click({4, 2}, Qt::RightButton);
    press("F8");
    reveal(find<QWidget>("Drop log"));
    waitUntil([this] { return settledRows("Drop log").size() == 1; });
    CHECK_THAT(settledRows("Drop log")[0], has("chest 1"));
}

TEST_CASE_METHOD(PlayWindow, "spawn points are placed and edited, and a cramped one says so",
                 "[play]") {
    press("N");
    drag({15, 3}, {15, 10});
    REQUIRE(level().objects.size() == 3);
    CHECK(level().objects.back().as<Spawn>()->goal == Cell{15, 10});
    awaitText("This moment of play", "Agents: 63");
    fill("Agents", "900");
    CHECK_THAT(moment(), has("\"spawn 1\" has room for"));
    press("F5");
    press("F8");
    choose("Delete Object");
    CHECK_THAT(moment(), has("Agents: 13"));
}

} // namespace waysmith::test
