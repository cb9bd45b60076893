// Every command of the menus in a table that narrows as the user types.
#pragma once

#include "inspect/row_table.hpp"

#include <QPointer>

class QLineEdit;
class QMenuBar;

namespace waysmith::editor {

struct MenuCommand {
    QPointer<QAction> action{};
    QString menu{};
};

std::vector<MenuCommand> commandsIn(const QMenuBar& bar);

class CommandList final : public QWidget {
    Q_OBJECT

public:
    explicit CommandList(std::vector<MenuCommand> commands);

    /// Null if nothing matches.
    [[nodiscard]] const MenuCommand* chosen() const;
    /// Shows the keys as they are now.
    void refresh();

signals:
    void choiceChanged();
    /// By Enter or a double click.
    void activated();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void narrow();
    void choose(int row);

    std::vector<MenuCommand> commands_;
    std::vector<const MenuCommand*> shown_;
    int row_ = 0;
    QLineEdit* words_;
    RowTable* table_;
};

/// Asks for a command by name, and runs it.
void searchActions(QWidget& window, const QMenuBar& bar);

} // namespace waysmith::editor
