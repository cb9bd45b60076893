// The tables of one map: a dissection where that fits its memory, and otherwise tiles.
#pragma once

#include "tables/dissection.hpp"
#include "tables/tile_table.hpp"

#include <waysmith/base/result.hpp>

#include <functional>

namespace waysmith {

/// It never changes. One that is repaired shares with it all that stayed the same.
struct PathTables {
    using Pointer = std::shared_ptr<const PathTables>;

    /// From what `forEachRun` gave for the same map. It checks all that a search trusts.
    static Result<Pointer> open(const CostField& field, int grain, std::span<const Length> words,
                                const std::shared_ptr<const void>& owner);

    [[nodiscard]] bool isEmpty() const { return !dissection && tiles.empty(); }
    /// Calls `visit(span)` for all that a search reads, in the order of a file: each piece's tables
    /// before those of its halves, or each tile's.
    void forEachRun(const std::function<void(std::span<const Length>)>& visit) const;
    /// What a search reads.
    [[nodiscard]] std::size_t bytes() const;
    /// What is kept besides, so that it can be repaired.
    [[nodiscard]] std::size_t repairBytes() const;

    Piece::Pointer pieces{}; ///< Perhaps cut further than the dissection. Null in a file's tiles.
    int grain = 0;           ///< Of the dissection, or 0.
    Dissection::Pointer dissection{};
    TileGrid tileGrid{};
    std::vector<TileTable::Pointer> tiles{};
};

} // namespace waysmith
