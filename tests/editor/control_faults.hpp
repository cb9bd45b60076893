// What a picky user would find wrong with the controls that a window is showing, a line each.
#pragma once

#include <QStringList>

class QAction;
class QWidget;

namespace waysmith::test {

/// Text and controls that are cut off or pushed out of sight.
QStringList clippedIn(const QWidget& window);
/// Controls that a screen reader cannot name, or that neither Tab nor one of `commands` reaches.
QStringList unreachableIn(const QWidget& window, const QList<QAction*>& commands);

} // namespace waysmith::test
