#include "host/formats.hpp"
#include "host/trace/trace_comparison.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/other_pathfinder.hpp"
#include "support/scratch_folder.hpp"

namespace waysmith::test {
namespace {

struct Traces {
    using Kind = TraceDifference::Kind;

    Result<Trace> read(const std::string& text, const QString& name = "a.trace.yaml") const {
        return readTrace(folder.write(name, text));
    }
    [[nodiscard]] TraceComparison against(const std::string& text, const CostMap& map, Cell start,
                                          Cell goal, const QString& name = "a.trace.yaml") const {
        const Query query{start, goal, Algorithm::AStar};
        Recording ours;
        Recording theirs;
        ours.reset(map.grid());
        PathFinder finder;
        finder.begin(map, query, &ours);
        return compare(valueOf(read(text, name)), {map, query, ours, finder.finish()}, theirs);
    }
    static CostMap mapOf(const std::vector<std::string>& rows) {
        return valueOf(CostMap::build(levelFrom(rows)));
    }
    /// With no ground cheaper than plain, and open corners.
    static CostMap noisyMap(Dice& dice) {
        std::vector<std::string> rows(14, std::string(18, '.'));
        const int roughness = dice.between(0, 1) * 20;
        for (std::string& row : rows) {
            for (char& glyph : row)
                glyph = dice.chance(roughness) ? ',' : ".#"[dice.chance(18) ? 1 : 0];
        }
        rows.front().front() = rows.back().back() = '.';
        return mapOf(rows);
    }

    ScratchFolder folder;
};

std::vector<std::string> expansionLinesOf(const std::string& trace) {
    std::vector<std::string> lines;
    std::istringstream text(trace);
    for (std::string line; std::getline(text, line);) {
        if (line.find("expanding") != std::string::npos) lines.push_back(line);
    }
    return lines;
}

} // namespace

TEST_CASE_METHOD(Traces, "a right A* never differs, whatever its ties and its unit", "[traces]") {
    Dice dice(3);
    int ties = 0;
    for (int round = 0; round < 120; ++round) {
        CAPTURE(round);
        const CostMap map = noisyMap(dice);
        const OtherPathfinder other{.unit = std::array{1.0, 1e-5, 32.0}[round % 3],
                                    .takesOldest = dice.chance(50)};
        const auto result = against(other.trace(map, {0, 0}, {17, 13}), map, {0, 0}, {17, 13});
        CHECK((result.difference ? result.difference->words : "") == "");
        if (result.tie) ++ties;
    }
    CHECK(ties > 30);
}

TEST_CASE_METHOD(Traces, "a planted fault is found at its first expansion, also after a tie",
                 "[traces]") {
    Dice dice(4);
    int afterTies = 0;
    for (int round = 0; round < 120; ++round) {
        CAPTURE(round);
        const CostMap map = noisyMap(dice);
        if (!map.inSameRegion({0, 0}, {17, 13})) continue;
        std::string text = OtherPathfinder{.takesOldest = true}.trace(map, {0, 0}, {17, 13});
        const std::vector<std::string> lines = expansionLinesOf(text);
        const auto step = static_cast<std::size_t>(dice.between(3, static_cast<int>(lines.size())));
        const std::string& line = lines[step - 1];
        if (dice.chance(50)) {
            text.insert(text.find(", f: ", text.find(line)) + 5, "1"); // Another f.
        } else {
            text.insert(text.find(line), lines[step - 3] + '\n'); // A closed cell again.
        }
        const auto result = against(text, map, {0, 0}, {17, 13});
        REQUIRE(result.difference);
        CHECK(result.difference->step == step);
        if (result.tie) ++afterTies;
    }
    CHECK(afterTies > 20);
}

TEST_CASE_METHOD(Traces, "a pathfinder that finds a dearer or cheaper path always differs",
                 "[traces]") {
    Dice dice(5);
    int wrong = 0;
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        const CostMap map = noisyMap(dice);
        const OtherPathfinder other{.cutsCorners = round % 2 == 0,
                                    .updatesOpenCells = round % 2 == 0};
        const auto result = against(other.trace(map, {0, 0}, {17, 13}), map, {0, 0}, {17, 13});
        if (result.replay.path.cost == Approx(PathFinder().find(map, {{0, 0}, {17, 13}}).cost))
            continue;
        ++wrong;
        CHECK(result.difference);
    }
    CHECK(wrong > 30);
}

