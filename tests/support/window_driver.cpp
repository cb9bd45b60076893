#include "support/window_driver.hpp"

#include "app/modes.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QProgressBar>
#include <QSettings>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

namespace waysmith::test {
namespace {

/// A warning from Qt means that the window misuses it, so it ends the run where it happens.
void failOnWarning(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    // These tell of the screen that the test runs on.
    if (message.startsWith("This plugin does not support") || message.contains("XDG_RUNTIME_DIR") ||
        message.contains("neither GLX nor EGL"))
        return;
    std::fprintf(stderr, "%s\n", qPrintable(message));
    if (type != QtDebugMsg && type != QtInfoMsg) std::abort();
}

} // namespace

void isolateApplication(const QString& settingsFolder) {
    if (!qEnvironmentVariableIsSet("WAYSMITH_SHOW_TESTS")) qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("XDG_DATA_HOME", settingsFolder.toLocal8Bit());
    qInstallMessageHandler(failOnWarning);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("Waysmith tests");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settingsFolder);
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settingsFolder);
}

void waitUntil(const std::function<bool()>& condition) {
    const QDeadlineTimer patience(std::chrono::minutes(1));
    while (!condition()) {
        if (patience.hasExpired()) throw std::runtime_error("waited in vain");
        QTest::qWait(1);
    }
}

WindowDriver::WindowDriver(const Plugins& plugins) : window_(plugins, editor::allModes()) {
    window_.resize(1366, 768);
    window_.show();
    QObject::connect(&dialogWatch_, &QTimer::timeout, [this] { answerDialog(); });
    dialogWatch_.start(2);
    // A screen with no window manager gives no window the focus by itself.
    if (QTest::qWaitForWindowExposed(&window_)) window_.activateWindow();
    waitUntil([this] { return window_.isActiveWindow(); });
}

void WindowDriver::show(Level level) {
    window_.workspace().open(std::move(level), {"test"});
    livePath();
    QApplication::processEvents();
}

void WindowDriver::chooseAStar() {
    route().setAlgorithm(AlgorithmChoice::of(Algorithm::AStar));
    livePath();
}

const Path& WindowDriver::livePath() {
    waitUntil([this] { return route().isCurrent(); });
    return route().answer().path;
}

void WindowDriver::press(const QString& keys) {
    window_.activateWindow();
    waitUntil([this] { return QApplication::activeWindow() == &window_; });
    window_.view().setFocus();
    QTest::keySequence(&window_.view(), QKeySequence(keys));
    QApplication::processEvents();
}

void WindowDriver::type(const QString& text) {
    waitUntil([] { return QApplication::focusWidget() != nullptr; });
    QWidget* field = QApplication::focusWidget();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    QApplication::processEvents();
}

void WindowDriver::choose(const QString& entry) {
    for (QMenu* menu : window_.findChildren<QMenu*>()) {
        emit menu->aboutToShow();
        for (QAction* action : menu->actions()) {
            const bool matches =
                action->text().remove('&') == entry || action->objectName() == entry;
            if (!matches || !action->isEnabled()) continue;
            action->trigger();
            QApplication::processEvents();
            return;
        }
    }
    throw std::runtime_error("no menu offers " + entry.toStdString());
}

QPoint WindowDriver::pointOf(Cell cell) const {
    return window_.view().scene().centreOf(cell).toPoint();
}

void WindowDriver::moveTo(Cell cell) {
    const QPoint point = pointOf(cell);
    QMouseEvent move(QEvent::MouseMove, point, window_.view().mapToGlobal(point), Qt::NoButton,
                     held_, {});
    QApplication::sendEvent(&window_.view(), &move);
}

void WindowDriver::mouseDown(Cell cell, Qt::MouseButton button, Qt::KeyboardModifiers keys) {
    held_ |= button;
    QTest::mousePress(&window_.view(), button, keys, pointOf(cell));
}

void WindowDriver::mouseUp(Cell cell, Qt::MouseButton button) {
    held_.setFlag(button, false);
    QTest::mouseRelease(&window_.view(), button, {}, pointOf(cell));
}

void WindowDriver::click(Cell cell, Qt::MouseButton button, Qt::KeyboardModifiers keys) {
    mouseDown(cell, button, keys);
    mouseUp(cell, button);
}

void WindowDriver::drag(Cell from, Cell to) {
    mouseDown(from);
    moveTo(to);
    mouseUp(to);
}

