// Moves and turns the selected cells. They float: until something else is edited or selected, each
// move starts again from where they were lifted, so the ground that they pass over is kept.
#pragma once

#include "document/workspace.hpp"
#include "modes/paint/paint_box.hpp"

#include <waysmith/tools/authoring/motion.hpp>

#include <map>

namespace waysmith::editor {

class SelectionMover final : public QObject {
    Q_OBJECT

public:
    /// It also keeps each level's selection, and takes it along through undo and redo.
    SelectionMover(Workspace& workspace, PaintBox& box);

    /// A drag is one undo step.
    void beginDrag();
    void drag(Cell from, Cell to);
    void endDrag(QWidget* window);
    void cancelDrag();

    void turn(Turn how, const QString& editName, QWidget* window);

private:
    struct Lifted {
        Level ground;
        Shape shape;
        Motion motion;
        LayerSet layers;
        /// What the last move left.
        std::uint64_t revision = 0;
        Shape selection{};

        [[nodiscard]] std::pair<Level, Shape> after(const Motion& more) const;
    };
    struct Step {
        QString name{};
        Shape before{};
        Shape after{};
    };

    const Lifted& lift();
    void moveBy(Motion more, const QString& editName, QWidget* window);
    void settle(const Motion& more);
    void followHistory();

    Workspace& workspace_;
    PaintBox& box_;
    std::optional<Lifted> lifted_;
    std::optional<Motion> dragged_;
    std::map<int, Step> steps_; ///< By their place in the history.
    int step_ = 0;
};

} // namespace waysmith::editor
