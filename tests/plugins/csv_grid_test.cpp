#include "host/formats.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

namespace waysmith::test {
namespace {

Result<ImportedLevel> gridFrom(const std::string& text) {
    const ScratchFolder folder;
    return Formats(loadPlugins(pluginFolders())).readLevel(folder.write("a.csv", text));
}

} // namespace

TEST_CASE("headings, row numbers and totals round a CSV grid are not cells", "[maps]") {
    const std::string text =
        GENERATE("A,B,C\n0,1,0\n0,1,0\n", "col1;col2;col3\n0;1;0\n0;1;0\n",
                 "left,middle,right\n0,1,0\n0,1,0\n", "A,B,C\nplain,wall,plain\nplain,wall,plain\n",
                 ",0,1,2\n0,0,1,0\n1,0,1,0\n", ",A,B,C\n1,0,1,0\n2,0,1,0\n",
                 "y\\x,1,2,3\n1,0,1,0\n2,0,1,0\n", "V1,V2,V3\n1,0,1,0\n2,0,1,0\n",
                 "row,x0,x1,x2\n0,0,1,0\n1,0,1,0\n",
                 "Castle\n\n,0,1,2\n0,0,1,0\n1,0,1,0\nTotal,0,2,0\n", "A,0,1,0\nB,0,1,0\n",
                 "0,1,0\n0,1,0\nSaved on Monday\n", "Castle\nwest,gate,east\n0,1,0\n0,1,0\n");
    CAPTURE(text);
    const ImportedLevel read = valueOf(gridFrom(text));
    CHECK(rowsOf(read.level) == std::vector<std::string>{".#.", ".#."});
    CHECK_THAT(read.warnings.join('\n').toStdString(), has("is taken for"));
}

TEST_CASE("a CSV grid of one row may have labels too", "[maps]") {
    for (const char* text : {"A,B,C\n0,1,0\n", ",0,1,2\n0,0,1,0\n"})
        CHECK(rowsOf(valueOf(gridFrom(text)).level) == std::vector<std::string>{".#."});
    CHECK(valueOf(gridFrom("0,1,2,3,4\n0,1,0,0,1\n")).level.grid.height == 1);
}

TEST_CASE("cells that only look like labels stay cells", "[maps]") {
    for (const char* text :
         {"0,1\n1,0\n", "wall,water\nplain,plain\n", "1,2\n2,1\n", ",0\n0,1\n", "a,b\nb,a\n"}) {
        CAPTURE(text);
        CHECK(valueOf(gridFrom(text)).level.grid.bounds() == CellRect{0, 0, 2, 2});
    }
}

TEST_CASE("a CSV grid that is unclear, or not UTF-8, is refused with its line", "[maps]") {
    CHECK_THAT(errorOf(gridFrom("0,1,2\n0,1,0\n")), has("a.csv:1: ") && has("columns' numbers"));
    CHECK(valueOf(gridFrom("A,B,C\n0,1,2\n0,1,0\n")).level.grid.bounds() == CellRect{0, 0, 3, 2});
    CHECK_THAT(errorOf(gridFrom("0,0,1\n1,0,1\n2,0,0\n")), has("rows' numbers"));
    CHECK_THAT(errorOf(gridFrom("wall,wall\nwall,for\xeat\n")), has("a.csv:2: ") && has("UTF-8"));
    CHECK_THAT(errorOf(gridFrom("wall,wall\nwall,caf\xe9\n")), has("a.csv:2: ") && has("UTF-8"));
}

} // namespace waysmith::test
