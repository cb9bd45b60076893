#include "editor/fresh_window.hpp"
#include "inspect/timeline.hpp"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QTableView>
#include <QTest>
#include <QTreeWidget>

namespace waysmith::test {
namespace {

struct Debugger : FreshWindow {
    /// All that the window shows of a moment.
    auto sight() {
        return std::tuple(window().view().grab().toImage(), rowsIn("Open list"),
                          textOf("Search counts"), textOf("This step"));
    }
    editor::Timeline& timeline() { return find<editor::Timeline>("Timeline"); }
    void scrubTo(int step) {
        QTest::mouseClick(&timeline(), Qt::LeftButton, {},
                          {timeline().xOf(step), timeline().height() - 10});
    }
};

} // namespace

TEST_CASE_METHOD(Debugger, "each step shows the current cell's g, h and f", "[search]") {
    debug(levelFrom({".,..."}), {0, 0}, {4, 0});
    press("F10");
    press("F10");
    CHECK(textOf("Current: Cell") == "1,0");
    CHECK(textOf("Current: Parent") == "0,0");
    CHECK(textOf("Current: g, so far") == "2");
    CHECK(textOf("Current: h, estimate") == "3");
    CHECK(textOf("Current: f = g + h") == "5");
    CHECK(textOf("This step") ==
          "1,0: expanded, as its f 5 = g 2 + h 3 is the lowest; 1 opened, 1 rejected");
    moveTo({2, 0});
    CHECK(textOf("Selected: State") == "open");
    press("Shift+F5");
    CHECK(textOf("Selected: State") == "unseen");
}

TEST_CASE_METHOD(Debugger, "single neighbours are stepped both ways, in words", "[search]") {
    debug(levelFrom({".,..."}), {0, 0}, {4, 0});
    press("F10");
    press("F11");
    CHECK(textOf("This step").starts_with("1,0: expanded"));
    CHECK(rowsIn("Open list").empty());
    press("F11");
    CHECK(textOf("This step") == "2,0: opened through 1,0 with g 3, h 2, f 5");
    press("F11");
    CHECK(textOf("This step") == "0,0: g 3 through 1,0 does not beat 0; left as it is");
    press("Shift+F11");
    press("Shift+F11");
    CHECK(textOf("Search counts") == "0 open · 2 expanded");
    press("F10");
    CHECK(textOf("Search counts") == "1 open · 2 expanded");
}

TEST_CASE_METHOD(Debugger, "stepping back and scrubbing show exactly what stepping forward did",
                 "[search]") {
    const auto [search, colouring] = GENERATE(table<QString, QString>({{"A*", "Open"},
                                                                       {"Dijkstra", "Order"},
                                                                       {"Jump points", "f"},
                                                                       {"Theta*", "g"},
                                                                       {"Hierarchical", "Open"},
                                                                       {"Bidirectional", "h"}}));
    CAPTURE(search);
    Dice dice(7);
    Level rooms = roomyLevel(dice, {100, 80}, wall);
    for (const Cell cell : cellsOf(rooms.grid)) {
        if (cell.x == 66 && cell.y > 30) rooms.cells.set(cell, wall);
    }
    debug(rooms, {61, 62}, {72, 66});
    set("Search", search);
    set("Colour by", colouring);
    std::vector seen{sight()};
    while (std::ssize(seen) <= std::min(timeline().maximum(), 25)) {
        press("F10");
        seen.push_back(sight());
    }
    REQUIRE(seen.size() > 3);
    REQUIRE((std::get<0>(seen[1]) != std::get<0>(seen[3])));
    for (std::size_t step = seen.size() - 1; step > 0; --step) {
        press("Shift+F10");
        REQUIRE((sight() == seen[step - 1]));
    }
    scrubTo(timeline().maximum());
    CHECK_THAT(textOf("Search state"), has("found the path"));
    scrubTo(3);
    REQUIRE((sight() == seen.at(timeline().value())));
}

TEST_CASE_METHOD(Debugger, "a selection in the map, the open list or the tree shows in all",
                 "[search]") {
    debug(*Level::create({9, 9}), {4, 4}, {8, 4});
    press("F10");
    auto& list = find<QTableView>("Open list");
    auto& tree = find<QTreeWidget>("Search tree");
    CHECK(rowsIn("Open list").at(0) == "5,4 | 4 | 1 | 3");
    const QImage unselected = window().view().grab().toImage();
    clickRow("Open list", 0);
    CHECK(textOf("Selected: Cell") == "5,4");
    CHECK(window().view().grab().toImage() != unselected);
    CHECK(rowsIn("History").at(0) == "1 | opened | 4,4 | 1");
    CHECK(timeline().marks().front() == 1);

    click({3, 4});
    CHECK(list.currentIndex().siblingAtColumn(0).data() == "3,4");
    reveal(tree);
    CHECK(tree.currentItem()->text(0) == "3,4");
    REQUIRE(tree.topLevelItem(0)->childCount() == 8);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                      tree.visualItemRect(tree.topLevelItem(0)).center());
    awaitText("Selected: Cell", "4,4");

