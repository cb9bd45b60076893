// Where Play and Run to End stop.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/search/search_session.hpp"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace waysmith::editor {

class BreakPage final : public QWidget {
    Q_OBJECT

public:
    /// `toggle` is the action for a breakpoint on the selected cell.
    BreakPage(SearchSession& session, QAction* toggle);

private:
    [[nodiscard]] QCheckBox* addCheck(const QString& text) const;
    void apply();
    void showBreakpoints();

    SearchSession& session_;
    QComboBox* quantity_;
    QComboBox* relation_;
    QDoubleSpinBox* value_;
    QCheckBox* condition_;
    std::vector<std::pair<QCheckBox*, bool Breakpoints::*>> flags_;
    RowTable* cells_;
};

} // namespace waysmith::editor
