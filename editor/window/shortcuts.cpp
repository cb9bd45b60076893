#include "window/shortcuts.hpp"

#include "inspect/action_keys.hpp"
#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "window/command_list.hpp"

#include <QDialog>
#include <QKeySequenceEdit>
#include <QPushButton>
#include <QSettings>

namespace waysmith::editor {
namespace {

QString settingFor(const MenuCommand& command) {
    return "shortcuts/" + command.menu + '/' + nameOf(*command.action);
}

void giveKeys(const MenuCommand& command, const Keys& keys) {
    setKeys(*command.action, keys);
    if (keys == usualKeysOf(*command.action)) {
        QSettings().remove(settingFor(command));
    } else {
        QSettings().setValue(settingFor(command), QKeySequence::listToString(keys));
    }
}

class ShortcutDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ShortcutDialog)

public:
    ShortcutDialog(QWidget& window, const QMenuBar& bar, ModeSwitch& modes)
        : QDialog(&window),
          commands_(commandsIn(bar)),
          modes_(modes),
          list_(new CommandList(commands_)),
          key_(new QKeySequenceEdit),
          note_(wrappedLabel(tr("Shortcut note"))) {
        setWindowTitle(tr("Shortcuts"));
        key_->setAccessibleName(tr("New key"));
        note_->setText(tr("Choose a command, click the field, and press its new key. Two modes may "
                          "use the same key."));
        QBoxLayout* row = rowOf(nullptr, {new QLabel(tr("New key")), {key_, 1}});
        const auto addButton = [&](const QString& text, auto handler) {
            auto* button = new QPushButton(text);
            button->setAutoDefault(false);
            connect(button, &QPushButton::clicked, this, handler);
            row->addWidget(button);
        };
        addButton(tr("&No Key"), [this] { assign({}); });
        addButton(tr("&Reset"), [this] {
            assign(list_->chosen() != nullptr ? usualKeysOf(*list_->chosen()->action) : Keys());
        });
        addButton(tr("Reset &All"), [this] { resetAll(); });
        addButton(tr("Close"), [this] { accept(); });
        key_->installEventFilter(this);
        connect(list_, &CommandList::activated, key_, qOverload<>(&QWidget::setFocus));
        columnOf(this, {{list_, 1}, note_, row});
        resize(720, 520);
    }

protected:
    /// The field itself would wait a second for more keys.
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::KeyRelease) takeKey(key_->keySequence());
        return QDialog::eventFilter(watched, event);
    }

private:
    void takeKey(const QKeySequence& typed) {
        if (typed.isEmpty()) return;
        const Keys ofTheMap{Qt::Key_Escape, Qt::Key_Space, Qt::Key_Tab};
        if (ofTheMap.contains(typed[0])) {
            note_->setText(
                tr("%1 cannot be a shortcut.").arg(typed.toString(QKeySequence::NativeText)));
        } else {
            assign({typed[0]});
        }
        key_->clear();
        list_->setFocus();
    }

    void assign(const Keys& keys) {
        const MenuCommand* chosen = list_->chosen();
        if (chosen == nullptr) return;
        QStringList losers;
        for (const MenuCommand& other : commands_) {
            Keys left = keysOf(*other.action);
            if (other.action == chosen->action ||
                modes_.areOfDifferentModes(other.action, chosen->action))
                continue;
            if (left.removeIf([&](const QKeySequence& key) { return keys.contains(key); }) == 0)
                continue;
            giveKeys(other, left);
            losers << nameOf(*other.action);
        }
        giveKeys(*chosen, keys);
        note_->setText(losers.isEmpty()
                           ? tr("Changed %1.").arg(nameOf(*chosen->action))
                           : tr("That key was taken from: %1.").arg(losers.join(", ")));
        modes_.dealKeys();
        list_->refresh();
    }

    void resetAll() {
        for (const MenuCommand& command : commands_)
            giveKeys(command, usualKeysOf(*command.action));
        note_->setText(tr("Every command has its usual keys."));
        modes_.dealKeys();
        list_->refresh();
    }

    std::vector<MenuCommand> commands_;
    ModeSwitch& modes_;
    CommandList* list_;
    QKeySequenceEdit* key_;
    QLabel* note_;
};

} // namespace

void restoreShortcuts(const QMenuBar& bar, ModeSwitch& modes) {
    const QSettings settings;
    for (const MenuCommand& command : commandsIn(bar)) {
        if (!settings.contains(settingFor(command))) continue;
        Keys keys = QKeySequence::listFromString(settings.value(settingFor(command)).toString());
        keys.removeAll(QKeySequence());
        setKeys(*command.action, keys);
    }
    modes.dealKeys();
}

void editShortcuts(QWidget& window, const QMenuBar& bar, ModeSwitch& modes) {
    ShortcutDialog(window, bar, modes).exec();
}

} // namespace waysmith::editor
