#include "monkey/monkey.hpp"

#include "inspect/action_keys.hpp"
#include "monkey/hands.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>
#include <QThread>

namespace waysmith::test {
namespace {

/// No text has a slash in it, so no field can name a file outside the playground.
constexpr std::array typedTexts{"0",       "1",       "2",     "3",     "7",       "12",
                                "40",      "90",      "-1",    "-9",    "0.5",     "0.001",
                                "250",     "3,4",     "20,11", "start", "goal",    "wall",
                                "blocked", "default", "",      "  ",    "<b>&a%1", "\"é,\" 雪"};

bool leavesLevel(const QAction& action) {
    const QStringList levelCommands{"New",         "Open",       "Import a Map",
                                    "Close Level", "Next Level", "Previous Level"};
    const QString name = editor::nameOf(action);
    return levelCommands.contains(name.section(u'…', 0, 0)) || name.endsWith(".wslevel") ||
           name == "Quit" || name == "Crop to Selection" || name.startsWith("Resize");
}

void clickButton(QDialog& dialog, QDialogButtonBox::ButtonRole role) {
    if (const auto* box = dialog.findChild<QDialogButtonBox*>()) {
        for (QAbstractButton* button : box->buttons()) {
            if (box->buttonRole(button) != role) continue;
            hands::click(*button, button->rect().center());
            return;
        }
    }
    dialog.reject();
}

} // namespace

Monkey::Monkey(editor::MainWindow& window, const Playground& playground, Dice& dice,
               std::function<void(const QString&)> log)
    : window_(window),
      playground_(playground),
      dice_(dice),
      log_(std::move(log)),
      commands_(editor::commandsAmong(window.menuBar()->actions())) {}

void Monkey::act() {
    QWidget& front = hands::frontOf(window_);
    if (&front != &window_) letGo();
    if (auto* dialog = qobject_cast<QDialog*>(&front)) {
        actInDialog(*dialog);
    } else if (&front == &window_) {
        // A screen with no window manager gives the focus back to no one.
        if (!window_.isActiveWindow()) window_.activateWindow();
        actInWindow();
    } else if (dice_.chance(70) && !(keepsLevel && front.inherits("QMenu"))) {
        log_("click in " + hands::nameOf(front));
        hands::click(front, pointIn(front));
    } else {
        log_("close " + hands::nameOf(front));
        front.close();
    }
}

void Monkey::leave() {
    letGo();
    QWidget& front = hands::frontOf(window_);
    log_("leave " + hands::nameOf(front));
    if (auto* question = qobject_cast<QMessageBox*>(&front)) {
        clickButton(*question, QDialogButtonBox::DestructiveRole);
    } else {
        front.close();
    }
}

void Monkey::actInWindow() {
    const int draw = dice_.between(0, 99);
    if (objectSteps_ == 0 && dice_.between(0, 299) == 0) objectSteps_ = 40;
    if (objectSteps_ > 0) {
        --objectSteps_;
        workOnObjects();
    } else if (draw < 27) {
        useMap();
    } else if (draw < 55) {
        useControl(window_);
    } else if (draw < 72) {
        useCommand(commandsOfMode());
    } else if (draw < 79) {
        useKey(window_);
    } else if (draw < 85) {
        useCommand(commands_);
    } else if (draw < 90) {
        useCommandNamed({"Undo", "Redo", "Undo", "Export Baked Data"});
    } else if (draw < 94) {
        useCommandNamed({"Play", "Run to End"});
    } else if (draw < 97) {
        useCommandNamed({" Mode"});
    } else if (draw < 99) {
        useCommandNamed({".wslevel", ".wslevel", "Close Level", "Next Level", "Attach to a Game…"});
    } else {
        changeSurroundings();
    }
}

void Monkey::actInDialog(QDialog& dialog) {
    if (auto* files = qobject_cast<QFileDialog*>(&dialog)) {
        const QString title = dialog.windowTitle();
        log_(title + ": " + playground_.answer(*files, dice_));
        return;
    }
    if (!dialog.isActiveWindow()) dialog.activateWindow();
    if (dialog.windowTitle() == "Attach to a Game") {
        attachIn(dialog);
        return;
    }
    const int draw = dice_.between(0, 99);
    if (draw < 65 && !(keepsLevel && dialog.windowTitle() == "Find a Command")) {
        useControl(dialog);
    } else if (draw < 90 && !(keepsLevel && dialog.windowTitle() == "Find a Command")) {
        log_("accept " + hands::nameOf(dialog));
        clickButton(dialog, QDialogButtonBox::AcceptRole);
    } else {
        log_("escape from " + hands::nameOf(dialog));
        hands::strike(dialog, Qt::Key_Escape);
    }
}

void Monkey::attachIn(QDialog& dialog) {
    // The game needs a frame or two to answer, so most turns only wait.
    const int draw = dice_.between(0, 999);
    if (keepsLevel || draw < 3) {
        log_("give up attaching");
        hands::strike(dialog, Qt::Key_Escape);
    } else if (draw < 30) {
        log_("attach");
        playground_.game().answer(dialog, dice_);
    }
}

QList<QAction*> Monkey::commandsOfMode() const {
    for (const QAction* menu : window_.menuBar()->actions()) {
        const QString mode = menu->text().remove('&') + " Mode";
        if (std::ranges::any_of(commands_, [&](const QAction* action) {
                return action->isChecked() && editor::nameOf(*action) == mode;
            }))
            return editor::commandsAmong(menu->menu()->actions());
    }
    throw std::runtime_error("no mode is active");
}

void Monkey::useCommand(const QList<QAction*>& among) {
    if (among.isEmpty()) return;
    QAction* action = anyOf(among, dice_);
    if (!action->isEnabled() || (keepsLevel && leavesLevel(*action))) return;
    log_("command " + editor::nameOf(*action));
    action->trigger();
}

void Monkey::useCommandNamed(const QStringList& names) {
    const QString name = anyOf(names, dice_);
    const auto named = [&](QList<QAction*> actions) {
        actions.removeIf([&](QAction* action) { return !editor::nameOf(*action).endsWith(name); });
        return actions;
    };
    const QList<QAction*> own = named(commandsOfMode());
    useCommand(own.isEmpty() ? named(commands_) : own);
}

QPoint Monkey::pointIn(const QWidget& widget) {
    return {dice_.between(0, std::max(widget.width() - 1, 0)),
            dice_.between(0, std::max(widget.height() - 1, 0))};
}

void Monkey::letGo() {
    if (held_ != Qt::NoButton)
        hands::release(window_, pointIn(window_), std::exchange(held_, Qt::NoButton));
}

void Monkey::useMap() {
    QWidget* proxy = window_.view().focusProxy();
    QWidget& view = proxy != nullptr ? *proxy : window_.view();
    if (!view.isVisible()) return;
    const QPoint at = pointIn(view);
    const QString place = QString(" at %1,%2").arg(at.x()).arg(at.y());
    if (held_ != Qt::NoButton) {
        log_("drag on and let go" + place);
        hands::move(view, at);
        hands::release(view, at, std::exchange(held_, Qt::NoButton));
        return;
    }
    if (dice_.chance(10)) {
        log_("wheel" + place);
        hands::turnWheel(view, at, dice_.between(-4, 4));
        return;
    }
    const auto button =
        anyOf(std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::LeftButton,
                         Qt::RightButton, Qt::RightButton, Qt::MiddleButton},
              dice_);
    const auto keys = anyOf(std::array{Qt::NoModifier, Qt::NoModifier, Qt::NoModifier,
                                       Qt::ShiftModifier, Qt::ControlModifier},
                            dice_);
    const int moves = dice_.between(0, 2);
    log_(QString("button %1, keys %2, %3 moves").arg(button).arg(keys, 0, 16).arg(moves) + place);
    hands::move(view, at);
    held_ = button;
    hands::press(view, at, button, keys);
    QPoint last = at;
    for (int move = 0; move < moves; ++move) {
        last = (2 * last + pointIn(view)) / 3;
        hands::move(view, last);
    }
    // Now and then the next actions come in the middle of the drag.
    if (held_ != Qt::NoButton && dice_.chance(88))
        hands::release(view, last, std::exchange(held_, Qt::NoButton));
}

