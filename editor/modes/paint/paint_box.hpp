// What the painting tools share: the chosen terrain and height, the brush's size and the shapes'
// style.
#pragma once

#include "grid/shapes.hpp"

#include <waysmith/level/level.hpp>

#include <QObject>

namespace waysmith::editor {

class PaintBox final : public QObject {
    Q_OBJECT

public:
    static constexpr int largestBrush = 64;

    [[nodiscard]] TerrainId terrain() const { return terrain_; }
    [[nodiscard]] HeightSteps height() const { return height_; }
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] ShapeStyle style() const { return style_; }

    void setTerrain(TerrainId terrain) { set(terrain_, terrain); }
    void setHeight(int steps) { set(height_, static_cast<HeightSteps>(steps)); }
    void setSize(int size) { set(size_, std::clamp(size, 1, largestBrush)); }
    void setStyle(ShapeStyle style) { set(style_, style); }

signals:
    void changed();

private:
    template <class T>
    void set(T& setting, T value) {
        if (std::exchange(setting, value) != value) emit changed();
    }

    TerrainId terrain_{0};
    HeightSteps height_ = 1;
    int size_ = 1;
    ShapeStyle style_ = ShapeStyle::Filled;
};

} // namespace waysmith::editor
