#include "editor/fresh_window.hpp"

#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace waysmith::test {
namespace {

struct Editing : FreshWindow {
    void dragWith(Cell from, Cell to, Qt::KeyboardModifiers keys,
                  Qt::MouseButton button = Qt::LeftButton) {
        mouseDown(from, button, keys);
        moveTo(to);
        mouseUp(to, button);
    }

    /// Sets the dialog's boxes by name, and accepts it once its preview is ready.
    void onDialogSet(const QVariantMap& values) {
        onDialog([this, values](QDialog& dialog) {
            for (const QString& name : values.keys()) {
                if (values[name].typeId() == QMetaType::Int) {
                    showing<QSpinBox>(name).setValue(values[name].toInt());
                } else if (values[name].typeId() == QMetaType::Double) {
                    showing<QDoubleSpinBox>(name).setValue(values[name].toDouble());
                } else {
                    pick(name, values[name].toString());
                }
            }
            acceptWhenReady(dialog);
        });
    }

    void useToolAtRandom(Dice& dice) {
        static const QStringList tools{
            "B", "E", "L",       "P",       "Shift+P", "F", "K", "Shift+B", "R", "Q",
            "W", "S", "Shift+F", "Shift+H", "I",       "J", "D", "Shift+D", "M"};
        const Grid around{level().grid.width + 2, level().grid.height + 2};
        const auto anyCell = [&] { return dice.cellIn(around) - Cell{1, 1}; };
        press(tools[dice.between(0, static_cast<int>(tools.size()) - 1)]);
        const Qt::MouseButton button = dice.chance(15) ? Qt::RightButton : Qt::LeftButton;
        mouseDown(
            anyCell(), button,
            std::array<Qt::KeyboardModifiers, 4>{{{}, {}, Qt::ShiftModifier, Qt::ControlModifier}}
                .at(dice.between(0, 3)));
        for (int moves = dice.between(0, 3); moves > 0; --moves)
            moveTo(anyCell());
        if (dice.chance(4)) press(dice.chance(50) ? "Escape" : "Ctrl+Z");
        mouseUp(anyCell(), button);
    }

    void editAtRandom(Dice& dice) {
        static const QStringList keys{
            "T",      "T",     "Shift+T", "]",      "[",      "[",      "O",   "X",
            "Y",      "Z",     "Shift+Z", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Del", "Ctrl+Shift+I",
            "Escape", "Escape"};
        if (dice.chance(60)) press(keys[dice.between(0, static_cast<int>(keys.size()) - 1)]);
        useToolAtRandom(dice);
        if (!dice.chance(2)) return;
        const std::array<std::pair<QString, QVariantMap>, 4> dialogs{
            {{"Resize, Crop or Shift…",
              {{"Width", dice.between(12, 70)}, {"Shift down", dice.between(-3, 3)}}},
             {"Generate Caves, Rooms, a Maze or Country…",
              {{"Kind", dice.chance(50) ? "Rooms" : "Open"}, {"Seed", dice.between(0, 99)}}},
             {"Replace a Terrain…", {{"Replace", "wall"}, {"With", "grass"}}},
             {"Cost Near Walls…", {{"Extra cost beside a wall", dice.between(0, 30) / 10.0}}}}};
        const auto& [entry, values] = dialogs.at(dice.between(0, 3));
        onDialogSet(values);
        choose(entry);
    }
};

} // namespace

TEST_CASE_METHOD(Editing, "each way of selecting adds, subtracts and confines painting",
                 "[editing]") {
    showRows({"~~..~.", "~...~.", "......", "......"});
    const auto paintSelection = [this] {
        chooseTerrain(wall);
        press("P");
        drag({0, 0}, {4, 3});
        return rowsOf(level());
    };
    SECTION("a block, less another, and one more cell") {
        press("R");
        drag({1, 0}, {3, 2});
        dragWith({2, 1}, {4, 1}, Qt::ControlModifier);
        click({0, 3}, Qt::LeftButton, Qt::ShiftModifier);
        CHECK(paintSelection() == Rows{"~###~.", "~#..~.", ".###..", "#....."});
    }
    SECTION("the wand") {
        press("W");
        click({0, 1});
        CHECK(paintSelection() == Rows{"##..~.", "#...~.", "......", "......"});
    }
    SECTION("the same terrain") {
        press("S");
        click({0, 1});
        CHECK(paintSelection() == Rows{"##..#.", "#...#.", "......", "......"});
    }
    SECTION("the lasso") {
        press("Q");
        mouseDown({-1, -1});
        moveTo({4, -1});
        moveTo({-1, 3});
        mouseUp({-1, 3});
        CHECK(paintSelection() == Rows{"###.~.", "##..~.", "#.....", "......"});
    }
}

