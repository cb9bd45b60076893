// The colours of a map's cells at every level of detail, made on demand and kept in a bounded
// cache.
//
// At detail level n, one texel stands for a block of 2ⁿ × 2ⁿ cells.
#pragma once

#include "canvas/cell_colours.hpp"

#include <waysmith/grid/tiles.hpp>

#include <map>
#include <span>

namespace waysmith::editor {

/// An index into `Tint::colours`.
enum class Shade : std::uint8_t { None };

/// Translucent colours over any number of cells, at no cost to a frame in which they stay the same.
struct Tint {
    Layer<Shade> shades{}; ///< The size of the map, and made with `Shade::None`.
    ColourTable colours{};
};

class ColourPyramid {
public:
    static constexpr int coarsestDetail = 6;

    /// Compares with what it was last shown, and returns whether anything differs.
    bool show(const Level& level, const ColourTable& colours, const Tint* tint);

    /// Texels from `first` rightwards. Those past the map's edge have the colour of `Outside`.
    void readRow(int detail, Cell first, std::span<QRgb> texels);

    /// Drops the tiles used longest ago, down to the cache's limit or those of this frame.
    void endFrame();

    [[nodiscard]] QRgb outside() const {
        return colours_[static_cast<std::size_t>(TerrainId::Outside)];
    }
    [[nodiscard]] std::size_t bytes() const { return tiles_.size() * tileArea * sizeof(QRgb); }

private:
    static constexpr int tileSide = 256;
    static constexpr std::size_t tileArea = std::size_t{tileSide} * tileSide;

    struct TileKey {
        int detail = 0;
        int column = 0;
        int row = 0;

        friend auto operator<=>(const TileKey&, const TileKey&) = default;
    };

    struct Tile {
        std::vector<QRgb> texels;
        std::vector<bool> chunkIsFresh; ///< For the chunks under this tile, row by row.
        bool isFresh = false;
        std::uint64_t lastFrame = 0;
    };

    static int chunksAcrossTile(int detail) { return (tileSide << detail) / chunkSide; }

    void markStale(std::span<const std::size_t> chunks);
    const Tile& freshTile(TileKey key);
    void drawChunk(std::size_t chunk, int detail, QRgb* texels) const;

    Layer<TerrainId> cells_;
    Layer<HeightSteps> heights_;
    Layer<ExtraPenalty> penalties_;
    ColourTable colours_{};
    std::optional<Tint> tint_;
    std::map<TileKey, Tile> tiles_;
    std::uint64_t frame_ = 0;
};

} // namespace waysmith::editor