/// Single commands would seldom give a selection a type, or a door its key.
void Monkey::workOnObjects() {
    const int draw = dice_.between(0, 99);
    if (objectSteps_ % 10 == 9) {
        useCommandNamed({"Sight Mode"});
    } else if (draw < 20) {
        useCommandNamed({"NPC (Guard)", "Player", "Patrol", "Door", "Key", "Area", "Select"});
    } else if (draw < 40) {
        useCommandNamed({"Select All Objects", "New Guard Type", "New Guard Type", "Duplicate",
                         "Select the Guards of This Type", "Reset to the Guard Type",
                         "Delete Guard Type", "Night", "Show Blind Spots", "an Area"});
    } else if (draw < 70) {
        useMap();
    } else if (draw < 95) {
        useControl(*window_.findChild<QWidget*>("inspectorDock"));
    } else {
        useKey(window_);
    }
}

void Monkey::useControl(QWidget& within) {
    letGo();
    QList<QWidget*> controls = hands::controlsIn(within);
    controls.removeIf([this](const QWidget* control) {
        const bool isOnToolBar = control->parent()->inherits("QToolBar");
        const bool isOfLevels = control->accessibleName() == "Open levels" ||
                                control->parentWidget()->accessibleName() == "Open levels";
        return control->visibleRegion().isEmpty() && !control->inherits("QAbstractScrollArea")
                   ? dice_.chance(50)
                   : (isOnToolBar && (keepsLevel || dice_.chance(80))) ||
                         (keepsLevel && isOfLevels) ||
                         (control->parent()->inherits("QDockWidget") &&
                          control->inherits("QAbstractButton") && dice_.chance(95));
    });
    if (controls.isEmpty()) return;
    const QPointer control = anyOf(controls, dice_);
    // It scrolls into view, as it would when tabbed to.
    for (QWidget* above = control; above != nullptr; above = above->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(above)) area->ensureWidgetVisible(control);
    }
    if (control->inherits("QLineEdit") && dice_.chance(80)) {
        const QString text = anyOf(typedTexts, dice_);
        log_("enter \"" + text + "\" in " + hands::nameOf(*control->parentWidget()));
        control->setFocus();
        hands::enter(*control, text);
        return;
    }
    QPoint at = pointIn(*control);
    const bool isList = control->inherits("QAbstractItemView");
    if (isList) at.ry() /= dice_.between(1, 4); // Its rows are at the top.
    if (control->inherits("QCheckBox")) at.setX(8);
    log_(QString("click %1 at %2,%3").arg(hands::nameOf(*control)).arg(at.x()).arg(at.y()));
    hands::click(*control, at);
    if (control == nullptr || !isList || &hands::frontOf(window_) != within.window()) return;
    hands::strike(within, anyOf(std::array{Qt::Key_F2, Qt::Key_F2, Qt::Key_Return, Qt::Key_Delete,
                                           Qt::Key_Down, Qt::Key_Right, Qt::Key_Shift},
                                dice_));
    const QWidget* focus = QApplication::focusWidget();
    if (control != nullptr && focus != control && control->isAncestorOf(focus))
        hands::enter(within, anyOf(typedTexts, dice_));
}

