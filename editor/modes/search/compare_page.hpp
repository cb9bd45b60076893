// Chooses a second search to show beside the first, and sets their figures side by side.
#pragma once

#include "modes/search/trace_panel.hpp"

class QComboBox;
class QLabel;

namespace waysmith::editor {

class ComparePage final : public QWidget {
    Q_OBJECT

public:
    ComparePage(SearchSession& session, LevelFiles& files);

    /// Checked while there are two searches.
    [[nodiscard]] QAction* toggle() const { return toggle_; }
    /// It takes the page's place while a trace is open.
    [[nodiscard]] TracePanel& tracePanel() const { return *trace_; }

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
    TracePanel* trace_;
};

} // namespace waysmith::editor
