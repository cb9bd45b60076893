#include "window/command_list.hpp"

#include "inspect/action_keys.hpp"

#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QVBoxLayout>

namespace waysmith::editor {

std::vector<MenuCommand> commandsIn(const QMenuBar& bar) {
    std::vector<MenuCommand> commands;
    for (QAction* menu : bar.actions()) {
        for (QAction* action : commandsAmong({menu})) {
            if (!nameOf(*action).isEmpty()) commands.push_back({action, menu->text().remove('&')});
        }
    }
    return commands;
}

CommandList::CommandList(std::vector<MenuCommand> commands)
    : commands_(std::move(commands)),
      words_(new QLineEdit),
      table_(new RowTable(tr("Commands"), {tr("Command"), tr("Menu"), tr("Keys")})) {
    words_->setAccessibleName(tr("Find a command"));
    words_->setPlaceholderText(tr("Type part of a command's name"));
    words_->setClearButtonEnabled(true);
    words_->installEventFilter(this);
    table_->stretchOnly(0, "Ctrl+Shift+Z, Ctrl+Y");
    table_->setTextAlignment(Qt::AlignLeft);
    table_->setAdvice(tr("No command has all of those words."));
    connect(words_, &QLineEdit::textChanged, this, &CommandList::narrow);
    connect(words_, &QLineEdit::returnPressed, this, &CommandList::activated);
    connect(table_, &RowTable::rowChosen, this, &CommandList::choose);
    connect(table_, &RowTable::rowActivated, this, &CommandList::activated);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(words_);
    column->addWidget(table_, 1);
    setFocusProxy(words_);
    narrow();
}

const MenuCommand* CommandList::chosen() const {
    return shown_.empty() ? nullptr : shown_[row_];
}

void CommandList::narrow() {
    const QString typed = words_->text().simplified();
    const QStringList words = typed.split(' ');
    shown_.clear();
    for (const MenuCommand& command : commands_) {
        const QString text = nameOf(*command.action) + ' ' + command.menu;
        if (std::ranges::all_of(words, [&](const QString& word) {
                return text.contains(word, Qt::CaseInsensitive);
            }))
            shown_.push_back(&command);
    }
    const auto rank = [&](const MenuCommand* command) {
        const QString name = nameOf(*command->action);
        return std::pair(name.compare(typed, Qt::CaseInsensitive) != 0,
                         !name.startsWith(typed, Qt::CaseInsensitive));
    };
    std::ranges::stable_sort(shown_, {}, rank);
    row_ = 0;
    refresh();
}

void CommandList::refresh() {
    std::vector<RowTable::Row> rows;
    for (const MenuCommand* command : shown_) {
        QStringList keys;
        for (const QKeySequence& key : keysOf(*command->action))
            keys << key.toString(QKeySequence::NativeText);
        rows.push_back(
            {{nameOf(*command->action), command->menu, keys.join(", ")},
             command->action->isEnabled() ? RowTable::Tone::Usual : RowTable::Tone::Quiet});
    }
    table_->setRows(std::move(rows));
    choose(row_);
}

void CommandList::choose(int row) {
    row_ = std::max(std::min(row, static_cast<int>(shown_.size()) - 1), 0);
    table_->markRow(shown_.empty() ? std::nullopt : std::optional(row_));
    emit choiceChanged();
}

bool CommandList::eventFilter(QObject* watched, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key == nullptr || (key->key() != Qt::Key_Down && key->key() != Qt::Key_Up))
        return QWidget::eventFilter(watched, event);
    choose(row_ + (key->key() == Qt::Key_Down ? 1 : -1));
    return true;
}

void searchActions(QWidget& window, const QMenuBar& bar) {
    QDialog dialog(&window);
    dialog.setWindowTitle(CommandList::tr("Find a Command"));
    auto* list = new CommandList(commandsIn(bar));
    (new QVBoxLayout(&dialog))->addWidget(list);
    dialog.resize(680, 420);
    QObject::connect(list, &CommandList::activated, &dialog, [&] {
        if (list->chosen() != nullptr && list->chosen()->action->isEnabled()) dialog.accept();
    });
    if (dialog.exec() == QDialog::Accepted) list->chosen()->action->trigger();
}

} // namespace waysmith::editor
