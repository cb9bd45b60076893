#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/planted_faults.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/level/level_file.hpp>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QXmlStreamReader>

namespace waysmith::test {
namespace {

constexpr const char* shipLevel = WAYSMITH_SOURCE_DIR "/tests/data/version1-ship.wslevel";

/// The messages of the elements with that name.
std::vector<std::string> messagesIn(const std::string& junit, const QString& element) {
    QXmlStreamReader xml(QByteArray::fromStdString(junit));
    std::vector<std::string> messages;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == element)
            messages.push_back(xml.attributes().value("message").toString().toStdString());
    }
    REQUIRE_FALSE(xml.hasError());
    return messages;
}

} // namespace

TEST_CASE("check reports each planted fault as JSON and as JUnit", "[ship]") {
    const ScratchFolder folder;
    for (const PlantedFault& fault : plantedFaults()) {
        const CommandRun run =
            runCommand({"check", folder.write("sound.wslevel", valueOf(levelText(soundLevel()))),
                        folder.write("<a & b>.wslevel", valueOf(levelText(fault.level))), "--junit",
                        folder.pathOf("out.xml"), "--json"});
        CHECK(run.status == 1);
        const QJsonArray failures = run.json()["failures"].toArray();
        REQUIRE(failures.size() == 1);
        CHECK_THAT(failures[0]["message"].toString().toStdString(), has(fault.words));
        CHECK(messagesIn(folder.read("out.xml"), "testcase").size() == 14);
        CHECK_THAT(messagesIn(folder.read("out.xml"), "failure").at(0), has(fault.words));
    }
    const CommandRun broken = runCommand({"check", folder.write("cut.wslevel", "{"), shipLevel,
                                          "--junit", folder.pathOf("out.xml")});
    CHECK(broken.status == 2);
    CHECK_THAT(messagesIn(folder.read("out.xml"), "error").at(0), has("cut.wslevel:1: "));
    CHECK(messagesIn(folder.read("out.xml"), "failure").size() == 1);
}

TEST_CASE("every sample passes its checks", "[ship]") {
    QStringList arguments{"check"};
    for (const QFileInfo& file :
         QDir(WAYSMITH_SOURCE_DIR "/resources/samples").entryInfoList(QDir::Files))
        arguments << file.filePath();
    const CommandRun run = runCommand(arguments);
    CAPTURE(run.output);
    CHECK(run.status == 0);
}

TEST_CASE("baked gives a level's paths as its export does", "[ship]") {
    const ScratchFolder folder;
    const QString file = folder.pathOf("a.wsnav");
    const QString level = WAYSMITH_SOURCE_DIR "/resources/samples/fen-country.wslevel";
    const QJsonObject sections =
        runCommand({"bake", level, "-o", file, "--json"}).json()["sections"].toObject();
    CHECK((sections.contains("tables") && sections.contains("hierarchy")));
    for (const QString profile : {"default", "ghost"}) {
        const QStringList query{"--from", "start", "--to", "goal", "--profile", profile, "--json"};
        const QJsonObject shipped = runCommand(QStringList{"path", file} + query).json();
        CHECK(shipped["algorithm"].toString() == "baked");
        CHECK(
            (runCommand(QStringList{"path", level, "--algo", "baked"} + query).json() == shipped));
    }
}

TEST_CASE("a grid goes out as plain JSON, and a path as GeoJSON", "[ship]") {
    const ScratchFolder folder;
    const auto written = [&](const QString& name) {
        return QJsonDocument::fromJson(QByteArray::fromStdString(folder.read(name)));
    };
    REQUIRE(runCommand({"bake", shipLevel, "--plain", "-o", folder.pathOf("a.json")}).status == 0);
    const QJsonDocument grid = written("a.json");
    CHECK(grid["profiles"][0]["costs"][1][8].toDouble() == 2);
    CHECK(grid["profiles"][1]["costs"][1][20].toDouble(-1) == 0);
    CHECK(grid["profiles"][0]["moves"][0][0].toInt() == 0b1'0011);
    CHECK(grid["axes"].toString() == "godot");

    REQUIRE(runCommand({"path", shipLevel, "--from", "0,0", "--to", "3,0", "--geojson",
                        folder.pathOf("a.geojson")})
                .status == 0);
    const QJsonArray line = written("a.geojson")["geometry"]["coordinates"].toArray();
    REQUIRE(line.size() == 4);
    CHECK(line[3][1].toDouble() - 51.5 == Approx(-7 / 111'257.8).epsilon(1e-3));
}

} // namespace waysmith::test
