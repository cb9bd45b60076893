#include "editor/fresh_window.hpp"
#include "inspect/notice_bar.hpp"

#include <QDialog>
#include <QListWidget>
#include <QTest>

namespace waysmith::test {

TEST_CASE_METHOD(FreshWindow, "a bridge of one slanted stroke can be crossed", "[paint]") {
    showRows(Rows(6, ".wwwwww."));
    route().setEnds({{0, 0}, {7, 5}});
    REQUIRE_FALSE(livePath().found());
    chooseTerrain(road);
    press(GENERATE("B", "L"));
    drag({1, 1}, {6, 4});
    CHECK(livePath().found());
}

TEST_CASE_METHOD(FreshWindow, "a fast stroke leaves no gap and is one undo step", "[paint]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 30, 20);
    CAPTURE(kindName(grid));
    show(*Level::create(grid), {0, 10}, {29, 10});
    mouseDown({5, 0});
    moveTo({20, 9});
    moveTo({11, 19});
    mouseUp({11, 19});
    CHECK(livePath().outcome == Outcome::SeparateRegions);
    press("Ctrl+Z");
    CHECK(level() == *Level::create(grid));
}

TEST_CASE_METHOD(FreshWindow, "each tool paints its shape", "[paint]") {
    showRows(Rows(5, "......."));
    SECTION("line") {
        press("L");
        drag({1, 1}, {4, 1});
        CHECK(rowsOf(level()) == Rows{".......", ".####..", ".......", ".......", "......."});
    }
    SECTION("brush, with Shift for a line") {
        click({0, 0});
        click({0, 3}, Qt::LeftButton, Qt::ShiftModifier);
        CHECK(rowsOf(level()) == Rows{"#......", "#......", "#......", "#......", "......."});
    }
    SECTION("rectangle, dragged out too far and back, then the eraser") {
        press("P");
        mouseDown({0, 0});
        moveTo({5, 4});
        mouseUp({2, 1});
        press("E");
        click({1, 1});
        CHECK(rowsOf(level()) == Rows{"###....", "#.#....", ".......", ".......", "......."});
    }
    SECTION("ellipse") {
        press("Shift+P");
        drag({0, 0}, {4, 4});
        CHECK(rowsOf(level()) == Rows{".###...", "#####..", "#####..", "#####..", ".###..."});
    }
    SECTION("outline, then fill") {
        press("P");
        press("O");
        drag({0, 0}, {4, 3});
        chooseTerrain(swamp);
        press("F");
        click({2, 2});
        CHECK(rowsOf(level()) == Rows{"#####..", "#~~~#..", "#~~~#..", "#####..", "......."});
    }
    SECTION("cells off the map") {
        clickRow("Terrains", 7);
        drag({0, 0}, {1, 0});
        CHECK(rowsOf(level()) == Rows{"  .....", ".......", ".......", ".......", "......."});
    }
}

TEST_CASE_METHOD(FreshWindow, "Escape gives up a drag", "[paint]") {
    showRows(Rows(3, "....."));
    press(GENERATE("B", "P", "I"));
    mouseDown({0, 0});
    moveTo({2, 1});
    CHECK(level() != levelFrom(Rows(3, ".....")));
    press("Esc");
    mouseUp({3, 1});
    CHECK(level() == levelFrom(Rows(3, ".....")));
    CHECK_FALSE(window().isWindowModified());
}

TEST_CASE_METHOD(FreshWindow, "the picker and the right button take a cell's terrain", "[paint]") {
    showRows({"~=..."});
    click({0, 0}, Qt::RightButton);
    click({2, 0});
    press("K");
    click({1, 0});
    press("B");
    click({3, 0});
    CHECK(rowsOf(level()) == Rows{"~=~=."});
}

TEST_CASE_METHOD(FreshWindow, "the brush shows what it would paint", "[paint]") {
    showRows(Rows(7, "........."));
    const QColor bare = colourAt({4, 3});
    moveTo({3, 3});
    CHECK(colourAt({4, 3}) == bare);
    press("]");
    press("]");
    CHECK(colourAt({4, 3}) != bare);
    CHECK_FALSE(window().isWindowModified());
}

TEST_CASE_METHOD(FreshWindow, "markers are added, moved, renamed and removed", "[paint]") {
    showRows(Rows(3, "....."));
    press("I");
    click({1, 1});
    drag({1, 1}, {3, 0});
    editRow("Markers", 0, 0, "gate");
    CHECK(level().markers == std::vector<Marker>{{"gate", {3, 0}}});
    // Enter in a table's spin box closes it once, or Qt would warn.
    editRow("Markers", 0, 2, "1");
    CHECK(level().markers[0].at == Cell{3, 1});
    editRow("Markers", 0, 2, "0");
    click({3, 0}, Qt::RightButton);
    CHECK(level().markers.empty());
    press("Ctrl+Z");
    CHECK(level().markers.size() == 1);
}

TEST_CASE_METHOD(FreshWindow, "the path follows edits to terrains and profiles", "[paint]") {
    show(levelFrom({".~."}), {0, 0}, {2, 0});
    const int row = static_cast<int>(swamp);
    editRow("Terrains", row, 1, "3");
    CHECK(livePath().cost == Approx(4));
    clickRow("Terrains", row, 2);
    CHECK_FALSE(livePath().found());

    onDialogType("frog");
    choose("Add Profile…");
    editRow("Profiles", row, 1, "0.5");
    CHECK(livePath().cost == Approx(1.5));
    editRow("Profiles", 0, 1, "b");
    CHECK(livePath().outcome == Outcome::StartBlocked);

    choose("Remove Profile");
    chooseTerrain(swamp);
    choose("Remove Terrain");
    CHECK(rowsOf(level()) == Rows{"..."});
    CHECK(livePath().cost == Approx(2));
    while (window().isWindowModified())
        press("Ctrl+Z");
    CHECK(level() == levelFrom({".~."}));
}

TEST_CASE_METHOD(FreshWindow, "a link is drawn, priced, limited to a profile and removed",
                 "[paint]") {
    Level moat = levelFrom({"..#.."});
    moat.profiles = {{"climber"}};
    show(moat, {0, 0}, {4, 0});
    press("J");
    drag({3, 0}, {1, 0});
    CHECK(livePath().cost == 3);
    editRow("Links", 0, 1, "2.5");
    CHECK(livePath().cost == 4.5);
    clickRow("Links", 0, 2);
    CHECK(livePath().outcome == Outcome::Exhausted);
    choose("Reverse Link");
    CHECK(livePath().found());

    onDialog([](QDialog& dialog) {
        dialog.findChild<QListWidget*>()->item(1)->setCheckState(Qt::Checked);
        dialog.accept();
    });
    choose("Link's Profiles…");
    CHECK_FALSE(livePath().found());
    pick("Profile", "climber");
    CHECK(livePath().found());
    click({3, 0}, Qt::RightButton);
    CHECK(level().links.empty());
}

TEST_CASE_METHOD(FreshWindow, "a dragged thin wall seals the map, and a ledge drops to the right",
                 "[paint]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 14, 10);
    CAPTURE(kindName(grid));
    show(*Level::create(grid), {0, 5}, {13, 5});
    window().view().camera().zoomTo(30);
    press("D");
    drag({5, -1}, {8, 10});
    CHECK(livePath().outcome == Outcome::SeparateRegions);
    press("Ctrl+Z");
    CHECK(level().barriers.empty());

    press("Shift+D");
    drag({8, 10}, {5, -1});
    CHECK(livePath().found());
    press("3");
    CHECK(livePath().outcome == Outcome::Exhausted);
}

TEST_CASE_METHOD(FreshWindow, "a click sets the nearest edge, and a right click clears it",
                 "[paint]") {
    showRows(Rows(3, "...."));
    press("Shift+D");
    const QPoint nearEdge = (pointOf({1, 1}) * 3 + pointOf({2, 1})) / 4;
    QTest::mouseClick(&window().view(), Qt::LeftButton, {}, nearEdge);
    CHECK(level().barriers == std::vector<Barrier>{{{1, 1}, {2, 1}, Barrier::Kind::Ledge}});
    QTest::mouseClick(&window().view(), Qt::RightButton, {}, nearEdge);
    CHECK(level().barriers.empty());
}

TEST_CASE_METHOD(FreshWindow, "an edit that breaks a rule is refused with the reason", "[paint]") {
    showRows({".."});
    const auto [column, text, cause] =
        GENERATE(table<int, QString, std::string>({{1, "0", "from 0.1"},
                                                   {1, "1.25", "one decimal"},
                                                   {1, "nan", "a cost"},
                                                   {0, "wall", "wall"}}));
    editRow("Terrains", 0, column, text);
    CHECK_FALSE(window().isWindowModified());
    CHECK_THAT(window().findChild<editor::NoticeBar*>()->notices().join("").toStdString(),
               has(cause));
    click({0, 0});
    press("T");
    click({0, 0});
    CHECK_FALSE(window().findChild<editor::NoticeBar*>()->isVisible());
}

} // namespace waysmith::test
