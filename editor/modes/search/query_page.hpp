// Searches to come back to: those saved with the level, and the rows of a scenario file.
#pragma once

#include "files/level_files.hpp"
#include "modes/search/scenario_table.hpp"
#include "modes/search/search_session.hpp"

namespace waysmith::editor {

class QueryPage final : public QWidget {
    Q_OBJECT

public:
    QueryPage(SearchSession& session, LevelFiles& files);

    /// For the mode's menu.
    [[nodiscard]] const QList<QAction*>& commands() const { return commands_; }

signals:
    void queryOpened();

private:
    void saveSearch();
    void loadSearch(int row);
    void removeSearch();
    void showSearches();
    void debugFromStart();

    SearchSession& session_;
    LevelFiles& files_;
    RowTable* saved_;
    ScenarioTable* scenario_;
    QList<QAction*> commands_;
    QAction* remove_ = nullptr;
};

} // namespace waysmith::editor
