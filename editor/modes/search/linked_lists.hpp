// The open list and the search tree. Each follows the session's moment and shares its selection.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/search/search_session.hpp"

#include <QTreeWidget>

#include <future>

namespace waysmith::editor {

/// The next cell to be expanded comes first.
class OpenListView final : public QWidget {
    Q_OBJECT

public:
    explicit OpenListView(SearchSession& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    [[nodiscard]] std::optional<int> selectedRow(const Moment& moment) const;

    SearchSession& session_;
    RowTable* table_;
    std::shared_future<std::vector<SeenCell>> cells_;
};

/// The part of the tree round the selected cell, or else round the current one. Choosing a cell
/// moves that part, so a tree of any size and depth can be walked.
class SearchTreeView final : public QTreeWidget {
    Q_OBJECT

public:
    explicit SearchTreeView(SearchSession& session);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void chooseCurrent();
    QTreeWidgetItem* addItem(QTreeWidgetItem* parent, const SeenCell& seen);
    void addDescendants(QTreeWidgetItem* item, const SeenCell& seen);

    SearchSession& session_;
};

} // namespace waysmith::editor
