// A `SourceMap` while its reader lays tiles on it: from several maps, moved, or stacked in a cell.
#pragma once

#include "tile_maps/lattice.hpp"
#include "tile_maps/outlines.hpp"

#include <list>

namespace waysmith::tile_maps {

/// Each call refuses what passes a limit.
class MapSheet {
public:
    /// The map gets the grid of those cells of the lattice.
    MapSheet(SourceMap& map, const Lattice& lattice, CellRect cells);

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const QTransform& fromPixels() const { return fromPixels_; }
    /// To cells from the centre of a tile that lies at `centre`.
    [[nodiscard]] QTransform fromPixelsRound(QPointF centre) const;
    /// How far a tile's centre lies from that of its cell. `moved` is how far its layer was moved:
    /// half a cell leaves it in the cell that it came from.
    [[nodiscard]] QPointF offsetOf(QPointF centre, QPointF moved) const;

    /// Returns its entry for a layer.
    std::uint32_t addTile(SourceTile tile);
    /// The layers of the next map of a world join those like them, in its own order.
    void beginMap() { next_ = stacks_.begin(); }
    /// `layer` has no tiles yet.
    void beginLayer(const SourceLayer& layer);
    /// On top of any that the layer has there. False if the cell is off the grid.
    bool put(Cell cell, std::uint32_t entry);
    /// For a tile that is off the grid or does not fit it. Its outline and its shapes are in
    /// pixels.
    void putLoose(std::uint32_t entry, const QPolygonF& outline, const std::vector<Outline>& shapes,
                  const QTransform& placing);
    void addObject(SourceObject object);
    /// Once any are marked, the rest are off the map.
    void markOnMap(CellRect cells);

    /// Gives the map a clear picture, and returns the way there from the pixels.
    QTransform beginArt(double pixelsForACell);
    void finish();

private:
    struct Stack {
        SourceLayer layer{};
        std::vector<std::vector<std::uint32_t>> sheets{};
    };

    void addSheet();

    SourceMap& map_;
    Lattice lattice_;
    CellRect cells_;
    QTransform fromPixels_;
    std::list<Stack> stacks_;
    Stack* current_ = nullptr;
    std::list<Stack>::iterator next_ = stacks_.end();
    std::size_t sheets_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace waysmith::tile_maps
