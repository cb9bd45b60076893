// Floors in the window: painting them, looking from one to the next, and following a search.
#include "editor/fresh_window.hpp"
#include "modes/play/play_session.hpp"
#include "support/floors.hpp"

#include <QTabBar>

namespace waysmith::test {
namespace {

struct FloorsWindow : FreshWindow {
    editor::Camera& camera() { return window().view().camera(); }
    Cell at(int x, int y, int floor) { return cellAt(level(), x, y, floor); }
    void showFloors(const std::vector<Rows>& floors) {
        const Cell last{static_cast<int>(floors[0][0].size()) - 1,
                        static_cast<int>(floors[0].size()) - 1};
        show(floorsFrom(floors), last, last);
    }
};

} // namespace

TEST_CASE_METHOD(FloorsWindow, "one drag makes a bridge, and one undo takes it away", "[floors]") {
    const Level river = levelFrom(Rows(5, "...www..."));
    show(river, {0, 0}, {8, 0});
    const QColor open = colourAt({4, 3});
    CHECK_FALSE(livePath().found());
    chooseTerrain(grass);
    press("G");
    drag({2, 3}, {6, 3});
    CHECK(rowsOn(level(), 1)[3] == "   ,,,   ");
    CHECK(livePath().found());
    CHECK(livePath().cells.back() == Cell{8, 0});
    CHECK(find<QTabBar>("Floor shown").isVisible());
    drag({2, 4}, {6, 4});
    CHECK(level().grid.floors.count == 2);
    moveTo({0, 4});
    CHECK(colourAt({4, 4}).lightness() < open.lightness() - 10);
    click({2, 3}, Qt::RightButton);
    CHECK(level().joins.size() == 3);
    for (int undone = 0; undone < 3; ++undone)
        press("Ctrl+Z");
    CHECK(level() == river);
    CHECK_FALSE(find<QTabBar>("Floor shown").isVisible());
}

TEST_CASE_METHOD(FloorsWindow, "floors are added, named, copied, moved and removed", "[floors]") {
    show(levelFrom({"=...", "...."}), {1, 1}, {3, 1});
    choose("Add Floor");
    CHECK(camera().floor() == 1);
    editRow("Floors", 0, 1, "loft");
    editRow("Floors", 0, 2, "2,5");
    click(at(2, 0, 1));
    choose("Duplicate Floor");
    CHECK(rowsIn("Floors") == Rows{"2 | loft copy | 5.5", "1 | loft | 2.5", "0 | ground | 0"});
    CHECK(rowsOn(level(), 2) == Rows{"  # ", "    "});
    clickRow("Floors", 1, 1);
    CHECK(camera().floor() == 1);
    choose("Move Floor Down");
    CHECK(rowsIn("Floors") == Rows{"2 | loft copy | 5.5", "1 | ground | 2.5", "0 | loft | 0"});
    CHECK(livePath().cost == 2);
    CHECK(route().ends()->start == at(1, 1, 1));
    choose("Remove Floor");
    CHECK(rowsOn(level(), 0) == Rows{"=...", "...."});
    CHECK(route().ends()->start == Cell{1, 1});
}

TEST_CASE_METHOD(FloorsWindow, "tools keep to the floor that is shown, with the one below faint",
                 "[floors]") {
    showFloors({Rows(4, "......"), Rows(4, "      ")});
    const QPoint place = pointOf({1, 1});
    const QColor ground = colourAt({1, 1});
    press("PgUp");
    CHECK(pointOf(at(1, 1, 1)) == place);
    const QColor faint = colourAt(at(1, 1, 1));
    CHECK(faint != ground);
    CHECK(faint.rgb() != window().view().palette().color(QPalette::Dark).rgb());

    for (int size = 1; size < 40; ++size)
        press("]");
    click(at(0, 0, 1));
    CHECK(rowsOn(level(), 1) == Rows(4, "######"));
    CHECK(rowsOn(level(), 0) == Rows(4, "......"));
    press("E");
    click(at(0, 0, 1));
    CHECK(rowsOn(level(), 1) == Rows(4, "      "));
    press("PgDown");
    press("Ctrl+Z");
    CHECK(camera().floor() == 1);
}

TEST_CASE_METHOD(FloorsWindow, "a stroke ends when the floor changes, and a link goes along",
                 "[floors]") {
    showFloors({Rows(3, "......"), Rows(3, "......")});
    mouseDown({0, 0});
    press("PgUp");
    moveTo(at(4, 0, 1));
    mouseUp(at(4, 0, 1));
    CHECK(rowsOn(level(), 0)[0] == "#.....");
    CHECK(rowsOn(level(), 1)[0] == "......");
    press("J");
    mouseDown(at(1, 1, 1));
    press("PgDown");
    moveTo({3, 1});
    mouseUp({3, 1});
    CHECK(level().links == std::vector<Link>{{at(1, 1, 1), {3, 1}}});
}

TEST_CASE_METHOD(FloorsWindow, "the clipboard and the selection go from floor to floor",
                 "[floors]") {
    showFloors({{"#=#...", "......", "......"}, Rows(3, "      ")});
    press("R");
    drag({0, 0}, {2, 0});
    press("Ctrl+C");
    press("PgUp");
    press("F");
    click(at(1, 0, 1));
    CHECK(rowsOn(level(), 1)[0] == "###   ");
    press("Ctrl+V");
    click(at(3, 1, 1));
    CHECK(rowsOn(level(), 1)[1] == "  #=# ");
}

TEST_CASE_METHOD(FloorsWindow,
                 "side by side, a press chooses the floor, and the view is kept with its level",
                 "[floors]") {
    showFloors({Rows(3, "......"), Rows(3, "......")});
    press("Ctrl+B");
    CHECK(window().view().rect().contains(pointOf({0, 0})));
    drag(at(2, 0, 1), {0, 0});
    CHECK(rowsOn(level(), 1)[0] == "###...");
    CHECK(rowsOn(level(), 0)[0] == "......");
    window().workspace().add(levelFrom({".."}), {"other"});
    window().workspace().bringToFront(0);
    CHECK(camera().floor() == 1);
    CHECK(camera().isSideBySide());
}

TEST_CASE_METHOD(FloorsWindow, "the debugger follows a search up the stairs", "[floors]") {
    showFloors({{"......"}, {"   ..."}});
    press("U");
    drag({2, 0}, {3, 0});
    route().setEnds({{0, 0}, {0, 0}});
    showing("Goal").setFocus();
    type("5,0,1");
    CHECK(livePath().cost == 8);
    press("Ctrl+2");
    awaitSearch();
    press("Shift+F5");
    std::string floors;
    for (int step = 0; step < 6; ++step) {
        press("F10");
        floors += std::to_string(camera().floor());
    }
    CHECK(floors == "000111");
    press("Shift+F5");
    CHECK(camera().floor() == 0);
}

TEST_CASE_METHOD(FloorsWindow, "the crowds of the inn's sample cross over and under its bridge",
                 "[floors]") {
    window().files().openSample("bridge-inn.wslevel");
    CHECK(level().grid.floorOf(livePath().cells.back()) == 1);
    Simulation crowd = valueOf(Simulation::create(level()));
    std::ptrdiff_t mostAbove = 0;
    for (int tick = 0; tick < 90 * ticksPerSecond; ++tick) {
        crowd.tick();
        mostAbove =
            std::max(mostAbove, std::ranges::count_if(crowd.agents(), [&](const Agent& agent) {
                         return level().grid.floorAt(agent.at) == 1;
                     }));
    }
    CHECK(mostAbove >= 10);
    CHECK(std::ranges::none_of(crowd.agents(), [](const Agent& agent) {
        return agent.object == ObjectId::None && agent.isOnItsWay();
    }));
}

} // namespace waysmith::test
