#include "editor/fresh_window.hpp"
#include "modes/play/play_session.hpp"

#include <waysmith/level/level_file.hpp>

#include <QDoubleSpinBox>

namespace waysmith::test {
namespace {

/// Two levels of one size in two tabs, with the second in front.
struct TwoTabs : FreshWindow {
    TwoTabs() {
        for (const QString& file : files)
            REQUIRE(window().files().open(file));
        livePath();
    }

    QString saved(const QString& name, int agents) {
        Level level = valueOf(Level::create({24, 12}));
        level.profiles = {{.name = "cart"}};
        level.markers = {{"a", {1, 1}}, {"b", {20, 1}}};
        level.objects = {{.id = ObjectId{1}, .at = {3.5, 7.5}, .body = Spawn{agents, {20, 8}}}};
        return folder.write(name, valueOf(levelText(level)));
    }
    void switchTabs() {
        press(window().workspace().frontIndex() == 0 ? "Ctrl+Tab" : "Ctrl+Shift+Tab");
        livePath();
    }
    void setUpSearch(Cell goal, Cell breakpoint, int steps) {
        drag({20, 1}, goal);
        livePath();
        press("Ctrl+2");
        awaitSearch();
        click(breakpoint, Qt::RightButton);
        press("Shift+F5");
        for (int step = 0; step < steps; ++step)
            press("F10");
    }
    editor::PlaySession& play() {
        auto& own = *window().findChild<editor::PlaySession*>();
        waitUntil([&] { return own.isCurrent(); });
        return own;
    }
    editor::Viewport viewport() { return window().view().camera().viewport(); }

    std::array<QString, 2> files{saved("one.wslevel", 3), saved("two.wslevel", 5)};
};

} // namespace

TEST_CASE_METHOD(TwoTabs, "each tab keeps its search, its breakpoints and its camera", "[tabs]") {
    setUpSearch({18, 4}, {9, 2}, 3);
    const std::string second = textOf("This step");
    press("Ctrl++");
    const editor::Viewport zoomed = viewport();

    switchTabs();
    CHECK(rowsIn("Breakpoints").empty());
    CHECK(viewport().scale < zoomed.scale);
    setUpSearch({15, 9}, {6, 5}, 5);
    const std::string first = textOf("This step");
    const editor::Viewport fitted = viewport();
    REQUIRE(first != second);

    switchTabs();
    awaitSearch();
    CHECK(route().query().goal == Cell{18, 4});
    CHECK(rowsIn("Breakpoints") == Rows{"9,2"});
    CHECK(textOf("This step") == second);
    CHECK(viewport() == zoomed);

    switchTabs();
    awaitSearch();
    CHECK(route().query().goal == Cell{15, 9});
    CHECK(rowsIn("Breakpoints") == Rows{"6,5"});
    CHECK(textOf("This step") == first);
    CHECK(viewport() == fitted);
}

TEST_CASE_METHOD(TwoTabs, "each tab keeps its play", "[tabs]") {
    press("Ctrl+6");
    play();
    press("F10");
    press("F10");
    const Point second = play().agents().back().at;

    switchTabs();
    CHECK(play().tick() == 0);
    CHECK(play().agents().size() == 3);
    press("F10");
    const Point first = play().agents().back().at;

    switchTabs();
    CHECK(play().tick() == 2 * ticksPerSecond);
    CHECK(play().agents().size() == 5);
    CHECK(play().agents().back().at == second);
    press("F11");
    CHECK(play().agents().back().at.x > second.x);

    switchTabs();
    CHECK(play().tick() == ticksPerSecond);
    CHECK(play().agents().back().at == first);
}

TEST_CASE_METHOD(TwoTabs, "each level's set-up comes back after a restart", "[tabs]") {
    setUpSearch({18, 4}, {9, 2}, 0);
    pick("Profile", "cart");
    set("Search", "Dijkstra");
    press("Ctrl++");
    const double scale = viewport().scale;
    switchTabs();
    setUpSearch({15, 9}, {6, 5}, 0);
    choose("Show a Range's Flood");
    showing<QDoubleSpinBox>("Budget").setFocus();
    type("7");
    REQUIRE(window().close());

    WindowDriver again;
    REQUIRE(again.window().files().open(files[1]));
    CHECK(again.route().query().goal == Cell{18, 4});
    CHECK(again.route().profile().name == "cart");
    CHECK(again.route().query().algorithm == Algorithm::Dijkstra);
    CHECK(again.window().view().camera().viewport().scale == scale);
    again.press("Ctrl+2");
    CHECK(again.rowsIn("Breakpoints") == Rows{"9,2"});

    REQUIRE(again.window().files().open(files[0]));
    CHECK(again.route().query().goal == Cell{15, 9});
    CHECK(again.route().profile().name == "default");
    CHECK(again.rowsIn("Breakpoints") == Rows{"6,5"});
    CHECK(again.showing<QDoubleSpinBox>("Budget").value() == 7);
}

} // namespace waysmith::test
