// How agents plan, what the map shows of a run, and what the searches have cost so far.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/play/agent_overlay.hpp"

class QComboBox;

namespace waysmith::editor {

class PlaySetupPage final : public QWidget {
    Q_OBJECT

public:
    PlaySetupPage(PlaySession& session, AgentOverlay& overlay, QAction* tickTimes);

    [[nodiscard]] QAction* trafficToggle() const { return traffic_; }

signals:
    void looksChanged();

protected:
    void showEvent(QShowEvent* /*event*/) override { showTotals(); }

private:
    void showTotals();

    PlaySession& session_;
    RowTable* totals_;
    QAction* traffic_ = nullptr;
};

} // namespace waysmith::editor