void Monkey::useKey(QWidget& within) {
    const QList<QKeySequence> shortcuts = anyOf(commands_, dice_)->shortcuts();
    const QKeyCombination key =
        !shortcuts.isEmpty() && !keepsLevel && dice_.chance(50)
            ? shortcuts.front()[0]
            : anyOf(std::array{Qt::Key_Escape, Qt::Key_Tab, Qt::Key_Return, Qt::Key_Return,
                               Qt::Key_Space, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Left,
                               Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_PageDown,
                               Qt::Key_End, Qt::Key_W, Qt::Key_D},
                    dice_);
    if (keepsLevel || dice_.chance(50)) window_.view().setFocus();
    log_("key " + QKeySequence(key).toString());
    hands::strike(within, key);
}

void Monkey::changeSurroundings() {
    if (dice_.chance(40)) {
        log_("resize the window");
        window_.resize(dice_.between(900, 1400), dice_.between(540, 800));
    } else if (keepsLevel) {
        return;
    } else if (dice_.chance(50)) {
        log_("change the file on disk");
        playground_.disturb(window_.workspace().document().origin().path, dice_);
    } else {
        const QString path = playground_.anyFile(dice_);
        log_("open " + QFileInfo(path).fileName());
        window_.files().open(path);
    }
}

void repeatInEventLoop(const std::function<bool()>& step, const std::function<int()>& pause) {
    QEventLoop loop;
    int depth = 0;
    bool goesOn = true;
    // A timer does not fire again while its own call is under way, so each call has a new one.
    std::function<void()> once = [&] {
        if (!goesOn && depth == 0) {
            loop.quit();
            return;
        }
        QTimer::singleShot(pause(), &loop, once);
        // Qt Test turns the event loop between a press and its release.
        if (!goesOn || QThread::currentThread()->loopLevel() <= depth) return;
        const int outer = std::exchange(depth, QThread::currentThread()->loopLevel());
        goesOn = step() && goesOn;
        depth = outer;
    };
    QTimer::singleShot(0, &loop, once);
    loop.exec();
}

} // namespace waysmith::test
