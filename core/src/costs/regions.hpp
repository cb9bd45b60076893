// Connected regions that an edit repairs locally.
//
// Each chunk of the map is labelled alone, into pieces. Seams record which pieces meet across chunk
// borders, and regions are the unions of pieces. An edit takes the first of three ways that is
// right: no piece splits or merges, so it labels the edited cells; the chunks round its own are
// joined as before, so it labels its chunks; or else it joins all pieces again.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/layer.hpp>

namespace waysmith {

class Regions {
public:
    Regions() = default;
    explicit Regions(const Grid& grid);

    /// `areas` holds every cell that came or went, and both ends of each step that did so between
    /// other cells. Links and ledges join regions, whichever way they go.
    void repair(const CostField& field, std::span<const CellRect> areas, bool hasOtherLinks);

    /// Only for passable cells.
    [[nodiscard]] RegionId regionAt(Cell cell) const {
        return RegionId{chunks_[tiling_.tileOf(cell)].regions[pieceAt(cell)]};
    }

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
        std::vector<std::uint32_t> regions; ///< Of each piece.
    };

    [[nodiscard]] Piece pieceAt(Cell cell) const;

    /// False, with nothing done, if a piece may have split or merged.
    bool relabelCells(const CostField& field, CellRect area);
    void label(const CostView& map, std::size_t chunk);
    void findSeams(const CostView& map, std::size_t chunk);
    /// For each piece of these chunks in turn, the first that their own seams join it to.
    [[nodiscard]] std::vector<std::uint32_t> groupsIn(std::span<const std::size_t> block) const;
    /// `block` holds the chunks round the edited ones, and then those. False if they are not joined
    /// as `before`.
    bool joinLocally(std::span<const std::size_t> block, std::size_t edited,
                     std::span<const std::uint32_t> before);
    void joinAll(const CostView& map, std::span<const LinkEdge> links);

    Tiling<chunkSide> tiling_;
    std::vector<Chunk> chunks_;
    std::uint32_t unusedRegion_ = 0;
};

} // namespace waysmith
