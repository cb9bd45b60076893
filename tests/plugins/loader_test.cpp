#include "host/formats.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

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
               has("future-plugin") && has("no interface waysmith.LevelFormat/99"));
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

} // namespace waysmith::test
