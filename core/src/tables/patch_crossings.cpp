#include "tables/patch_crossings.hpp"

namespace waysmith {

PatchCrossings::PatchCrossings(const CostField& field, const Patch& patch) {
    if (patch.rim.empty()) return;
    const StepLengths steps(field);
    const CostView& map = steps.map;
    const CellRect cells = patch.area.grown(1).clippedTo(map.grid.bounds());
    const CellRect block = cells.grown(1);
    const auto placeOf = [&](Cell cell) {
        return static_cast<std::uint32_t>((cell.y - block.top) * block.width() + cell.x -
                                          block.left);
    };
    const auto count = static_cast<std::size_t>(block.width()) * block.height();
    Spread::Entrances shut{};
    shut.fill(unreached);
    spread_.stride = block.width();
    spread_.entrances.assign(count, shut);
    spread_.isStale.assign(count, 0);
    forEachCell(cells, [&](Cell from) {
        if (map.factors[map.indexOf(from)] <= 0) return;
        spread_.open.push_back(placeOf(from));
        for (Direction direction = 0; direction < steps.compass.directions(); ++direction) {
            const Cell to = steps.compass.beyond(from, direction);
            if (!cells.contains(to)) continue;
            const int round = 3 * (from.y - to.y + 1) + from.x - to.x + 1;
            spread_.entrances[placeOf(to)][round > 4 ? round - 1 : round] =
                steps.ofMove(from, direction, to);
        }
    });
    for (const CellIndex cell : patch.rim)
        rim_.push_back(cell != noCell ? placeOf(map.cellOf(cell)) : 0);
    for (const LinkEdge& link : patch.links)
        links_.push_back(
            {placeOf(map.cellOf(link.from)), placeOf(map.cellOf(link.to)), steps.ofLink(link)});
    crossings_.reserve(rim_.size() * rim_.size());
}

void PatchCrossings::wakeRound(std::size_t place) {
    for (const std::size_t middle : {place - spread_.stride, place, place + spread_.stride})
        std::fill_n(&spread_.isStale[middle - 1], 3, 1);
}

bool PatchCrossings::followLinks() {
    bool hasDropped = false;
    for (const auto [from, to, length] : links_) {
        const Spread::Lengths before = spread_.lengths[to];
        minPlus().relax(spread_.lengths[to],
                        std::array{TableRow{spread_.lengths[from].data(), length}});
        if (spread_.lengths[to] == before) continue;
        wakeRound(to);
        hasDropped = true;
    }
    return hasDropped;
}

std::size_t PatchCrossings::step() {
    const auto sources =
        std::span(rim_).subspan(done_, std::min(Spread::sources, rim_.size() - done_));
    Spread::Lengths none{};
    none.fill(unreached);
    spread_.lengths.assign(spread_.isStale.size(), none);
    for (std::size_t source = 0; source < sources.size(); ++source) {
        if (sources[source] == 0) continue;
        spread_.lengths[sources[source]][source] = 0;
        wakeRound(sources[source]);
    }
    // The rim goes clockwise from the top, so its first half spreads best from there.
    bool forwards = 2 * done_ + sources.size() <= rim_.size();
    std::size_t sweeps = 0;
    for (bool goesOn = true; goesOn; forwards = !forwards, ++sweeps) {
        goesOn = minPlus().sweep(spread_, forwards);
        goesOn = followLinks() || goesOn;
    }
    crossings_.resize((done_ + sources.size()) * rim_.size());
    for (std::size_t to = 0; to < rim_.size(); ++to) {
        for (std::size_t source = 0; source < sources.size(); ++source)
            crossings_[(done_ + source) * rim_.size() + to] = spread_.lengths[rim_[to]][source];
    }
    done_ += sources.size();
    return 16 + spread_.open.size() * (12 + sweeps) / 6;
}

Factor cheapestIn(const CostView& map, CellRect area) {
    const CellRect cells = area.grown(1).clippedTo(map.grid.bounds());
    FactorRange range;
    for (int y = cells.top; y < cells.bottom; ++y)
        range.include(map.factors.subspan(map.indexOf({cells.left, y}), cells.width()));
    return range.cheapest;
}

} // namespace waysmith
