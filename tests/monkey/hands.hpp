// Input as a window system would send it: grabs, shortcuts and modal dialogs all have their say.
// Any of these may run a dialog or destroy the widget before it returns.
#pragma once

#include <QKeySequence>
#include <QWidget>

class QAction;

namespace waysmith::test::hands {

/// The open menu or dialog, or else the window itself.
QWidget& frontOf(QWidget& window);
/// Those in one window that are showing and take the mouse or keys.
QList<QWidget*> controlsIn(const QWidget& window);
/// For a log.
QString nameOf(const QWidget& widget);

/// A point of the widget's own.
void press(const QWidget& widget, QPoint at, Qt::MouseButton button,
           Qt::KeyboardModifiers keys = {});
void move(const QWidget& widget, QPoint at);
void release(const QWidget& widget, QPoint at, Qt::MouseButton button);
void click(QWidget& widget, QPoint at, Qt::MouseButton button = Qt::LeftButton,
           Qt::KeyboardModifiers keys = {});
void turnWheel(QWidget& widget, QPoint at, int notches);

/// These go to whatever has the focus in the widget's window.
void strike(QWidget& widget, QKeyCombination key);
/// In place of the text that is there, followed by Enter.
void enter(QWidget& widget, const QString& text);

} // namespace waysmith::test::hands
