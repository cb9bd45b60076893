#include "level/cost_field.hpp"

#include <algorithm>

namespace waysmith {

JumpTable::JumpTable(std::vector<Jump> jumps) : jumps_(std::move(jumps)) {
    std::sort(jumps_.begin(), jumps_.end());
    for (const Jump& jump : jumps_)
        mayStartAt_.set(jump.from % filterBits);
}

std::span<const Jump> JumpTable::search(CellIndex cell) const {
    const auto found = std::ranges::equal_range(jumps_, cell, {}, &Jump::from);
    return {found.begin(), found.end()};
}

} // namespace waysmith
