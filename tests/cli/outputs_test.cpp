// What the command writes destroys nothing, and opens again.
#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/level/level_file.hpp>

#include <QDir>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

namespace waysmith::test {
namespace {

struct OutputFolder {
    OutputFolder() {
        for (const QFileInfo& file :
             QDir(WAYSMITH_SOURCE_DIR "/tests/data/maps").entryInfoList(QDir::Files))
            QFile::copy(file.filePath(), folder.pathOf(file.fileName()));
        Level level = levelFrom({"...", "..."});
        level.world.isAnchored = true;
        level.art.image = "slope.png";
        folder.write("m.wslevel", valueOf(levelText(level)));
        folder.write("g.csv", "0,0,0\n0,0,0\n");
    }

    /// Words with a dot in them are files of the folder.
    [[nodiscard]] CommandRun run(const QString& line) const {
        QStringList words = line.split(' ');
        for (QString& word : words)
            word = word.contains('.') ? folder.pathOf(word) : word;
        return runCommand(words);
    }

    /// The last word is the output.
    void checkRefused(const QString& line, const std::string& cause) const {
        CAPTURE(line);
        const QString output = line.section(' ', -1);
        const std::string before = folder.read(output);
        const CommandRun refused = run(line);
        CHECK(refused.status == 2);
        CHECK_THAT(refused.errors, has(output.toStdString() + ": ") && has(cause));
        CHECK((folder.read(output) == before));
    }

