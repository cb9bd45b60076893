// Sizes, heights, doors and the questions of a running game, as the editor shows them.
#include "editor/fresh_window.hpp"
#include "modes/play/play_session.hpp"
#include "overlays/ink.hpp"

#include <waysmith/tools/replay/patrol_schedule.hpp>

#include <QLabel>

namespace waysmith::test {
namespace {

struct RulesWindow : FreshWindow {
    void fill(const QString& box, const QString& text) {
        showing(box).setFocus();
        type(text);
    }
    const Path& searched() {
        awaitSearch();
        return window().findChild<editor::SearchSession*>()->main().run()->path;
    }
};

} // namespace

TEST_CASE_METHOD(RulesWindow, "a profile gets a size, limits and keys, and the map shows its room",
                 "[step-rules]") {
    Level level = levelFrom({"...###...", ".........", "...###...", ".........", "........."});
    level.profiles = {{"ogre"}, {"imp"}};
    show(level, {0, 0}, {7, 0});
    clickRow("Profiles", 0, 1);
    CHECK(route().profile().name == "ogre");
    CHECK(std::ranges::count(livePath().cells, Cell{4, 1}) == 1);
    // Any 8 pixels of a row cross the hatching once.
    const auto lightnessRange = [this](Cell cell) {
        const QImage row = window().view().grab({pointOf(cell), QSize(8, 1)}).toImage();
        std::vector<int> values(row.width());
        for (int x = 0; x < row.width(); ++x)
            values[x] = row.pixelColor(x, 0).lightness();
        return std::ranges::minmax(values);
    };
    const int open = colourAt({1, 4}).lightness();

    fill("Size", "2");
    fill("Climbs at most", "1");
    fill("Keys", " brass, iron,");
    CHECK(this->level().profiles[0] ==
          Profile{.name = "ogre", .size = 2, .maxClimb = 1, .keys = {"brass", "iron"}});
    CHECK(std::ranges::count(livePath().cells, Cell{4, 3}) == 1);
    CHECK(lightnessRange({4, 1}).min < open - 30);
    CHECK(lightnessRange({4, 1}).max >= open - 5);
    press("Ctrl+Z");
    CHECK(this->level().profiles[0].keys.empty());
    clickRow("Profiles", 0, 2);
    fill("Size", "3");
    CHECK(this->level().profiles[1].size == 3);
    CHECK(std::ranges::any_of(window().findChildren<QLabel*>(), [](QLabel* label) {
        return label->isVisible() && label->text() == "imp";
    }));
}

TEST_CASE_METHOD(RulesWindow, "why no path knows too big, too steep and locked", "[step-rules]") {
    Level level = levelFrom({"..#..", ".....", "..#.."});
    level.profiles = {{.name = "unit", .maxClimb = 1}};
    const std::string reason =
        GENERATE("Too big", "Too steep", R"(Locked: vault needs the key "brass")");
    if (reason == "Too big") level.profiles[0].size = 2;
    if (reason == "Too steep") level.heights.set({2, 1}, 2);
    if (reason.starts_with("Locked"))
        level.objects = {
            {.id = ObjectId{1}, .name = "vault", .at = {2.5, 1.5}, .body = Door{.key = "brass"}}};
    debug(level, {0, 0}, {3, 0});
    set("Profile", "unit");
    press("Y");
    awaitText("Why", reason);
    CHECK_THAT(textOf("Why"), has("unit"));
}

TEST_CASE_METHOD(RulesWindow, "the debugger steps through the other questions", "[step-rules]") {
    debug(levelFrom({"............"}), {4, 0}, {11, 0});
    choose("Show the Nearest Goal");
    click({1, 0}, Qt::LeftButton, Qt::ShiftModifier);
    CHECK(searched().cells.back() == Cell{1, 0});
    press("Shift+F5");
    press("F10");
    CHECK_THAT(textOf("Search state"), has("Nearest goal, step 1"));

    click({2, 0}, Qt::LeftButton, Qt::ControlModifier);
    CHECK(searched().cells.back() == Cell{11, 0});
    CHECK(colourAt({2, 0}) == editor::ink::thinWall);
    click({2, 0}, Qt::LeftButton, Qt::ControlModifier);
    CHECK(searched().cost == 7);
    click({3, 0}, Qt::LeftButton, Qt::ControlModifier);
    choose("Clear Units, Zones and Danger");
    CHECK(searched().cost == 3);
    click({1, 0}, Qt::LeftButton, Qt::ShiftModifier);

    choose("Show Coming into Range");
    fill("Budget", "3");
    CHECK(searched().cells.back() == Cell{8, 0});
    choose("Show Fleeing");
    CHECK(searched().cells.back() == Cell{1, 0});
}

TEST_CASE_METHOD(RulesWindow, "a door that is placed opens, for the path and for a patrol",
                 "[step-rules]") {
    Level level = levelFrom({"...#...", ".......", "...#..."});
    level.objects = {{.id = ObjectId{1}, .at = {0.5, 1.5}, .body = Unit{.patrol = {{{{6, 1}}}}}}};
    show(level, {0, 0}, {6, 0});
    const double open = livePath().cost;
    press("Ctrl+3");
    press("G");
    click({3, 1});
    CHECK(livePath().cost == Approx(open + 2));

    level = this->level();
    std::get<Door>(level.objects[1].body).shutsAgain = true;
    const PatrolSchedule schedule(level);
    const auto isOpenAt = [&](double time) {
        LiveNavigation world = valueOf(LiveNavigation::create(level));
        schedule.playOn(world, time);
        return world.isOpen(level.objects[1].id);
    };
    CHECK(schedule.poseAt(level.objects[0], 1.9).at.x == Approx(2.5));
    CHECK_FALSE(isOpenAt(1.9));
    CHECK(isOpenAt(2.5));
    CHECK_FALSE(isOpenAt(4));
}

TEST_CASE_METHOD(RulesWindow,
                 "a wall is knocked down while the crowd runs, and is back before that",
                 "[step-rules]") {
    Level level = levelFrom(Rows(5, "......#....."));
    level.objects = {{.id = ObjectId{1}, .at = {1.5, 2.5}, .body = Spawn{4, {10, 2}}}};
    show(level, {0, 0}, {0, 0});
    press("Ctrl+6");
    auto& play = *window().findChild<editor::PlaySession*>();
    const auto pressAndWait = [&](const QString& key) {
        waitUntil([&] { return play.isCurrent(); });
        press(key);
        waitUntil([&] { return play.isCurrent(); });
    };
    pressAndWait("F10");
    pressAndWait("F10");
    pressAndWait("E");
    click({6, 2});
    pressAndWait("F8");
    awaitText("This moment of play", "4 arrived");
    CHECK(play.frame().cells.at({6, 2}) == plain);
    while (play.tick() >= 2 * ticksPerSecond)
        pressAndWait("Shift+F10");
    CHECK(play.frame().cells.at({6, 2}) == wall);
    CHECK(std::ranges::all_of(play.agents(), [](const Agent& agent) { return agent.at.x < 6; }));
}

} // namespace waysmith::test
