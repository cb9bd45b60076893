#include "editor/fresh_window.hpp"

#include <QTest>

#include <set>

namespace waysmith::test {

TEST_CASE_METHOD(FreshWindow, "each step shows the current cell's g, h and f", "[search]") {
    show(levelFrom({".,..."}), {0, 0}, {4, 0});
    press("Ctrl+2");
    press("F10");
    press("F10");
    CHECK(textOf("Current: Cell") == "1,0");
    CHECK(textOf("Current: Parent") == "0,0");
    CHECK(textOf("Current: g, so far") == "2");
    CHECK(textOf("Current: h, estimate") == "3");
    CHECK(textOf("Current: f = g + h") == "5");
    moveTo({2, 0});
    CHECK(textOf("At the mouse: State") == "open");
    press("Shift+F5");
    CHECK(textOf("At the mouse: State") == "not reached");
}

TEST_CASE_METHOD(FreshWindow, "open, closed and unreached cells have three colours", "[search]") {
    show(*Level::create({200, 200}), {100, 100}, {199, 100});
    pick("Search", "Dijkstra");
    livePath();
    const QColor bare = colourAt({100, 107});
    press("Ctrl+2");
    std::set<QRgb> colours{bare.rgb()};
    for (const char* state : {"open", "closed"}) {
        moveTo({100, 107});
        while (textOf("At the mouse: State") != state)
            press("F10");
        press("F10");
        colours.insert(colourAt({100, 107}).rgb());
    }
    CHECK(colours.size() == 3);
}

TEST_CASE_METHOD(FreshWindow,
                 "playing goes on until it is paused, and ends on the live path's cost",
                 "[search]") {
    show(*Level::create({300, 300}), {0, 0}, {299, 0});
    pick("Search", "Dijkstra");
    livePath();
    press("F5");
    waitUntil([&] { return textOf("Search state").starts_with("Dijkstra, step 1"); });
    press("F5");
    const std::string paused = textOf("Search state");
    QTest::qWait(80);
    CHECK(textOf("Search state") == paused);
    press("F8");
    waitUntil([&] { return textOf("Search state") == "Dijkstra found the path: cost 299"; });

    drag({299, 0}, {200, 0});
    waitUntil([&] { return textOf("Search state") == "Dijkstra found the path: cost 200"; });
}

TEST_CASE_METHOD(FreshWindow, "a search never outlives the level that it ran on", "[search]") {
    show(levelFrom({"....."}), {0, 0}, {4, 0});
    press("F10");
    press("B");
    click({2, 0});
    livePath();
    press("F10");
    CHECK(textOf("Search state") == "The goal is sealed off from the start.");
    press("F5");
    choose("Undo Paint");
    choose("beacon-isle.wslevel");
    livePath();
    CHECK(textOf("Search state") == "A* is ready: press Step or Play");
}

} // namespace waysmith::test
