// One Tiled map, alone or as a part of a world.
#pragma once

#include "tile_maps/map_sheet.hpp"
#include "tilesets.hpp"

class QPainter;

namespace waysmith::tiled {

/// What the maps of a world share.
struct Reading {
    ProjectFiles files;
    std::size_t tilesDecoded = 0;
    /// For a tile's tileset, name and flips, and whether its map fits the cells: its entry.
    std::map<std::tuple<const Element*, std::string, std::uint32_t, bool>, std::uint32_t> entries{};
    std::size_t tilesOffTheMap = 0;
};

class MapReader {
public:
    /// `corner` is where the world has it, in pixels. Its objects' ids get `prefix`.
    MapReader(Element root, QString path, QPointF corner, QString prefix, Reading& reading);
    MapReader(const MapReader&) = delete;
    MapReader& operator=(const MapReader&) = delete;

    [[nodiscard]] const Element& root() const { return root_; }
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] const Projection& projection() const { return projection_; }
    /// In the world's pixels.
    [[nodiscard]] const tile_maps::Lattice& lattice() const { return lattice_; }
    /// The block of that lattice that it lies on.
    [[nodiscard]] CellRect cellsOn(const tile_maps::Lattice& lattice) const;

    void markOnMap(tile_maps::MapSheet& sheet) const;
    void addTo(tile_maps::MapSheet& sheet);
    void paint(QPainter& painter, const QTransform& toArt);

private:
    struct TileBlock {
        CellRect area{};
        std::vector<std::uint32_t> ids{};
    };
    /// A layer of any kind, with what its groups give it.
    struct FlatLayer {
        const Element* element = nullptr;
        std::vector<std::string> groups{};
        SourceProperties properties{};
        QPointF offset{}; ///< With the map's corner.
        double opacity = 1;
        std::vector<TileBlock> blocks{};

        template <class Visit>
        void forEachTile(const Visit& visit) const;
    };

    void flatten(const Element& parent, const FlatLayer& outer);
    std::vector<TileBlock> blocksOf(const Element& layer);
    [[nodiscard]] CellRect usedTiles() const;
    /// `fits` says whether the sheet's cells are like the map's.
    [[nodiscard]] CellRect cellsOfTile(Cell tile, const tile_maps::Lattice& lattice,
                                       bool fits) const;

    std::uint32_t entryOf(std::uint32_t id, tile_maps::MapSheet& sheet);
    void addTiles(const FlatLayer& layer, std::size_t number, tile_maps::MapSheet& sheet);
    void addObject(const Element& object, const FlatLayer& layer, tile_maps::MapSheet& sheet);
    /// From the pixels round an object's position to the world's.
    [[nodiscard]] QTransform placing(const Element& object, const FlatLayer& layer) const;

    Element root_;
    QString path_;
    QPointF corner_;
    QString prefix_;
    Reading& reading_;
    Projection projection_;
    tile_maps::Lattice lattice_;
    Tilesets tilesets_;
    std::vector<FlatLayer> layers_;
    CellRect tiles_;
    std::unordered_map<std::uint32_t, std::uint32_t> entries_;
};

} // namespace waysmith::tiled
