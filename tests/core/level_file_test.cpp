#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/level/level_file.hpp>

#include <fstream>

namespace waysmith::test {
namespace {

constexpr const char* versionOneLevel = WAYSMITH_SOURCE_DIR "/tests/data/version1.wslevel";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE_THAT(text, has(from));
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string sampleText() {
    return valueOf(readTextFile(versionOneLevel));
}

std::string faultWith(const std::string& from, const std::string& to) {
    return errorOf(parseLevel(replaced(sampleText(), from, to), "a.wslevel"));
}

std::string levelWithRows(const std::string& rows) {
    return R"({"waysmith": 1, "terrains": [{"glyph": ".", "name": "plain"}], "rows": [)" + rows +
           "]}";
}

class TemporaryFile {
public:
    explicit TemporaryFile(const std::string& bytes) {
        std::ofstream(path, std::ios::binary) << bytes;
    }
    ~TemporaryFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       ("waysmith-" + std::to_string(std::random_device()()));
};

TEST_CASE("the sample of format version 1 opens whole", "[level-file]") {
    const Level level = valueOf(loadLevel(versionOneLevel));
    CHECK(level.grid == Grid{6, 4, Layout::Square, Diagonals::OneCorner, 0.5});
    CHECK(level.terrains.at(2) == Terrain{U'≈',
                                          "marsh",
                                          40,
                                          false,
                                          false,
                                          Colour{0x4f, 0x8a, 0x5b},
                                          0,
                                          {},
                                          {{"sound", "\"squelch\""}}});
    CHECK(level.terrainAt({1, 1})->blocksSight);
    CHECK(level.terrainAt({3, 2})->name == "track");
    CHECK(level.terrainAt({2, 3}) == nullptr);
    CHECK(level.passage(TerrainId{2}, level.profiles.at(0)).blocked);
    CHECK(level.passage(TerrainId{3}, level.profiles.at(0)).penalty == -6);
    CHECK(level.markers.at(1) == Marker{"ford", {5, 2}});
    CHECK(level.links.at(0) == Link{{0, 3}, {5, 0}, 2.5, true, {}, {{"kind", "\"ladder\""}}});
}

TEST_CASE("saving an unchanged level changes no byte, unknown keys included", "[level-file]") {
    CHECK(valueOf(levelText(valueOf(parseLevel(sampleText())))) == sampleText());
}

TEST_CASE("random levels of every grid kind come back equal", "[level-file]") {
    Dice dice(6);
    for (const Grid& kind : gridKinds) {
        Level level = randomLevel(dice, sized(kind, dice.between(1, 150), dice.between(1, 150)));
        level.markers = {{"<b>\"quoted\"\\\n名前", dice.cellIn(level.grid)}};
        CHECK(valueOf(parseLevel(valueOf(levelText(level)))) == level);
    }
}

TEST_CASE("only the version, terrains and rows are needed, and short rows end outside",
          "[level-file]") {
    const Level level = valueOf(parseLevel(levelWithRows(R"(" .", "...", "")")));
    CHECK(level.grid == Grid{3, 3});
    CHECK(rowsOf(level) == std::vector<std::string>{" . ", "...", "   "});
}

TEST_CASE("a file as people save it reads like the clean one", "[level-file]") {
    const std::string clean = sampleText();
    const auto readsAlike = [&](const std::string& bytes) {
        return valueOf(loadLevel(TemporaryFile(bytes).path)) == valueOf(parseLevel(clean));
    };
    CHECK(readsAlike("\xEF\xBB\xBF" + clean));
    CHECK(readsAlike(replaced(clean, "\n", "\r\n\r\n")));
    CHECK(
        readsAlike(replaced(replaced(clean, "one-corner", "One_Corner"), "\"rows\"", "\"ROWS\"")));
    CHECK(readsAlike(replaced(clean, R"("marsh": "blocked")", R"("Marsh": "BLOCKED")")));
    CHECK(readsAlike(replaced(clean, ": 40", ": 40.0")));

    std::string utf16 = "\xFF\xFE";
    for (const char byte : replaced(clean, "≈", "\x01")) {
        utf16 += byte == '\x01' ? std::string{'\x48', '\x22'} : std::string{byte, '\0'};
    }
    CHECK(readsAlike(utf16));
}

TEST_CASE("UTF-16 is converted only if its surrogates come in pairs", "[level-file]") {
    using namespace std::string_literals;
    CHECK(toUtf8("\xFF\xFEz\0\xE9\0\x3D\xD8\x32\xDF"s) == "z\xC3\xA9\xF0\x9F\x9C\xB2");
    CHECK(toUtf8("\xFE\xFF\0z\xD8\x3D\xDF\x32"s) == "z\xF0\x9F\x9C\xB2");
    CHECK(toUtf8("\xFF\xFE").empty());
    for (const std::string& broken : {"\xFF\xFE\x3D\xD8"s, "\xFF\xFE\x3D\xD8z\0"s,
                                      "\xFF\xFE\x32\xDF"s, "\xFF\xFE\x32\xDF\x3D\xD8"s})
        CHECK(toUtf8(broken) == broken);
}

TEST_CASE("a character that is cut short is not read past its end", "[level-file]") {
    const std::string_view whole = "\xF0\x9F\x9C\xB2z";
    CHECK(characterCount(whole) == 2);
    std::string_view rest = whole;
    CHECK(takeCharacter(rest) == 0x1F732);
    CHECK(rest == "z");

    rest = whole.substr(0, 2);
    CHECK(takeCharacter(rest) == 0xFFFD);
    CHECK(rest.size() == 1);
}

TEST_CASE("a fault is reported with the file, the line and the cause", "[level-file]") {
    struct Case {
        const char* from;
        const char* to;
        const char* message;
    };
    for (const Case& each : std::initializer_list<Case>{
             {R"("waysmith": 1)", R"("waysmith": 3)", ":2: the level has format version 3"},
             {R"("waysmith": 1,)", "", ":1: this is not a Waysmith level"},
             {"square", "round", R"(:3: "shape" must be square or hex, not "round")"},
             {"square", "hex", R"(:3: the grid needs a "layout" key)"},
             {"one-corner", "some", R"(:3: "some" is not a diagonal rule)"},
             {"0.5", "0", R"(:3: "cellSize" must be above 0)"},
             {"0.5", "1e999", ":3: this is not valid JSON: number overflow"},
             {": 40", ": -10", R"(:7: terrain "marsh" has a penalty of -10)"},
             {": 40", ": 10001", R"(:7: terrain "marsh" has a penalty of 10001)"},
             {": 40", ": 1.5", R"(:7: "penalty" must be a whole number, not 1.5)"},
             {": 40", ": 1e30", R"(:7: "penalty" must be a far smaller number)"},
             {": 40", R"(: 40, "Penalty": 2)", R"(:7: "penalty" is given twice)"},
             {"#4f8a5b", "green", R"(:7: "colour" must be like)"},
             {R"("glyph": "#")", R"("glyph": ".")", ":6: two terrains have the glyph"},
             {R"("glyph": "#")", R"("glyph": "##")", R"(:6: "glyph" must be one character)"},
             {R"("glyph": "#")", R"("glyph": " ")", R"(:6: terrain "wall" needs a visible glyph)"},
             {R"("wall")", R"("plain")", R"(:6: two terrains are named "plain")"},
             {R"("track": -6)", R"("rail": -6)", R"(:10: profile "cart" names the terrain "rail")"},
             {"-6", "-60", R"(:10: profile "cart" has a penalty of -60)"},
             {"[5, 2]", "[6, 2]", R"(:11: marker "ford" is at 6,2, outside the 6 x 4 map)"},
             {"[5, 2]", "[5]", R"(:11: "at" must be a cell)"},
             {"2.5", "0", ":12: a link's cost must be above 0"},
             {".#≈≈#.", ".#≈≈?.", R"(:16: cell 4,1 has the glyph "?")"},
             {R"("..  . ")", "7", ":18: this entry must be a row of glyphs"},
             {R"("..  . ")", R"("..  . ",)", ":19: this is not valid JSON"},
             {"mill", "m\xE9ll", ":11: this is not valid JSON: save the file as UTF-8"}}) {
        CHECK_THAT(faultWith(each.from, each.to), has(std::string("a.wslevel") + each.message));
    }
}

TEST_CASE("a file cut anywhere is refused with a line", "[level-file]") {
    const std::string text = sampleText();
    CHECK(errorOf(parseLevel("", "a")) == "a:1: the file is empty");
    CHECK_THAT(errorOf(parseLevel(text.substr(0, 150), "a")),
               has("a:5: the file ends in the middle"));
    for (std::size_t size = 0; size + 1 < text.size(); ++size) {
        const auto level = parseLevel(text.substr(0, size), "a");
        REQUIRE((!level && level.error().line >= 1));
    }
    CHECK_THAT(errorOf(parseLevel(text + '\0' + "more", "a")), has("a:21: there is more after"));
}

TEST_CASE("a damaged file is refused, or else saves and loads again", "[level-file]") {
    Dice dice(7);
    const std::string clean = sampleText();
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text = clean;
        const int last = static_cast<int>(text.size()) - 1;
        text.replace(dice.between(0, last), dice.between(0, 6),
                     clean.substr(dice.between(0, last), dice.between(0, 6)));
        const auto level = parseLevel(text);
        CAPTURE(text);
        REQUIRE((level ? valueOf(parseLevel(valueOf(levelText(*level)))) == *level
                       : level.error().line >= 1));
    }
}

TEST_CASE("input past a limit is refused", "[level-file]") {
    const auto repeated = [](const std::string& piece, int count) {
        std::string text;
        while (count-- > 0)
            text += piece;
        return text;
    };
    const auto row = [](int width) { return '"' + std::string(width, '.') + '"'; };
    CHECK(valueOf(parseLevel(levelWithRows(row(16'384)))).grid.width == 16'384);
    CHECK_THAT(errorOf(parseLevel(levelWithRows(row(16'385)))), has("16384 cells a side"));
    CHECK_THAT(errorOf(parseLevel(levelWithRows(repeated("\"\",", 16'384) + row(1)))),
               has("16384 cells a side"));
    CHECK_THAT(errorOf(parseLevel(levelWithRows(repeated("\"\",", 10'000) + row(10'000)))),
               has("100 million"));
    CHECK_THAT(errorOf(parseLevel(levelWithRows(row(2'000'000)))), has("over 1 MB"));
    CHECK_THAT(errorOf(parseLevel(levelWithRows(""))), has("no cells"));
    CHECK(errorOf(parseLevel("\n" + repeated("[", 1'000'000), "a")) ==
          "a:2: values are nested more than 64 deep");
    CHECK_THAT(errorOf(parseLevel("[" + repeated("0,", 2'100'000))), has("2 million values"));

    Level crowded = levelFrom({"."});
    crowded.terrains.resize(256);
    CHECK_THAT(errorOf(levelText(crowded)), has("the limit is 255"));

    const TemporaryFile huge("");
    std::filesystem::resize_file(huge.path, 600 * megabyte);
    CHECK_THAT(errorOf(loadLevel(huge.path)), has("the limit is 512 MB"));
}

TEST_CASE("a missing file or a folder is refused by name", "[level-file]") {
    CHECK_THAT(errorOf(loadLevel("no/such.wslevel")), has("no/such.wslevel: cannot be opened"));
    CHECK_THAT(errorOf(loadLevel(WAYSMITH_SOURCE_DIR)), has("is a folder"));
}

} // namespace
} // namespace waysmith::test
