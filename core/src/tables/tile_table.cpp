#include "tables/tile_table.hpp"

#include "tables/patch_crossings.hpp"

#include <bit>

namespace waysmith {

std::vector<std::vector<LinkEdge>> TileGrid::shareOut(const CostField& field) const {
    const CostView map = field.view();
    std::vector<std::vector<LinkEdge>> shares(count());
    for (const LinkEdge& link : field.links().all()) {
        const std::size_t first = tileOf(map.cellOf(link.from));
        const std::size_t last = tileOf(map.cellOf(link.to));
        shares[first].push_back(link);
        if (last != first) shares[last].push_back(link);
    }
    return shares;
}

Patch TileGrid::patchOf(const CostView& map, std::size_t tile,
                        std::span<const LinkEdge> links) const {
    Patch patch{areaOf(tile)};
    forEachRingCell(patch.area, [&](Cell cell) {
        patch.rim.push_back(map.factorAt(cell) > 0 ? map.indexOf(cell) : noCell);
    });
    for (const LinkEdge& link : links) {
        const bool hasStart = patch.area.contains(map.cellOf(link.from));
        const bool hasEnd = patch.area.contains(map.cellOf(link.to));
        if (hasStart && hasEnd) patch.links.push_back(link);
        if (hasStart != hasEnd) patch.rim.push_back(hasStart ? link.from : link.to);
    }
    const auto lifted = patch.rim.begin() + ringGates;
    std::sort(lifted, patch.rim.end());
    patch.rim.erase(std::unique(lifted, patch.rim.end()), patch.rim.end());
    return patch;
}

std::vector<Length> TileTable::pack(std::size_t gates, std::span<const Length> crossings) {
    constexpr std::size_t ring = TileGrid::ringGates;
    constexpr std::size_t block = SparseRow::blockSize;
    std::vector<Length> words(2 * ring + gates * masksOf(gates));
    words.reserve(words.size() + gates * widthOf(gates));
    for (std::size_t gate = 0; gate < ring; ++gate) {
        words[gate] = crossings[gate * gates + (gate + 1) % ring];
        words[ring + gate] = crossings[(gate + 1) % ring * gates + gate];
    }
    std::vector<Length> row(widthOf(gates), unreached);
    for (std::size_t from = 0; from < gates; ++from) {
        std::ranges::copy(crossings.subspan(from * gates, gates), row.begin());
        const auto matters = [&](std::size_t to) {
            if (to == from || row[to] == unreached) return false;
            const std::size_t before = (to + ring - 1) % ring;
            return to >= ring || row[to] < std::min(row[before] + words[before],
                                                    row[(to + 1) % ring] + words[ring + to]);
        };
        for (std::size_t to = 0; to < gates; ++to) {
            if (!matters(to)) continue;
            const std::size_t number = to / block;
            words[2 * ring + from * masksOf(gates) + number / SparseRow::blocksInWord] |=
                1U << number % SparseRow::blocksInWord;
            std::ranges::copy(std::span(row).subspan(number * block, block),
                              std::back_inserter(words));
            to = number * block + block - 1;
        }
    }
    words.shrink_to_fit();
    return words;
}

TileTable::Pointer TileTable::open(const CostView& map, Patch patch, std::span<const Length>& words,
                                   std::shared_ptr<const void> owner) {
    const std::size_t gates = patch.rim.size();
    const std::size_t masks = masksOf(gates);
    const std::size_t head = 2 * TileGrid::ringGates + gates * masks;
    if (gates > mostGates || words.size() < head) return nullptr;
    const auto table = std::make_shared<TileTable>();
    std::size_t size = head;
    for (std::size_t mask = 0; mask < gates * masks; ++mask) {
        if (mask % masks == 0) table->starts.push_back(static_cast<std::uint32_t>(size));
        const Length kept = words[2 * TileGrid::ringGates + mask];
        const std::size_t blocks = mask % masks * SparseRow::blocksInWord + std::bit_width(kept);
        if (blocks * SparseRow::blockSize > widthOf(gates)) return nullptr;
        size += std::popcount(kept) * SparseRow::blockSize;
    }
    if (words.size() < size || !areLengths(words.first(2 * TileGrid::ringGates)) ||
        !areLengths(words.subspan(head, size - head)))
        return nullptr;
    table->cheapest = cheapestIn(map, patch.area);
    table->patch = std::move(patch);
    table->words = words.first(size);
    table->owner = std::move(owner);
    words = words.subspan(size);
    return table;
}

Length TileTable::between(std::size_t from, std::size_t to) const {
    const SparseRow row = rowOf(from, 0);
    const std::size_t block = to / SparseRow::blockSize;
    const std::size_t word = block / SparseRow::blocksInWord;
    const Length bit = 1U << block % SparseRow::blocksInWord;
    if ((row.kept[word] & bit) == 0) return unreached;
    std::size_t before = std::popcount(row.kept[word] & (bit - 1));
    for (std::size_t earlier = 0; earlier < word; ++earlier)
        before += std::popcount(row.kept[earlier]);
    return row.lengths[before * SparseRow::blockSize + to % SparseRow::blockSize];
}

} // namespace waysmith
