#include "host/formats.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QRegularExpression>

namespace waysmith::test {

TEST_CASE("a broken plugin is reported and skipped, and the others load") {
    const ScratchFolder folder;
    folder.write("broken.so", "not a library");
    folder.write("notes.txt", "not a plugin either, and no reason to complain");
    const Plugins plugins =
        loadPlugins(QStringList{folder.path(), FAULTY_PLUGIN_DIR} << pluginFolders());

    REQUIRE(plugins.problems.size() == 2);
    CHECK_THAT(plugins.problems[0].text(), has("broken.so: plugin skipped"));
    CHECK_THAT(plugins.problems[1].text(),
               has("outdated-plugin") &&
                   has("built for Waysmith 0.1.0, and this is " WAYSMITH_PLUGIN_VERSION));
    CHECK(Formats(plugins).readLevel(folder.write("a.map", "height 1\nwidth 1\nmap\n.")));
}

TEST_CASE("a folder that is listed twice gives its plugins once") {
    CHECK(loadPlugins(pluginFolders() + pluginFolders()).roots ==
          loadPlugins(pluginFolders()).roots);
}

TEST_CASE("what a plugin throws, or a faulty level from it, becomes an error that names the file") {
    const ScratchFolder folder;
    const Formats formats(loadPlugins({FAULTY_PLUGIN_DIR}));
    CHECK_THAT(errorOf(formats.readLevel(folder.write("a.faulty", "throw"))),
               has("a.faulty: its format plugin failed: out of cheese"));
    CHECK_THAT(errorOf(formats.readLevel(folder.write("b.faulty", "astray"))),
               has("b.faulty: ") && has("astray"));
}

TEST_CASE("a file of an unknown kind is refused with the kinds that are known") {
    const ScratchFolder folder;
    const Formats formats(loadPlugins(pluginFolders()));
    CHECK_THAT(errorOf(formats.readLevel(folder.write("a.xyz", "?"))),
               has("a.xyz: ") && has(".wslevel, .map"));
    CHECK_THAT(errorOf(formats.readLevel(folder.write("a.wsnav", "?"))), has("is not a level"));
    CHECK_THAT(errorOf(formats.readLevel(folder.pathOf("absent.map"))), has("absent.map: "));
}

TEST_CASE("the plugin version changes with the public headers") {
    QStringList files;
    for (const char* folder : {"/core/include", "/plugins/api/include"}) {
        QDirIterator entries(WAYSMITH_SOURCE_DIR + QString(folder), {"*.hpp"}, QDir::Files,
                             QDirIterator::Subdirectories);
        while (entries.hasNext())
            files << entries.next();
    }
    files.sort();
    QCryptographicHash digest(QCryptographicHash::Sha256);
    const QRegularExpression ignored(R"(//.*|#define WAYSMITH_PLUGIN_VERSION.*|\s)");
    for (const QString& name : files) {
        QFile file(name);
        REQUIRE(file.open(QIODevice::ReadOnly));
        digest.addData(QString::fromUtf8(file.readAll()).remove(ignored).toUtf8());
    }
    INFO("Put the right-hand version into plugins/api/include/waysmith/plugin/version.hpp");
    CHECK(WAYSMITH_PLUGIN_VERSION ==
          WAYSMITH_VERSION "+" + digest.result().toHex().left(8).toStdString());
}

} // namespace waysmith::test
