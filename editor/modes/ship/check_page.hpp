// The level's own checks with their verdicts, and which of the built-in ones are on.
#pragma once

#include "document/problems.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"

namespace waysmith::editor {

class CheckPage final : public QWidget {
    Q_OBJECT

public:
    CheckPage(Workspace& workspace, const Problems& problems);

    [[nodiscard]] QList<QAction*> commands() const { return commands_; }

private:
    void add(Check::Kind kind);
    void showChecks();

    Workspace& workspace_;
    const Problems& problems_;
    RowTable* table_;
    PropertyForm* form_;
    QList<QAction*> commands_;
    std::size_t chosen_ = 0;
};

} // namespace waysmith::editor
