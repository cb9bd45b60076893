#include "document/workspace.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/window_driver.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::test {
namespace {

void editAtRandom(Dice& dice, Level& level) {
    const Cell cell = dice.cellIn(level.grid);
    const auto terrain = static_cast<TerrainId>(dice.between(0, 6));
    switch (dice.between(0, 5)) {
    case 0: level.markers.push_back({std::to_string(level.markers.size()), cell}); break;
    case 1: level.terrains[static_cast<int>(road)].penalty = dice.between(-9, 90); break;
    case 2: level.links.push_back({cell, dice.cellIn(level.grid), 2.5}); break;
    case 3: paint(level.cells, joinedCells(level, cell), terrain); break;
    default: paint(level.cells, strokeShape(level.grid, cell, dice.cellIn(level.grid), 3), terrain);
    }
}

} // namespace

TEST_CASE("undo and redo pass through every version of a level", "[document]") {
    Dice dice(1);
    editor::Document document(randomLevel(dice, {150, 90}), {});
    std::vector<Level> versions{document.level()};
    while (versions.size() < 400) {
        document.edit("edit", [&](Level& level) { editAtRandom(dice, level); });
        if (document.level() != versions.back()) versions.push_back(document.level());
    }
    for (std::size_t index = versions.size() - 1; index > 0; --index) {
        document.undo();
        REQUIRE(document.level() == versions[index - 1]);
    }
    CHECK_FALSE(document.isModified());
    for (std::size_t index = 1; index < versions.size(); ++index) {
        document.redo();
        REQUIRE(document.level() == versions[index]);
    }
}

TEST_CASE("after any burst of edits, the live path is the one that a game gets", "[document]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 130, 70);
    Dice dice(2);
    editor::Workspace workspace;
    workspace.open(randomLevel(dice, grid), {});
    editor::Route& route = workspace.route();
    for (int burst = 0; burst < 15; ++burst) {
        const editor::Ends ends{dice.cellIn(grid), dice.cellIn(grid)};
        route.setEnds(ends);
        for (int edits = dice.between(1, 6); edits > 0; --edits) {
            workspace.document().edit("edit", [&](Level& level) { editAtRandom(dice, level); });
            if (dice.chance(20)) workspace.document().undo();
            if (dice.chance(30)) QCoreApplication::processEvents();
        }
        waitUntil([&] { return route.isCurrent() && !route.answer().isProvisional; });
        const auto baked = valueOf(Navigation::fromBytes(valueOf(bake(workspace.level()))));
        const Path fresh = PathFinder().find(valueOf(baked.costMap()), {ends.start, ends.goal});
        REQUIRE(route.answer().path.cells == fresh.cells);
    }
}

} // namespace waysmith::test