TEST_CASE_METHOD(Traces, "the usual faults of a pathfinder are told in words", "[traces]") {
    const auto wordsOf = [&](const OtherPathfinder& other, const std::vector<std::string>& rows) {
        const CostMap map = mapOf(rows);
        const auto result = against(other.trace(map, {0, 0}, {2, 2}), map, {0, 0}, {2, 2});
        REQUIRE(result.difference);
        return (result.summary + ' ' + result.difference->words).toStdString();
    };
    CHECK(wordsOf({.unit = 10, .diagonal = 1.4}, {"...", "...", "..."}) ==
          "The first real difference is at expansion 2. The trace counts 10 for a cell, so its "
          "costs are divided by that. The trace gives 1,1 a g of 1.4, and we give it 1.414214. "
          "Both come from 0,0, so that step has another cost.");
    CHECK_THAT(wordsOf({.weight = 2}, {"...", "...", "..."}),
               has("at expansion 1") &&
                   has("the estimate differs: h is 5.65685 against our 2.82842"));
    CHECK_THAT(wordsOf({.cutsCorners = true}, {".#.", "...", "..."}),
               has("The trace expands 1,1, coming from 0,0. Our search does not reach it that way. "
                   "We expand 0,1."));

    const CostMap open = mapOf({"....."});
    const std::string whole = OtherPathfinder().trace(open, {0, 0}, {4, 0});
    CHECK(against(whole, mapOf({"..,.."}), {0, 0}, {4, 0}).difference->kind == Kind::G);
    CHECK(against(whole, mapOf({"..#.."}), {0, 0}, {4, 0}).difference->kind == Kind::Answer);
    CHECK(against(whole, open, {0, 0}, {3, 0}).difference->kind == Kind::Question);
    const auto cutAt = [&](const char* id) {
        return against(whole.substr(0, whole.find(std::string("  - {type: expanding, id: ") + id)),
                       open, {0, 0}, {4, 0});
    };
    CHECK(cutAt("2").difference->kind == Kind::Length);
    CHECK(cutAt("4").summary == "The two agree at every expansion.");
}

TEST_CASE_METHOD(Traces, "each form of a trace gives the same search", "[traces]") {
    const auto [name, text] = GENERATE(table<QString, std::string>(
        {{"a.yaml",
          "views: {main: [{$: rect, x: '${{ $.x }}'}]}\r\nevents:\r\n"
          "- type: expand\r\n  id: a\r\n  pId:\r\n  x: 0\r\n  y: 0\r\n  g: 0\r\n  h: 1.41\r\n"
          "- {type: raycast, x: 0.5}\r\n"
          "- {type: generate, id: b, pId: a, x: 1, y: 1, g: 1.41, h: 0}\r\n"
          "- {type: expand, id: b}\r\n"},
         {"a.json",
          R"({"eventList":[{"type":"expanding","id":7,"variables":{"x":0,"y":0},"g":0,"f":1.41421},)"
          "\n\t"
          R"({"type":"expanding","pId":7,"note":"\ud83d\ude00","variables":{"x":1,"y":1},"g":1.41421,"f":1.41421}]})"},
         {"a.csv", "\xEF\xBB\xBFMy trace\nEvent;X;Y;G;F\nexpanded;0;0;0;1,414214\n;;;;\n"
                   "opened;1;1;1,414214;1,414214\nexpanded;1;1;1,414214;1,414214\n"}}));
    CAPTURE(name);
    const auto result = against(text, mapOf({"..", ".."}), {0, 0}, {1, 1}, name);
    CHECK(result.summary.startsWith("The two agree at every expansion."));
    CHECK(result.summary.endsWith("were skipped: \"raycast\".") == (name == "a.yaml"));
    CHECK(result.replay.path.cells == std::vector<Cell>{{0, 0}, {1, 1}});
    CHECK(isTraceFile(folder.pathOf(name)));
    CHECK_THAT(errorOf(Formats(loadPlugins(pluginFolders())).readLevel(folder.pathOf(name))),
               has("it is the trace of a search, not a map"));
}

TEST_CASE_METHOD(Traces, "a bad trace is refused with its file, line and cause", "[traces]") {
    const auto [text, error] = GENERATE(table<std::string, std::string>(
        {{"", "a.trace.yaml:1: the file is empty"},
         {"version: 1.4.0", "a.trace.yaml: it has no list named \"events\""},
         {"events:\n- {type: expand, x: 1, y: 1\n- {}", "a.trace.yaml:3: this is not valid YAML"},
         {"events:\n- {type: move, x: 1, y: 1}", "no expansions"},
         {"events:\n\n- {type: expand, id: 4}", ":3: this \"expand\" event has no x and y"},
         {"events:\n- {type: expand, x: 1.5, y: 1}", ":2: x is \"1.5\", which is no cell"},
         {"events:\n- {type: expand, x: 1, y: 1, g: nan}",
          ":2: g is \"nan\", which is not a number"},
         {"events:\n- {type: expand, x: [1], y: 1}", ":2: x must be a plain value"},
         {"events:\n- {type: expand, x: 1, x: 2, y: 1}", ":2: this event has x twice"},
         {"a: &a {type: expand}\nevents: [*a]", ":2: an event must be written out"},
         {"events:\n- {type: source, x: 1, y: 1}\n- {type: source, x: 2, y: 1}",
          ":3: this is a second"},
         {std::string(100'000, '['), ":1: it passes the limit of 64 levels"}}));
    CHECK_THAT(errorOf(read(text)), has(error));
    CHECK_THAT(errorOf(read("event,x,y,g\nexpanded,0,0,0\nexploded,1,0,1\n", "a.csv")),
               has("a.csv:3: the event \"exploded\" is not"));
}

} // namespace waysmith::test
