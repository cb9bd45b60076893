#include "host/formats.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

namespace waysmith::test {
namespace {

Formats installedFormats() {
    return Formats(loadPlugins(pluginFolders()));
}

Result<ImportedLevel> readMap(const std::string& text) {
    return installedFormats().readLevel(ScratchFolder().write("a.map", text));
}

Result<Scenario> readScenario(const std::string& text) {
    return installedFormats().readScenario(ScratchFolder().write("a.scen", text));
}

} // namespace

TEST_CASE("each letter of a map becomes a terrain, and only . G and S are passable", "[movingai]") {
    const Level level = valueOf(readMap("type octile\nheight 1\nwidth 7\nmap\n.G@OTSW\n")).level;
    std::string passable;
    for (const Cell cell : cellsOf(level.grid)) {
        passable += level.terrainAt(cell)->blocksMovement ? 'n' : 'y';
        CHECK(level.terrainAt(cell)->penalty == 0);
    }
    CHECK(passable == "yynnnyn");
}

TEST_CASE("a map reads alike however it was saved", "[movingai]") {
    const std::string text =
        GENERATE("type octile\nheight 2\nwidth 3\nmap\n.@.\nT..",
                 "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@.\r\nT..\r\n",
                 "type octile\rheight 2\rwidth 3\rmap\r.@.\rT..\r",
                 "\nTYPE Octile\nWidth\t3\nHeight: 2\n\nMAP\n.@.  \n\nT..\n\n\n");
    CHECK(rowsOf(valueOf(readMap(text)).level) == std::vector<std::string>{".#.", "T.."});
}

TEST_CASE("a bad map is refused with its line and the cause", "[movingai]") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"", "a.map:1: the file is empty"},
        {"type octile\nheight 2\n", "a.map:2: the file ends before its \"map\" line"},
        {"type hex\n", "a.map:1: only \"type octile\""},
        {"height 2\nwidth 99999\nmap\n", "a.map:2: \"width 99999\" must be a whole number from 1"},
        {"height 16000\nwidth 16000\nmap\n", "a.map:3: "},
        {"height 2\nwidth 2\nmap\n..\n", "a.map:4: the file ends after 1 of its 2 rows"},
        {"height 2\nwidth 2\nmap\n..\n.\n", "a.map:5: row 1 has 1 cells, but the width is 2"},
        {"height 1\nwidth 2\nmap\n.?\n", "a.map:4: cell 1,0 is \"?\""},
        {"height 1\nwidth 2\nmap\n..\n..\n", "a.map:5: there are more rows than the height"},
    }));
    CHECK_THAT(errorOf(readMap(text)), has(message));
}

TEST_CASE("a map is written back as it was read", "[movingai]") {
    const std::string text = "type octile\nheight 2\nwidth 3\nmap\n.@S\nTW.\n";
    const ScratchFolder folder;
    const auto warnings =
        installedFormats().writeLevel(valueOf(readMap(text)).level, folder.pathOf("b.MAP"));
    CHECK(valueOf(warnings).isEmpty());
    CHECK(folder.read("b.MAP") == text);
}

TEST_CASE("writing a map says what it cannot hold", "[movingai]") {
    const ScratchFolder folder;
    Level level = levelFrom({".~ "});
    level.markers.push_back({"gate", {0, 0}});
    CHECK(valueOf(installedFormats().writeLevel(level, folder.pathOf("a.map"))) ==
          QStringList{"a Moving AI map cannot hold penalties, markers"});
    CHECK_THAT(folder.read("a.map"), has("map\n..@\n"));
    CHECK_THAT(errorOf(installedFormats().writeLevel(levelFrom({".."}, {.layout = Layout::OddR}),
                                                     folder.pathOf("b.map"))),
               has("b.map: a Moving AI map cannot hold hexes"));
}

TEST_CASE("a scenario reads alike with any separator", "[movingai]") {
    const std::string text =
        GENERATE("version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t2.5\n",
                 "version 1.0\r\n0 my map.map 9 9 1 2 3 4 2.5\r\n\r\n",
                 "Version 1\n0,a.map,9,9,1,2,3,4,2.5", "version 1\n0;a.map;9;9;1;2;3;4;2,5\n");
    const Scenario rows = valueOf(readScenario(text));
    REQUIRE(rows.size() == 1);
    CHECK(rows[0].start == Cell{1, 2});
    CHECK(rows[0].goal == Cell{3, 4});
    CHECK(rows[0].cost == 2.5);
    CHECK(rows[0].line == 2);
}

TEST_CASE("a bad scenario is refused with its line and the cause", "[movingai]") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"", "a.scen:1: the file is empty"},
        {"version 2\n", "a.scen:1: only \"version 1\""},
        {"version 1\n0 a.map 9 9 1 2\n", "a.scen:2: a row needs 9 columns"},
        {"version 1\n\n0 a.map 9 9 1 x 3 4 5\n", "a.scen:3: \"x\" is not a whole number"},
        {"version 1\n0 a.map 9 9 1 2 3 4 nan\n", "a.scen:2: the length \"nan\" is not a number"},
        {std::string(5000, '0'), "a.scen:1: the line is over 4096 bytes"},
    }));
    CHECK_THAT(errorOf(readScenario(text)), has(message));
}

} // namespace waysmith::test
