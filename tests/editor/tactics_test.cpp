#include "editor/fresh_window.hpp"
#include "modes/paint/movement_range.hpp"
#include "overlays/ink.hpp"
#include "overlays/unit_body.hpp"

#include <waysmith/search/questions.hpp>

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

namespace waysmith::test {
namespace {

struct Tactician : FreshWindow {
    void enter(const QString& field, const QString& text) {
        window().activateWindow();
        showing(field).setFocus();
        type(text);
    }

    void awaitRange(const std::string& words) { awaitText("Range summary", words); }

    /// Those of just this colour within a few pixels of a place on the map.
    int pixelsNear(QPoint place, const QColor& colour) {
        const QImage part = window().view().grab({place - QPoint(8, 8), QSize(17, 17)}).toImage();
        int count = 0;
        forEachCell({0, 0, part.width(), part.height()}, [&](Cell pixel) {
            count += part.pixel(pixel.x, pixel.y) == colour.rgb() ? 1 : 0;
        });
        return count;
    }
};

} // namespace

TEST_CASE_METHOD(Tactician, "a range is an outline with points, and leaves the terrain as it is",
                 "[tactics]") {
    using editor::ink::inRange;
    show(levelFrom({"#########", "..~......", "#########"}), {0, 1}, {8, 1});
    window().view().camera().zoomTo(60);
    const auto cornerColour = [this] {
        return window()
            .view()
            .grab({pointOf({2, 1}) + QPoint(-18, -18), QSize(1, 1)})
            .toImage()
            .pixel(0, 0);
    };
    const QRgb bare = cornerColour();
    press("Shift+M");
    enter("Points a turn", "8");
    awaitRange("4 cells in reach. It gets to G in turn 2, with 3 left.");
    CHECK(cornerColour() == bare);
    CHECK(pixelsNear((pointOf({3, 1}) + pointOf({4, 1})) / 2 + QPoint(0, -18), inRange) > 0);
    CHECK(pixelsNear((pointOf({2, 1}) + pointOf({3, 1})) / 2 + QPoint(0, -18), inRange) == 0);
    CHECK(pixelsNear(pointOf({2, 1}), inRange.darker(150)) > 0);
    CHECK(pixelsNear(pointOf({4, 1}), inRange.darker(150)) == 0);
    const QPoint toBadge(22, 22);
    CHECK(pixelsNear(pointOf({3, 1}) + toBadge, editor::ink::text) > 50);
    CHECK(pixelsNear(pointOf({5, 1}) + toBadge, editor::ink::text) == 0);

    enter("Points a turn", "5");
    awaitRange("2 cells in reach. The step to 2,1 costs 6, which is more than a turn.");
    click({4, 1});
    click({6, 1}, Qt::RightButton);
    awaitRange("6 cells in reach. It gets to G in turn 1, with 3 left.");
    CHECK_FALSE(window().isWindowModified());

    press("B");
    click({7, 1});
    awaitRange("4 cells in reach");
    press("Shift+M");
    click({0, 0});
    awaitRange("The start is on a blocked cell");
    press("Escape");
    awaitRange("Tick it");
}

TEST_CASE_METHOD(Tactician, "a hex map with a big unit and its ranges is made from New",
                 "[tactics]") {
    onDialog([](QDialog& dialog) {
        dialog.findChild<QComboBox*>()->setCurrentIndex(1);
        for (QSpinBox* side : dialog.findChildren<QSpinBox*>())
            side->setValue(15);
        dialog.accept();
    });
    press("Ctrl+N");
    livePath();
    press("L");
    drag({9, 0}, {9, 14});
    press("E");
    click({9, 7});
    press("Shift+M");
    click({4, 7});
    click({12, 7}, Qt::RightButton);
    enter("Points a turn", "2");
    awaitRange("19 cells in reach. It gets to G in turn 4, with 0 left.");

    onDialogType("ogre");
    choose("Add Profile…");
    const auto says = [this](const QString& words) {
        return std::ranges::any_of(window().findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(words);
        });
    };
    CHECK_FALSE(says("to make a profile"));
    enter("Radius", "0.5");
    CHECK(says("It covers 1 hex."));
    enter("Radius", "1");
    CHECK(says("It covers 7 hexes, and pays only for the middle one."));
    CHECK(rowsIn("Undo history").back() == "Edit Profile: Radius (ogre, now 1)");
    enter("Points a turn", "1");
    awaitRange("7 cells in reach. There is no path to G.");
    press("E");
    press("]");
    click({9, 7});
    awaitRange("It gets to G in turn 8");
    pick("Profile", "default");
    awaitRange("19 cells in reach");
}

