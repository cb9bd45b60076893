// Chooses a second search to show beside the first, and sets their figures side by side.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/search/search_session.hpp"

class QComboBox;
class QLabel;

namespace waysmith::editor {

class ComparePage final : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(SearchSession& session);

    /// Checked while there are two searches.
    [[nodiscard]] QAction* toggle() const { return toggle_; }

private:
    void apply();
    void listProfiles();
    void showFigures();

    SearchSession& session_;
    QAction* toggle_;
    QComboBox* algorithm_;
    QComboBox* profile_;
    QLabel* refusal_;
    RowTable* figures_;
};

} // namespace waysmith::editor
