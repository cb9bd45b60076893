#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QDir>
#include <QRegularExpression>

namespace waysmith::test {

TEST_CASE("a misspelt key is named, with its line and the nearest known key") {
    const ScratchFolder folder;
    const std::string keys = R"("terrains": [{"glyph": ".", "name": "plain"},
        {"glyph": "#", "name": "wall", "blockMovement": true},
        {"glyph": "o", "name": "rock", "blockMovement": true}],
        "marker": [],
        "rows": [".#."]})";
    const QString file = folder.write("a.wslevel", "{\"waysmith\": 1,\n" + keys);
    const auto named = has(
        R"(key "blockMovement" on lines 3, 4 has no effect; the nearest known key is "blocksMovement")");
    const CommandRun path = runCommand({"path", file, "--from", "0,0", "--to", "2,0"});
    CHECK(path.status == 0);
    CHECK_THAT(path.errors, named);
    CHECK_THAT(path.errors,
               has(R"("marker" on line 5 has no effect; the nearest known key is "markers")"));
    const CommandRun check = runCommand({"check", file});
    CHECK(check.status == 1);
    CHECK_THAT(check.output, named);
    REQUIRE(runCommand({"convert", file, file}).status == 0);
    CHECK_THAT(folder.read("a.wslevel"), has(R"("blockMovement": true)"));

    folder.write("a.wslevel", R"({"waysmith": 1, "builtInChecks": {"unknownKeys": false},)" + keys);
    const CommandRun quiet = runCommand({"check", file});
    CHECK((quiet.status == 0 && quiet.errors.empty()));
}

TEST_CASE("an unknown key is found in every part of a level") {
    const ScratchFolder folder;
    // These objects hold names that the user chooses.
    const QRegularExpression part(
        R"((?<!"penalties": |"properties": |"parameters": |"markers": |"objects": )\{(?=\s*"))");
    for (const QFileInfo& sample :
         QDir(WAYSMITH_SOURCE_DIR "/tests/data").entryInfoList({"*.wslevel"})) {
        QFile file(sample.filePath());
        REQUIRE(file.open(QIODevice::ReadOnly));
        QString text;
        int planted = 0;
        for (const QString& piece : QString::fromUtf8(file.readAll()).split(part)) {
            if (planted++ > 0) text += QString(R"({"stray%1": 0, )").arg(planted);
            text += piece;
        }
        const std::string warnings =
            runCommand({"info", folder.write("a.wslevel", text.toStdString())}).errors;
        for (int stray = 2; stray <= planted; ++stray) {
            const QString key = QString(R"("stray%1")").arg(stray);
            const QString before = text.left(text.indexOf(key));
            if (before.section('\n', -1).contains("\"studio\""))
                continue; // It is unknown as a whole.
            CHECK_THAT(
                warnings,
                has(QString("%1 on line %2 ").arg(key).arg(before.count('\n') + 1).toStdString()));
        }
    }
}

} // namespace waysmith::test
