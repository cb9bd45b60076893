#include "search/path_measure.hpp"

namespace waysmith {

std::optional<PathStep> PathMeasure::step(Cell from, Cell to) const {
    if (!map_.grid.contains(from) || !map_.grid.contains(to)) return std::nullopt;
    std::optional<PathStep> best;
    if (const auto direction = compass_.between(from, to);
        direction && map_.allows(from, *direction)) {
        const Cost length = *direction < compass_.edges() ? straightLength : diagonalLength;
        const Cost surcharge = map_.hasSurcharges() ? surchargeOf(map_, from, to, length) : 0;
        if (surcharge < infiniteCost) best = {length * map_.factorAt(to) + surcharge};
    }
    for (const LinkEdge& link : links_.from(map_.indexOf(from))) {
        if (link.to != map_.indexOf(to)) continue;
        if (const Cost cost = costOf(link, map_, from, to);
            cost < (best ? best->cost : infiniteCost))
            best = {cost, link.joinEdge ? nullptr : &link};
    }
    return best;
}

std::optional<double> PathMeasure::costAlong(std::span<const Cell> cells) const {
    Cost walked = 0;
    double linked = 0;
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const auto next = step(cells[index - 1], cells[index]);
        if (!next) return std::nullopt;
        if (next->link != nullptr) {
            linked += next->cells();
        } else {
            walked += next->cost;
        }
    }
    return inCells(walked) + linked;
}

double PathMeasure::costOfWalkable(std::span<const Cell> cells) const {
    const bool isPlain = !map_.hasSurcharges() &&
                         (links_.all().empty() || std::ranges::all_of(cells, [&](Cell cell) {
                              return links_.from(map_.indexOf(cell)).empty();
                          }));
    if (!isPlain) return costAlong(cells).value_or(0);
    const Cost diagonal = map_.grid.isHex() ? straightLength : diagonalLength;
    Cost walked = 0;
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const Cell step = cells[index] - cells[index - 1];
        walked += ((step.x & step.y) != 0 ? diagonal : straightLength) *
                  map_.factors[map_.indexOf(cells[index])];
    }
    return inCells(walked);
}

} // namespace waysmith
