// Each row of docs/limits.md, at the limit and one past it.
#include "host/formats.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/spatial/spatial_index.hpp>
#include <waysmith/tools/authoring/floor_plan.hpp>
#include <waysmith/tools/checks/checks.hpp>
#include <waysmith/tools/exchange/body_csv.hpp>

#include <QFile>

namespace waysmith::test {
namespace {

/// Each # in the pattern becomes the entry's number, from 1.
std::string numbered(int count, const std::string& pattern, const char* separator = ",") {
    const bool counts = pattern.find('#') != std::string::npos;
    std::string text;
    for (int number = 1; number <= count; ++number) {
        text += number > 1 ? separator : "";
        text += counts ? QByteArray::fromStdString(pattern)
                             .replace('#', QByteArray::number(number))
                             .toStdString()
                       : pattern;
    }
    return text;
}

std::string levelWith(const std::string& keys) {
    return R"({"waysmith":1,"terrains":[{"glyph":".","name":"plain"}],"rows":["..."],)" + keys +
           "}";
}

struct LevelLimit {
    int limit;
    /// @ stands for the count, or with an entry, for a list of that many.
    std::string keys;
    std::string entry{};

    [[nodiscard]] Result<Level> read(int count) const {
        std::string text = keys;
        text.replace(text.find('@'), 1,
                     entry.empty() ? std::to_string(count) : numbered(count, entry));
        return parseLevel(levelWith(text));
    }
};

/// `read(count)` gives a Result. The error must hold `named`.
template <class Read>
void checkBothSides(int limit, const std::string& named, const Read& read) {
    CAPTURE(limit, named);
    {
        const auto within = read(limit);
        if (!within) FAIL_CHECK(within.error().text());
    }
    CHECK_THAT(errorOf(read(limit + 1)), has(named));
}

struct LimitedFiles {
    Result<SourceMap> map(const QString& name, const std::string& text) const {
        return formats.readMap(folder.write(name, text));
    }
    /// Of zeros, which take no room on the disk.
    [[nodiscard]] QString hollow(const QString& name, qint64 size) const {
        REQUIRE(QFile::resize(folder.write(name, ""), size));
        return folder.pathOf(name);
    }

