// The level's tables: each entry's true chance, beside what many seeded draws gave.
#pragma once

#include "inspect/bar_chart.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"
#include "modes/play/list_chooser.hpp"

#include <QLabel>

namespace waysmith::editor {

class LootPage final : public QWidget {
    Q_OBJECT

public:
    explicit LootPage(Workspace& workspace);

    [[nodiscard]] QList<QAction*> commands() const { return chooser_->commands(); }

protected:
    void showEvent(QShowEvent* /*event*/) override { showTable(); }

private:
    void addEntry();
    void removeEntry();
    void showTable();
    void showDraws(const LootTable& table);

    Workspace& workspace_;
    ListChooser<LootTable>* chooser_;
    PropertyForm* tableForm_;
    RowTable* entries_;
    PropertyForm* entryForm_;
    BarChart* histogram_;
    QLabel* note_;
    QWidget* details_;
    std::size_t entry_ = 0;
};

} // namespace waysmith::editor
