// The Edit menu's commands for the selection, the clipboard and the stamp.
#pragma once

#include "modes/paint/selection_mover.hpp"
#include "window/mode.hpp"

namespace waysmith::editor {

class SelectionCommands final : public QObject {
    Q_OBJECT

public:
    SelectionCommands(const ModeContext& context, PaintBox& box, SelectionMover& mover);

    /// Null is a separator.
    [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }
    /// Then flips and turns apply to the stamp, and not to the selection.
    void setHoldsStamp(bool holds);

private:
    bool copy();
    void paste();
    void clear(const QString& editName);
    void turn(Turn how, const QString& editName);
    void enable();

    ModeContext context_;
    PaintBox& box_;
    SelectionMover& mover_;
    bool holdsStamp_ = false;
    QList<QAction*> actions_;
    QList<QAction*> needSelection_;
    QList<QAction*> turns_;
};

} // namespace waysmith::editor
