// The keys that an action was given, by its maker or by the user.
//
// An action's live shortcuts may be fewer: a key that several modes use goes to one at a time.
#pragma once

#include <QAction>

namespace waysmith::editor {

using Keys = QList<QKeySequence>;

/// Called once, by `makeAction`.
void nameAction(QAction& action, const Keys& usual, const QString& help);

/// Its first text, without the mnemonic: the same whatever it reads now.
QString nameOf(const QAction& action);
Keys usualKeysOf(const QAction& action);
Keys keysOf(const QAction& action);
/// Its tooltip follows.
void setKeys(QAction& action, const Keys& keys);

/// The actions, with each submenu's own in its place, and without separators.
QList<QAction*> commandsAmong(const QList<QAction*>& actions);

} // namespace waysmith::editor
