// A map's tilesets: what each tile is, how large, and where its picture and its shapes are drawn.
#pragma once

#include "project_files.hpp"
#include "projection.hpp"
#include "terrain_sets.hpp"
#include "tile_maps/outlines.hpp"

namespace waysmith::tiled {

/// The top bits of a global tile id flip and turn the tile.
inline constexpr std::uint32_t tileIdBits = 0x0fff'ffff;

/// The shape of an object that is no tile, on the screen.
tile_maps::Outline outlineOf(const Element& object, const Projection& projection);

struct Tile {
    const Element* tileset = nullptr; ///< Null if the map has none for it.
    int id = 0;                       ///< Within that.
    SourceTile description{};         ///< With no shapes, and with its parts unflipped.
    QSizeF size{};
    std::vector<tile_maps::Outline> shapes{}; ///< In its picture's pixels.

    /// From those pixels to the screen, when it is drawn into `box` with the flips of a global id.
    [[nodiscard]] QTransform frame(const QRectF& box, std::uint32_t flips, bool isOnHexes) const;
    /// Where a layer draws it, from the centre of its cell.
    [[nodiscard]] QRectF boxInLayer(const Projection& projection) const;
    /// Where an object shows it, from the object's position.
    [[nodiscard]] QRectF boxOf(const Element& object, const Projection& projection) const;
};

class Tilesets {
public:
    /// `path` is the map's.
    Tilesets(const Element& root, const QString& path, ProjectFiles& files);

    /// It lasts as long as this does.
    const Tile& tileOf(std::uint32_t id);
    /// An image, which is null if it has none, and the part of it.
    std::pair<QImage, QRect> pictureOf(std::uint32_t id);
    /// A template's object with the instance's own values over it. Its tile's id is this map's.
    Element withTemplate(const Element& object, const QString& namedBy);

private:
    struct Tileset {
        QString path{}; ///< Of the file that defines it.
        QString name{};
        const Element* element = nullptr;
        QString sharedFile{};
        SourceProperties properties{};
        std::unordered_map<int, const Element*> tiles{};
        std::unordered_map<int, TileTerrains> terrains{};
    };

    void add(const Element& entry, const QString& namedBy, std::uint32_t firstId);
    [[nodiscard]] std::pair<const Tileset*, int> find(std::uint32_t id) const;
    [[nodiscard]] QSizeF sizeOf(const Tileset& tileset, const Element* own) const;
    void describe(Tile& tile, const Tileset& tileset, const Element& own);

    ProjectFiles& files_;
    std::map<std::uint32_t, Tileset> byFirstId_;
    std::unordered_map<std::uint32_t, Tile> tiles_;
};

} // namespace waysmith::tiled