    clickRow("History", 2);
    CHECK(textOf("This step") == "4,4: g 2 through 5,4 does not beat 0; left as it is");
    CHECK(timeline().value() == 2);
}

TEST_CASE_METHOD(Debugger, "each colouring gives its own picture", "[search]") {
    debug(levelFrom({"........#..", "..,,....#..", "...~....#..", "...~....#..", "........#.."}),
          {0, 2}, {7, 3});
    scrubTo(timeline().maximum());
    std::vector<QImage> pictures;
    for (const char* colouring : {"Open", "g", "h", "f", "Order", "Region", "Clearance"}) {
        set("Colour by", colouring);
        const QImage picture = window().view().grab().toImage();
        CHECK(std::ranges::count(pictures, picture) == 0);
        pictures.push_back(picture);
    }
}

TEST_CASE_METHOD(Debugger, "playing goes on until it is paused, and the end follows the live path",
                 "[search]") {
    debug(*Level::create({300, 300}), {0, 0}, {299, 0});
    set("Search", "Dijkstra");
    press("F5");
    waitUntil([&] { return timeline().value() > 2; });
    press("F5");
    const std::string paused = textOf("Search state");
    QTest::qWait(80);
    CHECK(textOf("Search state") == paused);
    press("F8");
    awaitText("Search state", "Dijkstra found the path: cost 299");
    press("Ctrl+0");
    window().view().camera().centreOn({295, 0});
    drag({299, 0}, {290, 0});
    awaitText("Search state", "Dijkstra found the path: cost 290");
}

TEST_CASE_METHOD(Debugger, "the search stays at its step, and on the map, while the map is painted",
                 "[search]") {
    debug(*Level::create({60, 40}), {10, 20}, {50, 20});
    set("Search", "Dijkstra");
    scrubTo(timeline().maximum() / 4);
    const int step = timeline().value();
    const QColor bare = colourAt({59, 39});
    press("B");
    CHECK(colourAt({14, 23}) != bare);
    drag({12, 0}, {12, 37});
    moveTo({59, 0});
    livePath();
    awaitSearch();
    CHECK(colourAt({14, 23}) == bare);
    CHECK(timeline().value() == step);

    choose("Keep the Search Visible in Other Modes");
    CHECK(colourAt({9, 23}) == bare);
    press("Ctrl+Z");
    choose("beacon-isle.wslevel");
    press("Ctrl+2");
    awaitSearch();
    CHECK(textOf("Search state") == "A* is ready: press Step or Play");
}

TEST_CASE_METHOD(Debugger, "a flow field takes more goals, and a range follows its budget",
                 "[search]") {
    debug(levelFrom({"........."}), {0, 0}, {8, 0});
    set("Show", "A flow field");
    CHECK(textOf("Search state") == "Flow field: 9 cells");
    click({2, 0});
    CHECK(textOf("Selected: g, so far") == "6");
    click({3, 0}, Qt::LeftButton, Qt::ShiftModifier);
    awaitSearch();
    CHECK(textOf("Selected: g, so far") == "1");

    set("Show", "A movement range");
    REQUIRE(find<QDoubleSpinBox>("Budget").isVisible());
    REQUIRE(find<QDoubleSpinBox>("Budget").y() > find<QComboBox>("Colour by").y());
    find<QDoubleSpinBox>("Budget").setFocus();
    type("3");
    awaitSearch();
    CHECK(textOf("Search state") == "Movement range: 4 cells");
    CHECK(window().view().hasFocus());
}

TEST_CASE_METHOD(Debugger, "two searches share a camera and a timeline, beside their figures",
                 "[search]") {
    Level bog = levelFrom({".~~~.", ".###.", "....."});
    bog.profiles = {{"frog", {{swamp, {-5}}}}};
    debug(bog, {0, 0}, {4, 0});
    auto& second = find<editor::MapView>("Second map");
    CHECK_FALSE(second.isVisible());
    set("Second profile", "frog");
    REQUIRE(second.isVisible());
    const Rows figures = rowsIn("Comparison");
    CHECK(figures.at(0) == "Search | A* | Dijkstra");
    CHECK(figures.at(2) == "Cost | 8 | 2.5");
    CHECK_THAT(figures.at(5), has(" ms | "));

    const QImage before = second.grab().toImage();
    press("F10");
    CHECK(second.grab().toImage() != before);
    press("Ctrl++");
    CHECK(second.scene().centreOf({2, 1}) == window().view().scene().centreOf({2, 1}));
    press("Ctrl+1");
    CHECK_FALSE(second.isVisible());
}

} // namespace waysmith::test
