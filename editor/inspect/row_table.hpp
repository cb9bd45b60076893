// A read-only table whose cells come from a function, so that it may have any number of rows.
#pragma once

#include <QTableView>

#include <functional>

namespace waysmith::editor {

class RowTable final : public QTableView {
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Usual, Quiet, Alarm };

    struct Row {
        QStringList texts{};
        Tone tone = Tone::Usual;
    };

    RowTable(const QString& name, const QStringList& headings);

    /// `rowAt` is called only for rows in view, until the next call of this.
    void setRows(int count, std::function<Row(int)> rowAt);
    void setRows(std::vector<Row> rows);
    void setHeadings(const QStringList& headings);
    /// It is centred unless this says otherwise.
    void setTextAlignment(Qt::Alignment across);
    /// Shown while there are no rows.
    void setAdvice(const QString& advice);
    /// Every column but this one is as narrow as its heading and `sample` allow.
    void stretchOnly(int column, const QString& sample);
    /// As tall as this many rows.
    void fixHeight(int rows);
    /// What the Delete key does while the table has the focus.
    void setDeleteAction(QAction* action) { deleteAction_ = action; }
    /// Selects a row, or none, without a signal.
    void markRow(std::optional<int> row);

signals:
    /// By the user, with the mouse or the keys.
    void rowChosen(int row);
    /// By a double click or Enter.
    void rowActivated(int row);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;

    Model* model_;
    QString advice_;
    QAction* deleteAction_ = nullptr;
};

} // namespace waysmith::editor
