#include "editor/fresh_window.hpp"

#include <waysmith/level/level_file.hpp>

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QMimeData>
#include <QScrollArea>

namespace waysmith::test {
namespace {

/// An open file with one unsaved wall.
struct EditedFile : FreshWindow {
    EditedFile() {
        REQUIRE(window().files().open(path));
        route().setEnds({{3, 0}, {3, 0}});
        click({0, 0});
    }

    std::string saved = *levelText(levelFrom({"...."}));
    QString path = folder.write("keep.wslevel", saved);
};

} // namespace

TEST_CASE_METHOD(EditedFile, "closing with unsaved changes asks first", "[files]") {
    SECTION("cancel") {
        onDialogClick("Cancel");
        CHECK_FALSE(window().close());
        CHECK(folder.read("keep.wslevel") == saved);
    }
    SECTION("save") {
        onDialogClick("Save");
        CHECK(window().close());
        CHECK_THAT(folder.read("keep.wslevel"), has("\"#...\""));
    }
    SECTION("Enter saves") {
        onDialog([](QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        CHECK(window().close());
        CHECK_THAT(folder.read("keep.wslevel"), has("\"#...\""));
    }
    SECTION("discard") {
        onDialogClick("Discard");
        CHECK(window().close());
        CHECK(folder.read("keep.wslevel") == saved);
    }
    CHECK(messages() == std::vector<std::string>{"Save the changes to keep.wslevel?"});
}

TEST_CASE_METHOD(EditedFile, "a failed save loses neither the file nor the changes", "[files]") {
    SECTION("a full disk, on closing") {
        const FullDisk full;
        onDialogClick("Save");
        CHECK_FALSE(window().close());
    }
    SECTION("a read-only folder") {
        const ReadOnlyFolder readOnly(folder);
        press("Ctrl+S");
    }
    REQUIRE_FALSE(messages().empty());
    CHECK_THAT(messages().back(), has("keep.wslevel: cannot be written"));
    CHECK(folder.read("keep.wslevel") == saved);
    CHECK(window().isWindowModified());
    press("Ctrl+S");
    CHECK_THAT(folder.read("keep.wslevel"), has("\"#...\""));
}

TEST_CASE_METHOD(EditedFile, "a failed open keeps the level and its history", "[files]") {
    onDialogType(folder.write("cut.wslevel", saved.substr(0, 40)));
    press("Ctrl+O");
    REQUIRE_FALSE(messages().empty());
    CHECK_THAT(messages().back(), has("cut.wslevel:3: "));
    CHECK(rowsOf(level()) == Rows{"#..."});
    press("Ctrl+Z");
    CHECK(rowsOf(level()) == Rows{"...."});
}

TEST_CASE_METHOD(EditedFile,
                 "a file that changes on disk is offered again, and never saved over unasked",
                 "[files]") {
    const std::string theirs = *levelText(levelFrom({"..~..", "....."}));
    folder.write("keep.wslevel", theirs);
    SECTION("reloading can be undone") {
        answer("File on disk", "Reload");
        CHECK(rowsOf(level())[0] == "..~..");
        CHECK_FALSE(window().isWindowModified());
        press("Ctrl+Z");
        CHECK(rowsOf(level()) == Rows{"#..."});
    }
    SECTION("saving asks") {
        answer("File on disk", "Keep Mine");
        onDialogClick("Cancel");
        press("Ctrl+S");
        CHECK(folder.read("keep.wslevel") == theirs);
        onDialog([](QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        press("Ctrl+S");
        CHECK(folder.read("keep.wslevel") == theirs);
        onDialogClick("Yes");
        press("Ctrl+S");
        CHECK_THAT(folder.read("keep.wslevel"), has("\"#...\""));
    }
}

TEST_CASE_METHOD(EditedFile,
                 "each tab keeps its level, history and view, and the last leaves the welcome page",
                 "[files]") {
    press("Ctrl++");
    const editor::Viewport zoomed = window().view().camera().viewport();
    choose("beacon-isle.wslevel");
    CHECK(level().grid.isHex());
    REQUIRE(window().files().open(path));
    CHECK(window().workspace().count() == 2);
    CHECK(window().view().camera().viewport().scale == zoomed.scale);
    press("Ctrl+Tab");
    onDialogClick("Cancel");
    CHECK_FALSE(window().close());
    CHECK(rowsOf(level()) == Rows{"#..."});
    press("Ctrl+Z");
    press("Ctrl+W");
    press("Ctrl+W");
    CHECK(messages().size() == 1);
    REQUIRE(find<QScrollArea>("Welcome").isVisible());
    QTest::mouseClick(&showing(path), Qt::LeftButton);
    CHECK(rowsOf(level()) == Rows{"...."});
    CHECK(showing("Minimap").isVisible());
}

TEST_CASE_METHOD(EditedFile, "Enter does not replace a file whose name was not typed whole",
                 "[files]") {
    folder.write("game.wsnav", "old");
    onDialogType(folder.pathOf("game"));
    onDialog([](QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
    press("Ctrl+E");
    CHECK(messages() == std::vector<std::string>{"game.wsnav already exists. Replace it?"});
    CHECK((folder.read("game.wsnav") == "old"));
}

TEST_CASE_METHOD(FreshWindow, "an export does not replace what the level is made from", "[files]") {
    Level level = levelFrom({"...."});
    level.art.image = "art.wsnav";
    level.bake.file = "art.wsnav";
    folder.write("art.wsnav", "art");
    REQUIRE(window().files().open(folder.write("keep.wslevel", valueOf(levelText(level)))));
    onDialogClick("OK");
    press("Ctrl+E");
    CHECK((folder.read("art.wsnav") == "art"));
    CHECK_THAT(messages().at(0), has("would be lost"));
}

TEST_CASE_METHOD(EditedFile, "a second export goes to the same file without asking", "[files]") {
    onDialogType(folder.pathOf("game"));
    press("Ctrl+E");
    const std::string first = folder.read("game.wsnav");
    click({1, 0});
    press("Ctrl+E");
    CHECK(folder.read("game.wsnav") != first);
}

TEST_CASE_METHOD(FreshWindow, "a dropped map opens, is a recent file, and is never saved over",
                 "[files]") {
    const std::string text = "height 1\nwidth 4\nmap\n.@..\n";
    const QString path = folder.write("arena.map", text);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &drop);
    waitUntil([&] { return level().grid.width == 4; });

    onDialogType(folder.pathOf("arena"));
    press("Ctrl+S");
    CHECK(folder.files() == QStringList{"arena.map", "arena.wslevel"});
    CHECK(folder.read("arena.map") == text);

    choose("beacon-isle.wslevel");
    choose(path);
    CHECK(rowsOf(level()) == Rows{".#.."});
}

TEST_CASE_METHOD(FreshWindow, "a new level has the chosen shape and the seven terrains",
                 "[files]") {
    onDialog([](QDialog& dialog) {
        dialog.findChild<QComboBox*>()->setCurrentIndex(static_cast<int>(Layout::EvenQ));
        dialog.accept();
    });
    press("Ctrl+N");
    CHECK(level().grid.layout == Layout::EvenQ);
    std::vector<std::string> names;
    std::ranges::transform(level().terrains, std::back_inserter(names), &Terrain::name);
    CHECK(names == Rows{"plain", "wall", "road", "grass", "forest", "swamp", "water"});
    CHECK(livePath().found());
}

} // namespace waysmith::test
