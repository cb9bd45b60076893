#include "editor/fresh_window.hpp"
#include "support/other_pathfinder.hpp"

namespace waysmith::test {
namespace {

struct TraceWindow : FreshWindow {
    void openTrace(const QString& name, const std::string& text) {
        onDialogType(folder.write(name, text));
        press("Ctrl+O");
    }
    std::string traceOf(const OtherPathfinder& other, Cell start, Cell goal) {
        return other.trace(valueOf(CostMap::build(level())), start, goal);
    }
};

} // namespace

TEST_CASE_METHOD(TraceWindow, "a trace opens beside our search, at the first difference",
                 "[traces]") {
    showRows({".....#..", "......#.", "........"});
    openTrace("mine.trace.yaml", traceOf({.cutsCorners = true}, {3, 0}, {7, 0}));
    awaitText("Trace verdict", "The first real difference is at expansion 3.");
    CHECK(route().ends() == editor::Ends{{3, 0}, {7, 0}});
    CHECK(showing("Second map").isVisible());
    CHECK_THAT(textOf("First difference"), has("The trace expands 5,1"));
    CHECK_THAT(rowsIn("Trace step").at(0), has("Cell | 4,1 | 5,1"));
    press("Shift+F10");
    CHECK(rowsIn("Trace step").at(0) == "Cell | 4,0 | 4,0");
    choose("Go to First Difference");
    CHECK_THAT(rowsIn("Trace step").at(0), has("5,1"));

    route().setEnd(editor::End::Goal, {0, 2});
    awaitText("Trace verdict", "different questions");
    choose("Use the Trace's Ends");
    awaitText("Trace verdict", "The first real difference");

    // The comparison follows the map.
    window().workspace().document().edit(
        "Corners", [](Level& edited) { edited.grid.diagonals = Diagonals::Always; });
    awaitText("Trace verdict", "The two ");

    choose("Close Trace");
    awaitSearch();
    CHECK_FALSE(find<QWidget>("Second map").isVisible());
    CHECK(showing("Second search").isVisible());
}

TEST_CASE_METHOD(TraceWindow, "a tie that is broken differently is told from a difference",
                 "[traces]") {
    showRows({".....", ".....", "....."});
    onDialogType(folder.write("a.yaml", traceOf({.takesOldest = true}, {0, 0}, {4, 2})));
    choose("Open Trace…");
    awaitText("Trace verdict", "The two differ only in how they break ties.");
    CHECK_THAT(textOf("First tie"), has("at expansion 2") && has("either is right"));
    press("C");
    awaitSearch();
    CHECK(rowsIn("Comparison").at(0) == "Search | A* | Dijkstra");
}

TEST_CASE_METHOD(TraceWindow, "our CSV opens as a trace, and says when it needs another map",
                 "[traces]") {
    const std::string csv = "step,event,x,y,fromX,fromY,g,h,f,sweep\n"
                            "0,opened,1,0,1,0,0,1,1,forward\n"
                            "1,expanded,1,0,1,0,0,1,1,forward\n"
                            "1,opened,2,0,1,0,1,0,1,forward\n"
                            "2,expanded,2,0,1,0,1,0,1,forward\n";
    const auto refusal = [&] {
        onDialogType(folder.write("a.csv", csv));
        onDialogClick("OK");
        press("Ctrl+O");
        return messages().back();
    };
    CHECK_THAT(refusal(), has("Open the level or the baked file that it was made on"));
    showRows({".."});
    CHECK_THAT(refusal(), has("Bring the map that it was made on to the front") &&
                              has("a.csv:5: its cell 2,0 lies outside the 2 x 1 map"));
    showRows({"...."});
    openTrace("a.csv", csv);
    awaitText("Trace verdict", "The two agree at every expansion.");
    CHECK(level().grid.width == 4);
}

} // namespace waysmith::test