QColor WindowDriver::colourAt(Cell cell) const {
    return window_.view().grab(QRect(pointOf(cell), QSize(1, 1))).toImage().pixelColor(0, 0);
}

std::string WindowDriver::textOf(const QString& label) {
    return find<QLabel>(label).text().toStdString();
}

void WindowDriver::pick(const QString& box, const QString& item) {
    auto& combo = find<QComboBox>(box);
    const int wanted = combo.findText(item, Qt::MatchStartsWith);
    if (wanted < 0) throw std::runtime_error("no item " + item.toStdString());
    for (int tries = combo.count(); tries > 0 && combo.currentIndex() != wanted; --tries)
        QTest::keyClick(&combo, combo.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
}

void WindowDriver::reveal(QWidget& widget) {
    for (QTabWidget* tabs : window_.findChildren<QTabWidget*>()) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->widget(tab) == &widget || tabs->widget(tab)->isAncestorOf(&widget))
                tabs->setCurrentIndex(tab);
        }
    }
    QApplication::processEvents();
}

void WindowDriver::tick(const QString& checkBox) {
    auto& box = find<QAbstractButton>(checkBox);
    reveal(box);
    QTest::mouseClick(&box, Qt::LeftButton, {}, {8, box.height() / 2});
}

std::vector<std::string> WindowDriver::rowsIn(const QString& table) {
    const QAbstractItemModel& model = *find<QTableView>(table).model();
    std::vector<std::string> rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells << model.index(row, column).data().toString();
        rows.push_back(cells.join(" | ").toStdString());
    }
    return rows;
}

void WindowDriver::clickRow(const QString& table, int row, int column) {
    auto& view = find<QTableView>(table);
    reveal(view);
    const QModelIndex index = view.model()->index(row, column);
    view.scrollTo(index);
    const QRect place = view.visualRect(index);
    const bool isCheckBox = index.flags().testFlag(Qt::ItemIsUserCheckable);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      isCheckBox ? QPoint(place.left() + 10, place.center().y()) : place.center());
}

void WindowDriver::editRow(const QString& table, int row, int column, const QString& text) {
    window_.activateWindow();
    clickRow(table, row, column);
    QTest::keyClick(&find<QTableView>(table), Qt::Key_F2);
    type(text);
}

void WindowDriver::onDialog(std::function<void(QDialog&)> reply) {
    answers_.push_back(std::move(reply));
}

void WindowDriver::onDialogType(const QString& text) {
    onDialog([text](QDialog& dialog) {
        auto* field = dialog.findChild<QLineEdit*>();
        field->setText(text);
        QTest::keyClick(field, Qt::Key_Return);
    });
}

void WindowDriver::onDialogClick(const QString& button) {
    onDialog([button](QDialog& dialog) {
        for (auto* candidate : dialog.findChildren<QAbstractButton*>()) {
            if (candidate->text().remove('&') == button)
                QTest::mouseClick(candidate, Qt::LeftButton);
        }
    });
}

void WindowDriver::acceptWhenReady(QDialog& dialog) {
    const auto* box = dialog.findChild<QDialogButtonBox*>();
    for (QAbstractButton* button : box->buttons()) {
        if (box->buttonRole(button) != QDialogButtonBox::AcceptRole) continue;
        waitUntil([button] { return button->isEnabled(); });
        QTest::mouseClick(button, Qt::LeftButton);
    }
}

void WindowDriver::answer(const QString& bar, const QString& button) {
    waitUntil([&] {
        const auto buttons = find<QWidget>(bar).findChildren<QAbstractButton*>();
        const auto found = std::ranges::find_if(buttons, [&](const QAbstractButton* candidate) {
            return candidate->text() == button && candidate->isVisible();
        });
        if (found != buttons.end()) QTest::mouseClick(*found, Qt::LeftButton);
        return found != buttons.end();
    });
}

void WindowDriver::answerDialog() {
    const QPointer dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || dialog->findChild<QProgressBar*>() != nullptr) return;
    if (const auto* box = qobject_cast<QMessageBox*>(dialog))
        messages_.push_back(box->text().toStdString());
    if (!answers_.empty()) {
        const auto reply = std::move(answers_.front());
        answers_.pop_front();
        reply(*dialog);
    }
    if (dialog != nullptr && dialog->isVisible()) dialog->reject();
}

} // namespace waysmith::test
