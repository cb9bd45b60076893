#include "editor/fresh_window.hpp"

#include <QHeaderView>
#include <QTableView>
#include <QTest>

namespace waysmith::test {

TEST_CASE_METHOD(FreshWindow, "a named search is saved with the level, and comes back whole",
                 "[search]") {
    Level pond = levelFrom({".~...", "....."});
    pond.profiles = {{"frog"}};
    debug(pond, {4, 1}, {0, 0});
    const QString search = GENERATE("Weighted A*", "Bidirectional A*");
    pick("Profile", "frog");
    pick("Search", search);
    pick("Heuristic", "Chebyshev");
    const Query query = route().query();
    onDialogType("<i>odd</i>");
    choose("Save Search…");
    onDialogType(folder.pathOf("pond"));
    press("Ctrl+S");

    REQUIRE(window().files().open(folder.pathOf("pond.wslevel")));
    CHECK(rowsIn("Saved searches") == Rows{"<i>odd</i> | frog"});
    clickRow("Saved searches", 0);
    CHECK(route().query() == query);
    CHECK(route().profile().name == "frog");
    CHECK(route().algorithm().info.name == search);
    choose("Remove Saved Search");
    CHECK(level().searches.empty());
}

TEST_CASE_METHOD(FreshWindow,
                 "a scenario runs into a table that sorts, and a double click debugs a row",
                 "[search]") {
    debug(levelFrom({"........"}), {0, 0}, {1, 0});
    onDialogType(folder.write(
        "a.scen", "version 1\n0 a 8 1 0 0 7 0 7\n0 a 8 1 2 0 4 0 1.5\n0 a 8 1 0 0 5 0 5\n"));
    choose("Run Scenario…");
    awaitText("Scenario summary",
              "a.scen with A*: ran 3 of 3, mismatched 1. The paths are 11.11% dearer");
    auto& table = find<QTableView>("Scenario");
    QHeaderView* header = table.horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                      {header->sectionViewportPosition(1) + 20, 8});
    CHECK(rowsIn("Scenario").at(0).starts_with("3 | 2 | 0.5 | 3 | "));

    pick("Search", "Greedy");
    clickRow("Scenario", 0);
    QTest::mouseDClick(table.viewport(), Qt::LeftButton, {},
                       table.visualRect(table.model()->index(0, 0)).center());
    CHECK(route().ends() == editor::Ends{{2, 0}, {4, 0}});
    CHECK(route().algorithm().builtIn == Algorithm::AStar);
    press("B");
    click({3, 0});
    CHECK_THAT(textOf("Scenario summary"), has("The level has changed since."));

    onDialogType(folder.write("far.scen", "version 1\n0 a 8 1 0 0 70 0 70\n"));
    choose("Run Scenario…");
    REQUIRE(messages().size() == 1);
    CHECK_THAT(messages()[0], has("far.scen:2: this query lies outside the open map"));
}

} // namespace waysmith::test
