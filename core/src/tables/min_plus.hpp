// The loops in which tables are made and searched: sums of lengths, of which the least is kept.
#pragma once

#include "tables/lengths.hpp"

namespace waysmith {

/// A row of a table, and what it costs to get to the cell that the row starts from.
struct TableRow {
    const Length* lengths = nullptr;
    Length before = 0;
};

/// A row that keeps only some of its blocks of eight, one after another.
struct SparseRow {
    static constexpr std::size_t blockSize = 8;
    static constexpr std::size_t blocksInWord = 32;

    const Length* kept = nullptr; ///< A bit for each block.
    const Length* lengths = nullptr;
    Length before = 0;
};

/// A block of cells with a border of one, and each one's length from several sources.
struct Spread {
    static constexpr std::size_t sources = 32;
    using Lengths = std::array<Length, sources>;
    /// From each of the eight cells round it, in reading order.
    using Entrances = std::array<Length, 8>;

    std::size_t stride = 0;
    std::vector<Lengths> lengths{};
    std::vector<Entrances> entrances{};
    std::vector<std::uint32_t> open{};   ///< The cells that can be entered, in reading order.
    std::vector<std::uint8_t> isStale{}; ///< Whether a neighbour's length has dropped.
};

/// One build of the loops. Each gives the same numbers.
struct MinPlus {
    /// Lowers each length to the least that a row offers.
    void (*relax)(std::span<Length> lengths, std::span<const TableRow> rows);
    /// Likewise, for a whole number of blocks.
    void (*relaxSparse)(std::span<Length> lengths, std::span<const SparseRow> rows);
    /// Goes once over the stale cells, in reading order or against it. Whether any dropped.
    bool (*sweep)(Spread& spread, bool forwards);
};

/// Those that this processor can run, the fastest last.
std::span<const MinPlus> minPlusBuilds();

inline const MinPlus& minPlus() {
    return minPlusBuilds().back();
}

} // namespace waysmith
