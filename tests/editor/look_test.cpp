#include "editor/fresh_window.hpp"
#include "inspect/legend_strip.hpp"
#include "inspect/notice_bar.hpp"
#include "inspect/transport.hpp"
#include "window/samples.hpp"

#include <QApplication>
#include <QCommandLinkButton>
#include <QToolButton>

namespace waysmith::test {
namespace {

struct Onlooker : FreshWindow {
    editor::LegendStrip& strip() { return showing<editor::LegendStrip>("Legend"); }

    void awaitLegend(const QStringList& listed, const QStringList& unlisted) {
        CAPTURE(listed.join(", ").toStdString());
        const auto lists = [this](const QString& label) {
            return std::ranges::count(strip().legend(), label, &editor::LegendEntry::label) > 0;
        };
        CHECK_NOTHROW(waitUntil([&] {
            return std::ranges::all_of(listed, lists) && std::ranges::none_of(unlisted, lists);
        }));
    }

    /// Of the legend, the map and each button of the footer.
    std::vector<QRect> placesUnderMouse() {
        QList<QWidget*> widgets{&strip(), &window().view()};
        for (const auto* transport : window().findChildren<editor::Transport*>()) {
            for (QToolButton* button : transport->findChildren<QToolButton*>())
                widgets << button;
        }
        std::vector<QRect> places;
        for (const QWidget* widget : widgets) {
            if (widget->isVisible())
                places.emplace_back(widget->mapTo(&window(), QPoint()), widget->size());
        }
        return places;
    }
};

/// With reds and greens merged, as the commonest colour blindness has them.
double differenceWithoutGreen(const QColor& a, const QColor& b) {
    const auto merged = [](const QColor& colour) {
        return 0.3 * colour.red() + 0.7 * colour.green();
    };
    return std::hypot(merged(a) - merged(b), a.blue() - b.blue());
}

} // namespace

TEST_CASE_METHOD(Onlooker, "open cells look like neither cones nor closed cells", "[look]") {
    Level yard = levelFrom(Rows(9, "................"));
    yard.objects = {{ObjectId{1}, "guard", {8.5, 7.5}, 0, Unit{}}};
    debug(yard, {1, 1}, {14, 1});
    for (int step = 0; step < 4; ++step)
        press("F10");
    const auto groundAt = [this](Cell cell) {
        return window()
            .view()
            .grab({pointOf(cell) + QPoint(14, 14), QSize(1, 1)})
            .toImage()
            .pixelColor(0, 0);
    };
    const QColor open = groundAt({2, 2});
    const QColor cone = groundAt({12, 7});
    REQUIRE(cone != groundAt({1, 7}));
    CHECK(std::abs(open.hue() - cone.hue()) > 90);
    CHECK(differenceWithoutGreen(open, cone) > 50);
    CHECK(differenceWithoutGreen(open, groundAt({2, 1})) > 50);
}

TEST_CASE_METHOD(Onlooker, "the legend lists only what is on the screen", "[look]") {
    Level level = valueOf(Level::create({120, 40}));
    level.cells.set({2, 2}, swamp);
    level.cells.set({110, 30}, road);
    level.heights.set({3, 3}, 2);
    level.markers = {{"well", {111, 31}}};
    level.links = {{{108, 28}, {112, 28}}};
    level.objects = {{ObjectId{1}, "guard", {5.5, 5.5}, 0, Unit{}}};
    show(level, {1, 1}, {6, 1});
    const QStringList west{"swamp", "higher ground", "cone", "path", "start"};
    const QStringList east{"road", "marker", "link"};
    awaitLegend(west + east, {"water", "wall", "sees a player"});
    editor::Camera& camera = window().view().camera();
    camera.zoomTo(32);
    camera.centreOn({4, 4});
    awaitLegend(west, east);
    camera.centreOn({110, 30});
    awaitLegend(east, west);
    click({109, 32});
    tick("Hide Markers");
    awaitLegend({"wall"}, {"marker"});

    camera.fit();
    chooseAStar();
    press("Ctrl+2");
    awaitSearch();
    awaitLegend({"start"}, {"path", "open", "current", "selected", "breakpoint"});
    press("F10");
    click({20, 20}, Qt::RightButton);
    awaitLegend({"open", "current", "breakpoint"}, {"tried", "selected"});
}

TEST_CASE_METHOD(Onlooker, "what does not fit the legend is listed under the mouse", "[look]") {
    Level level = valueOf(Level::create({40, 4}));
    showRows({".."});
    const int height = strip().height();
    for (int x = 0; x < 40; ++x) {
        level.cells.set({x, 0}, static_cast<TerrainId>(level.terrains.size()));
        level.terrains.push_back({static_cast<char32_t>(U'А' + x), "ground " + std::to_string(x)});
    }
    show(level, {0, 3}, {0, 3});
    awaitLegend({"ground 39"}, {});
    CHECK(strip().height() == height);
    QEnterEvent enter({}, {}, {});
    QApplication::sendEvent(&strip(), &enter);
    CHECK(showing("Rest of the legend").height() > 100);
    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(&strip(), &leave);
    CHECK_THROWS(showing("Rest of the legend"));
}

TEST_CASE_METHOD(Onlooker, "no mode's footer moves as it is stepped and played", "[look]") {
    choose("manor-at-dusk.wslevel");
    livePath();
    for (const QString mode : {"Search", "Sight", "Spatial", "Volume", "Play"}) {
        choose(mode + " Mode");
        QTest::qWait(20);
        const std::vector<QRect> before = placesUnderMouse();
        REQUIRE(before.size() > 5);
        for (const QString keys : {"F10", "F11", "F5", "F7", "F5", "Shift+F5"}) {
            CAPTURE(mode.toStdString(), keys.toStdString());
            press(keys);
            QTest::qWait(40);
            CHECK(placesUnderMouse() == before);
        }
    }
}

TEST_CASE_METHOD(Onlooker, "the map stays under the mouse as a refusal comes and goes", "[look]") {
    showRows(Rows(30, "........"));
    const auto place = [this] { return window().view().mapTo(&window(), pointOf({3, 9})); };
    const auto& bar = *window().findChild<editor::NoticeBar*>();
    const QPoint before = place();
    tick("Lock Terrain");
    click({3, 9});
    QTest::qWait(10);
    REQUIRE(bar.isVisible());
    CHECK(place() == before);
    tick("Lock Terrain");
    click({3, 9});
    click({3, 10});
    QTest::qWait(10);
    REQUIRE_FALSE(bar.isVisible());
    CHECK(place() == before);
}

TEST_CASE_METHOD(Onlooker, "the history says what each step did", "[look]") {
    showRows(Rows(8, "............."));
    const auto lastStep = [this] { return rowsIn("Undo history").back(); };
    const auto after = [&](const QString& key, Cell from, Cell to) {
        press(key);
        drag(from, to);
        return lastStep();
    };
    chooseTerrain(swamp);
    CHECK(after("B", {0, 0}, {11, 0}) == "Paint 12 cells of swamp");
    CHECK(window().workspace().document().history().undoText() == "Paint");
    CHECK(after("E", {0, 0}, {0, 1}) == "Erase 1 cell of swamp");
    CHECK(after("P", {1, 2}, {3, 3}) == "Rectangle: 6 cells to swamp");
    chooseTerrain(road);
    CHECK(after("F", {2, 2}, {2, 2}) == "Fill 6 cells of road");
    CHECK(after("Shift+H", {6, 2}, {8, 2}) == "Paint Height: 3 cells to height 1");
    CHECK(after("I", {6, 5}, {6, 5}) == "Add Marker: marker 1");
    CHECK(after("I", {6, 5}, {7, 5}) == "Move Marker: marker 1");
    CHECK(after("J", {9, 4}, {11, 4}) == "Add Link: 9,4 to 11,4");
    after("R", {1, 2}, {2, 3});
    CHECK(after("R", {1, 2}, {1, 5}) == "Move Selection: 4 cells");
    press("Del");
    CHECK(lastStep() == "Delete 4 cells");
    press("Escape");
    editRow("Terrains", static_cast<int>(road), 0, "<b>%1 & lane");
    CHECK(lastStep() == "Rename Terrain: <b>%1 & lane");
    choose("Remove Terrain");
    CHECK(lastStep() == "Remove Terrain: <b>%1 & lane");
    CHECK(after("G", {4, 6}, {9, 6}) == "Bridge from 4,6,0 to 9,6,0");
}

TEST_CASE_METHOD(Onlooker, "each sample has a title, a picture and a purpose", "[look]") {
    choose("Welcome Page");
    const std::vector<editor::Sample> samples = editor::listSamples();
    CHECK(std::ssize(samples) == editor::LevelFiles::samples().size());
    for (const editor::Sample& sample : samples) {
        CAPTURE(sample.file.toStdString());
        const auto& card = showing<QCommandLinkButton>(sample.title);
        CHECK_FALSE(card.text().contains(".wslevel"));
        CHECK(card.description().size() > 20);
        CHECK_FALSE(card.icon().pixmap(card.iconSize()).toImage().allGray());
        const auto* entry = window().findChild<QAction*>(sample.file);
        CHECK(entry->text() == sample.title + '\t' + sample.purpose);
        CHECK_FALSE(entry->icon().isNull());
    }
    QTest::mouseClick(&showing("Ogre Ford"), Qt::LeftButton);
    CHECK(level().findProfile("ogre")->radius == 1);
}

} // namespace waysmith::test
