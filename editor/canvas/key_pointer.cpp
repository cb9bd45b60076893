#include "canvas/key_pointer.hpp"

#include "canvas/tool.hpp"

#include <QKeyEvent>

namespace waysmith::editor {

void KeyPointer::step(Cell way, Qt::KeyboardModifiers keys, const Grid& grid, Camera& camera) {
    constexpr double leastPixels = 4;
    constexpr double margin = 24;
    if (keys.testFlag(Qt::AltModifier)) {
        const int floor = grid.floorAt(*position_);
        const Point own = grid.movedBetween(*position_, floor, 0);
        const Point extent = grid.oneFloor().extent();
        position_ = grid.movedBetween({std::clamp(own.x + way.x / 3.0, 0.0, extent.x),
                                       std::clamp(own.y + way.y / 3.0, 0.0, extent.y)},
                                      0, floor);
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
