#include "search/table_search.hpp"

#include "search/path_measure.hpp"

namespace waysmith {

void TableSearch::begin(const CostField& costs, const PathTables& own, const Query& query,
                        SearchObserver* observer) {
    field.emplace(costs);
    tables = &own;
    ends = {query.start, query.goal};
    watch.reset(observer);
    best = direct_ = unreached;
    flooded_ = expanded_ = 0;
    const auto patches = locateEnds();
    sharesPatch_ = patches[0] == patches[1];
    for (const std::size_t way : {0U, 1U}) {
        const auto sweep = static_cast<Sweep>(way);
        estimates_[way] = Estimate(costs, ends[1 - way], Heuristic::Auto, 1, sweep);
        floods[way].beginFlood(*field, *patches[way], ends[way], sweep, watch);
    }
}

Length TableSearch::leastBeyond(Cell cell, std::size_t way) const {
    const Estimate& estimate = estimates_[way];
    const Cost least = field->map.grid.isHex() ? estimate.onHexes(cell) : estimate.onSquares(cell);
    constexpr Cost costOfLength = straightLength / straightStep + 1;
    // Each link on the way may have been rounded down.
    constexpr Cost rounding = mostLinkGroups;
    return static_cast<Length>(std::clamp<Cost>(least / costOfLength - rounding, 0, unreached));
}

bool TableSearch::run(std::size_t expansions) {
    std::size_t left = expansions;
    while (flooded_ < floods.size() && floods[flooded_].flood(*field, left, watch)) {
        if (++flooded_ < floods.size()) continue;
        if (sharesPatch_) best = direct_ = floods[0].lengthAt(ends[1]);
        setOut();
    }
    const bool hasEnded = flooded_ == floods.size() && search(left);
    expanded_ += expansions - left;
    return hasEnded;
}

bool TableSearch::extract(Path& path) {
    if (best == unreached) return false;
    if (best == direct_) {
        floods[0].trace(ends[1], path.cells);
    } else if (!fillIn(path)) {
        path.cells.clear();
        path.coarse.clear();
        return false;
    }
    path.cost = PathMeasure(*field->field).costOfWalkable(path.cells);
    return true;
}

std::size_t TableSearch::bytes() const {
    return floods[0].bytes() + floods[1].bytes() + crossing.bytes();
}

} // namespace waysmith
