// Every tab of every mode and every dialog, on a small screen. ctest runs it at 200% scale too.
#include "editor/control_faults.hpp"
#include "editor/fresh_window.hpp"
#include "inspect/action_keys.hpp"
#include "inspect/actions.hpp"

#include <QDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPushButton>
#include <QTabWidget>

namespace waysmith::test {
namespace {

/// What is left of 1366 × 768 under a title bar and a task bar.
constexpr QSize smallWindow{1366, 700};

struct PickyUser : FreshWindow {
    PickyUser() {
        if (GENERATE(false, true)) choose("Dark Theme");
        window().resize(smallWindow);
    }

    void lookAt(const QWidget& shown, const QString& place) {
        QTest::qWait(40);
        QStringList found =
            clippedIn(shown) +
            unreachableIn(shown, editor::commandsAmong(window().menuBar()->actions()));
        if (shown.size().boundedTo(smallWindow) != shown.size())
            found << QString("it needs %1 × %2").arg(shown.width()).arg(shown.height());
        for (const QString& fault : found)
            faults.try_emplace(fault.toStdString(), place.toStdString());
    }

    void lookAtEachTab(const QString& mode) {
        lookAt(window(), mode);
        for (QTabWidget* tabs : window().findChildren<QTabWidget*>()) {
            const int first = tabs->currentIndex();
            for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
                tabs->setCurrentIndex(tab);
                lookAt(window(), mode + " > " + tabs->tabText(tab));
            }
            tabs->setCurrentIndex(first);
        }
    }

    void visit(const QString& sample, const QString& mode) {
        if (!window().workspace().isVacant()) window().workspace().closeFront();
        window().files().openSample(sample + ".wslevel");
        livePath();
        choose(mode + " Mode");
        QTest::qWait(300);
        lookAtEachTab(mode);
    }

    void clickObject(const std::string& name) {
        const auto object = std::ranges::find(level().objects, name, &LevelObject::name);
        REQUIRE(object != level().objects.end());
        click(level().grid.cellAt(object->at));
        lookAtEachTab(QString::fromStdString(name));
    }

    [[nodiscard]] std::string report() const {
        std::string text;
        for (const auto& [fault, place] : faults)
            text.append(place).append(": ").append(fault).append("\n");
        return text;
    }

    std::map<std::string, std::string> faults;
};

} // namespace

TEST_CASE("the picky user notices clipped and nameless controls", "[fit]") {
    QWidget window;
    (new QPushButton("A caption that is far too long", &window))->resize(40, 20);
    (new QLineEdit(&window))->setFocusPolicy(Qt::ClickFocus);
    window.show();
    CHECK(clippedIn(window).size() == 1);
    CHECK(unreachableIn(window, {}).size() == 2);
}

TEST_CASE_METHOD(PickyUser,
                 "every mode fits a small screen, and is open to keys and screen readers",
                 "[fit]") {
    choose("Welcome Page");
    lookAt(window(), "Welcome");
    visit("riverside-keep", "Paint");
    for (const char* tool : {"Height Brush", "Cost Brush", "Movement Range"}) {
        choose(tool);
        lookAt(window(), tool);
    }
    visit("riverside-keep", "Search");
    press("F10");
    press("C");
    awaitSearch();
    lookAtEachTab("Search, comparing");
    visit("manor-at-dusk", "Sight");
    clickObject("yard guard");
    window().files().open(WAYSMITH_SOURCE_DIR "/tests/data/version2-stealth.wslevel");
    livePath();
    choose("Sight Mode");
    for (const char* name : {"north", "vault door", "brass key", "hall"})
        clickObject(name);
    choose("Select All Objects");
    lookAtEachTab("many objects");
    visit("uncharted-isle", "Sight");
    visit("manor-at-dusk", "Spatial");
    visit("drone-harbour", "Volume");
    visit("market-gate", "Play");
    press("F10");
    clickObject("you");
    visit("riverside-keep", "Ship");
    CHECK_THAT(report(), Catch::Matchers::Equals(""));
}

TEST_CASE_METHOD(PickyUser, "a guard's form fits on a level with floors, as does Sight's menu",
                 "[fit]") {
    Level house = valueOf(Level::create(Grid{24, 16}.withFloors(2)));
    house.objects = {{ObjectId{1}, "guard", {13.5, 3.5}, 0, Unit{}}};
    show(house, {1, 1}, {2, 1});
    choose("Sight Mode");
    window().view().camera().showFloor(0);
    QTest::qWait(300);
    clickObject("guard");
    CHECK(showing("Position floor").isEnabled());
    CHECK_THAT(report(), Catch::Matchers::Equals(""));

    constexpr int mostRows = 30;
    for (const QAction* title : window().menuBar()->actions()) {
        if (title->text().remove('&') == "Sight")
            CHECK(std::ranges::count(title->menu()->actions(), false, &QAction::isSeparator) <=
                  mostRows);
    }
}

TEST_CASE_METHOD(PickyUser, "every dialog does too", "[fit]") {
    const auto lookAtNext = [this] {
        onDialog([this](QDialog& dialog) { lookAt(dialog, dialog.windowTitle()); });
    };
    window().files().openSample("riverside-keep.wslevel");
    for (const char* entry : {"New…", "Level Settings…", "Shortcuts…", "Find a Command…",
                              "Go to Cell…", "Generate Caves, Rooms, a Maze or Country…",
                              "Replace a Terrain…", "Resize, Crop or Shift…", "Cost Near Walls…"}) {
        lookAtNext();
        choose(entry);
    }
    lookAtNext();
    window().files().open(WAYSMITH_SOURCE_DIR "/tests/data/maps/mill.tmx");
    CHECK_THAT(report(), Catch::Matchers::Equals(""));
}

} // namespace waysmith::test