TEST_CASE_METHOD(Editing, "a selection is dragged, flipped, cut, and pasted into another level",
                 "[editing]") {
    showRows({"#~....", "=.....", "......", "......"});
    press("R");
    drag({0, 0}, {1, 1});
    CHECK(colourAt({1, 1}) != colourAt({2, 2}));
    drag({0, 0}, {2, 1});
    CHECK(rowsOf(level()) == Rows{"......", "..#~..", "..=...", "......"});
    press("X");
    CHECK(rowsOf(level())[1] == "..~#..");
    press("Ctrl+X");
    CHECK(rowsOf(level()) == Rows(4, "......"));

    window().workspace().add(levelFrom({"wwww", "wwww", "wwww"}), {"other"});
    route().setEnds({{3, 2}, {3, 2}});
    press("Ctrl+V");
    press("Z");
    click({1, 0});
    CHECK(rowsOf(level()) == Rows{"w.~w", "w=#w", "wwww"});
    press("Ctrl+Shift+Tab");
    press("Ctrl+Z");
    CHECK(rowsOf(level())[1] == "..~#..");
}

TEST_CASE_METHOD(Editing,
                 "a selection floats over the ground, turns full circle, and follows undo and tabs",
                 "[editing]") {
    Level first = levelFrom(Rows(9, "wwwwwwwwwwww"), gridKinds.at(GENERATE(0, 4, 7)));
    paint(first.cells, rectangleShape(first.grid, {1, 1}, {3, 2}, ShapeStyle::Filled), road);
    first.cells.set({1, 1}, wall);
    show(first, {11, 8}, {11, 8});
    press("R");
    drag({1, 1}, {3, 2});
    drag({2, 1}, {7, 4});
    const Level moved = level();
    for (int turn = first.grid.isHex() ? 6 : 4; turn > 0; --turn)
        press("Z");
    CHECK(level() == moved);
    drag({7, 4}, {11, 0});
    press("Ctrl+Z");
    press("Ctrl+Y");
    press("Ctrl+Z");
    choose("beacon-isle.wslevel");
    press("Ctrl+Shift+Tab");
    QTest::qWait(1);
    press("Del");
    CHECK(cellsOfTerrain(level(), road).empty());
    CHECK(cellsOfTerrain(level(), water) == cellsOfTerrain(moved, water));
}

TEST_CASE_METHOD(Editing, "the right button captures a stamp, and Escape puts it away",
                 "[editing]") {
    showRows({"#~....", "......", "......"});
    dragWith({0, 0}, {1, 0}, {}, Qt::RightButton);
    click({3, 1});
    chooseTerrain(road);
    click({0, 2});
    dragWith({0, 0}, {1, 0}, {}, Qt::RightButton);
    press("Escape");
    click({1, 2});
    CHECK(rowsOf(level()) == Rows{"#~....", "...#~.", "==...."});
}

TEST_CASE_METHOD(Editing, "extra penalty and the cost near walls show, and move the live path",
                 "[editing]") {
    show(levelFrom(Rows(7, ".........")), {0, 0}, {8, 0});
    const QColor bare = colourAt({4, 6});
    press("Shift+F");
    click({4, 0});
    click({4, 6});
    CHECK(level().penalties.at({4, 0}) == 20);
    CHECK(colourAt({4, 6}) != bare);
    CHECK(std::ranges::count(livePath().cells, Cell{4, 0}) == 0);
    moveTo({4, 6});
    CHECK_THAT(textOf("Cell under the mouse"), has("cost 3"));
    click({4, 6}, Qt::LeftButton, Qt::ControlModifier);
    CHECK(colourAt({4, 6}) == bare);

    onDialogSet({{"Extra cost beside a wall", 4.0}});
    choose("Cost Near Walls…");
    CHECK(level().wallCost.penalty == 40);
    CHECK(std::ranges::count(livePath().cells, Cell{4, 2}) == 1);
    CHECK(colourAt({4, 6}) != bare);
    CHECK(colourAt({4, 4}) == bare);
}

TEST_CASE_METHOD(Editing, "layers are hidden and locked", "[editing]") {
    Level first = levelFrom({"#....", "....."});
    first.markers = {{"well", {1, 1}}};
    show(first, {4, 1}, {4, 1});
    tick("Hide Markers");
    CHECK(colourAt({1, 1}) == colourAt({2, 1}));
    tick("Lock Terrain");
    chooseTerrain(swamp);
    click({2, 0});
    press("Ctrl+A");
    press("Del");
    CHECK(level() == first);
    tick("Hide Markers");
    press("Del");
    CHECK(level().markers.empty());
    CHECK(level().cells == first.cells);
    tick("Hide Terrain");
    CHECK(colourAt({0, 0}) == colourAt({3, 0}));
}

