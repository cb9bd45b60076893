#include "search/patch_search.hpp"

#include "search/dogleg.hpp"

#include <waysmith/base/hints.hpp>

namespace waysmith {
namespace {

/// The open list's buckets suit keys of about this size.
constexpr Cost keyOf(Cost length) {
    return 64 * length;
}

} // namespace

bool TableField::walkStraight(Cell from, Cell to, Length length, std::vector<Cell>& cells) const {
    auto runs = runsBetween(map.grid, from, to);
    const Cost atFactorOne =
        Cost{runs[0].steps} * stepOf(runs[0].direction) + Cost{runs[1].steps} * straightStep;
    // Over several terrains it is seldom the cheapest way, and takes long to find out.
    const Factor factor = map.factors[map.indexOf(to)];
    if (atFactorOne * factor != length) return false;
    const std::size_t before = cells.size();
    cells.resize(before + static_cast<std::size_t>(runs[0].steps + runs[1].steps));
    const auto walk = [&] {
        Cell* next = &cells[before - 1];
        Cell at = from;
        for (const auto [direction, steps] : runs) {
            for (int step = 0; step < steps; ++step) {
                if (!map.allows(at, direction)) return false;
                const Cell beyond = compass.beyond(at, direction);
                if (hasSurcharges ? ofMove(at, direction, beyond) != stepOf(direction) * factor
                                  : map.factors[map.indexOf(beyond)] != factor)
                    return false;
                *++next = at = beyond;
            }
        }
        return true;
    };
    if (walk()) return true;
    std::swap(runs[0], runs[1]);
    if (runs[0].steps > 0 && runs[1].steps > 0 && walk()) return true;
    cells.resize(before);
    return false;
}

bool TableField::takeLink(Cell from, Cell to, Length length, std::vector<Cell>& cells) const {
    const bool isThere =
        std::ranges::any_of(field->links().from(map.indexOf(from)), [&](const LinkEdge& link) {
            return link.to == map.indexOf(to) && ofLink(link, from, to) <= length;
        });
    if (isThere) cells.push_back(to);
    return isThere;
}

void PatchSearch::reset(const TableField& field, const Patch& patch, Cell end, Sweep sweep) {
    const CellRect block = patch.area.grown(1).clippedTo(field.map.grid.bounds()).grown(1);
    const auto width = static_cast<std::size_t>(block.width());
    area_ = patch.area;
    corner_ = {block.left, block.top};
    places_ = Numbering(block.width());
    sweep_ = sweep;
    hasLinks_ = !patch.links.empty();
    lengths_.assign(width * block.height(), unreached);
    std::fill_n(lengths_.begin(), width, 0);
    std::fill_n(lengths_.rbegin(), width, 0);
    for (std::size_t row = width; row < lengths_.size(); row += width)
        lengths_[row - 1] = lengths_[row] = 0;
    if (parents_.size() < lengths_.size()) parents_.resize(lengths_.size());
    open_.clear();
    lengths_[placeOf(end)] = 0;
    parents_[placeOf(end)] = placeOf(end);
}

bool PatchSearch::closeNext(NodeId& place) {
    do {
        if (!open_.pop(place)) return false;
    } while ((parents_[place] & closedBit) != 0);
    parents_[place] |= closedBit;
    return true;
}

template <Sweep sweep, class Open>
void PatchSearch::expand(const TableField& field, NodeId place, const Open& open) const {
    constexpr bool forwards = sweep == Sweep::Forward;
    const Cell cell = cellAt(place);
    const CellIndex index = field.numbering.nodeOf(cell);
    const Length own = lengths_[place];
    const Factor* const factors = field.map.factors.data();
    const unsigned all = (1U << field.compass.directions()) - 1;
    for (unsigned moves = forwards ? field.map.moves[index] : all; moves != 0; moves &= moves - 1) {
        const auto direction = static_cast<Direction>(std::countr_zero(moves));
        const Cell next = field.compass.beyond(cell, direction);
        const NodeId beyond = placeOf(next);
        // Most steps are no gain even before their surcharges.
        Length length = own + field.stepOf(direction) *
                                  factors[forwards ? field.numbering.nodeOf(next) : index];
        if (length >= lengths_[beyond]) continue;
        if (!forwards || field.hasSurcharges) {
            length = own + (forwards ? field.ofMove(cell, direction, next)
                                     : field.ofMove(next, field.compass.opposite(direction), cell));
            if (length >= lengths_[beyond]) continue;
        }
        open(beyond, next, length);
    }
    if (hasLinks_ && area_.contains(cell)) followLinks<sweep>(field, cell, open);
}

template <Sweep sweep, class Open>
void PatchSearch::followLinks(const TableField& field, Cell cell, const Open& open) const {
    constexpr bool forwards = sweep == Sweep::Forward;
    const CellIndex index = field.numbering.nodeOf(cell);
    const Length own = lengthAt(cell);
    for (const LinkEdge& link :
         (forwards ? field.field->links() : field.field->reversedLinks()).from(index)) {
        const Cell next = field.numbering.cellOf(link.to);
        const Length length =
            own + (forwards ? field.ofLink(link, cell, next) : field.ofLink(link, next, cell));
        if (area_.contains(next) && length < lengths_[placeOf(next)])
            open(placeOf(next), next, length);
    }
}

void PatchSearch::beginFlood(const TableField& field, const Patch& patch, Cell end, Sweep sweep,
                             TableWatch& watch) {
    reset(field, patch, end, sweep);
    if (area_.contains(end)) open_.push(0, placeOf(end));
    if (watch) watch.offer(end, end, 0, sweep);
}

template <Sweep sweep>
WAYSMITH_FLATTEN bool PatchSearch::floodOneWay(const TableField& field, std::size_t& expansions,
                                               TableWatch& watch) {
    for (NodeId place = 0; expansions > 0; --expansions) {
        if (!closeNext(place)) return true;
        if (watch) watch.expand(cellAt(place), sweep);
        expand<sweep>(field, place, [&](NodeId next, Cell cell, Length length) {
            lengths_[next] = length;
            parents_[next] = place;
            if (area_.contains(cell)) open_.push(keyOf(length), next);
            if (watch) watch.offer(cell, cellAt(place), length, sweep);
        });
    }
    return false;
}

bool PatchSearch::flood(const TableField& field, std::size_t& expansions, TableWatch& watch) {
    return sweep_ == Sweep::Forward ? floodOneWay<Sweep::Forward>(field, expansions, watch)
                                    : floodOneWay<Sweep::Backward>(field, expansions, watch);
}

void PatchSearch::trace(Cell reached, std::vector<Cell>& cells) const {
    const auto before = std::ssize(cells);
    if (sweep_ == Sweep::Forward) cells.push_back(reached);
    for (NodeId place = placeOf(reached); lengths_[place] > 0;) {
        place = parents_[place] & ~closedBit;
        cells.push_back(cellAt(place));
    }
    if (sweep_ == Sweep::Forward) std::reverse(cells.begin() + before, cells.end());
}

WAYSMITH_FLATTEN bool PatchSearch::cross(const TableField& field, const Patch& patch,
                                         Factor cheapest, std::array<Cell, 2> ends, Length length,
                                         std::vector<Cell>& cells) {
    const Cell goal = ends[1];
    reset(field, patch, ends[0], Sweep::Forward);
    const Grid& grid = field.map.grid;
    const Length perStep = hasLinks_ ? 0 : straightStep * cheapest;
    const Length perDiagonal = hasLinks_ || grid.diagonals == Diagonals::Never
                                   ? perStep
                                   : diagonalStep * cheapest - perStep;
    const auto estimateAt = [&](Cell cell) -> Cost {
        if (grid.isHex())
            return Cost{perStep} *
                   hexDistance(toAxial(grid.layout, cell), toAxial(grid.layout, goal));
        const int across = std::abs(cell.x - goal.x);
        const int down = std::abs(cell.y - goal.y);
        return Cost{perStep} * std::max(across, down) + Cost{perDiagonal} * std::min(across, down);
    };
    const NodeId last = placeOf(goal);
    // As the length is known, the search may be greedy: it goes on until it has matched that.
    constexpr Cost whole = 16;
    constexpr Cost greed = 12;
    const Cost first = estimateAt(ends[0]);
    const Cost weight =
        first > 0 ? whole + std::max<Cost>(length - first, 0) * greed / first : whole;
    open_.push(0, placeOf(ends[0]));
    for (NodeId place = 0; lengths_[last] > length;) {
        if (!closeNext(place)) return false;
        expand<Sweep::Forward>(field, place, [&](NodeId next, Cell cell, Length own) {
            const Cost rest = estimateAt(cell);
            if (own + rest > length) return;
            lengths_[next] = own;
            parents_[next] = place;
            open_.push(keyOf(std::max<Cost>(own + (rest - first) * weight / whole, 0)), next);
        });
    }
    cells.pop_back();
    trace(goal, cells);
    return true;
}

std::size_t PatchSearch::bytes() const {
    return lengths_.capacity() * sizeof(Length) + parents_.capacity() * sizeof(NodeId) +
           open_.bytes();
}

} // namespace waysmith
