// How long the window goes without answering, on a 4096² level with 10,000 objects: through every
// command, tool and control of every mode in turn, and then at random. `bench-freezes MODE` does
// one, and `bench-freezes Random Random` takes a new seed each time.
#include "app/modes.hpp"
#include "bench/window_bench.hpp"
#include "inspect/action_keys.hpp"
#include "monkey/hands.hpp"
#include "monkey/monkey.hpp"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>
#include <QTest>
#include <QThread>

#include <set>

namespace waysmith::bench {
namespace {

namespace hands = test::hands;
constexpr int longestFreeze = 100;

/// Half are units, one in five of those with a patrol; the rest are props, doors, lights and
/// chests.
Level crowdedLevel() {
    Level level = makeLevel(Layout::Square, 4096, Ground::Patches);
    test::Dice dice(2);
    for (int number = 1; number <= 10'000; ++number) {
        Cell cell = dice.cellIn(level.grid);
        while (level.terrainAt(cell)->blocksMovement)
            cell = dice.cellIn(level.grid);
        LevelObject object{.id = ObjectId(number),
                           .at = level.grid.centre(cell),
                           .facing = 1.0 * dice.between(0, 359)};
        const Unit walker{.patrol = {.stops = {{{cell.x ^ 7, cell.y ^ 7}}}}};
        const std::array<decltype(object.body), 10> bodies{
            walker, Unit{},  Unit{}, Unit{}, Unit{}, Prop{}, Prop{.form = Prop::Form::Circle},
            Door{}, Light{}, Chest{}};
        object.body = bodies.at(number % bodies.size());
        if (number == 1) object.body = Unit{.role = Unit::Role::Player, .team = "players"};
        if (number <= 2) level.markers.push_back({number == 1 ? "start" : "goal", cell});
        level.objects.push_back(std::move(object));
    }
    return level;
}

/// The longest wait for the event loop after each action. A progress dialog turns that loop too.
class FreezeMeter {
public:
    FreezeMeter() {
        QObject::connect(&pulse_, &QTimer::timeout, [this] { beat(); });
        pulse_.start(2);
        sinceBeat_.start();
    }

    void begin(const QString& action) {
        if (qEnvironmentVariableIsSet("WAYSMITH_SHOW_ACTIONS"))
            std::fprintf(stderr, "> %s\n", qPrintable(action));
        waits_.emplace_back(0, action);
    }

    void report(const QString& part, Targets& targets) {
        std::ranges::sort(waits_, std::greater());
        const auto over = std::ranges::count_if(
            waits_, [](const auto& wait) { return wait.first > longestFreeze; });
        std::printf("%-8s %8zu %8lld %8lld %8td%s\n", qPrintable(part), waits_.size(),
                    waits_.at(waits_.size() / 2).first, waits_.front().first, over,
                    targets.verdict(over == 0));
        for (const auto& [wait, action] : std::span(waits_).first(std::min<std::size_t>(over, 12)))
            std::printf("%14lld ms  %s\n", wait, qPrintable(action));
        std::fflush(stdout);
        waits_.clear();
    }

private:
    void beat() {
        const qint64 wait = sinceBeat_.restart();
        if (!waits_.empty()) waits_.back().first = std::max(waits_.back().first, wait);
    }

    QTimer pulse_;
    QElapsedTimer sinceBeat_;
    std::vector<std::pair<qint64, QString>> waits_;
};

class Tour {
public:
    Tour(const test::Playground& playground, FreezeMeter& meter, const Level& level)
        : playground_(playground), meter_(meter) {
        window_.resize(1366, 768);
        window_.show();
        window_.activateWindow();
        QObject::connect(&dialogWatch_, &QTimer::timeout, [this] { answerDialog(); });
        dialogWatch_.start(400);
        QTest::qWait(200);
        act(
            "open", [&] { window_.workspace().add(level, {"crowded"}); }, 2000);
    }