TEST_CASE_METHOD(Tactician, "a range climbs to other floors, and its points outlast a restart",
                 "[tactics]") {
    const QString path = WAYSMITH_SOURCE_DIR "/resources/samples/bridge-inn.wslevel";
    REQUIRE(window().files().open(path));
    livePath();
    enter("Points a turn", "40");
    awaitRange("on other floors");
    const std::string words = textOf("Range summary");
    REQUIRE(window().close());

    WindowDriver again;
    REQUIRE(again.window().files().open(path));
    waitUntil([&] { return again.textOf("Range summary") == words; });
    CHECK(again.find<QDoubleSpinBox>("Points a turn").value() == 40);
}

TEST_CASE("a first turn goes as far along the cheapest path as the range does", "[tactics]") {
    const int kind = GENERATE(range(0, static_cast<int>(gridKinds.size())));
    Dice dice(kind);
    const Level level = roomyLevel(dice, sized(gridKinds.at(kind), 24, 18));
    const CostMap map = valueOf(CostMap::build(level));
    PathFinder finder;
    int compared = 0;
    for (int round = 0; round < 60; ++round) {
        const Query query{dice.cellIn(level.grid), dice.cellIn(level.grid)};
        const std::vector<Cell> path = finder.find(map, query).cells;
        if (path.size() < 2) continue;
        const double points = dice.between(10, 150) / 10.0;
        const auto reach = editor::MovementRange::find(map, {}, query.start, points, alwaysGoOn);
        const auto beyond =
            std::ranges::find_if(path, [&](Cell cell) { return reach.at(cell) == nullptr; });
        const Cell last = *(beyond - 1);
        const editor::Turns turns = *editor::turnsAlong(map, path, points);
        CHECK((turns.ends.empty() ? query.start : turns.ends.front()) == last);
        CHECK(*pathCost(map, reach.pathTo(last)) == Approx(reach.at(last)->cost));
        if (!turns.tooDear) CHECK(turns.ends.back() == query.goal);
        ++compared;
    }
    CHECK(compared > 10);
}

TEST_CASE("a unit's body is the cells in which a wall would leave it no room", "[tactics]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 13, 13);
    const Cell place = GENERATE(Cell{6, 6}, Cell{5, 5});
    const auto [radius, size] =
        GENERATE(table<double, int>({{0, 1}, {1, 1}, {2, 1}, {0, 3}, {1, 2}}));
    Level level = valueOf(Level::create(grid));
    level.profiles = {{.name = "big", .radius = radius, .size = grid.isHex() ? 1 : size}};
    std::vector<Span> spans;
    editor::UnitBody(grid, level.profiles[0]).addTo(spans, place);
    std::vector<Span> inTheWay;
    forEachCell(CellRect::of(place).grown(3), [&](Cell cell) {
        Level walled = level;
        walled.cells.set(cell, wall);
        if (!valueOf(CostMap::build(walled, "big")).stepCost(place))
            inTheWay.push_back({cell.y, cell.x, cell.x + 1});
    });
    CAPTURE(kindName(grid), level.profiles[0].radius, level.profiles[0].size);
    CHECK(tidied(grid, spans) == tidied(grid, inTheWay));
}

TEST_CASE_METHOD(Tactician, "designers read and type costs, and the level keeps penalties",
                 "[tactics]") {
    Level level = levelFrom({".~."});
    level.profiles = {{"frog"}};
    show(level, {0, 0}, {0, 0});
    const int row = static_cast<int>(swamp);
    CHECK_THAT(rowsIn("Terrains").at(row), has("swamp | 6 |"));
    editRow("Terrains", row, 1, "2,5");
    editRow("Profiles", row, 1, "0.3");
    CHECK(this->level().terrains[row].penalty == 15);
    CHECK(this->level().profiles[0].overrides.at(swamp).penalty == -7);
    CHECK(rowsIn("Profiles").at(row) == "swamp | 0.3");
    press("Shift+F");
    enter("Brush cost", "0.5");
    click({2, 0});
    CHECK(this->level().penalties.at({2, 0}) == 5);
    CHECK(rowsIn("Undo history") == Rows{"Before any edit", "Set the cost of swamp to 2.5",
                                         "Set the cost of swamp for frog to 0.3",
                                         "Paint Extra Cost: 1 cell"});

    QStringList words;
    for (const QObject* part : window().findChildren<QObject*>()) {
        for (const char* property : {"text", "toolTip", "accessibleName"})
            words << part->property(property).toString();
    }
    CHECK_THAT(words.filter("penalt", Qt::CaseInsensitive).join('\n').toStdString(),
               Catch::Matchers::Equals(""));
}

} // namespace waysmith::test
