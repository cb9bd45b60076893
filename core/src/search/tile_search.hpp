// A query on tiles: A* over whole tiles. A visit carries each length that has dropped at a tile's
// gates across it and round its ring, and hands the new ones to its neighbours.
#pragma once

#include "search/table_search.hpp"

namespace waysmith {

class TileSearch final : public TableSearch {
public:
    [[nodiscard]] std::size_t bytes() const override;

private:
    struct Gate {
        std::size_t tile = 0;
        std::size_t number = 0;
    };
    /// A tile that has been reached has two lengths for each gate: the shortest so far, and the
    /// same as of its last visit.
    struct Reached {
        static constexpr std::uint32_t never = ~std::uint32_t{0};

        std::uint32_t first = never;
        Length key = unreached; ///< The lowest f among the gates that wait for a visit.
    };
    /// A way across a tile or along a link, to a cell.
    struct Leg {
        const TileTable* tile = nullptr; ///< Null for a link.
        Cell to{};
        Length length = 0;
    };

    BothWays<const Patch*> locateEnds() override;
    void setOut() override;
    bool search(std::size_t& expansions) override;
    bool fillIn(Path& path) override;

    [[nodiscard]] const TileTable& tableOf(std::size_t tile) const { return *tables->tiles[tile]; }
    [[nodiscard]] std::optional<Gate> gateAt(std::size_t tile, Cell cell) const;
    [[nodiscard]] Length lengthAt(Gate gate) const;
    /// The tile's two lists.
    Length* reach(std::size_t tile);
    void await(std::size_t tile, Length key);
    void offer(Gate gate, Cell cell, Length length);
    bool beginVisit();
    void relax(std::span<const std::uint32_t> gates);
    void goRound(const TileTable& table, std::span<Length> lengths);
    void handOn(std::size_t side);
    void followLinks();
    void endVisit();

    /// Adds the last leg of the way to a cell, and returns where that starts.
    std::optional<Cell> legTo(Cell cell, Length length);

    BothWays<std::size_t> endTiles_{};
    std::vector<Reached> reached_;
    std::vector<Length> lengths_;
    std::vector<std::uint64_t> heap_; ///< A key and a tile.
    Cell last_;                       ///< The gate that the best way leaves by.

    std::optional<std::size_t> visited_;
    std::vector<std::uint32_t> fresh_; ///< Its gates whose rows are due.
    std::vector<Length> entering_;     ///< Its lengths as the visit began.
    std::size_t next_ = 0;
    std::vector<SparseRow> rows_;
    std::vector<Leg> legs_;
};

} // namespace waysmith