    /// The window's own menus, with a selection of a quarter of the view.
    void throughMenus() {
        for (const char* menu : {"Edit", "Map", "View", "File"}) {
            for (QAction* action : commandsOf(menu)) {
                const QString name = editor::nameOf(*action);
                if (name.endsWith(".wslevel") || name.endsWith(" Mode") || name == "Quit" ||
                    name.startsWith("Open") || name.startsWith("Import") || name.startsWith("New"))
                    continue;
                if (menu == QString("Edit") && name.startsWith("Cut")) selectBlock();
                if (!action->isEnabled()) selectBlock();
                use(*action);
            }
        }
    }

    void throughMode(const QString& mode) {
        act(
            mode, [&] { commandNamed("View", mode + " Mode").trigger(); }, 2500);
        for (QAction* action : commandsOf(mode))
            use(*action);
        commandNamed("View", mode + " Mode").trigger();
        for (const QDockWidget* dock : window_.findChildren<QDockWidget*>()) {
            useControlsOf(*dock);
            for (QTabWidget* tabs : dock->findChildren<QTabWidget*>()) {
                for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
                    act(
                        "tab " + tabs->tabText(tab), [&] { tabs->setCurrentIndex(tab); }, 800);
                    useControlsOf(*tabs->widget(tab));
                }
            }
        }
        useControlsOf(*window_.centralWidget());
        act("close the level", [&] { window_.workspace().closeFront(); });
    }

    void atRandom(int seed) {
        dice_ = test::Dice(seed);
        dialogWatch_.stop();
        test::Monkey monkey(window_, playground_, dice_,
                            [this](const QString& action) { meter_.begin(action); });
        monkey.keepsLevel = true;
        int steps = 0;
        const auto step = [&] {
            const bool isInDialog = &hands::frontOf(window_) != &window_;
            if (++steps <= 600 || isInDialog) monkey.act();
            return steps <= 600 || isInDialog;
        };
        test::repeatInEventLoop(step, [] { return 60; });
    }

private:
    void act(const QString& name, const std::function<void()>& work, int settling = 120) {
        meter_.begin(name);
        work();
        QTest::qWait(settling);
    }

    QList<QAction*> commandsOf(const QString& title) {
        for (const QAction* menu : window_.menuBar()->actions()) {
            if (menu->text().remove('&') == title)
                return editor::commandsAmong(menu->menu()->actions());
        }
        throw std::runtime_error("no menu is named " + title.toStdString());
    }

    QAction& commandNamed(const QString& menu, const QString& name) {
        for (QAction* action : commandsOf(menu)) {
            if (editor::nameOf(*action) == name) return *action;
        }
        throw std::runtime_error("no command is named " + name.toStdString());
    }

    void drag(const QString& name, Qt::MouseButton button) {
        QWidget* proxy = window_.view().focusProxy();
        const QWidget& view = proxy != nullptr ? *proxy : window_.view();
        const QPoint from = view.rect().center() + QPoint(dice_.between(-90, 0), -70);
        act(
            name + ": press", [&] { hands::press(view, from, button); }, 20);
        for (const QPoint by : {QPoint(20, 10), QPoint(130, 110)})
            act(
                name + ": drag", [&] { hands::move(view, from + by); }, 20);
        act(name + ": release", [&] { hands::release(view, from + QPoint(130, 110), button); });
    }

    void selectBlock() {
        commandNamed("Paint", "Select a Block").trigger();
        drag("select", Qt::LeftButton);
    }

    /// A tool is tried on the whole map and close up. Whatever is edited is undone again.
    void use(QAction& action) {
        if (!action.isEnabled()) return;
        const QString name = editor::nameOf(action);
        undoing(name, [&] {
            act(
                name, [&] { action.trigger(); },
                name == "Play" || name == "Run to End" ? 1500 : 120);
            if (action.actionGroup() == nullptr) return;
            editor::Camera& camera = window_.view().camera();
            act("zoom in", [&] { camera.zoomTo(8); });
            drag(name + ", close up", Qt::LeftButton);
            act("zoom out", [&] { camera.fit(); });
            drag(name, Qt::LeftButton);
            drag(name + ", right button", Qt::RightButton);
        });
    }

    void undoing(const QString& name, const std::function<void()>& work) {
        const editor::DocumentId document = window_.workspace().document().id();
        const int step = window_.workspace().document().history().index();
        work();
        while (window_.workspace().document().id() == document &&
               window_.workspace().document().history().index() > step)
            act("undo " + name, [&] { window_.workspace().document().undo(); });
    }

