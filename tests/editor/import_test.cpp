#include "canvas/cell_colours.hpp"
#include "editor/fresh_window.hpp"
#include "inspect/notice_bar.hpp"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>

namespace waysmith::test {
namespace {

struct ImportingWindow : FreshWindow {
    ImportingWindow() {
        for (const QFileInfo& file :
             QDir(WAYSMITH_SOURCE_DIR "/tests/data/maps").entryInfoList(QDir::Files))
            QFile::copy(file.filePath(), folder.pathOf(file.fileName()));
    }

    editor::MapView& previewOfWidth(int width) {
        auto& preview = showing<editor::MapView>("Preview");
        waitUntil([&] { return preview.scene().level.grid.width == width; });
        return preview;
    }
    void pointAt(Cell cell, int width = 8) {
        auto& preview = previewOfWidth(width);
        QTest::mouseClick(&preview, Qt::LeftButton, {}, preview.scene().centreOf(cell).toPoint());
    }
    void push(const QString& button) {
        QTest::mouseClick(&showing<QPushButton>(button), Qt::LeftButton);
    }
    /// For a dialog that opens while another is being answered.
    void pushAndType(const QString& button, const QString& text) {
        QTimer::singleShot(0, [text] {
            auto* field = QApplication::activeModalWidget()->findChild<QLineEdit*>();
            field->setText(text);
            QTest::keyClick(field, Qt::Key_Return);
        });
        push(button);
    }
    QColor previewColourAt(Cell cell) {
        auto& preview = previewOfWidth(8);
        return preview.grab().toImage().pixelColor(preview.scene().centreOf(cell).toPoint());
    }
};

} // namespace

TEST_CASE_METHOD(
    ImportingWindow,
    "the import dialog shows what blocks and why, and a click mends every map of the tileset",
    "[files]") {
    QFile::copy(folder.pathOf("mill.tmx"), folder.pathOf("other.tmx"));
    onDialog([this](QDialog& dialog) {
        CHECK(previewColourAt({1, 0}).red() > previewColourAt({1, 0}).green() + 50);
        CHECK(previewColourAt({1, 3}).red() < previewColourAt({1, 3}).green());
        CHECK_THAT(showing<QListWidget>("Guessed or left out").item(0)->text().toStdString(),
                   has("by the layer's name: \"Walls\""));
        pointAt({6, 2});
        awaitText(
            "Why this cell",
            R"(Cell 6,2 is wall: the tile "mill:3" is on the layer "Ground", and the rule for collision shapes)");
        push("Mend");
        awaitText("Why this cell", "Cell 6,2 is plain");
        pointAt({1, 0});
        awaitText("Why this cell", R"(the rule for the layer "Walls" says wall (guessed))");
        push("Drop That Rule");
        awaitText("Why this cell", "Cell 1,0 is plain: no rule reaches it");
        acceptWhenReady(dialog);
    });
    REQUIRE(window().files().open(folder.pathOf("mill.tmx")));
    CHECK(rowsOf(level()) == Rows{"........", "..~~....", "..~~....", "........", "........"});
    onDialog([](QDialog& dialog) { acceptWhenReady(dialog); });
    REQUIRE(window().files().open(folder.pathOf("other.tmx")));
    CHECK(rowsOf(level()) == Rows{"######..", "..~~.#..", "..~~....", "........", "........"});
}

TEST_CASE_METHOD(
    ImportingWindow,
    "the import dialog locates a tileset, subdivides, makes a terrain and closes a side",
    "[files]") {
    QFile::rename(folder.pathOf("mill.tsx"), folder.pathOf("moved.tsx"));
    onDialog([this](QDialog& /*dialog*/) {
        onDialog([this](QDialog& dialog) {
            showing<QSpinBox>("Subdivide").setFocus();
            QTest::keyClick(&showing<QSpinBox>("Subdivide"), Qt::Key_Up);
            pushAndType("New Terrain…", "rubble");
            pointAt({12, 4}, 16);
            awaitText("Why this cell", "is rubble");
            QMenu& sides = *showing<QPushButton>("Sides of Such Tiles").menu();
            sides.popup({});
            QTest::keyClick(&sides, Qt::Key_Down);
            QTest::keyClick(&sides, Qt::Key_Return);
            acceptWhenReady(dialog);
        });
        pushAndType("Locate…", folder.pathOf("moved.tsx"));
    });
    REQUIRE(window().files().open(folder.pathOf("mill.tmx")));
    CHECK(level().terrainAt({13, 5})->name == "rubble");
    CHECK(level().terrainAt({4, 2})->name == "swamp");
    CHECK(level().barriers == std::vector<Barrier>{{{13, 4}, {14, 4}, Barrier::Kind::Ledge},
                                                   {{13, 5}, {14, 5}, Barrier::Kind::Ledge}});
}

TEST_CASE_METHOD(ImportingWindow,
                 "mending a bridge opens the bridge alone, and Ctrl+Z takes it back", "[files]") {
    const QString path = folder.write("river.tmx", R"(<map orientation="orthogonal" width="3"
        height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="farm" tilewidth="16" tileheight="16" tilecount="4" columns="4">
        <image source="mill-tiles.png" width="64" height="16"/><tile id="1" type="water"/></tileset>
        <layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,2,1</data></layer>
        <layer name="Decor" width="3" height="2"><data encoding="csv">0,3,0,0,0,0</data></layer>
        </map>)");
    onDialog([this](QDialog& dialog) {
        pointAt({1, 0}, 3);
        awaitText("Why this cell", "is water");
        push("Mend");
        awaitText("Why this cell", "opens what is under it");
        CHECK_THAT(find<QComboBox>("farm:2").toolTip().toStdString(), has("bridge"));
        QTest::keyClick(&showing("Subdivide"), Qt::Key_Z, Qt::ControlModifier);
        awaitText("Why this cell", "is water");
        push("Mend");
        acceptWhenReady(dialog);
    });
    REQUIRE(window().files().open(path));
    CHECK(level().terrainAt({1, 0})->name == "plain");
    CHECK(level().terrainAt({1, 1})->name == "water");
}

TEST_CASE("no new terrain is red or pink", "[files]") {
    for (char32_t glyph = U'a'; glyph <= U'z'; ++glyph) {
        const int hue = editor::colourOf({glyph, "mud"}).hslHue();
        CHECK((hue > 30 && hue < 270));
    }
}

TEST_CASE_METHOD(ImportingWindow, "the map has the keyboard once the Goal's list is closed",
                 "[files]") {
    Level level = levelFrom({"...."});
    level.markers = {{"player", {0, 0}}, {"barn", {3, 0}}};
    show(level, {0, 0}, {3, 0});
    auto& goal = showing<QComboBox>("Goal");
    goal.setFocus();
    goal.showPopup();
    QTest::keyClick(goal.view(), Qt::Key_Escape);
    waitUntil([this] { return window().focusWidget() == &window().view(); });
    CHECK(goal.currentText() == "barn");
}

TEST_CASE_METHOD(ImportingWindow, "Ship mode says that the source has changed", "[files]") {
    onDialog([](QDialog& dialog) { acceptWhenReady(dialog); });
    REQUIRE(window().files().open(folder.pathOf("mill.tmx")));
    press("Ctrl+7");
    folder.write(
        "mill.tmx",
        QString::fromStdString(folder.read("mill.tmx")).replace("goal", "granary").toStdString());
    awaitText("State of the export", "mill.tmx has changed");
    answer("Source map", "Import Again");
    waitUntil([this] { return textOf("State of the export").starts_with("Not exported"); });
}

TEST_CASE_METHOD(ImportingWindow, "a changed tileset is offered, and what it changes is shown",
                 "[files]") {
    onDialog([](QDialog& dialog) { acceptWhenReady(dialog); });
    REQUIRE(window().files().open(folder.pathOf("mill.tmx")));
    waitUntil([this] { return colourAt({7, 4}).green() > colourAt({7, 4}).red(); });
    folder.write(
        "mill.tsx",
        QString::fromStdString(folder.read("mill.tsx")).replace("swamp", "grass ").toStdString());
    answer("Source map", "Import Again");
    CHECK(rowsOf(level())[1] == "..,,.#..");
    CHECK(showing<editor::NoticeBar>("Source map").notices() ==
          QStringList{
              "After importing, 4 cells have another terrain. The changes are marked in orange."});
    CHECK(colourAt({2, 1}).red() > colourAt({2, 1}).green());
    answer("Source map", "Undo");
    CHECK(rowsOf(level())[1] == "..~~.#..");
}

TEST_CASE_METHOD(ImportingWindow,
                 "a map is imported by its dialog, shows its art, and follows its source",
                 "[files]") {
    onDialog([this](QDialog& dialog) {
        pick("Ground", "grass");
        acceptWhenReady(dialog);
    });
    REQUIRE(window().files().open(folder.pathOf("mill.tmx")));
    CHECK(rowsOf(level())[1] == ",,~~,#,,");
    CHECK(window().isWindowModified());

    QTest::keyClick(&showing<QSlider>("Art opacity"), Qt::Key_End);
    waitUntil([this] { return colourAt({7, 4}) == QColor(0x7cb35a); });
    tick("Hide Art");
    CHECK(colourAt({7, 4}) != QColor(0x7cb35a));
    chooseTerrain(water);
    click({7, 4});
    onDialogType(folder.pathOf("mill"));
    press("Ctrl+S");

    const auto editSource = [this](const QString& from, const QString& to) {
        folder.write(
            "mill.tmx",
            QString::fromStdString(folder.read("mill.tmx")).replace(from, to).toStdString());
    };
    editSource("0,0,0,0,0,2,0,0,", "0,0,0,0,0,2,2,0, ");
    answer("Source map", "Import Again");
    CHECK(rowsOf(level())[1] == ",,~~,##,");
    CHECK(level().cells.at({7, 4}) == water);
    press("Ctrl+Z");
    CHECK(rowsOf(level())[1] == ",,~~,#,,");

    // A change that was made while the level was closed is noticed too.
    press("Ctrl+W");
    editSource("0,0,0,0,0,2,2,0, ", "0,0,0,0,0,2,0,0,");
    editSource("goal", "mill");
    REQUIRE(window().files().open(folder.pathOf("mill.wslevel")));
    answer("Source map", "Import Again");
    CHECK(level().markers.back().name == "mill");
    onDialog([this](QDialog& dialog) {
        pick("terrain=swamp", "forest");
        pick("Terrain for clicked tiles", "road");
        auto& preview = showing<editor::MapView>("Preview");
        waitUntil([&] { return preview.scene().level.grid.width == 8; });
        QTest::mouseClick(&preview, Qt::LeftButton, {}, preview.scene().centreOf({1, 4}).toPoint());
        acceptWhenReady(dialog);
    });
    choose("Change the Mapping…");
    CHECK(rowsOf(level())[1] == "==^^=#==");
}

} // namespace waysmith::test
