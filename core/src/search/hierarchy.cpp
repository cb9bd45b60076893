#include "search/hierarchy.hpp"

namespace waysmith {
namespace {

bool areDistinct(const Grid& grid, std::span<const CellIndex> cells) {
    std::vector<bool> isTaken(grid.cellCount());
    for (const CellIndex cell : cells) {
        if (cell >= isTaken.size() || isTaken[cell]) return false;
        isTaken[cell] = true;
    }
    return true;
}

} // namespace

Hierarchy::Hierarchy(const CostField& field, const Lists& lists, std::shared_ptr<const void> owner)
    : owner_(std::move(owner)),
      lists_(lists),
      numbering_(field.grid().width),
      map_(field.grid(), lists.open, lists.cells),
      factor_(field.factorRange().cheapest),
      hasLinks_(!field.links().all().empty()),
      hasShortLinks_(std::ranges::any_of(
          field.links().all(),
          [this](const LinkEdge& link) {
              return lengthOf(link, factor_) <
                     Dogleg(numbering_.cellOf(link.from), numbering_.cellOf(link.to)).length();
          })),
      knowsOnlyCells_(!hasLinks_ && field.view().shutEdges.empty()) {}

bool Hierarchy::isOf(const CostField& field) const {
    const auto own = Subgoals::of(field);
    return own && std::ranges::equal(own->open, lists_.open);
}

Result<std::shared_ptr<const Hierarchy>> Hierarchy::open(const CostField& field, const Lists& lists,
                                                         std::shared_ptr<const void> owner) {
    const Grid& grid = field.grid();
    if (grid.isHex() || lists.open.size() != (grid.cellCount() + 63) / 64 ||
        lists.cells.size() >= Leg::nowhere || !areDistinct(grid, lists.cells))
        return Error{"its subgoals do not fit the map"};
    if (lists.firstArc.size() != lists.cells.size() + 1 ||
        !std::ranges::is_sorted(lists.firstArc) || lists.firstArc.back() != lists.arcs.size() ||
        lists.halves.size() != lists.arcs.size())
        return Error{"its arcs are out of order"};
    const auto hierarchy = std::make_shared<Hierarchy>(field, lists, std::move(owner));
    for (NodeId node = 0; node < hierarchy->size(); ++node) {
        for (auto arc = lists.firstArc[node]; arc < lists.firstArc[node + 1]; ++arc) {
            if (!hierarchy->isSound(field, node, arc))
                return Error{"arc " + std::to_string(arc) + " is impossible"};
        }
    }
    if (lists.hubs.empty() && !lists.cells.empty()) {
        constexpr std::size_t mostHubs = 50'000'000;
        const auto made =
            std::make_shared<std::pair<HierarchyLists<OwnList>, std::shared_ptr<const void>>>();
        if (!findHubs(lists.firstArc, lists.arcs, mostHubs, made->first))
            return std::shared_ptr<const Hierarchy>();
        made->second = std::exchange(hierarchy->owner_, made);
        hierarchy->lists_.endOfHubs = made->first.endOfHubs;
        hierarchy->lists_.hubs = made->first.hubs;
        hierarchy->lists_.hops = made->first.hops;
    } else if (!hierarchy->hasSoundHubs()) {
        return Error{"its hubs are impossible"};
    }
    return std::shared_ptr<const Hierarchy>(hierarchy);
}

bool Hierarchy::hasSoundHubs() const {
    const Lists& own = lists_;
    if (own.endOfHubs.size() != size() || own.hops.size() != own.hubs.size() ||
        std::ranges::adjacent_find(own.endOfHubs, std::less_equal()) != own.endOfHubs.end() ||
        (size() > 0 && (own.endOfHubs.front() != own.hubs.size() || own.endOfHubs.back() == 0)))
        return false;
    for (NodeId node = 0; node < size(); ++node) {
        const std::span<const Leg> hubs = hubsOf(node);
        if (hubs.front().bits != Leg::of(0, node).bits) return false;
        for (std::size_t place = 1; place < hubs.size(); ++place) {
            const Hop hop = own.hops[firstHubOf(node) + place];
            if (hop.arc >= arcsOf(node).size()) return false;
            const Leg arc = arcsOf(node)[hop.arc];
            const std::span<const Leg> theirs = hubsOf(arc.node());
            if (hop.hub >= theirs.size() || hubs[place].length() > Leg::longest ||
                hubs[place].bits != theirs[hop.hub].bits + Leg::of(arc.length(), 0).bits)
                return false;
        }
    }
    return true;
}

bool Hierarchy::isSound(const CostField& field, NodeId lower, std::uint32_t arc) const {
    const Leg leg = lists_.arcs[arc];
    const NodeId higher = leg.node();
    if (higher <= lower || higher >= size() || leg.length() > Leg::longest) return false;
    const auto [skipped, toLower, toHigher] = lists_.halves[arc];
    if (lists_.halves[arc].isLink()) {
        const auto leads = [&](NodeId from, NodeId to) {
            return std::ranges::any_of(
                field.links().from(lists_.cells[from]), [&](const LinkEdge& link) {
                    return link.to == lists_.cells[to] && lengthOf(link, factor_) == leg.length();
                });
        };
        return leads(lower, higher) && leads(higher, lower);
    }
    if (skipped == Leg::nowhere) {
        const Cell from = cellOf(lower);
        const Cell to = cellOf(higher);
        const Compass compass(Layout::Square);
        const auto step = compass.between(from, to);
        return leg.length() == Dogleg(from, to).length() &&
               ((map_.isOpen(from) && map_.isOpenBetween(from, to)) ||
                (step && field.view().allows(from, *step) &&
                 field.view().allows(to, compass.opposite(*step))));
    }
    if (skipped >= lower) return false;
    const std::span<const Leg> parts = arcsOf(skipped);
    return std::max(toLower, toHigher) < parts.size() && parts[toLower].node() == lower &&
           parts[toHigher].node() == higher &&
           parts[toLower].length() + parts[toHigher].length() == leg.length();
}

} // namespace waysmith
