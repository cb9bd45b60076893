#include "monkey/hands.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QPointer>
#include <QTabBar>
#include <QTest>
#include <QWindow>

namespace waysmith::test::hands {
namespace {

QWindow* surfaceOf(const QWidget& widget) {
    return widget.window()->windowHandle();
}

/// Qt Test reads 0,0 as the middle, and warns of points outside.
QPoint inWindow(const QWidget& widget, QPoint at) {
    const QPoint point = widget.mapTo(widget.window(), at);
    const QSize size = widget.window()->size().expandedTo({2, 2});
    return {std::clamp(point.x(), 1, size.width() - 1),
            std::clamp(point.y(), 1, size.height() - 1)};
}

} // namespace

QWidget& frontOf(QWidget& window) {
    if (QWidget* popup = QApplication::activePopupWidget()) return *popup;
    QWidget* dialog = QApplication::activeModalWidget();
    return dialog != nullptr ? *dialog : window;
}

QList<QWidget*> controlsIn(const QWidget& window) {
    QList<QWidget*> found = window.findChildren<QWidget*>();
    found.removeIf([&](const QWidget* widget) {
        const bool takesInput = widget->focusPolicy() != Qt::NoFocus ||
                                widget->inherits("QAbstractButton") ||
                                widget->inherits("QHeaderView") || widget->inherits("QTabBar");
        return !takesInput || !widget->isVisible() || !widget->isEnabled() ||
               widget->window() != window.window() || widget->size().isEmpty();
    });
    return found;
}

QString nameOf(const QWidget& widget) {
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    QString name = widget.accessibleName();
    if (name.isEmpty()) name = button != nullptr ? button->text() : widget.windowTitle();
    return QString(widget.metaObject()->className()).section(':', -1) + " \"" + name + '"';
}

void press(const QWidget& widget, QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers keys) {
    QTest::mousePress(surfaceOf(widget), button, keys, inWindow(widget, at));
}

void move(const QWidget& widget, QPoint at) {
    QTest::mouseMove(surfaceOf(widget), inWindow(widget, at));
}

void release(const QWidget& widget, QPoint at, Qt::MouseButton button) {
    QTest::mouseRelease(surfaceOf(widget), button, {}, inWindow(widget, at));
}

void click(QWidget& widget, QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers keys) {
    const QPointer surface = surfaceOf(widget);
    const QPoint point = inWindow(widget, at);
    QTest::mouseMove(surface, point);
    if (surface != nullptr) QTest::mousePress(surface, button, keys, point);
    if (surface != nullptr) QTest::mouseRelease(surface, button, keys, point);
}

void turnWheel(QWidget& widget, QPoint at, int notches) {
    QWheelEvent wheel(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, {},
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &wheel);
}

void strike(QWidget& widget, QKeyCombination key) {
    const QPointer surface = surfaceOf(widget);
    const bool isPrintable = key.key() < 0x7f;
    const QString text = isPrintable ? QString(QChar(key.key())).toLower() : QString();
    QTest::simulateEvent(surface, true, key.key(), key.keyboardModifiers(), text, false);
    if (surface != nullptr)
        QTest::simulateEvent(surface, false, key.key(), key.keyboardModifiers(), text, false);
}

void enter(QWidget& widget, const QString& text) {
    const QPointer surface = surfaceOf(widget);
    strike(widget, Qt::CTRL | Qt::Key_A);
    QWidget* field = QApplication::focusWidget();
    if (field == nullptr || surface == nullptr) return;
    QInputMethodEvent typed;
    typed.setCommitString(text);
    QApplication::sendEvent(field, &typed);
    if (surface != nullptr) QTest::simulateEvent(surface, true, Qt::Key_Return, {}, "\r", false);
    if (surface != nullptr) QTest::simulateEvent(surface, false, Qt::Key_Return, {}, "\r", false);
}

} // namespace waysmith::test::hands
