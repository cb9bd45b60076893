#include "canvas/key_pointer.hpp"

#include "canvas/tool.hpp"

#include <QKeyEvent>

namespace waysmith::editor {

void KeyPointer::step(Cell way, Qt::KeyboardModifiers keys, const Grid& grid, Camera& camera) {
    constexpr double leastPixels = 4;
    constexpr double margin = 24;
    if (keys.testFlag(Qt::AltModifier)) {
        position_ = {std::clamp(position_->x + way.x / 3.0, 0.0, grid.extent().x),
                     std::clamp(position_->y + way.y / 3.0, 0.0, grid.extent().y)};
    } else {
        const int cells = static_cast<int>(std::ceil(leastPixels / camera.viewport().scale));
        position_ = grid.centre(
            nearestCellOf(grid, grid.cellAt(*position_) + Cell{way.x * cells, way.y * cells}));
    }
    const QRectF inView = camera.viewport().screen().adjusted(margin, margin, -margin, -margin);
    if (!inView.contains(camera.viewport().toScreen(*position_))) camera.centreOn(*position_);
}

Qt::MouseButton KeyPointer::buttonFor(const QKeyEvent& event) {
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return Qt::LeftButton;
    case Qt::Key_Backspace:
    case Qt::Key_Menu: return Qt::RightButton;
    default: return Qt::NoButton;
    }
}

Cell KeyPointer::wayFor(const QKeyEvent& event) {
    switch (event.key()) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

} // namespace waysmith::editor
