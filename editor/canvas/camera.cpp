#include "canvas/camera.hpp"

#include <algorithm>
#include <utility>

namespace waysmith::editor {

CellRect Viewport::cellsInView(const Grid& grid) const {
    const Cell first = grid.cellAt(origin);
    const Cell last = grid.cellAt(toMap(screen().bottomRight()));
    return CellRect{first.x, first.y, last.x + 1, last.y + 1}.grown(1).clippedTo(
        floor ? grid.floorBounds(*floor) : grid.bounds());
}

Viewport Viewport::fitting(QSizeF size, Point extent) {
    const double scale =
        std::max(std::min(size.width() / extent.x, size.height() / extent.y), 1e-3);
    return {size,
            {(extent.x - size.width() / scale) / 2, (extent.y - size.height() / scale) / 2},
            scale};
}

Camera::Place Camera::place() const {
    return {grid_.oneFloor().extent(),
            grid_.movedBetween(viewport_.toMap(viewport_.screen().center()), floor_, 0),
            viewport_.scale,
            isFitted_,
            floor_,
            isSideBySide_};
}

void Camera::returnTo(const Place& place) {
    setSideBySide(place.isSideBySide);
    showFloor(place.floor);
    if (place.isFitted || place.extent != grid_.oneFloor().extent()) return;
    viewport_.scale = place.scale;
    put(grid_.movedBetween(place.middle, 0, floor_), viewport_.screen().center());
}

void Camera::frame(const Grid& grid) {
    grid_ = grid;
    floor_ = 0;
    frameFloors();
    fit();
    emit floorChanged();
}

void Camera::frameFloors() {
    const bool showsOne = grid_.hasFloors() && !isSideBySide_;
    viewport_.floor = showsOne ? std::optional(floor_) : std::nullopt;
    corner_ = grid_.movedBetween({}, 0, viewport_.floor.value_or(0));
    extent_ = (showsOne ? grid_.oneFloor() : grid_).extent();
    lowest_ = corner_;
    highest_ = corner_ + extent_;
}

void Camera::showFloor(int floor) {
    const int old = std::exchange(floor_, std::clamp(floor, 0, grid_.floors.count - 1));
    if (old == floor_) return;
    if (viewport_.floor) {
        viewport_ = viewport_.ofFloor(grid_, floor_);
        frameFloors();
    }
    emit floorChanged();
    emit moved();
}

void Camera::setSideBySide(bool isOn) {
    if (std::exchange(isSideBySide_, isOn) == isOn) return;
    frameFloors();
    fit();
    emit floorChanged();
}

void Camera::fit() {
    const double margin = grid_.hasFloors() && isSideBySide_ ? 28 : 16; // Their names need room.
    const double fitting = std::min((viewport_.size.width() - 2 * margin) / extent_.x,
                                    (viewport_.size.height() - 2 * margin) / extent_.y);
    viewport_.scale = std::clamp(fitting, minScale, 3 * naturalScale);
    put(corner_ + extent_ * 0.5, viewport_.screen().center());
    isFitted_ = true;
}

void Camera::resize(QSizeF size) {
    const Point middle = viewport_.toMap(viewport_.screen().center());
    const bool showedWholeMap = showsWholeMap();
    viewport_.size = size;
    if (isFitted_) {
        fit();
        return;
    }
    put(middle, viewport_.screen().center());
    // A panel that opens must not hide a part of a map that was all in view.
    if (showedWholeMap && !showsWholeMap()) {
        const double scale = viewport_.scale;
        fit();
        if (viewport_.scale > scale) zoomTo(scale);
    }
}

void Camera::moveTopEdge(double height) {
    viewport_.origin.y += (viewport_.size.height() - height) / viewport_.scale;
    viewport_.size.setHeight(height);
    emit moved();
}

bool Camera::showsWholeMap() const {
    return viewport_.screen().contains(
        QRectF(viewport_.toScreen(corner_), viewport_.toScreen(corner_ + extent_)));
}

void Camera::pan(QPointF pixels) {
    put(viewport_.origin, pixels);
}

void Camera::show(Point low, Point high, double share) {
    if (grid_.floorAt(low) != grid_.floorAt(high)) setSideBySide(true);
    showFloor(grid_.floorAt(low));
    lowest_ = {std::min(lowest_.x, low.x), std::min(lowest_.y, low.y)};
    highest_ = {std::max(highest_.x, high.x), std::max(highest_.y, high.y)};
    const auto fitting = [](double pixels, double length) {
        return pixels / std::max(length, 1e-9);
    };
    zoomTo(share * std::min(fitting(viewport_.size.width(), high.x - low.x),
                            fitting(viewport_.size.height(), high.y - low.y)));
    put((low + high) * 0.5, viewport_.screen().center());
}

void Camera::centreOn(Point position) {
    showFloor(grid_.floorAt(position));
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
    const auto limited = [&](double origin, double pixels, double low, double high) {
        const double length = std::max(pixels, 0.0) / scale;
        const double kept = std::min({48 / scale, (high - low) / 2, length / 2});
        return std::clamp(origin, low + kept - length, high - kept);
    };
    viewport_.origin = {
        limited(position.x - screen.x() / scale, viewport_.size.width(), lowest_.x, highest_.x),
        limited(position.y - screen.y() / scale, viewport_.size.height(), lowest_.y, highest_.y)};
    isFitted_ = false;
    emit moved();
}

} // namespace waysmith::editor
