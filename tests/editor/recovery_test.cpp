#include "document/recovery.hpp"
#include "editor/fresh_window.hpp"

#include <waysmith/level/level_file.hpp>

#include <QDirIterator>
#include <QProcess>

#include <csignal>

namespace waysmith::test {
namespace {

bool aCopyHolds(const QByteArray& text) {
    for (QDirIterator copies(editor::Recovery::usualHome(), {"*.wslevel"}, QDir::Files,
                             QDirIterator::Subdirectories);
         copies.hasNext();) {
        if (QFile copy(copies.next());
            copy.open(QIODevice::ReadOnly) && copy.readAll().contains(text))
            return true;
    }
    return false;
}

} // namespace

// Run by the test below, in a process of its own. It never ends by itself.
TEST_CASE("an editor that is killed", "[.][victim]") {
    qputenv("XDG_DATA_HOME", qgetenv("WAYSMITH_VICTIM_HOME"));
    FreshWindow editor;
    REQUIRE(editor.window().files().open(qEnvironmentVariable("WAYSMITH_VICTIM_LEVEL")));
    editor.route().setEnds({{5, 1}, {5, 1}});
    editor.drag({0, 0}, {2, 0});
    if (qEnvironmentVariable("WAYSMITH_VICTIM_DIES") == "saving") {
        waitUntil([] { return aCopyHolds("###..."); });
        // The save's first write past the limit raises the signal.
        const FullDisk full;
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        editor.press("Ctrl+S");
    }
    editor.mouseDown({0, 1});
    editor.moveTo({1, 1});
    waitUntil([] { return false; });
}

TEST_CASE("work is recovered after a kill during edits or a save, and the file is untouched",
          "[recovery]") {
    const bool diesSaving = GENERATE(false, true);
    const ScratchFolder folder;
    const std::string saved = valueOf(levelText(levelFrom({"......", "......"})));
    const QString path = folder.write("keep.wslevel", saved);
    QProcess victim;
    victim.setEnvironment(
        QProcess::systemEnvironment() +
        QStringList{"WAYSMITH_VICTIM_HOME=" + qEnvironmentVariable("XDG_DATA_HOME"),
                    "WAYSMITH_VICTIM_LEVEL=" + path,
                    diesSaving ? "WAYSMITH_VICTIM_DIES=saving" : "WAYSMITH_VICTIM_DIES=later"});
    victim.start(QCoreApplication::applicationFilePath(), {"[victim]"});
    if (!diesSaving) {
        waitUntil([] { return aCopyHolds("\"##....\""); });
        WindowDriver beside;
        QTest::qWait(10);
        CHECK_FALSE(beside.find<QWidget>("Recovery").isVisible()); // That editor is still running.
        victim.kill();
    }
    REQUIRE(victim.waitForFinished(120'000));
    REQUIRE(victim.exitStatus() == QProcess::CrashExit);
    CHECK(folder.read("keep.wslevel") == saved);

    WindowDriver().answer("Recovery", "Later");
    {
        FreshWindow next;
        REQUIRE(next.window().files().open(path));
        next.answer("Recovery", "Recover");
        CHECK(next.window().workspace().count() == 1);
        CHECK(rowsOf(next.level()) == Rows{"###...", diesSaving ? "......" : "##...."});
        CHECK(next.window().isWindowModified());
        CHECK(folder.read("keep.wslevel") == saved);
        next.press("Ctrl+S");
        CHECK(folder.read("keep.wslevel") == valueOf(levelText(next.level())));
        CHECK_THAT(folder.read("keep.wslevel"), !has("recovered"));
        waitUntil([] { return !aCopyHolds("###"); });
    }
    CHECK(QDir(editor::Recovery::usualHome()).isEmpty());
}

} // namespace waysmith::test
