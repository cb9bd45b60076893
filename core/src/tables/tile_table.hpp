// The cheapest ways across each tile of a map that is too large and open to be dissected.
#pragma once

#include "tables/min_plus.hpp"
#include "tables/piece.hpp"

namespace waysmith {

/// Tiles start at each multiple of their side, and so share their rings. They are numbered row by
/// row. A tile's gates are its patch's rim, in which the whole ring has places.
class TileGrid {
public:
    static constexpr int side = 64;
    static constexpr std::size_t ringGates = std::size_t{4} * side;

    TileGrid() = default;
    explicit TileGrid(const Grid& grid)
        : across_(std::max(1, (grid.width + side - 2) / side)),
          down_(std::max(1, (grid.height + side - 2) / side)) {}

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(across_) * down_; }
    /// One of those that have it, if it is on a ring.
    [[nodiscard]] std::size_t tileOf(Cell cell) const {
        return *tileAt({std::min(cell.x / side, across_ - 1), std::min(cell.y / side, down_ - 1)});
    }
    [[nodiscard]] std::optional<std::size_t> tileAt(Cell place) const {
        if (!CellRect{0, 0, across_, down_}.contains(place)) return std::nullopt;
        return static_cast<std::size_t>(place.y * across_ + place.x);
    }
    [[nodiscard]] Cell placeOf(std::size_t tile) const {
        return {static_cast<int>(tile) % across_, static_cast<int>(tile) / across_};
    }
    /// Without its ring. It may reach past the map.
    [[nodiscard]] CellRect areaOf(std::size_t tile) const {
        const Cell place = placeOf(tile);
        return CellRect{1, 1, side, side}.shiftedBy({place.x * side, place.y * side});
    }
    /// Calls `visit` for each tile whose area or ring has any of some cells.
    template <class Visit>
    void forEachTouching(CellRect cells, const Visit& visit) const {
        forEachCell({(cells.left - 1) / side, (cells.top - 1) / side, (cells.right - 1) / side + 1,
                     (cells.bottom - 1) / side + 1},
                    [&](Cell place) {
                        if (const auto tile = tileAt(place)) visit(*tile);
                    });
    }

    /// For each tile, the links that start or end in it.
    [[nodiscard]] std::vector<std::vector<LinkEdge>> shareOut(const CostField& field) const;
    [[nodiscard]] Patch patchOf(const CostView& map, std::size_t tile,
                                std::span<const LinkEdge> links) const;

private:
    int across_ = 0;
    int down_ = 0;
};

/// A row leaves out each block of gates that are as cheap to reach along the ring from another.
class TileTable {
public:
    using Pointer = std::shared_ptr<const TileTable>;
    static constexpr std::size_t mostGates = 1024;

    /// The words are the lengths from each gate of the ring to the next, then those back, then for
    /// each gate which blocks its row keeps, and then the blocks of each row.
    static std::vector<Length> pack(std::size_t gates, std::span<const Length> crossings);
    /// It takes the words that it needs from the front, and is null if they do not fit the patch.
    static Pointer open(const CostView& map, Patch patch, std::span<const Length>& words,
                        std::shared_ptr<const void> owner);

    /// Its gates, up to a whole number of blocks.
    [[nodiscard]] std::size_t width() const { return widthOf(patch.rim.size()); }
    [[nodiscard]] Length onward(std::size_t gate) const { return words[gate]; }
    [[nodiscard]] Length backTo(std::size_t gate) const {
        return words[TileGrid::ringGates + gate];
    }
    [[nodiscard]] SparseRow rowOf(std::size_t gate, Length before) const {
        return {&words[2 * TileGrid::ringGates + gate * masksOf(patch.rim.size())],
                words.data() + starts[gate], before};
    }
    /// `unreached` if the row leaves it out.
    [[nodiscard]] Length between(std::size_t from, std::size_t to) const;

    Patch patch{};
    Factor cheapest = plainFactor;
    std::span<const Length> words{};
    std::vector<std::uint32_t> starts{};
    std::shared_ptr<const void> owner{};

private:
    static std::size_t widthOf(std::size_t gates) {
        return (gates + SparseRow::blockSize - 1) / SparseRow::blockSize * SparseRow::blockSize;
    }
    static std::size_t masksOf(std::size_t gates) {
        return (gates - 1) / (SparseRow::blockSize * SparseRow::blocksInWord) + 1;
    }
};

} // namespace waysmith
