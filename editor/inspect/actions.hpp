// Actions and icons, made the same way everywhere.
#pragma once

#include <QAction>
#include <QIcon>

class QComboBox;
class QLayout;
class QMenu;
class QScrollArea;
class QToolButton;

namespace waysmith::editor {

/// One of resources/icons, drawn in the theme's colours at whatever size and density is asked for.
QIcon themedIcon(const QString& name);

struct ActionSpec {
    QString text{};
    QString icon{};
    QList<QKeySequence> keys{};
    QString help{}; ///< The tooltip's second line.
};

/// Its tooltip names its shortcut. It is owned by `parent`.
QAction* makeAction(QObject* parent, const ActionSpec& spec);

template <class Handler>
QAction* makeAction(QObject* parent, const ActionSpec& spec, Handler handler) {
    QAction* action = makeAction(parent, spec);
    QObject::connect(action, &QAction::triggered, parent, std::move(handler));
    return action;
}

/// Null is a separator.
void addToMenu(QMenu& menu, const QList<QAction*>& actions);

/// A flat button with the action's icon and text.
QToolButton* buttonFor(QAction* action);

/// Flat buttons from the left.
QLayout* buttonRow(const QList<QAction*>& actions);

/// Scrolls up and down only, and takes `content`.
QScrollArea* scrolling(QWidget* content);

/// Its width does not depend on the user's names in it.
QComboBox* narrowBox(const QStringList& items = {});

/// Tooltips guess whether they hold HTML; this keeps a user's text as it is.
QString plainToolTip(const QString& text);

/// For a menu entry, where `&` would mark a mnemonic and a tab would start the shortcut.
QString plainMenuText(const QString& text);

} // namespace waysmith::editor
