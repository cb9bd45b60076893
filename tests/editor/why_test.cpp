#include "editor/fresh_window.hpp"
#include "overlays/ink.hpp"

namespace waysmith::test {

TEST_CASE_METHOD(FreshWindow, "why this way, and why not through here", "[why]") {
    debug(levelFrom({".~~..", ".###.", ".===."}), {0, 0}, {4, 0});
    press("Y");
    awaitText("Why", "No path is cheaper than its 6.5. The largest part, 5, is for plain.");
    CHECK(rowsIn("Cost by terrain") ==
          Rows{"plain | 5 | 5 | 77%", "road | 3 | 1.5 | 23%", "in all | 8 | 6.5 | 100%"});

    click({2, 0});
    awaitText("Why not",
              "That way costs 14, which is 7.5 more. The biggest rise is for swamp: +12.");
    CHECK(rowsIn("Cost by terrain").back() == "in all | 6.5 | 14 | +7.5");
    CHECK(colourAt({1, 0}) == editor::ink::selected);
    CHECK(colourAt({2, 2}) == editor::ink::path);
    click({2, 1});
    awaitText("Why not", "It is wall, which this profile cannot enter.");
    click({2, 2});
    awaitText("Why not", "The path does go through it.");

    pick("Search", "Greedy");
    awaitText(
        "Why",
        "because Greedy is not an exact search. Its cells cost 14, and the cheapest cost 6.5.");
    awaitText("Why not", "7.5 less");
    pick("Search", "Theta*");
    awaitText("Why", "These answers are for the cheapest path on the grid, at 6.5.");
}

TEST_CASE_METHOD(FreshWindow, "why no path gives the reason and marks the cells to clear",
                 "[why]") {
    Level gate = levelFrom({"...##...", "...#....", "...##..."});
    gate.profiles = {{"unit"}};
    Cell goal{6, 1};
    Cell marked{3, 1};
    const std::string reason =
        GENERATE("Sealed off", "Blocked end", "Barred to this profile", "Too narrow");
    if (reason == "Blocked end") goal = {3, 1};
    if (reason == "Blocked end") marked = {};
    if (reason == "Barred to this profile") {
        gate.cells.set({3, 1}, swamp);
        gate.profiles[0].overrides[swamp].blocked = true;
    }
    if (reason == "Too narrow") {
        gate.cells.set({3, 1}, plain);
        marked = {4, 0};
    }
    show(gate, {1, 1}, goal);
    if (reason == "Too narrow") {
        clickRow("Profiles", 0, 1);
        showing("Radius").setFocus();
        type("1");
    }
    pick("Profile", "unit");
    press("Ctrl+2");
    press("Y");
    awaitText("Why", reason);
    CHECK_THAT(textOf("Why not"),
               has(reason == "Too narrow" ? "Cells to clear: 4 " : "Cells to clear: 1 (3,1)"));
    if (marked != Cell{}) CHECK(colourAt(marked) == editor::ink::alarm);
}

TEST_CASE_METHOD(FreshWindow, "the hint leads to Why, even if it was left open", "[why]") {
    show(levelFrom({"..#.."}), {0, 0}, {4, 0});
    for (int visit = 0; visit < 2; ++visit) {
        press("Ctrl+1");
        awaitText("Path detail", "Ctrl+2, then Y, shows why");
        press("Ctrl+2");
        press("Y");
        awaitText("Why", "Sealed off");
        CHECK(textOf("Path detail") == "Nothing leads to the goal.");
    }
}

TEST_CASE_METHOD(FreshWindow, "why no path tells a limit from a wall", "[why]") {
    debug(levelFrom({"......"}), {0, 0}, {5, 0});
    find<QWidget>("Limit").setFocus();
    type("2");
    press("Y");
    awaitText("Why", "reached its limit of expansions. There is a path, at a cost of 5.");
    tick("Closest cell");
    CHECK(livePath().cells.back() == Cell{1, 0});
}

} // namespace waysmith::test
