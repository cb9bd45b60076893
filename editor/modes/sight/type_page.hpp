// The level's guard types, and the values of one of them.
#pragma once

#include "modes/sight/sight_session.hpp"

#include <QWidget>

namespace waysmith::editor {

class PropertyForm;
class RowTable;

class TypePage final : public QWidget {
    Q_OBJECT

public:
    explicit TypePage(SightSession& session);

    [[nodiscard]] QList<QAction*> commands() const { return {add_, selectGuards_, remove_}; }

private:
    void add();
    void selectGuards();
    void followChoice();
    void refresh();

    SightSession& session_;
    RowTable* table_;
    PropertyForm* form_;
    QAction* add_;
    QAction* selectGuards_;
    QAction* remove_;
    std::size_t type_ = 0;
};

} // namespace waysmith::editor