TEST_CASE_METHOD(
    Editing, "a map is resized, cropped and generated, in any mode, and undone from the history",
    "[editing]") {
    REQUIRE(window().files().openSample("manor-at-dusk.wslevel"));
    const Level first = level();
    for (const QString mode : {"Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+1"}) {
        press(mode);
        onDialogSet({{"Width", level().grid.width - 7}, {"Shift down", 1}});
        choose("Resize, Crop or Shift…");
        livePath();
        CHECK_FALSE(window().grab().isNull());
    }
    CHECK(level().grid.width == first.grid.width - 35);
    CHECK(level().cells.at({3, 9}) == first.cells.at({3, 4}));
    clickRow("Undo history", 0);
    CHECK(level() == first);

    route().setEnds({{0, 0}, {0, 0}});
    press("R");
    drag({2, 2}, {8, 6});
    onDialogSet({{"Kind", "Maze"}});
    press("Ctrl+Shift+G");
    CHECK(level().cells.at({9, 7}) == first.cells.at({9, 7}));
    choose("Crop to Selection");
    CHECK(level().grid.bounds() == CellRect{0, 0, 7, 5});
    CHECK(level().terrainAt({2, 2})->name == "wall");
    CHECK(level().terrainAt({3, 3})->name == "plain");
    const Rows steps = rowsIn("Undo history");
    REQUIRE(steps.size() == 3);
    CHECK_THAT(steps[1], has("Generate: "));
    CHECK(steps[2] == "Crop: now 7 × 5");
}

TEST_CASE_METHOD(Editing, "the ruler, the minimap and Go to Cell find their places", "[editing]") {
    Level level = valueOf(Level::create({200, 100}));
    level.cells.fillRow({150, 50}, 3, swamp);
    level.markers = {{"bog", {151, 50}}};
    show(level, {0, 0}, {0, 0});
    const auto middle = [this] { return window().view().camera().place().middle; };
    onDialogType("BOG");
    press("Ctrl+L");
    CHECK(middle().x == Approx(151.5));
    press("M");
    drag({149, 50}, {153, 50});
    waitUntil([this] { return window().view().hint().contains("path cost"); });
    CHECK(window().view().hint() == "149,50 to 153,50: 4 cells · path cost 4.83 · 4 moves");
    QTest::mouseClick(&showing("Minimap"), Qt::LeftButton);
    CHECK(middle().x == Approx(100).margin(2));
}

TEST_CASE_METHOD(Editing, "a command is found by name, and given another key that lasts",
                 "[editing]") {
    showRows({"~~.", "..."});
    onDialogType("select all");
    press("Ctrl+Shift+P");
    onDialog([](QDialog& dialog) {
        dialog.findChild<QLineEdit*>()->setText("Delete");
        QTest::keyClick(dialog.findChild<QKeySequenceEdit*>(), Qt::Key_B);
        CHECK(dialog.findChild<QLabel*>()->text() == "That key was taken from: Brush.");
    });
    choose("Shortcuts…");
    press("B");
    CHECK(rowsOf(level())[0] == "...");

    WindowDriver next;
    next.show(levelFrom({"##"}));
    for (const QString keys : {"Ctrl+3", "Ctrl+1", "Ctrl+A", "B"})
        next.press(keys);
    CHECK(rowsOf(next.level())[0] == "..");
}

TEST_CASE_METHOD(Editing, "thousands of random edits undo to the first bytes and redo to the last",
                 "[random-edits]") {
    const int kind = GENERATE(0, 4, 7);
    Dice dice(kind);
    Level first = roomyLevel(dice, sized(gridKinds.at(kind), 70, 14));
    first.objects = {
        {ObjectId{1}, "guard", first.grid.centre({5, 5}), 0, Unit{.patrol = {{{{9, 5}}}}}}};
    show(first, {0, 0}, {0, 0});
    const QUndoStack& history = window().workspace().document().history();
    while (history.index() < 800)
        editAtRandom(dice);
    QStringList names;
    for (int step = 0; step < history.count(); ++step)
        names << history.text(step);
    for (const QString name :
         {"Paint", "Erase", "Line:", "Rectangle:", "Ellipse:", "Fill",
          "Stamp:", "Move Selection:", "Cut", "Delete", "Turn Clockwise:", "Paint Extra Cost:",
          "Paint Height:", "Add Marker: marker", "Resize: now", "Generate:"}) {
        INFO(name.toStdString());
        CHECK_FALSE(names.filter(QRegularExpression('^' + name + " \\d")).empty());
    }
    // Every step says what it changed.
    names.removeAll("Cost Near Walls");
    CHECK_THAT(names.filter(QRegularExpression("^[^0-9:]*$")).join(", ").toStdString(),
               Catch::Matchers::Equals(""));
    CHECK(messages().empty());

    const int steps = history.index();
    const std::string last = valueOf(levelText(level()));
    for (int step = 0; step < steps; ++step)
        QTest::keySequence(&window().view(), QKeySequence::Undo);
    CHECK(valueOf(levelText(level())) == valueOf(levelText(first)));
    for (int step = 0; step < steps; ++step)
        QTest::keySequence(&window().view(), QKeySequence("Ctrl+Y"));
    CHECK(valueOf(levelText(level())) == last);
}

} // namespace waysmith::test
