// Which part of a map is in view, and how large. Screen positions are in logical pixels.
#pragma once

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/grid.hpp>

#include <QObject>
#include <QRectF>

#include <optional>

namespace waysmith::editor {

/// A plain value, so that a picture can be drawn without a window.
struct Viewport {
    QSizeF size{};
    Point origin{};             ///< The map position at the top left corner.
    double scale = 32;          ///< Pixels between neighbouring centres.
    std::optional<int> floor{}; ///< The only one that is shown, of several.

    /// Shows the whole of a map, in the middle.
    static Viewport fitting(QSizeF size, Point extent);

    [[nodiscard]] QPointF toScreen(Point position) const {
        return {(position.x - origin.x) * scale, (position.y - origin.y) * scale};
    }
    [[nodiscard]] Point toMap(QPointF screen) const {
        return {origin.x + screen.x() / scale, origin.y + screen.y() / scale};
    }
    [[nodiscard]] QRectF screen() const { return {{}, size}; }
    /// For one that shows one floor: the same view of another.
    [[nodiscard]] Viewport ofFloor(const Grid& grid, int other) const {
        return {size, grid.movedBetween(origin, floor.value_or(0), other), scale, other};
    }
    /// Every cell of the grid that is even partly in view.
    [[nodiscard]] CellRect cellsInView(const Grid& grid) const;

    friend bool operator==(const Viewport& a, const Viewport& b) {
        return a.size == b.size && a.origin.x == b.origin.x && a.origin.y == b.origin.y &&
               a.scale == b.scale && a.floor == b.floor;
    }
};

class Camera final : public QObject {
    Q_OBJECT

public:
    static constexpr double minScale = 1.0 / 64;
    static constexpr double maxScale = 256;
    static constexpr double naturalScale = 32; ///< Shown as 100%.

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }

    struct Place {
        Point extent{};
        Point middle{}; ///< As if its floor were floor 0.
        double scale = 1;
        bool isFitted = true;
        int floor = 0;
        bool isSideBySide = false;
    };
    [[nodiscard]] Place place() const;
    /// Only to its floor, if the floors have another extent now.
    void returnTo(const Place& place);

    /// Fits a map, and keeps it fitted until the user pans or zooms.
    void frame(const Grid& grid);
    void fit();
    void resize(QSizeF size);
    /// Takes a new height, and keeps all where it is as seen from the bottom edge.
    void moveTopEdge(double height);
    void pan(QPointF pixels);
    /// It goes to the floor of the position too.
    void centreOn(Point position);
    /// The box between two corners fills this share of the view, even off the map.
    void show(Point low, Point high, double share);
    /// The map position under `anchor` stays there.
    void zoomTo(double scale, QPointF anchor);
    void zoomTo(double scale) { zoomTo(scale, viewport_.screen().center()); }

    /// The one that is shown, or when they are side by side, the one that is worked on.
    [[nodiscard]] int floor() const { return floor_; }
    /// The nearest that there is. A view of one floor stays over the same place.
    void showFloor(int floor);
    [[nodiscard]] bool isSideBySide() const { return isSideBySide_; }
    void setSideBySide(bool isOn);

signals:
    void moved();
    /// Or whether they are side by side.
    void floorChanged();

private:
    [[nodiscard]] bool showsWholeMap() const;
    void frameFloors();
    void put(Point position, QPointF screen);

    Viewport viewport_;
    Grid grid_{1, 1};
    int floor_ = 0;
    bool isSideBySide_ = false;
    Point corner_; ///< Of the map, or of its floor that is shown.
    Point extent_{1, 1};
    Point lowest_; ///< The corners of the map and of all that has been shown.
    Point highest_{1, 1};
    bool isFitted_ = true;
};

} // namespace waysmith::editor
