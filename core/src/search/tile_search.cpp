#include "search/tile_search.hpp"

#include "tables/patch_crossings.hpp"

namespace waysmith {
namespace {

constexpr std::size_t ringGates = TileGrid::ringGates;
constexpr std::size_t sideGates = TileGrid::side;

} // namespace

TableSearch::BothWays<const Patch*> TileSearch::locateEnds() {
    endTiles_ = {tables->tileGrid.tileOf(ends[0]), tables->tileGrid.tileOf(ends[1])};
    reached_.assign(tables->tiles.size(), {});
    lengths_.clear();
    heap_.clear();
    visited_.reset();
    return {&tableOf(endTiles_[0]).patch, &tableOf(endTiles_[1]).patch};
}

std::optional<TileSearch::Gate> TileSearch::gateAt(std::size_t tile, Cell cell) const {
    const Patch& patch = tableOf(tile).patch;
    if (patch.area.contains(cell)) {
        const auto found = std::lower_bound(patch.rim.begin() + ringGates, patch.rim.end(),
                                            field->map.indexOf(cell));
        if (found == patch.rim.end() || *found != field->map.indexOf(cell)) return std::nullopt;
        return Gate{tile, static_cast<std::size_t>(found - patch.rim.begin())};
    }
    const auto [x, y] = cell - Cell{patch.area.left - 1, patch.area.top - 1};
    const auto along = static_cast<std::size_t>(x) + static_cast<std::size_t>(y);
    return Gate{tile, x >= y ? along : ringGates - along};
}

Length TileSearch::lengthAt(Gate gate) const {
    const std::uint32_t first = reached_[gate.tile].first;
    return first != Reached::never ? lengths_[first + gate.number] : unreached;
}

Length* TileSearch::reach(std::size_t tile) {
    std::uint32_t& first = reached_[tile].first;
    if (first == Reached::never) {
        first = static_cast<std::uint32_t>(lengths_.size());
        lengths_.resize(first + 2 * tableOf(tile).width(), unreached);
    }
    return &lengths_[first];
}

void TileSearch::await(std::size_t tile, Length key) {
    if (key >= std::min(reached_[tile].key, best)) return;
    reached_[tile].key = key;
    heap_.push_back(std::uint64_t{key} << 32U | tile);
    std::ranges::push_heap(heap_, std::greater());
}

void TileSearch::offer(Gate gate, Cell cell, Length length) {
    if (length >= lengthAt(gate)) return;
    reach(gate.tile)[gate.number] = length;
    await(gate.tile, sumOf(length, leastBeyond(cell, 0)));
}

void TileSearch::setOut() {
    const std::vector<CellIndex>& rim = tableOf(endTiles_[0]).patch.rim;
    for (std::size_t gate = 0; gate < rim.size(); ++gate) {
        if (rim[gate] != noCell)
            offer({endTiles_[0], gate}, cellOf(rim[gate]), floods[0].lengthAt(cellOf(rim[gate])));
    }
}

bool TileSearch::beginVisit() {
    for (; !visited_; heap_.pop_back()) {
        if (heap_.empty() || heap_.front() >> 32U >= best) return false;
        const std::size_t tile = static_cast<std::uint32_t>(heap_.front());
        if (reached_[tile].key == heap_.front() >> 32U) visited_ = tile;
        std::ranges::pop_heap(heap_, std::greater());
    }
    reached_[*visited_].key = unreached;
    const TileTable& table = tableOf(*visited_);
    const Length* const lengths = reach(*visited_);
    const Length* const earlier = lengths + table.width();
    entering_.assign(lengths, earlier);
    fresh_.clear();
    next_ = 0;
    for (std::uint32_t gate = 0; gate < table.patch.rim.size(); ++gate) {
        if (lengths[gate] >= earlier[gate]) continue;
        // A gate that is as cheap to reach from the one beside it has nothing to add.
        const std::size_t before = (gate + ringGates - 1) % ringGates;
        if (gate >= ringGates ||
            lengths[gate] < std::min(lengths[before] + table.onward(before),
                                     lengths[(gate + 1) % ringGates] + table.backTo(gate)))
            fresh_.push_back(gate);
    }
    return true;
}

void TileSearch::relax(std::span<const std::uint32_t> gates) {
    const TileTable& table = tableOf(*visited_);
    const std::span<Length> lengths(reach(*visited_), table.width());
    rows_.clear();
    for (const std::uint32_t gate : gates)
        rows_.push_back(table.rowOf(gate, entering_[gate]));
    minPlus().relaxSparse(lengths, rows_);
    if (!watch) return;
    const std::vector<CellIndex>& rim = table.patch.rim;
    for (const std::uint32_t gate : gates) {
        if (rim[gate] == noCell) continue;
        watch.expand(cellOf(rim[gate]), Sweep::Forward);
        for (std::size_t to = 0; to < rim.size(); ++to) {
            if (rim[to] != noCell && entering_[gate] + table.between(gate, to) == lengths[to])
                watch.offer(cellOf(rim[to]), cellOf(rim[gate]), lengths[to], Sweep::Forward);
        }
    }
}

void TileSearch::goRound(const TileTable& table, std::span<Length> lengths) {
    const auto lower = [&](std::size_t from, std::size_t to, Length step) {
        if (lengths[from] + step >= lengths[to]) return false;
        lengths[to] = lengths[from] + step;
        const std::vector<CellIndex>& rim = table.patch.rim;
        if (watch && rim[to] != noCell && rim[from] != noCell)
            watch.offer(cellOf(rim[to]), cellOf(rim[from]), lengths[to], Sweep::Forward);
        return true;
    };
    // Each way goes on past where it began for as long as that gains.
    for (std::size_t turn = 0;; ++turn) {
        const std::size_t gate = turn % ringGates;
        if (!lower(gate, (gate + 1) % ringGates, table.onward(gate)) && turn >= ringGates) break;
    }
    for (std::size_t turn = 0;; ++turn) {
        const std::size_t gate = ringGates - 1 - turn % ringGates;
        if (!lower((gate + 1) % ringGates, gate, table.backTo(gate)) && turn >= ringGates) break;
    }
}

void TileSearch::handOn(std::size_t side) {
    const TileGrid& grid = tables->tileGrid;
    const Cell along = squareSteps[side];
    const auto neighbour = grid.tileAt(grid.placeOf(*visited_) + Cell{along.y, -along.x});
    if (!neighbour) return;
    Length* const theirs = reach(*neighbour);
    const Length* const own = reach(*visited_);
    const std::vector<CellIndex>& rim = tableOf(*visited_).patch.rim;
    Length key = unreached;
    for (std::size_t step = 0; step <= sideGates; ++step) {
        const std::size_t gate = (side * sideGates + step) % ringGates;
        Length& there = theirs[((side + 3) * sideGates - step) % ringGates];
        if (own[gate] >= there || rim[gate] == noCell) continue;
        there = own[gate];
        key = std::min(key, there + leastBeyond(cellOf(rim[gate]), 0));
    }
    await(*neighbour, key);
}

void TileSearch::followLinks() {
    const TileTable& table = tableOf(*visited_);
    for (std::size_t gate = 0; gate < table.patch.rim.size(); ++gate) {
        const Length length = lengthAt({*visited_, gate});
        if (length == unreached || table.patch.rim[gate] == noCell) continue;
        for (const LinkEdge& link : field->field->links().from(table.patch.rim[gate])) {
            const Cell end = cellOf(link.to);
            const auto beyond = gateAt(tables->tileGrid.tileOf(end), end);
            if (!beyond) continue;
            const Length further = sumOf(length, field->ofLink(link));
            offer(*beyond, end, further);
            if (watch) watch.offer(end, cellOf(link.from), further, Sweep::Forward);
        }
    }
}

void TileSearch::endVisit() {
    const TileTable& table = tableOf(*visited_);
    const std::span<Length> lengths(reach(*visited_), table.width());
    goRound(table, lengths);
    std::ranges::copy(lengths, lengths.data() + lengths.size());
    for (std::size_t gate = 0; *visited_ == endTiles_[1] && gate < table.patch.rim.size(); ++gate) {
        if (table.patch.rim[gate] == noCell) continue;
        const Cell cell = cellOf(table.patch.rim[gate]);
        if (lengths[gate] + floods[1].lengthAt(cell) >= best) continue;
        best = lengths[gate] + floods[1].lengthAt(cell);
        last_ = cell;
    }
    for (std::size_t side = 0; side < straightDirections; ++side)
        handOn(side);
    if (!field->field->links().all().empty()) followLinks();
    visited_.reset();
}

bool TileSearch::search(std::size_t& expansions) {
    while (visited_ || beginVisit()) {
        const std::size_t count = std::min(expansions, fresh_.size() - next_);
        relax(std::span(fresh_).subspan(next_, count));
        expansions -= count;
        next_ += count;
        if (next_ < fresh_.size()) return false;
        endVisit();
    }
    return true;
}

std::optional<Cell> TileSearch::legTo(Cell cell, Length length) {
    std::optional<Cell> start;
    const auto tryFrom = [&](const TileTable* across, Gate from, Length step) {
        const CellIndex index = tableOf(from.tile).patch.rim[from.number];
        if (start || step == 0 || lengthAt(from) + step != length || index == noCell) return;
        legs_.push_back({across, cell, step});
        start = cellOf(index);
    };
    tables->tileGrid.forEachTouching(CellRect::of(cell), [&](std::size_t tile) {
        const auto gate = gateAt(tile, cell);
        if (!gate) return;
        const TileTable& table = tableOf(tile);
        if (gate->number < ringGates) {
            const std::size_t before = (gate->number + ringGates - 1) % ringGates;
            tryFrom(&table, {tile, before}, table.onward(before));
            tryFrom(&table, {tile, (gate->number + 1) % ringGates}, table.backTo(gate->number));
        }
        for (std::size_t from = 0; from < table.patch.rim.size() && !start; ++from) {
            if (lengthAt({tile, from}) < length)
                tryFrom(&table, {tile, from}, table.between(from, gate->number));
        }
    });
    for (const LinkEdge& link : field->field->reversedLinks().from(field->map.indexOf(cell))) {
        const Cell from = cellOf(link.to);
        if (const auto gate = gateAt(tables->tileGrid.tileOf(from), from))
            tryFrom(nullptr, *gate, field->ofLink(link, from, cell));
    }
    return start;
}

bool TileSearch::fillIn(Path& path) {
    legs_.clear();
    const CellRect flooded = tableOf(endTiles_[0]).patch.area.grown(1);
    Cell first = last_;
    for (Length length = best - floods[1].lengthAt(last_);
         !flooded.contains(first) || floods[0].lengthAt(first) != length;
         length -= legs_.back().length) {
        const auto before = legTo(first, length);
        if (!before || legs_.size() > field->map.factors.size()) return false;
        first = *before;
    }
    floods[0].trace(first, path.cells);
    path.coarse.assign({ends[0]});
    if (first != ends[0]) path.coarse.push_back(first);
    std::ranges::reverse(legs_);
    for (const Leg& leg : legs_) {
        const Cell from = path.cells.back();
        const bool holds = leg.tile == nullptr
                               ? field->takeLink(from, leg.to, leg.length, path.cells)
                               : field->walkStraight(from, leg.to, leg.length, path.cells) ||
                                     crossing.cross(*field, leg.tile->patch, leg.tile->cheapest,
                                                    {from, leg.to}, leg.length, path.cells);
        if (!holds) return false;
        path.coarse.push_back(leg.to);
    }
    floods[1].trace(last_, path.cells);
    if (last_ != ends[1]) path.coarse.push_back(ends[1]);
    return true;
}

std::size_t TileSearch::bytes() const {
    return TableSearch::bytes() + lengths_.capacity() * sizeof(Length) +
           reached_.capacity() * sizeof(Reached);
}

} // namespace waysmith
