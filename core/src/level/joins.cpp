#include <waysmith/level/joins.hpp>

#include <tuple>

namespace waysmith {
namespace {

std::tuple<int, int, Direction> edgeKeyOf(const JoinStep& step) {
    return {step.from.y, step.from.x, step.edge};
}

} // namespace

std::array<Barrier, 2> thinWallsOf(const Join& join, const Grid& grid) {
    return {{{join.from, grid.onFloor(join.to, grid.floorOf(join.from))},
             {join.to, grid.onFloor(join.from, grid.floorOf(join.to))}}};
}

JoinTable::JoinTable(const Level& level) {
    const Compass compass(level.grid.layout);
    for (const Join& join : level.joins) {
        const Barrier wall = thinWallsOf(join, level.grid)[0];
        const Direction edge = compass.between(wall.from, wall.to).value_or(0);
        steps_.push_back({join.from, edge, join.to});
        steps_.push_back({join.to, compass.opposite(edge), join.from});
    }
    const auto keyOf = [](const JoinStep& step) {
        return std::tuple(edgeKeyOf(step), step.to.y, step.to.x);
    };
    std::ranges::sort(steps_, {}, keyOf);
    const auto isSame = [&](const JoinStep& a, const JoinStep& b) { return keyOf(a) == keyOf(b); };
    steps_.erase(std::unique(steps_.begin(), steps_.end(), isSame), steps_.end());
}

std::span<const JoinStep> JoinTable::inRowsOf(CellRect area) const {
    const auto rowOf = [](const JoinStep& step) { return step.from.y; };
    return {std::ranges::lower_bound(steps_, area.top, {}, rowOf),
            std::ranges::lower_bound(steps_, std::max(area.top, area.bottom), {}, rowOf)};
}

std::optional<Cell> JoinTable::beyond(Cell cell, Direction edge) const {
    const auto found = std::ranges::lower_bound(steps_, edgeKeyOf({cell, edge}), {}, edgeKeyOf);
    if (found == steps_.end() || found->from != cell || found->edge != edge) return std::nullopt;
    return found->to;
}

} // namespace waysmith
