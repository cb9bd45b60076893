// A Godot tile set: how its cells lie, and each tile's physics polygons, custom data and picture.
#pragma once

#include "project.hpp"
#include "tile_maps/lattice.hpp"
#include "tile_maps/outlines.hpp"

namespace waysmith::godot {

/// As a layer stores it.
struct PlacedTile {
    Cell at{};
    std::uint16_t source = 0;
    std::uint16_t column = 0;
    std::uint16_t row = 0;
    std::uint16_t alternative = 0; ///< Its top bits flip it.

    [[nodiscard]] std::uint64_t key() const {
        return std::uint64_t{source} << 48U | std::uint64_t{column} << 32U |
               std::uint64_t{row} << 16U | alternative;
    }
};

struct Tile {
    SourceTile description{}; ///< With no shapes.
    std::vector<tile_maps::Outline>
        shapes{};  ///< In pixels from its cell's centre, as it is flipped.
    Value scene{}; ///< If it stands for one.
    Value texture{};
    QRectF region{};
    QTransform frame{}; ///< From the middle of that region to its cell's centre.
};

class TileSet {
    Q_DECLARE_TR_FUNCTIONS(TileSet)

public:
    /// A resource that could not be read gives squares of 16 pixels, and knows no tile.
    TileSet(const Resource& resource, Project& project);

    [[nodiscard]] double tileWidth() const { return size_.x(); }
    [[nodiscard]] bool hasPhysics() const { return !physicsLayers_.empty(); }
    /// In its layer's own pixels.
    [[nodiscard]] QPointF centreOf(Cell cell) const;
    [[nodiscard]] tile_maps::Lattice lattice() const;
    /// It lasts as long as this does.
    const Tile& tileOf(const PlacedTile& placed);

private:
    enum class CellShape : std::uint8_t { Square, Isometric, HalfOffset, Hexagon };
    enum class Order : std::uint8_t {
        Stacked,
        StackedOffset,
        StairsRight,
        StairsDown,
        DiamondRight,
        DiamondDown
    };

    [[nodiscard]] Value setting(const std::string& key) const {
        return values_ != nullptr ? values_->of(key) : Value();
    }
    [[nodiscard]] QString nameOfSource(int id);
    void describe(Tile& tile, const Values& source, const std::string& key) const;
    [[nodiscard]] std::vector<tile_maps::Outline> shapesOf(const Values& source,
                                                           const std::string& key) const;

    Project& project_;
    const Values* values_;
    QString file_;
    QPointF size_;
    CellShape shape_;
    Order order_;
    bool offsetsColumns_;
    std::map<int, bool> physicsLayers_; ///< Whether anything can collide with each.
    std::map<int, QString> sourceNames_;
    std::map<std::uint64_t, Tile> tiles_;
};

} // namespace waysmith::godot
