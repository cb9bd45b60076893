// The bake's settings, whether the exported file is up to date, its speed, and its sections.
#pragma once

#include "files/level_files.hpp"
#include "inspect/row_table.hpp"
#include "modes/ship/trial_bake.hpp"

class QLabel;
class QProgressBar;

namespace waysmith::editor {

class BakePage final : public QWidget {
    Q_OBJECT

public:
    BakePage(Workspace& workspace, LevelFiles& files, TrialBake& bake);

    [[nodiscard]] QAction* stopCommand() const { return stop_; }

private:
    void showBake();
    void showFreshness();
    [[nodiscard]] QString speedWords(const TrialBake::Report& report) const;

    const Workspace& workspace_;
    const LevelFiles& files_;
    const TrialBake& bake_;
    QLabel* freshness_;
    QLabel* speed_;
    QProgressBar* progress_;
    RowTable* sections_;
    QAction* stop_;
};

} // namespace waysmith::editor
