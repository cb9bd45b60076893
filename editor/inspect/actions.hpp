// Actions and icons, made the same way everywhere.
#pragma once

#include <QActionGroup>
#include <QBoxLayout>
#include <QDialogButtonBox>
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

/// One of several that exclude each other. `chosen` is called whenever it is used.
QAction* addChoice(QActionGroup* group, const ActionSpec& spec,
                   const std::function<void()>& chosen);

/// Null is a separator.
void addToMenu(QMenu& menu, const QList<QAction*>& actions);

/// A flat button with the action's icon and text.
QToolButton* buttonFor(QAction* action);

/// Flat buttons from the left.
QLayout* buttonRow(const QList<QAction*>& actions);

/// A widget or a layout, with its share of the spare room. An empty one is only room.
struct LayoutItem {
    LayoutItem() = default;
    LayoutItem(QWidget* own, int stretch = 0) : widget(own), share(stretch) {}
    LayoutItem(QLayout* own, int stretch = 0) : layout(own), share(stretch) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int share = 0;
};
/// From the top, and from the left. It becomes the layout of `owner`, unless that is null.
QBoxLayout* columnOf(QWidget* owner, std::initializer_list<LayoutItem> items);
QBoxLayout* rowOf(QWidget* owner, std::initializer_list<LayoutItem> items);

/// OK and Cancel, which close the dialog.
QDialogButtonBox* closingButtons(QDialog& dialog);

/// Scrolls up and down only, and takes `content`.
QScrollArea* scrolling(QWidget* content);

/// Its width does not depend on the user's names in it.
QComboBox* narrowBox(const QStringList& items = {});

/// Tooltips guess whether they hold HTML; this keeps a user's text as it is.
QString plainToolTip(const QString& text);

/// For a menu entry, where `&` would mark a mnemonic and a tab would start the shortcut.
QString plainMenuText(const QString& text);

} // namespace waysmith::editor
