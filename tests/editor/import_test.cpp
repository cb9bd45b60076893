#include "editor/fresh_window.hpp"

#include <QDialog>
#include <QDir>
#include <QSlider>

namespace waysmith::test {

TEST_CASE_METHOD(FreshWindow,
                 "a map is imported by its dialog, shows its art, and follows its source",
                 "[files]") {
    for (const QFileInfo& file :
         QDir(WAYSMITH_SOURCE_DIR "/tests/data/maps").entryInfoList(QDir::Files))
        QFile::copy(file.filePath(), folder.pathOf(file.fileName()));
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
