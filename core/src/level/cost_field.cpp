#include "level/cost_field.hpp"

#include <algorithm>

namespace waysmith {

void FactorRange::include(std::span<const Factor> factors) {
    Factor lowest = cheapest;
    Factor highest = dearest;
    for (const Factor factor : factors) {
        lowest = std::min(lowest, factor > 0 ? factor : Factor{maxFactor});
        highest = std::max(highest, factor);
    }
    *this = {lowest, highest};
}

void FactorRange::include(FactorRange other) {
    *this = {std::min(cheapest, other.cheapest), std::max(dearest, other.dearest)};
}

JumpTable::JumpTable(std::vector<Jump> jumps) : jumps_(std::move(jumps)) {
    std::sort(jumps_.begin(), jumps_.end());
    for (const Jump& jump : jumps_)
        mayStartAt_.set(jump.from % filterBits);
}

std::span<const Jump> JumpTable::search(CellIndex cell) const {
    return {std::ranges::lower_bound(jumps_, cell, {}, &Jump::from),
            std::ranges::upper_bound(jumps_, cell, {}, &Jump::from)};
}

JumpTable JumpTable::reversed() const {
    std::vector<Jump> jumps = jumps_;
    for (Jump& jump : jumps)
        std::swap(jump.from, jump.to);
    return JumpTable(std::move(jumps));
}

bool CostView::isShut(Cell cell, Direction direction) const {
    const auto found = std::ranges::lower_bound(shutEdges, indexOf(cell), {}, &ShutEdges::cell);
    return found != shutEdges.end() && found->cell == indexOf(cell) &&
           (found->directions >> direction & 1U) != 0;
}

void CostField::setJumps(JumpTable jumps) {
    reversedJumps_ = jumps.reversed();
    jumps_ = std::move(jumps);
}

} // namespace waysmith
