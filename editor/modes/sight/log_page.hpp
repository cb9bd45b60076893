// The log of a whole cycle: every event, whose views it touched, and who spotted whom.
#pragma once

#include "files/level_files.hpp"
#include "modes/sight/sight_page.hpp"

class QCheckBox;
class QLabel;

namespace waysmith::editor {

class RowTable;

class LogPage final : public SightPage {
    Q_OBJECT

public:
    LogPage(SightSession& session, LevelFiles& files);

    [[nodiscard]] QList<QAction*> commands() const override { return {replay_, export_}; }

signals:
    /// The time has been set, and should now run.
    void replayed();

private:
    void useChanged() override { listEntries(); }
    void listEntries();
    void showRows();

    RowTable* table_;
    QCheckBox* showsMoves_;
    QLabel* summary_;
    QAction* replay_;
    QAction* export_;
    std::shared_ptr<const SightSession::History> history_;
    std::vector<std::size_t> shown_;
};

} // namespace waysmith::editor
