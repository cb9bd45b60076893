#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/merge.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

namespace waysmith::test {

TEST_CASE("edits to different cells merge into what doing both would give", "[merge]") {
    Dice dice(1);
    for (const Grid& kind : gridKinds) {
        const Level base = randomLevel(dice, sized(kind, 70, 9));
        std::array<Level, 3> levels{base, base, base};
        for (const Cell cell : cellsOf(base.grid)) {
            const int side = dice.between(0, 5);
            const int value = dice.between(0, 6);
            for (Level* level :
                 side < 2 ? std::vector{&levels.at(side), &levels[2]} : std::vector<Level*>()) {
                level->cells.set(cell, static_cast<TerrainId>(value));
                level->heights.set(cell, static_cast<HeightSteps>(value));
                level->penalties.set(cell, static_cast<ExtraPenalty>(value));
            }
        }
        const MergedLevel merged = valueOf(mergeLevels(base, levels[0], levels[1]));
        CHECK(merged.conflicts.empty());
        CHECK(merged.level == levels[2]);
    }
}

TEST_CASE("two people's new terrains and objects are both kept", "[merge]") {
    Level base = levelFrom({"=..."});
    base.objects = {{ObjectId{1}, "old", {0.5, 0.5}}, {ObjectId{2}, "doomed", {0.5, 0.5}}};
    Level ours = base;
    Level theirs = base;
    ours.terrains.push_back({U'a', "lava"});
    ours.cells.set({1, 0}, TerrainId{7});
    ours.objects[0].facing = 90;
    ours.objects.push_back({ObjectId{3}, "ours", {1.5, 0.5}});
    removeTerrain(theirs, grass);
    theirs.terrains.push_back({U'a', "ice"});
    theirs.cells.set({2, 0}, TerrainId{6});
    theirs.objects[1] = {ObjectId{3}, "theirs", {2.5, 0.5}};

    const MergedLevel merged = valueOf(mergeLevels(base, ours, theirs));
    CHECK(merged.conflicts.empty());
    CHECK_FALSE(merged.level.findTerrain("grass"));
    std::string names;
    for (const Cell cell : cellsOf(base.grid))
        names += merged.level.terrainAt(cell)->name + " ";
    for (const LevelObject& object : merged.level.objects)
        names += object.name + " ";
    CHECK(names == "road lava ice plain old ours theirs ");
    CHECK(merged.level.objects[0].facing == 90);
}

TEST_CASE("what both changed is reported, and nothing that was edited is lost", "[merge]") {
    Level base = levelFrom({"...."});
    base.markers = {{"gate", {0, 0}}};
    Level ours = base;
    Level theirs = base;
    ours.cells.set({2, 0}, wall);
    ours.markers.clear();
    theirs.cells.fillRow({1, 0}, 2, swamp);
    theirs.markers[0].at = {3, 0};
    const MergedLevel merged = valueOf(mergeLevels(base, ours, theirs));
    CHECK(merged.conflicts == std::vector<std::string>{"both changed the terrain of cell 2,0",
                                                       "both changed marker \"gate\""});
    CHECK(rowsOf(merged.level)[0] == ".~#.");
    CHECK(merged.level.markers == theirs.markers);
    CHECK_THAT(errorOf(mergeLevels(base, ours, valueOf(reshaped(base, {0, 0, 5, 1})))),
               has("size"));
}

TEST_CASE("conflict markers are named, with their line", "[merge]") {
    const std::string end = GENERATE("\n", "\r\n");
    const std::string text = R"({"waysmith": 1,)" + end + R"("rows": [)" + end + "<<<<<<< HEAD" +
                             end + "\".\"" + end + "=======" + end + "\"#\"" + end +
                             ">>>>>>> other" + end + "]}";
    CHECK_THAT(errorOf(parseLevel(text, "keep.wslevel")),
               has("keep.wslevel:3: a merge left conflict markers"));
}

TEST_CASE("an imported level of version 1 opens whole and saves the same", "[merge]") {
    const std::string text =
        valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version1-imported.wslevel"));
    const Level level = valueOf(parseLevel(text));
    CHECK(level.import.source == "maps/mill.tmx");
    CHECK(level.cells.at({7, 4}) == water);
    CHECK(level.import.cells.at({7, 4}) == plain);
    CHECK(level.penalties.at({1, 3}) == 40);
    CHECK(level.wallCost == WallCost{10, 1.5});
    CHECK(level.art.opacity == 0.25);
    CHECK(valueOf(levelText(level)) == text);
    for (const auto& [right, wrong, cause] : std::vector<std::array<std::string, 3>>{
             {"7 1 0", "7 2 0", "all on the map"},
             {"7 1 0", "7 1 9", "terrain's index"},
             {"0 40", "0 400", "extra penalty \"400\""},
             {"0.25", "2", "opacity"},
             {"\"reach\": 1.5", "\"reach\": 0", "reach from 1"}})
        CHECK_THAT(
            errorOf(parseLevel(std::string(text).replace(text.find(right), right.size(), wrong))),
            has(cause));
}

} // namespace waysmith::test
