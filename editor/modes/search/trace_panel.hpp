// Opens another pathfinder's trace as the second search, and says where it parts from ours.
#pragma once

#include "files/level_files.hpp"
#include "inspect/row_table.hpp"
#include "modes/search/search_session.hpp"

class QLabel;
class QToolButton;

namespace waysmith::editor {

class TracePanel final : public QWidget {
    Q_OBJECT

public:
    /// From then on, `files` opens traces too.
    TracePanel(SearchSession& session, LevelFiles& files);

    [[nodiscard]] QAction* openCommand() const { return open_; }
    [[nodiscard]] QList<QAction*> commands() const {
        return {open_, toDifference_, toTie_, askAgain_, close_};
    }

signals:
    void opened();
    /// The user went to a difference.
    void moved();

private:
    bool open(const QString& path);
    void ask(const TraceEnds& ends);
    void goTo(const std::optional<TraceDifference>& difference);
    /// Null while no trace is beside the search.
    [[nodiscard]] const TraceComparison* comparison() const;
    void showVerdict();
    void showStep();

    SearchSession& session_;
    LevelFiles& files_;
    QAction* open_;
    QAction* toDifference_;
    QAction* toTie_;
    QAction* askAgain_;
    QAction* close_;
    QLabel* name_;
    QLabel* verdict_;
    QLabel* difference_;
    QLabel* tie_;
    QToolButton* askButton_;
    RowTable* figures_;
    bool isJustOpened_ = false;
};

} // namespace waysmith::editor