    void useControlsOf(const QWidget& place) {
        const QList<QWidget*> found = hands::controlsIn(place);
        for (const QPointer<QWidget>& control :
             QList<QPointer<QWidget>>(found.begin(), found.end())) {
            if (control == nullptr || !control->isVisible() || !used_.insert(control).second ||
                control->inherits("QTabBar") || control->parent()->inherits("QTabBar") ||
                control->parent()->inherits("QDockWidget") || control == &window_.view())
                continue;
            const QString name = hands::nameOf(*control);
            undoing(name, [&] { useControl(control, name); });
        }
    }

    void useControl(const QPointer<QWidget>& control, const QString& name) {
        if (const QPointer box = qobject_cast<QComboBox*>(control)) {
            const int first = box->currentIndex();
            for (int turn = 1; box != nullptr && turn <= std::min(box->count(), 9); ++turn) {
                const int index =
                    turn < std::min(box->count(), 9) ? (first + turn) % box->count() : first;
                act(name + ' ' + box->itemText(index), [&] {
                    box->setCurrentIndex(index);
                    emit box->activated(index);
                });
            }
        } else if (auto* button = qobject_cast<QAbstractButton*>(control)) {
            act(
                name, [&] { button->click(); }, 300);
            if (control != nullptr && button->isCheckable()) act(name, [&] { button->click(); });
        } else if (control->inherits("QAbstractSpinBox")) {
            act(name, [&] { QTest::keyClick(control, Qt::Key_Up); });
        } else if (!control->visibleRegion().isEmpty() && !control->inherits("QScrollArea")) {
            act(name, [&] {
                hands::click(*control, {control->width() / 2, std::min(40, control->height() / 2)});
            });
        }
    }

    /// A long task gets a second, and is then cancelled. It must let that be done.
    void answerDialog() {
        if (QWidget* menu = QApplication::activePopupWidget()) menu->close();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr) return;
        const int seen = dialog->property("seen").toInt() + 1;
        dialog->setProperty("seen", seen);
        const auto* box = dialog->findChild<QDialogButtonBox*>();
        if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            playground_.answer(*files, dice_);
        } else if (dialog->findChild<QProgressBar*>() != nullptr && box == nullptr) {
            meter_.begin("progress with no way to cancel");
            QThread::msleep(2 * longestFreeze);
        } else if (seen >= 4) {
            const QList<QAbstractButton*> buttons =
                box != nullptr ? box->buttons() : QList<QAbstractButton*>();
            const auto yes = std::ranges::find_if(buttons, [box](QAbstractButton* button) {
                const auto role = box->buttonRole(button);
                return button->isEnabled() && (role == QDialogButtonBox::AcceptRole);
            });
            // One that is still there after its button has been clicked wants more than that.
            if (yes != buttons.end() && seen < 6) {
                (*yes)->click();
            } else {
                dialog->reject();
            }
        }
    }

    const test::Playground& playground_;
    FreezeMeter& meter_;
    editor::MainWindow window_{loadPlugins(pluginFolders()), editor::allModes()};
    test::Dice dice_{1};
    QTimer dialogWatch_;
    std::set<const QWidget*> used_;
};

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    using namespace waysmith::bench;
    return runWindowBenchmark(argc, argv, [](Targets& targets) {
        const waysmith::test::Playground playground;
        const waysmith::Level level = crowdedLevel();
        QStringList parts = QApplication::arguments().mid(1);
        if (parts.isEmpty())
            parts = {"Menus",  "Paint", "Search", "Sight", "Spatial",
                     "Volume", "Play",  "Ship",   "Random"};
        std::printf("The longest wait for the window after each action, ms\n%-8s %8s %8s %8s %8s\n",
                    "", "actions", "median", "worst", "over 100");
        FreezeMeter meter;
        int seed = 0;
        for (const QString& part : parts) {
            QSettings().clear();
            Tour tour(playground, meter, level);
            if (part == "Menus") {
                tour.throughMenus();
            } else if (part == "Random") {
                tour.atRandom(++seed);
            } else {
                tour.throughMode(part);
            }
            meter.report(part, targets);
        }
    });
}
