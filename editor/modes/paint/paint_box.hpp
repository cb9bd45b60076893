// What the painting tools share: the chosen terrain, the brushes' settings, the selection and the
// stamp.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

#include <QObject>

namespace waysmith::editor {

class PaintBox final : public QObject {
    Q_OBJECT

public:
    static constexpr int largestBrush = 64;

    [[nodiscard]] TerrainId terrain() const { return terrain_; }
    [[nodiscard]] HeightSteps height() const { return height_; }
    [[nodiscard]] int size() const { return size_; }
    /// The extra penalty that the middle of the soft brush adds.
    [[nodiscard]] int strength() const { return strength_; }
    [[nodiscard]] ShapeStyle style() const { return style_; }
    [[nodiscard]] const Shape& selection() const { return selection_; }
    /// Null until something has been captured or pasted.
    [[nodiscard]] const std::shared_ptr<const Level>& stamp() const { return stamp_; }

    [[nodiscard]] int floor() const { return floor_; }
    [[nodiscard]] Shape wholeFloor() const { return blockShape(grid_.floorBounds(floor_)); }
    [[nodiscard]] Shape onTheFloor(Shape shape) const {
        return grid_.hasFloors() ? overlapOf(shape, wholeFloor()) : std::move(shape);
    }
    /// Painting keeps to the floor, and to the selection while there is one.
    [[nodiscard]] Shape confined(Shape shape) const {
        return onTheFloor(selection_.empty() ? std::move(shape) : overlapOf(shape, selection_));
    }

    /// The selection goes along, to the same place on it.
    void setFloor(const Grid& grid, int floor) {
        grid_ = grid;
        floor_ = floor;
        Shape moved = selection_;
        for (Span& span : moved) {
            const Cell first = grid.onFloor({span.left, span.y}, floor);
            span = {first.y, first.x, first.x + span.right - span.left};
        }
        select(std::move(moved));
    }
    void setTerrain(TerrainId terrain) { set(terrain_, terrain); }
    void setHeight(int steps) { set(height_, static_cast<HeightSteps>(steps)); }
    void setSize(int size) { set(size_, std::clamp(size, 1, largestBrush)); }
    void setStrength(int strength) { set(strength_, strength); }
    void setStyle(ShapeStyle style) { set(style_, style); }
    void select(Shape shape) {
        if (std::exchange(selection_, std::move(shape)) != selection_) emit selectionChanged();
    }
    void takeStamp(Level stamp) {
        stamp_ = std::make_shared<const Level>(std::move(stamp));
        emit stampTaken();
    }

signals:
    void changed();
    void selectionChanged();
    void stampTaken();
    /// By a right click on the map.
    void terrainPicked();

private:
    template <class T>
    void set(T& setting, T value) {
        if (std::exchange(setting, value) != value) emit changed();
    }

    Grid grid_;
    int floor_ = 0;
    TerrainId terrain_{0};
    HeightSteps height_ = 1;
    int size_ = 1;
    int strength_ = 20;
    ShapeStyle style_ = ShapeStyle::Filled;
    Shape selection_;
    std::shared_ptr<const Level> stamp_;
};

} // namespace waysmith::editor
