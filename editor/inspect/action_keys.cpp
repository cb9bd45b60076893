#include "inspect/action_keys.hpp"

#include <QCoreApplication>
#include <QMenu>

namespace waysmith::editor {

void nameAction(QAction& action, const Keys& usual, const QString& help) {
    action.setProperty("name", action.toolTip());
    action.setProperty("help", help);
    action.setProperty("usualKeys", QVariant::fromValue(usual));
    setKeys(action, usual);
}

QString nameOf(const QAction& action) {
    return action.property("name").toString();
}

Keys usualKeysOf(const QAction& action) {
    return action.property("usualKeys").value<Keys>();
}

Keys keysOf(const QAction& action) {
    return action.property("keys").value<Keys>();
}

void setKeys(QAction& action, const Keys& keys) {
    action.setProperty("keys", QVariant::fromValue(keys));
    action.setShortcuts(keys);
    QString tip = nameOf(action);
    if (!keys.isEmpty())
        tip = QCoreApplication::translate("Actions", "%1 (%2)")
                  .arg(tip, keys.front().toString(QKeySequence::NativeText));
    const QString help = action.property("help").toString();
    action.setToolTip(help.isEmpty() ? tip : tip + '\n' + help);
}

QList<QAction*> commandsAmong(const QList<QAction*>& actions) {
    QList<QAction*> commands;
    for (QAction* action : actions) {
        if (action == nullptr || action->isSeparator()) continue;
        if (const QMenu* menu = action->menu()) {
            commands << commandsAmong(menu->actions());
        } else {
            commands << action;
        }
    }
    return commands;
}

} // namespace waysmith::editor
