// The state of the search in numbers: its counts, the current cell and the cell under the mouse.
#pragma once

#include "overlays/watched_search.hpp"

#include <QWidget>

class QLabel;

namespace waysmith::editor {

class SearchPanel final : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(QWidget* parent = nullptr);

    void showSearch(const WatchedSearch& search, std::optional<Cell> hovered);

private:
    enum Row : std::uint8_t { Place, State, Parent, G, H, F, RowCount };
    using CellColumn = std::array<QLabel*, RowCount>;

    static void showCell(const CellColumn& column, const WatchedSearch& search,
                         std::optional<Cell> cell);

    QLabel* headline_;
    QLabel* counts_;
    CellColumn current_{};
    CellColumn hovered_{};
};

} // namespace waysmith::editor
