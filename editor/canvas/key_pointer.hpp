// The keyboard in place of the mouse: Enter takes hold of the pointer, and the arrow keys move it.
#pragma once

#include "canvas/camera.hpp"

class QKeyEvent;

namespace waysmith::editor {

class KeyPointer {
public:
    /// Nothing unless the keys have the pointer.
    [[nodiscard]] const std::optional<Point>& position() const { return position_; }
    void takeAt(Point position) { position_ = position; }
    void letGo() { position_.reset(); }

    /// By a cell, or with Alt by a third of one, which reaches its edges. When cells are very small
    /// it goes further. The camera follows.
    void step(Cell way, Qt::KeyboardModifiers keys, const Grid& grid, Camera& camera);

    /// Enter is the left button, and Backspace or the menu key the right.
    static Qt::MouseButton buttonFor(const QKeyEvent& event);
    /// 0,0 for any key but an arrow.
    static Cell wayFor(const QKeyEvent& event);

private:
    std::optional<Point> position_;
};

} // namespace waysmith::editor
