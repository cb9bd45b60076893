// The state of the search in numbers: the current and the selected cell, and the latter's history.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/search/search_session.hpp"

class QLabel;

namespace waysmith::editor {

class CellPanel final : public QWidget {
    Q_OBJECT

public:
    explicit CellPanel(SearchSession& session);

    /// It stands in for the selected cell while there is none.
    void setHovered(std::optional<Cell> cell);

signals:
    /// The user went to an event of the history.
    void moved();

private:
    enum Row : std::uint8_t { Place, State, Parent, G, H, F, RowCount };
    using CellColumn = std::array<QLabel*, RowCount>;

    void showNumbers();
    void showHistory();
    void showCell(const CellColumn& column, std::optional<Cell> cell,
                  const std::optional<SeenCell>& seen);

    SearchSession& session_;
    std::optional<Cell> hovered_;
    QLabel* headline_;
    QLabel* counts_;
    QLabel* chosenHeading_ = nullptr;
    CellColumn current_{};
    CellColumn chosen_{};
    RowTable* history_;
};

} // namespace waysmith::editor