    ScratchFolder folder;
    Formats formats{loadPlugins(pluginFolders())};
};

std::string tiledMap(int side, const std::string& inside) {
    return QString(
               R"(<map orientation="orthogonal" width="%1" height="%1" tilewidth="16" tileheight="16">)")
               .arg(side)
               .toStdString() +
           inside + "</map>";
}

} // namespace

TEST_CASE("a level's limits are the stated ones", "[limits]") {
    const std::string npc = R"("objects":[{"kind":"npc","at":[1,0.5],)";
    const std::string table = R"("tables":[{"name":"t","entries":[)";
    const std::string spawn = R"({"kind":"spawn","at":[1,0.5],"goal":[0,0],"count":)";
    const std::vector<LevelLimit> limits{
        {64, R"("profiles":[@])", R"({"name":"p#"})"},
        {10'000, R"("profiles":[{"name":"p","penalties":{"plain":@}}])"},
        {9, R"("profiles":[{"name":"p","penalties":{"plain":-@}}])"},
        {100'000, R"("markers":[@])", R"({"name":"m#","at":[0,0]})"},
        {100'000, R"("links":[@])", R"({"from":[0,0],"to":[2,0],"cost":#})"},
        {100'000, R"("barriers":[@])", R"({"from":[0,0],"to":[1,0]})"},
        {50'000, R"("objects":[@])", R"({"kind":"light","at":[1,0.5]})"},
        {50'000, R"("events":[@])", R"({"kind":"weather","time":1,"visibility":1})"},
        {256, R"("objects":[{"kind":"polygon","at":[1,0.5],"corners":[@]}])", "[0.#,0.#5]"},
        {1000, npc + R"("patrol":[@]}])", R"({"at":[0,0]})"},
        {256, npc + R"("properties":{@}}])", R"("p#":1)"},
        {15, R"("providers":[@])", R"({"id":"p#"})"},
        {256, npc + R"("range":@}])"},
        {128, R"("objects":[{"kind":"box","at":[1,0.5],"width":1,"length":@}])"},
        {1000, npc + R"("height":@}])"},
        {3600, R"("events":[{"kind":"weather","visibility":1,"time":@}])"},
        {1000, R"("skills":[@])", R"({"name":"s#","area":"circle"})"},
        {1000, R"("tables":[@])", R"({"name":"t#","entries":[{"name":"e","weight":1}]})"},
        {10'000, table + "@]}]", R"({"name":"e#","weight":1})"},
        {1'000'000'000, table + R"({"name":"e","weight":@}]}])"},
        {20'000, R"("objects":[)" + spawn + "@}]"},
        {1000, R"("checks":[@])", R"({"from":"a","to":"b#"})"},
        {10'000, R"("searches":[@])", R"({"name":"s#","from":[0,0],"to":[2,0]})"},
        {16, R"("profiles":[{"name":"p","radius":@}])"},
        {1'000'000, R"("links":[{"from":[0,0],"to":[2,0],"cost":@}])"},
        {10'000, R"("obstacles":[@])", R"({"kind":"sphere","name":"o#","at":[0,0,0],"radius":1})"}};
    for (const LevelLimit& row : limits) {
        CAPTURE(row.keys);
        const auto within = row.read(row.limit);
        if (!within) FAIL_CHECK(within.error().text());
        // All that may be read may be saved.
        if (within) CHECK(valueOf(parseLevel(valueOf(levelText(*within)))) == *within);
        const auto past = row.read(row.limit + 1);
        if (past) FAIL_CHECK("one more is taken too");
        const QString cause =
            past ? QString() : QString::fromStdString(past.error().cause).remove(',');
        CAPTURE(cause);
        CHECK((cause.contains(QString::number(row.limit)) ||
               cause.contains(QString::number(row.limit, 'g', 1))));
    }
    checkBothSides(1, "100000 agents", [&](int last) {
        return parseLevel(levelWith(R"("objects":[)" + numbered(4, spawn + "20000}") + "," + spawn +
                                    "19999}," + spawn + std::to_string(last) + "}]"));
    });
    CHECK_FALSE(parseLevel(levelWith(R"("links":[{"from":[0,0],"to":[2,0],"cost":0}])")));
    checkBothSides(1000, "1000", [](int bytes) {
        return parseLevel(
            levelWith(R"("markers":[{"at":[0,0],"name":")" + std::string(bytes, 'n') + "\"}]"));
    });
    checkBothSides(255, "255", [](int count) {
        Level level = levelFrom({"."});
        level.terrains.clear();
        for (int index = 0; index < count; ++index)
            level.terrains.push_back(
                {static_cast<char32_t>(0x100 + index), "t" + std::to_string(index)});
        return levelText(level);
    });
    checkBothSides(16'384, "16384", [](int side) { return Level::create({side, 1}); });
    checkBothSides(10'000, "100 million", [](int side) { return Level::create({side, 10'000}); });
    for (const int rooms : {21, 22})
        CHECK(std::ssize(runChecks(levelFrom({numbered(rooms, ".", "#")}))[0].problems) ==
              rooms - 1);
    CHECK(runChecks(levelFrom({numbered(22, ".", "#")}))[0].problems.back().message ==
          "and 1 more like these");
}

TEST_CASE_METHOD(LimitedFiles, "the limits of text, JSON and bakes are the stated ones",
                 "[limits]") {
    checkBothSides(64, "64 deep", [](int depth) {
        return parseLevel(
            levelWith("\"x\":" + std::string(depth - 1, '[') + std::string(depth - 1, ']')));
    });
    // The level round the list has eight.
    checkBothSides(2'000'000, "2 million", [](int count) {
        return parseLevel(levelWith("\"x\":[" + numbered(count - 8, "0") + "]"));
    });
    checkBothSides(1 << 20, "1 MB", [](int bytes) {
        return parseLevel(levelWith(R"("x":")" + std::string(bytes, 'x') + '"'));
    });
    checkBothSides(512 << 20, "512 MB",
                   [&](int bytes) { return readTextFile(toFilePath(hollow("a.txt", bytes))); });
    CHECK_THAT(errorOf(Navigation::open(toFilePath(hollow("a.wsnav", qint64{2000} << 20)))),
               !has("limit"));
    CHECK_THAT(errorOf(Navigation::open(toFilePath(hollow("a.wsnav", (qint64{2000} << 20) + 1)))),
               has("2000 MB"));
}

TEST_CASE_METHOD(LimitedFiles, "the limits of lists and indexes are the stated ones", "[limits]") {
    const std::string row = "0 a.map 5 3 0 0 4 2 1";
    checkBothSides(1'000'000, "1000000", [&](int count) {
        return formats.readScenario(
            folder.write("a.scen", "version 1\n" + numbered(count, row, "\n")));
    });
    checkBothSides(4096, "4096", [&](int bytes) {
        return formats.readScenario(
            folder.write("a.scen", "version 1\n" + std::string(bytes - row.size(), '0') + row));
    });
    checkBothSides(1'000'000, "1,000,000", [](int count) {
        return spatial::parseBodies("x,y,radius\n" + numbered(count, "1,1,1", "\n"), "a.csv");
    });
    checkBothSides(0, "1e15", [](int past) {
        return spatial::SpatialIndex<2>().insert({spatial::Shape<2>::ball({1e15 + past, 0})});
    });
    // They make 19,999,650 pairs. The command's tests have the other side.
    spatial::SpatialIndex<2> index;
    for (int body = 0; body < 6325; ++body)
        std::ignore = index.insert({spatial::Shape<2>::ball({}, 1)});
    spatial::PairSearch search;
    index.findPairs(search);
    CHECK_FALSE(search.isCutShort);
}

TEST_CASE("the limits of scenes and octrees are the stated ones", "[limits]") {
    const Triangle small{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    checkBothSides(20'000'000, "20 million", [&](int count) {
        // They lie outside the scene's limits, so that little is built.
        const VolumeScene scene{.triangles = std::vector<Triangle>(count, small),
                                .limits = Box3{{5, 5, 5}, {6, 6, 6}}};
        return Octree::build(scene, {.minSize = 1});
    });
    checkBothSides(0, "1e9", [](int past) {
        return Octree::build({.solids = {Solid3::ball({1e9 - 1000 + 2000 * past, 0, 0}, 1000)}},
                             {.depthLimit = 3});
    });
    checkBothSides(4096, "4096", [&](int side) {
        return Octree::build({.triangles = {small}, .limits = Box3{{}, {1.0 * side, 4, 4}}},
                             {.minSize = 1});
    });
    checkBothSides(3, "4 million", [](int sheets) { // Each crosses 1024² packed leaves.
        VolumeScene scene{.limits = Box3{{}, {4096, 4096, 4096}}};
        for (int sheet = 0; sheet < sheets; ++sheet) {
            const float z = 1.5F + 64 * static_cast<float>(sheet);
            scene.triangles.push_back({{{0, 0, z}, {4096, 0, z}, {0, 4096, z}}});
            scene.triangles.push_back({{{4096, 4096, z}, {4096, 0, z}, {0, 4096, z}}});
        }
        ThreadExecutor threads;
        return Octree::build(scene, {.minSize = 1}, {&threads});
    });
    checkBothSides(2048, "2048²", [](int side) {
        const auto width = static_cast<float>(side);
        return floorPlanOf({.triangles = {{{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}},
                                          {{{width, 2048, 0}, {8, 0, 0}, {9, 0, 0}}}}},
                           {.zIsUp = true, .cellSize = 1});
    });
}

TEST_CASE_METHOD(LimitedFiles, "the limits of imported maps are the stated ones", "[limits]") {
    checkBothSides(8192, "8,192", [&](int side) {
        QImage image(side, 8192, QImage::Format_RGB32);
        image.fill(Qt::white);
        REQUIRE(image.save(folder.pathOf("a.png"), nullptr, 80));
        return formats.readMap(folder.pathOf("a.png"));
    });
    checkBothSides(4096, "4,096", [&](int count) { return map("a.csv", numbered(count, "#")); });
    const std::string layer =
        R"(<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer>)";
    checkBothSides(2'000'000, "2 million", [&](int count) {
        return map("a.tmx", tiledMap(1, layer + numbered(count - 3, "<a/>", "")));
    });
    checkBothSides(64, "64 deep", [&](int depth) {
        return map("a.tmx", tiledMap(1, layer + numbered(depth - 1, "<a>", "") +
                                            numbered(depth - 1, "</a>", "")));
    });
    checkBothSides(1'000'000, "million different", [&](int count) {
        return map(
            "a.tmx",
            tiledMap(1001, R"(<layer name="a" width="1001" height="1001"><data encoding="csv">)" +
                               numbered(count, "#") + "," + numbered(1001 * 1001 - count, "0") +
                               "</data></layer>"));
    });
    const auto zeros = [](int side, int cells) {
        return QString(
                   R"(<layer name="a" width="%1" height="%1"><data encoding="base64" compression="zlib">%2</data></layer>)")
            .arg(side)
            .arg(qCompress(QByteArray(qsizetype{4} * cells, 0)).mid(4).toBase64())
            .toStdString();
    };
    const std::string million = zeros(1000, 1'000'000);
    checkBothSides(200, "200 million", [&](int layers) {
        return map("a.tmx", tiledMap(1000, numbered(layers, million, "")));
    });
    checkBothSides(4, "a.tmx",
                   [&](int cells) { return map("a.tmx", tiledMap(2, zeros(2, cells))); });
    for (const int width : {4096, 4097}) {
        const QString wide = folder.write(
            "a.tmx",
            QString(
                R"(<map orientation="orthogonal" width="1" height="1" tilewidth="%1" tileheight="%1">)")
                    .arg(width)
                    .toStdString() +
                layer + "</map>");
        CHECK(valueOf(formats.readMap(wide, {}, true)).art.width() == 4096);
    }
}

} // namespace waysmith::test
