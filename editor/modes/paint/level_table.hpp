// What the terrain, profile and marker tables share: a model over the level, and a page to show it.
#pragma once

#include "document/workspace.hpp"

#include <QAbstractTableModel>
#include <QTableView>

class QHBoxLayout;
class QLabel;

namespace waysmith::editor {

/// Reads straight from the level, and writes through undoable edits.
class LevelTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit LevelTableModel(Workspace& workspace);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const final;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const final;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const final;

    /// Call when the level's part has changed. The selection stays unless the table's size differs.
    void refresh();
    [[nodiscard]] Workspace& workspace() const { return workspace_; }

protected:
    [[nodiscard]] const Level& level() const { return workspace_.level(); }
    bool edit(const EditName& name, const LevelEdit& apply) {
        return workspace_.document().edit(name, apply);
    }

    /// Columns by rows, as the level is now.
    [[nodiscard]] virtual QSize tableSize() const = 0;
    /// Only for a row and a column within `tableSize`.
    [[nodiscard]] virtual QVariant cell(int row, int column, int role) const = 0;

private:
    Workspace& workspace_;
    QSize shownSize_{0, 0};
};

/// A table, a line of advice, and a row of buttons.
class TablePage : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] QTableView& table() const { return *table_; }
    /// For the mode's menu.
    [[nodiscard]] const QList<QAction*>& commands() const { return commands_; }

protected:
    /// It takes the model.
    TablePage(const QString& name, LevelTableModel* model);

    [[nodiscard]] LevelTableModel& model() const { return *model_; }
    [[nodiscard]] Workspace& workspace() const { return model_->workspace(); }
    /// Shows the state now, when the current cell changes, and after each edit of these members.
    template <class... Parts>
    void follow(Parts Level::*... parts) {
        const auto refresh = [this] {
            model_->refresh();
            showState();
        };
        connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, this,
                &TablePage::showState);
        workspace().onEditOf(this, refresh, parts...);
        refresh();
    }
    /// Unless a page knows better, its commands need a current row.
    virtual void showState();

    void setAdvice(const QString& advice);
    /// Under the table.
    void addDetails(QWidget* details);
    /// The button shows the short label, if any, and the menu the action's full text.
    QAction* addCommand(QAction* action, const QString& label);

private:
    LevelTableModel* model_;
    QTableView* table_;
    QLabel* advice_;
    QHBoxLayout* buttons_;
    QList<QAction*> commands_;
};

/// For a cell that is only a check box.
QVariant checkState(bool checked, int role);

/// A small square of colour for a table's row.
QIcon swatch(const QColor& colour);

} // namespace waysmith::editor