    ScratchFolder folder;
};

/// Without ids they are within the limit of JSON values, and with them, as they are saved, past it.
std::string manyGuards(int count, const std::string& name) {
    std::string stops = R"({"at":[0,0]})";
    for (int stop = 1; stop < 20; ++stop)
        stops += R"(,{"at":[1,0]})";
    std::string text =
        R"({"waysmith":1,"terrains":[{"glyph":".","name":"plain"}],"rows":[".."],"objects":[)";
    for (int guard = 0; guard < count; ++guard)
        text.append(guard > 0 ? "," : "")
            .append(R"({"kind":"npc","at":[1,0.5],)")
            .append(name)
            .append("\"patrol\":[")
            .append(stops)
            .append("]}");
    return text + "]}";
}

} // namespace

TEST_CASE_METHOD(OutputFolder, "no output replaces an input", "[outputs]") {
    std::filesystem::create_symlink("m.wslevel", folder.pathOf("link.json").toStdString());
    std::filesystem::create_hard_link(folder.pathOf("g.csv").toStdString(),
                                      folder.pathOf("twin.csv").toStdString());
    REQUIRE(run("convert mill.tmx mill.wslevel").status == 0);
    REQUIRE(run("bake m.wslevel -o m.wsnav").status == 0);
    for (const char* line :
         {"path m.wslevel --from 0,0 --to 2,0 --geojson m.wslevel",
          "path m.wslevel --from 0,0 --to 2,0 --geojson link.json",
          "path m.wsnav --from 0,0 --to 2,0 --geojson m.wsnav",
          "crowd m.wslevel --agents 1 --to 2,0 --log m.wslevel", "render slope.png -o slope.png",
          "trace g.csv --from 0,0 --to 2,0 -o g.csv", "trace g.csv --from 0,0 --to 2,0 -o twin.csv",
          "convert g.csv g.csv", "convert mill.tmx mill.tmx",
          "convert mill.tmx --mapping mill.wslevel mill.wslevel",
          "merge m.wslevel m.wslevel mill.wslevel -o mill.wslevel"})
        checkRefused(line, "it is an input");
    CHECK(run("convert m.wslevel m.wslevel").status == 0);
    CHECK(run("merge mill.wslevel m.wslevel mill.wslevel -o m.wslevel").status == 0);
    CHECK(run("render m.wslevel -o mill-tiles.png").status == 0);
}

TEST_CASE_METHOD(OutputFolder, "no output replaces a file that an input names", "[outputs]") {
    REQUIRE(run("convert mill.tmx mill.wslevel").status == 0);
    checkRefused("render m.wslevel -o slope.png", "m.wslevel needs it");
    checkRefused("convert mill.wslevel mill.tmx", "mill.wslevel needs it");
    checkRefused("render mill.tmx -o mill-tiles.png", "mill.tmx needs it");
    checkRefused("convert mill.wslevel mill-tiles.png", "mill.tmx needs it");
    checkRefused("bake mill.wslevel -o barrel.tx", "mill.tmx needs it");
    checkRefused("bake crypt.ldtk -o crypt-lower.ldtkl", "crypt.ldtk needs it");
    folder.write("roof.bin", std::string(36, '\0'));
    folder.write(
        "roof.gltf",
        R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"scene":0,"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
        "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
        "textures":[{"source":0}],"images":[{"uri":"slope.png"}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
        "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"roof.bin","byteLength":36}]})");
    checkRefused("bake roof.gltf -o roof.bin", "roof.gltf needs it");
    checkRefused("render roof.gltf -o slope.png", "roof.gltf needs it");
}

TEST_CASE_METHOD(OutputFolder, "a level that would not open again is not written", "[outputs]") {
    folder.write("big.wslevel", manyGuards(23'200, ""));
    REQUIRE(run("info big.wslevel").status == 0);
    for (const char* line : {"convert big.wslevel big.wslevel", "convert big.wslevel isles.tmj",
                             "convert big.wslevel slope.png", "bake big.wslevel -o old.wsnav"}) {
        folder.write("old.wsnav", "old");
        checkRefused(line, "would not open again");
    }
    folder.write("base.wslevel", manyGuards(0, ""));
    folder.write("ours.wslevel", manyGuards(12'000, R"("name":"a",)"));
    folder.write("theirs.wslevel", manyGuards(12'000, R"("name":"b",)"));
    CHECK_THAT(run("merge base.wslevel ours.wslevel theirs.wslevel").output,
               has("would not open again"));
    CHECK(run("info ours.wslevel").status == 0);
}

TEST_CASE_METHOD(OutputFolder, "an exported image opens again, or is refused", "[outputs]") {
    folder.write("large.wslevel", valueOf(levelText(valueOf(Level::create({5800, 5800})))));
    REQUIRE(run("convert large.wslevel large.png").status == 0);
    CHECK(run("convert large.png back.wslevel").status == 0);
    folder.write("long.wslevel", valueOf(levelText(valueOf(Level::create({8193, 2})))));
    checkRefused("convert long.wslevel slope.png", "8,192 a side");
    // Whether or not the PNG library carries so long a text, no guard may go missing.
    folder.write("guards.wslevel", manyGuards(22'000, ""));
    if (run("convert guards.wslevel guards.png").status != 0) return;
    REQUIRE(run("convert guards.png back.wslevel").status == 0);
    CHECK(valueOf(loadLevel(folder.pathOf("back.wslevel").toStdString())).objects.size() == 22'000);
}

TEST_CASE_METHOD(OutputFolder, "a pipe is written to, and stays a pipe", "[outputs]") {
    const std::string pipe = folder.pathOf("pipe.wsnav").toStdString();
    REQUIRE(::mkfifo(pipe.c_str(), 0600) == 0);
    CHECK_THAT(run("bake m.wslevel -o pipe.wsnav").errors, has("nothing reads it"));
    REQUIRE(std::filesystem::is_fifo(pipe));
    const int reader = ::open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    CHECK(run("bake m.wslevel -o pipe.wsnav").status == 0);
    std::string bytes(1U << 16U, '\0');
    bytes.resize(std::max<ssize_t>(::read(reader, bytes.data(), bytes.size()), 0));
    ::close(reader);
    REQUIRE(run("bake m.wslevel -o m.wsnav").status == 0);
    CHECK((bytes == folder.read("m.wsnav")));
    CHECK(std::filesystem::is_fifo(pipe));
}

} // namespace waysmith::test
