// Floors in the file, in the tools that rearrange a level, and in merges.
#include "support/floors.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/merge.hpp>
#include <waysmith/tools/authoring/reshape.hpp>
#include <waysmith/tools/authoring/stamps.hpp>

namespace waysmith::test {

TEST_CASE("a file with floors opens whole, and its faults are named", "[floor-edits]") {
    const std::string text =
        valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version2-floors.wslevel"));
    const Level level = valueOf(parseLevel(text));
    const Cell top = cellAt(level, 2, 1, 1);
    CHECK(level.floors == std::vector<Floor>{{"lane", 0}, {"span", 2.5}});
    CHECK(rowsOn(level, 1) == std::vector<std::string>{"     ", " ... ", "     ", "     "});
    CHECK(level.heights.at(top) == 1);
    CHECK(level.markers.at(0).at == top);
    CHECK(pathOn(level, {0, 1}, {2, 3}).cost == 6);
    const Navigation baked =
        valueOf(Navigation::open(WAYSMITH_SOURCE_DIR "/tests/data/version2-floors.wsnav"));
    CHECK(PathFinder().find(valueOf(baked.costMap()), {{0, 1}, {2, 3}}).cost == 6);
    CHECK(valueOf(baked.level()).joins == level.joins);

    const auto errorWith = [&](const std::string& old, const std::string& fresh) {
        return errorOf(parseLevel(std::string(text).replace(text.find(old), old.size(), fresh)));
    };
    CHECK_THAT(errorWith("[1, 1, 1]", "[1, 1, 2]"), has("6:") && has("on floor 2"));
    CHECK_THAT(errorWith("[1, 1, 1]", "[1, 2, 1]"), has("0,1,0 and 1,2,1 are not"));
    CHECK_THAT(errorWith("[1, 1, 1]", "[1, 1, 0]"), has("different floors"));
    CHECK_THAT(errorWith("[2, 3]", "[14, 3]"), has("outside the 5 x 4 map"));
    CHECK_THAT(errorWith("span", "lane"), has("lane"));
    CHECK_THAT(errorWith(" ...", " .?."), has("cell 2,1,1"));
}

TEST_CASE("random floors are saved and read back the same", "[floor-edits]") {
    const int seed = GENERATE(range(0, 16));
    Dice dice(seed);
    Level level = randomFloors(dice, sized(gridKinds.at(seed % 8), 13, 10), 2 + seed % 4);
    level.objects = {{.id = ObjectId{1},
                      .at = level.grid.centre(cellAt(level, 3, 3, 1)),
                      .body = Spawn{4, cellOnAFloor(dice, level.grid)}}};
    const std::string text = valueOf(levelText(level));
    const Level read = valueOf(parseLevel(text));
    CHECK(valueOf(levelText(read)) == text);
    CHECK(read == level);
}

TEST_CASE("adding, swapping and resizing floors keeps every path", "[floor-edits]") {
    const int seed = GENERATE(range(0, 16));
    Dice dice(seed);
    Level level = randomFloors(dice, sized(gridKinds.at(seed % 8), 13, 10), 2 + seed % 4);
    const CostMap map = mapOf(level);
    for (int index = 0; index < 6; ++index)
        level.markers.push_back({std::to_string(index), openCellIn(dice, map)});
    const auto costsOn = [](const Level& own) {
        std::vector<double> costs;
        costs.reserve(own.markers.size());
        for (const Marker& marker : own.markers)
            costs.push_back(pathOn(own, own.markers[0].at, marker.at).cost);
        return costs;
    };
    const int floor = dice.between(0, level.grid.floors.count);
    const Level added = valueOf(withFloorAdded(level, floor));
    CHECK(costsOn(added) == costsOn(level));
    CHECK(valueOf(withoutFloor(added, floor)).cells == level.cells);
    CHECK(costsOn(valueOf(withFloorsSwapped(level, 0, 1))) == costsOn(level));
    CHECK(valueOf(reshaped(valueOf(reshaped(level, {-3, -1, 20, 12})), {3, 1, 16, 11})) == level);
    const Level copied = valueOf(withFloorCopied(level, 1));
    CHECK(rowsOn(copied, 2) == rowsOn(level, 1));
    CHECK_FALSE(valueOf(withoutFloor(level, 0)).fault());
}

TEST_CASE("one drag builds a bridge, a ramp or stairs that can be walked", "[floor-edits]") {
    using Kind = Crossing::Kind;
    for (const Grid& kind : gridKinds) {
        Level level = levelFrom(std::vector<std::string>(5, "...www..."), kind);
        level.profiles = {{.name = "goat", .maxClimb = 3, .maxDrop = 3}};
        CHECK_FALSE(pathOn(level, {0, 2}, {8, 2}).found());
        const Level bridged = valueOf(withCrossing(level, {Kind::Bridge, {2, 2}, {6, 2}}));
        CHECK(pathOn(bridged, {0, 2}, {8, 2}).cost == 8);
        CHECK(rowsOn(bridged, 0) == rowsOf(level));
        for (const bool goesDown : {false, true}) {
            for (const Kind way : {Kind::Ramp, Kind::Stairs}) {
                const Level built =
                    valueOf(withCrossing(level, {way, {1, 0}, {1, 4}, 1, plain, goesDown}));
                CHECK(PathFinder()
                          .find(mapOf(built, "goat"), {cellAt(built, 0, 0, goesDown ? 1 : 0),
                                                       cellAt(built, 1, 4, goesDown ? 0 : 1)})
                          .found());
            }
        }
        CHECK_THAT(errorOf(withCrossing(level, {Kind::Bridge, {2, 2}, {3, 2}})),
                   has("at least one cell"));
    }
}

TEST_CASE("cells that are moved stay on their floor, and leave a hole in an upper one",
          "[floor-edits]") {
    Level level = floorsFrom({{"=..."}, {"#,.."}});
    level.markers = {{"gone", cellAt(level, 0, 0, 1)}};
    const Cell first = cellAt(level, 0, 0, 1);
    moveCells(level, blockShape({first.x, 0, first.x + 2, 1}),
              {level.grid, first, level.grid, first - Cell{1, 0}}, LayerSet::all());
    CHECK(rowsOn(level, 0)[0] == "=...");
    CHECK(rowsOn(level, 1)[0] == ", ..");
    CHECK(level.markers.empty());
}

TEST_CASE("one who adds or moves a floor merges with one who paints", "[floor-edits]") {
    const Level base = floorsFrom({{"....", "...."}, {"==  ", "==  "}});
    Level painted = base;
    painted.cells.set(cellAt(base, 2, 0, 1), grass);
    painted.joins = {{cellAt(base, 2, 0, 1), {3, 0}}};
    painted.markers = {{"up", cellAt(base, 0, 1, 1)}};
    using Rearranging = Result<Level> (*)(const Level&);
    for (const Rearranging rearranged : std::array<Rearranging, 3>{
             [](const Level& level) { return withFloorAdded(level, 0); },
             [](const Level& level) { return withFloorAdded(level, 2); },
             [](const Level& level) { return withFloorsSwapped(level, 0, 1); }}) {
        for (const bool isOurs : {false, true}) {
            const Level other = valueOf(rearranged(base));
            const MergedLevel merged =
                valueOf(mergeLevels(base, isOurs ? other : painted, isOurs ? painted : other));
            CHECK(merged.conflicts.empty());
            CHECK(valueOf(levelText(merged.level)) ==
                  valueOf(levelText(valueOf(rearranged(painted)))));
        }
    }
    const MergedLevel kept = valueOf(mergeLevels(base, valueOf(withoutFloor(base, 1)), painted));
    CHECK(kept.conflicts.size() == 1);
    CHECK(rowsOn(kept.level, 1) == rowsOn(painted, 1));
    Level below = base;
    below.cells.set({0, 0}, wall);
    const MergedLevel gone = valueOf(mergeLevels(base, below, valueOf(withoutFloor(base, 1))));
    CHECK(gone.conflicts.empty());
    CHECK(gone.level == valueOf(withoutFloor(below, 1)));
}

TEST_CASE("two who each give a flat level a bridge keep both", "[floor-edits]") {
    const Level base = levelFrom(std::vector<std::string>(4, ".www."));
    const auto bridged = [&](const Level& level, int y) {
        return valueOf(withCrossing(level, {Crossing::Kind::Bridge, {0, y}, {4, y}}));
    };
    const MergedLevel merged = valueOf(mergeLevels(base, bridged(base, 0), bridged(base, 3)));
    CHECK(merged.conflicts.empty());
    CHECK(pathOn(merged.level, {0, 0}, {4, 0}).cost == 4);
    CHECK(pathOn(merged.level, {0, 3}, {4, 3}).cost == 4);
}

} // namespace waysmith::test
