// The list of what is wrong with the level, and the count of it that the status bar shows.
#pragma once

#include "document/problems.hpp"

#include <QDockWidget>

namespace waysmith::editor {

class RowTable;

class ProblemsDock final : public QDockWidget {
    Q_OBJECT

public:
    explicit ProblemsDock(Problems& problems);

    /// Both show and hide the dock. The status bar takes the button.
    [[nodiscard]] QAction* toggle() const { return toggle_; }
    [[nodiscard]] QWidget* button() const { return button_; }
    /// Hides it if only a mode wanted it.
    void leaveMode();

signals:
    void placeWanted(waysmith::Cell cell);

private:
    void showProblems();

    const Problems& problems_;
    RowTable* table_;
    QAction* toggle_;
    QWidget* button_;
    bool isForMode_ = false;
};

} // namespace waysmith::editor
