#include "editor/fresh_window.hpp"
#include "inspect/notice_bar.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/volume/level_scene.hpp>

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QTabBar>

namespace waysmith::test {
namespace {

struct BakedFile : FreshWindow {
    QString writeBake(const std::vector<std::byte>& bytes) {
        return folder.write("game.wsnav",
                            {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    void openFile(const QString& path) {
        onDialogType(path);
        press("Ctrl+O");
    }
    editor::Document& document() { return window().workspace().document(); }
    std::string tabText() {
        const auto& tabs = find<QTabBar>("Open levels");
        return tabs.tabText(tabs.currentIndex()).toStdString();
    }
    std::string notices() {
        QStringList all;
        for (const auto* bar : window().findChildren<editor::NoticeBar*>())
            all << bar->notices();
        return all.join('\n').toStdString();
    }
};

} // namespace

TEST_CASE_METHOD(BakedFile, "a baked file opens read-only, and Save As gives a level", "[baked]") {
    const Level source = valueOf(editor::LevelFiles::readSample("riverside-keep.wslevel"));
    const QString path = writeBake(valueOf(bake(source)));
    const std::string bytes = folder.read("game.wsnav");
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &drop);
    waitUntil([&] { return document().isReadOnly(); });
    CHECK(tabText() == "game.wsnav (read-only)");
    CHECK_THAT(notices(), has("game.wsnav is read-only, because it is a baked file"));
    CHECK(rowsOf(level()) == rowsOf(source));
    CHECK((level().profiles == source.profiles && level().objects == source.objects));

    route().setEnds({{1, 1}, {2, 2}});
    chooseTerrain(swamp);
    drag({20, 20}, {30, 25});
    CHECK(rowsOf(level()) == rowsOf(source));
    CHECK_THAT(notices(), has("That change was not made: game.wsnav is read-only"));
    CHECK_FALSE(document().replace("Replace", levelFrom({".."})));
    CHECK_FALSE(document().isModified());

    onDialogType(folder.pathOf("game"));
    onDialogClick("Yes");
    onDialogClick("OK");
    press("Ctrl+E");
    CHECK_THAT(messages().back(), has("would be lost"));

    onDialogType(folder.pathOf("copy"));
    press("Ctrl+S");
    CHECK(tabText() == "copy.wslevel");
    CHECK(notices().find("because") == std::string::npos);
    CHECK(route().query().goal == Cell{2, 2});
    CHECK(rowsOf(valueOf(parseLevel(folder.read("copy.wslevel")))) == rowsOf(source));
    chooseTerrain(swamp);
    drag({20, 20}, {30, 25});
    CHECK(document().isModified());
    CHECK((folder.read("game.wsnav") == bytes));

    openFile(path);
    CHECK(window().workspace().count() == 2);
    CHECK_THAT(notices(), has("game.wsnav is read-only"));
}

TEST_CASE_METHOD(BakedFile, "the live path and the debugger give each sample bake's own answers",
                 "[baked]") {
    const QString name =
        GENERATE("version1", "version1-barriers", "version1-radius", "version1-ship",
                 "version1-tables", "version1-volume", "version2", "version2-floors");
    CAPTURE(name);
    const QString path = WAYSMITH_SOURCE_DIR "/tests/data/" + name + ".wsnav";
    const Navigation game = valueOf(Navigation::open(toFilePath(path)));
    openFile(path);
    REQUIRE(level().profileNames() == game.profileNames());
    press("Ctrl+2");
    Dice dice(5);
    for (const std::string& profile : game.profileNames()) {
        route().setProfileNamed(profile);
        const CostMap map = valueOf(game.costMap(profile));
        const CostMap saved = valueOf(CostMap::build(level(), profile));
        for (int round = 0; round < 40; ++round) {
            const Query query{dice.cellIn(game.grid()), dice.cellIn(game.grid())};
            const Path wanted = PathFinder().find(map, query);
            CHECK(PathFinder().find(saved, query).cost == Approx(wanted.cost));
            if (round >= 3) continue;
            route().setEnds({query.start, query.goal});
            CHECK(livePath().cells == wanted.cells);
            awaitSearch();
            const Path& stepped = window().findChild<editor::SearchSession*>()->main().run()->path;
            CHECK(std::tie(stepped.algorithm, stepped.expanded, stepped.cost) ==
                  std::tie(wanted.algorithm, wanted.expanded, wanted.cost));
        }
    }
}

TEST_CASE_METHOD(BakedFile, "a baked file with no map, or a damaged one, is refused", "[baked]") {
    const Level walled = levelFrom({".#."});
    const Octree octree = valueOf(octreeOf(walled, valueOf(raisedScene(walled))));
    onDialogClick("OK");
    window().files().open(writeBake(valueOf(bake(octree))));
    onDialogClick("OK");
    window().files().open(folder.write("cut.wsnav", "WSNV"));
    REQUIRE(messages().size() == 2);
    CHECK_THAT(messages()[0], has("game.wsnav: this baked file holds only an octree"));
    CHECK_THAT(messages()[1], has("cut.wsnav: "));
    CHECK(window().workspace().isVacant());
}

} // namespace waysmith::test
