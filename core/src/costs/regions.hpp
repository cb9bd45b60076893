// Connected regions that an edit repairs locally.
//
// Each chunk of the map is labelled alone, into pieces. Seams record which pieces meet across chunk
// borders, and regions are the unions of pieces. An edit relabels the cells of its own chunks only,
// then joins the pieces again.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/layer.hpp>

namespace waysmith {

class Regions {
public:
    Regions() = default;
    explicit Regions(const Grid& grid);

    /// `areas` holds every cell whose moves have changed. Links and ledges join regions, whichever
    /// way they go.
    void repair(const CostView& map, std::span<const CellRect> areas,
                std::span<const LinkEdge> links);

    /// Only for passable cells.
    [[nodiscard]] RegionId regionAt(Cell cell) const { return RegionId{joined_[pieceId(cell)]}; }

private:
    using Piece = std::uint16_t;

    struct Seam {
        std::uint32_t otherChunk = 0;
        Piece otherPiece = 0;
        Piece piece = 0;

        friend auto operator<=>(const Seam&, const Seam&) = default;
    };

    struct Chunk {
        /// Each cell's piece, by bytes. One is empty where it would hold only zeros.
        std::vector<std::uint8_t> lowBytes;
        std::vector<std::uint8_t> highBytes;
        std::vector<Seam> seams;
        std::uint32_t pieceCount = 0;
        std::uint32_t firstPieceId = 0;
    };

    [[nodiscard]] Piece pieceAt(Cell cell) const;
    [[nodiscard]] std::uint32_t pieceId(Cell cell) const;

    void label(const CostView& map, std::size_t chunk);
    void findSeams(const CostView& map, std::size_t chunk);
    void join(const CostView& map, std::span<const LinkEdge> links);

    Tiling<chunkSide> tiling_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> joined_; ///< For each piece, the lowest piece of its region.
};

} // namespace waysmith
