#include "editor/fresh_window.hpp"

#include <QDoubleSpinBox>

namespace waysmith::test {
namespace {

struct Breaking : FreshWindow {
    /// The words at the next stop.
    std::string runOn(const QString& key = "F8") {
        const std::string before = textOf("This step");
        press(key);
        waitUntil([&] {
            return (textOf("This step") != before && textOf("This step").starts_with("Stopped")) ||
                   textOf("Search state").starts_with("A* found");
        });
        return textOf("This step");
    }

    /// Manhattan distance misleads A* here, and it has to correct itself.
    void debugRocks() {
        debug(levelFrom({"........##...#", //
                         ".....##.....#.", //
                         ".......#...#..", //
                         "#.............", //
                         "#...#.........", //
                         ".##....#......", //
                         ".......#......", //
                         "..#..#........", //
                         "#.#........###", //
                         "..#..##.#....."}),
              {0, 0}, {9, 6});
    }
};

} // namespace

TEST_CASE_METHOD(Breaking, "a breakpoint on a cell stops where it is opened and expanded",
                 "[breakpoints]") {
    debug(levelFrom({"......."}), {0, 0}, {6, 0});
    if (GENERATE(true, false)) {
        click({3, 0}, Qt::RightButton);
    } else {
        click({3, 0});
        press("F9");
    }
    CHECK(rowsIn("Breakpoints") == Rows{"3,0"});
    CHECK(runOn("F5") == "Stopped at a breakpoint. 3,0: opened through 2,0 with g 3, h 3, f 6");
    CHECK_THAT(runOn(), has("3,0: expanded"));
    runOn();
    CHECK(textOf("Search state") == "A* found the path: cost 6");
}

TEST_CASE_METHOD(Breaking, "a condition stops on g, h or f", "[breakpoints]") {
    debug(levelFrom({"....,.."}), {0, 0}, {6, 0});
    const auto [quantity, relation, value, cell] =
        GENERATE(table<QString, QString, QString, std::string>({{"g", "at least", "2", "2,0"},
                                                                {"h", "at most", "3", "3,0"},
                                                                {"f", "at least", "6.5", "4,0"}}));
    pick("Quantity", quantity);
    pick("Relation", relation);
    reveal(find<QDoubleSpinBox>("Value"));
    find<QDoubleSpinBox>("Value").setFocus();
    type(value);
    CHECK_THAT(runOn(), has("Stopped on the condition. " + cell + ": expanded"));
}

TEST_CASE_METHOD(Breaking, "a parent change stops with both costs", "[breakpoints]") {
    debug(levelFrom({".~.", "..#"}), {0, 1}, {2, 0});
    tick("a cell's parent changes");
    CHECK(runOn() == "Stopped at a breakpoint. 1,0: g 7 through 1,1 beats 8.49; parent changed");
}

TEST_CASE_METHOD(Breaking, "the checks pass a sound heuristic, and stop one that overestimates",
                 "[breakpoints]") {
    const auto [check, words] = GENERATE(table<QString, std::string>(
        {{"a closed cell is reopened", "it was closed, and is reopened"},
         {"f falls from one step to the next", "Stopped: f fell from 15 to 14.414 at 1,1"},
         {"h is above the true cost to the goal", "Stopped: h overestimates at 1,0: it says 14"}}));
    debugRocks();
    tick(check);
    awaitSearch();
    CHECK_FALSE(runOn().starts_with("Stopped"));
    press("Shift+F5");
    set("Heuristic", "Manhattan");
    CHECK_THAT(runOn(), has(words));
}

} // namespace waysmith::test
