#include "canvas/camera.hpp"

namespace waysmith::editor {

CellRect Viewport::cellsInView(const Grid& grid) const {
    const Cell first = grid.cellAt(origin);
    const Cell last = grid.cellAt(toMap(screen().bottomRight()));
    return CellRect{first.x, first.y, last.x + 1, last.y + 1}.grown(1).clippedTo(grid.bounds());
}

void Camera::frame(Point extent) {
    extent_ = extent;
    fit();
}

void Camera::fit() {
    constexpr double margin = 16;
    const double fitting = std::min((viewport_.size.width() - 2 * margin) / extent_.x,
                                    (viewport_.size.height() - 2 * margin) / extent_.y);
    viewport_.scale = std::clamp(fitting, minScale, 3 * naturalScale);
    centreOn({extent_.x / 2, extent_.y / 2});
    isFitted_ = true;
}

void Camera::resize(QSizeF size) {
    const Point middle = viewport_.toMap(viewport_.screen().center());
    viewport_.size = size;
    if (isFitted_) {
        fit();
    } else {
        centreOn(middle);
    }
}

void Camera::pan(QPointF pixels) {
    put(viewport_.origin, pixels);
}

void Camera::centreOn(Point position) {
    put(position, viewport_.screen().center());
}

void Camera::zoomTo(double scale, QPointF anchor) {
    const Point position = viewport_.toMap(anchor);
    viewport_.scale = std::clamp(scale, minScale, maxScale);
    put(position, anchor);
}

void Camera::put(Point position, QPointF screen) {
    const double scale = viewport_.scale;
    // Some of the map always stays in view.
    const auto limited = [&](double origin, double pixels, double extent) {
        const double kept = std::min({48 / scale, extent / 2, pixels / scale / 2});
        return std::clamp(origin, kept - pixels / scale, extent - kept);
    };
    viewport_.origin = {
        limited(position.x - screen.x() / scale, std::max(viewport_.size.width(), 0.0), extent_.x),
        limited(position.y - screen.y() / scale, std::max(viewport_.size.height(), 0.0),
                extent_.y)};
    isFitted_ = false;
    emit moved();
}

} // namespace waysmith::editor
