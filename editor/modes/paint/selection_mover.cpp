#include "modes/paint/selection_mover.hpp"

#include "inspect/long_task.hpp"

#include <waysmith/tools/authoring/stamps.hpp>

namespace waysmith::editor {
namespace {

/// Too large for its cells to follow the mouse. Its outline does, and they move at the end.
bool isHeavy(const Shape& shape) {
    constexpr int mostCellsFollowing = 250'000;
    int cells = 0;
    for (const Span span : shape)
        cells += span.right - span.left;
    return cells > mostCellsFollowing;
}

Shape shifted(const Grid& grid, Shape shape, const Motion& shift) {
    for (Span& span : shape) {
        const Cell first = shift(Cell{span.left, span.y});
        span = {first.y, first.x, first.x + span.right - span.left};
    }
    return tidied(grid, std::move(shape));
}

/// The cells that differ afterwards are both those that were left and those that were covered.
EditName nameOfMove(const QString& name, const Shape& selection) {
    return EditName::whole(
        SelectionMover::tr("%1: %2").arg(name, EditName::cells(cellCountOf(selection))));
}

struct KeptSelection final : LevelState {
    Shape cells;
};

} // namespace

SelectionMover::SelectionMover(Workspace& workspace, PaintBox& box)
    : workspace_(workspace), box_(box) {
    connect(&workspace, &Workspace::closing, this, [this] {
        workspace_.state<KeptSelection>().cells = box_.selection();
        box_.select({});
        lifted_.reset();
        steps_.clear();
    });
    connect(&workspace, &Workspace::opened, this,
            [this] { box_.select(workspace_.state<KeptSelection>().cells); });
    connect(&workspace, &Workspace::statusChanged, this, &SelectionMover::followHistory);
}

std::pair<Level, Shape> SelectionMover::Lifted::after(const Motion& more) const {
    Level level = ground;
    Shape landed = moveCells(level, shape, motion.then(more), layers);
    return {std::move(level), std::move(landed)};
}

const SelectionMover::Lifted& SelectionMover::lift() {
    const Document& document = workspace_.document();
    const Grid& grid = document.level().grid;
    if (!lifted_ || lifted_->revision != document.revision() ||
        lifted_->selection != box_.selection() || lifted_->layers != document.editableLayers())
        lifted_ = {document.level(),          box_.selection(),    {grid, {}, grid, {}},
                   document.editableLayers(), document.revision(), box_.selection()};
    return *lifted_;
}

void SelectionMover::settle(const Motion& more) {
    const Document& document = workspace_.document();
    const int step = document.history().index() - 1;
    if (lifted_->revision != document.revision())
        steps_[step] = {document.history().text(step), lifted_->selection, box_.selection()};
    lifted_->motion = lifted_->motion.then(more);
    lifted_->revision = document.revision();
    lifted_->selection = box_.selection();
}

void SelectionMover::beginDrag() {
    workspace_.document().beginGesture(nameOfMove(tr("Move Selection"), box_.selection()));
    lift();
    dragged_.reset();
}

void SelectionMover::drag(Cell from, Cell to) {
    Document& document = workspace_.document();
    if (!lifted_ || !document.isInGesture()) return;
    dragged_.emplace(document.level().grid, from, document.level().grid, to);
    if (isHeavy(lifted_->shape)) {
        box_.select(shifted(document.level().grid, lifted_->selection, *dragged_));
        return;
    }
    std::pair moved = lifted_->after(*dragged_);
    document.replaceGesture([&](Level& level) { level = std::move(moved.first); });
    box_.select(std::move(moved.second));
}

void SelectionMover::endDrag(QWidget* window) {
    const bool isWhole = workspace_.document().isInGesture();
    if (lifted_ && dragged_ && isWhole && isHeavy(lifted_->shape)) {
        cancelDrag();
        moveBy(*dragged_, tr("Move Selection"), window);
        return;
    }
    workspace_.document().endGesture();
    if (lifted_ && dragged_ && isWhole) settle(*dragged_);
}

void SelectionMover::cancelDrag() {
    if (!lifted_ || !workspace_.document().isInGesture()) return;
    workspace_.document().cancelGesture();
    lifted_->revision = workspace_.document().revision();
    box_.select(lifted_->selection);
}

void SelectionMover::turn(Turn how, const QString& editName, QWidget* window) {
    const Document& document = workspace_.document();
    if (document.isInGesture() || box_.selection().empty()) return;
    const Lifted& lifted = lift();
    const Grid grid = document.level().grid;
    // The box round hexes has another middle after each turn, so they keep to one cell.
    const Cell pivot = lifted.motion(middleCellOf(grid, lifted.shape));
    const Motion more = grid.isHex() ? Motion(grid, pivot, grid, pivot, how)
                                     : Motion::inPlace(grid, box_.selection(), how);
    moveBy(more, editName, window);
}

void SelectionMover::moveBy(Motion more, const QString& editName, QWidget* window) {
    auto moved = runLongTask(window, tr("Moving the selection…"),
                             [lifted = lift(), more] { return lifted.after(more); });
    if (!moved ||
        !workspace_.document().edit(nameOfMove(editName, box_.selection()),
                                    [&](Level& level) { level = std::move(moved->first); }))
        return;
    box_.select(std::move(moved->second));
    settle(more);
}

void SelectionMover::followHistory() {
    const QUndoStack& history = workspace_.document().history();
    const int before = std::exchange(step_, history.index());
    const int crossed = step_ < before ? step_ : step_ - 1;
    const auto step = steps_.find(crossed);
    if (step_ == before || step == steps_.end()) return;
    const bool isUndone = step_ < before;
    if (step->second.name == history.text(crossed) &&
        (isUndone || box_.selection() == step->second.before)) {
        box_.select(isUndone ? step->second.before : step->second.after);
    } else {
        steps_.erase(step, steps_.end()); // A new edit has taken its place.
    }
}

} // namespace waysmith::editor
