#include "costs/cost_field.hpp"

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

LinkTable::LinkTable(std::vector<LinkEdge> links) : links_(std::move(links)) {
    std::sort(links_.begin(), links_.end());
    for (const LinkEdge& link : links_)
        mayStartAt_.set(link.from % filterBits);
}

std::span<const LinkEdge> LinkTable::search(CellIndex cell) const {
    return {std::ranges::lower_bound(links_, cell, {}, &LinkEdge::from),
            std::ranges::upper_bound(links_, cell, {}, &LinkEdge::from)};
}

LinkTable LinkTable::reversed() const {
    std::vector<LinkEdge> links = links_;
    for (LinkEdge& link : links)
        std::swap(link.from, link.to);
    return LinkTable(std::move(links));
}

bool CostView::isShut(Cell cell, Direction direction) const {
    const auto found = std::ranges::lower_bound(shutEdges, indexOf(cell), {}, &ShutEdges::cell);
    return found != shutEdges.end() && found->cell == indexOf(cell) &&
           (found->directions >> direction & 1U) != 0;
}

const LinkEdge* LinkTable::joinFrom(CellIndex cell, Direction edge) const {
    const auto links = from(cell);
    const auto found = std::ranges::find(links, std::optional(static_cast<std::uint8_t>(edge)),
                                         &LinkEdge::joinEdge);
    return found != links.end() ? &*found : nullptr;
}

bool CostField::regionsTellAll() const {
    const CostView map = view();
    return map.situation == nullptr && !map.mayHaveOneWayMoves() &&
           std::ranges::equal(links().all(), reversedLinks().all());
}

void CostField::setLinks(LinkTable links, const Grid& grid) {
    LinkTable reversed = links.reversed();
    std::vector<LinkGroup> groups = groupsOf(links.all(), grid);
    links_ =
        std::make_shared<Links>(Links{std::move(links), std::move(reversed), std::move(groups)});
}

} // namespace waysmith
