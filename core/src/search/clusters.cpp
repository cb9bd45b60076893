#include "search/clusters.hpp"

#include "search/path_measure.hpp"
#include "search/tunable_graph.hpp"

namespace waysmith {
namespace {

/// In cells along a border. Closer portals give cheaper paths and slower searches.
constexpr int portalSpacing = 8;

int placeOnBorder(const BorderStep& crossing) {
    return crossing.from.x + crossing.from.y + crossing.to.x + crossing.to.y;
}

/// Whether a unit can get from either crossing to the other, on both sides of the border.
bool areSideBySide(const CostView& map, const Compass& compass, const BorderStep& a,
                   const BorderStep& b) {
    const auto joined = [&](Cell one, Cell other) {
        const auto direction = compass.between(one, other);
        return one == other || (direction && map.allows(one, *direction) &&
                                map.allows(other, compass.opposite(*direction)));
    };
    return joined(a.from, b.from) && joined(a.to, b.to);
}

/// Of each stretch of an opening: the cheapest crossing, and of those the nearest to its middle.
void chooseFromOpening(const CostView& map, std::span<const BorderStep> opening,
                       std::vector<BorderStep>& chosen) {
    const int cells = (placeOnBorder(opening.back()) - placeOnBorder(opening.front())) / 2;
    const std::size_t stretches = std::min<std::size_t>(cells / portalSpacing + 1, opening.size());
    for (std::size_t index = 0; index < stretches; ++index) {
        const std::size_t first = index * opening.size() / stretches;
        const auto stretch =
            opening.subspan(first, (index + 1) * opening.size() / stretches - first);
        const int middle = (placeOnBorder(stretch.front()) + placeOnBorder(stretch.back())) / 2;
        chosen.push_back(*std::ranges::min_element(stretch, {}, [&](const BorderStep& crossing) {
            return std::pair(map.factorAt(crossing.from) + map.factorAt(crossing.to),
                             std::abs(placeOnBorder(crossing) - middle));
        }));
    }
}

/// Every step over the cluster's border, by the tiles that it leaves and enters.
auto borderSteps(const CostView& map, const Compass& compass, std::size_t tile) {
    const ClusterTiles tiles(map.grid.bounds());
    const CellRect area = tiles.boundsOf(tile);
    // Under the other rules, straight steps can stand in for any diagonal.
    const std::size_t directions =
        map.grid.diagonals == Diagonals::Always ? compass.directions() : compass.edges();
    std::map<std::pair<std::size_t, std::size_t>, std::vector<BorderStep>> steps;
    for (int y = area.top; y < area.bottom; ++y) {
        const bool isEdgeRow = y == area.top || y == area.bottom - 1;
        for (int x = area.left; x < area.right;
             x += isEdgeRow ? 1 : std::max(area.width() - 1, 1)) {
            for (Direction direction = 0; direction < directions; ++direction) {
                const Cell beyond = compass.beyond({x, y}, direction);
                if (area.contains(beyond) || !map.grid.contains(beyond)) continue;
                if (map.allows({x, y}, direction))
                    steps[{tile, tiles.tileOf(beyond)}].push_back({{x, y}, beyond});
                if (map.allows(beyond, compass.opposite(direction)))
                    steps[{tiles.tileOf(beyond), tile}].push_back({beyond, {x, y}});
            }
        }
    }
    return steps;
}

void addLinks(const CostField& field, CellRect area, Cluster& cluster) {
    const CostView map = field.view();
    for (int y = area.top; y < area.bottom && !field.links().all().empty(); ++y) {
        for (NodeId node = map.indexOf({area.left, y}); node < map.indexOf({area.right, y});
             ++node) {
            for (const LinkEdge& link : field.links().from(node))
                cluster.edges.push_back({node, link.to, costOf(link)});
            if (!field.links().from(node).empty() || !field.reversedLinks().from(node).empty())
                cluster.portals.push_back(node);
        }
    }
}

Cluster makeCluster(const CostField& field, std::size_t tile, BestFirst& scratch) {
    const CostView map = field.view();
    const CellRect area = ClusterTiles(map.grid.bounds()).boundsOf(tile);
    const PathMeasure measure(field);
    Cluster cluster;
    for (const auto [from, to] : crossingsOf(map, tile)) {
        cluster.portals.push_back(map.indexOf(area.contains(from) ? from : to));
        if (area.contains(from))
            cluster.edges.push_back(
                {map.indexOf(from), map.indexOf(to), measure.step(from, to)->cost});
    }
    addLinks(field, area, cluster);
    std::ranges::sort(cluster.portals);
    cluster.portals.erase(std::unique(cluster.portals.begin(), cluster.portals.end()),
                          cluster.portals.end());

    const TunableGraph inside(field, {.within = area});
    for (const NodeId from : cluster.portals) {
        scratch.search(inside, map.grid.cellCount(), from, noNode);
        for (const NodeId to : cluster.portals) {
            if (to != from && scratch.nodes().isReached(to))
                cluster.edges.push_back({from, to, scratch.nodes().g(to)});
        }
    }
    std::sort(cluster.edges.begin(), cluster.edges.end());
    cluster.edges.shrink_to_fit();
    return cluster;
}

} // namespace

std::vector<BorderStep> crossingsOf(const CostView& map, std::size_t tile) {
    const Compass compass(map.grid.layout);
    std::vector<BorderStep> chosen;
    for (auto& [tiles, steps] : borderSteps(map, compass, tile)) {
        // The same order from either cluster and in either direction, so that all choose alike.
        std::ranges::sort(steps, {}, [&](const BorderStep& crossing) {
            return std::pair(placeOnBorder(crossing),
                             std::minmax({map.indexOf(crossing.from), map.indexOf(crossing.to)}));
        });
        auto first = steps.begin();
        for (auto next = first + 1; first != steps.end(); ++next) {
            if (next != steps.end() && areSideBySide(map, compass, next[-1], *next)) continue;
            chooseFromOpening(map, {first, next}, chosen);
            first = next;
            if (next == steps.end()) break;
        }
    }
    return chosen;
}

std::unique_ptr<DerivedData> Clusters::clone() const {
    std::unique_ptr<Clusters> copy(new Clusters(tiles_));
    for (std::size_t tile = 0; tile < clusters_.size(); ++tile) {
        if (const Cluster* made = clusters_[tile].get())
            copy->clusters_[tile].get([made] { return std::make_unique<Cluster>(*made); });
    }
    return copy;
}

void Clusters::repair(const CostField& /*field*/, std::span<const CellRect> areas) {
    for (const std::size_t tile : tiles_.touching(areas, 1))
        clusters_[tile].reset();
}

const Cluster& Clusters::at(const CostField& field, std::size_t tile, BestFirst& scratch) const {
    return clusters_[tile].get(
        [&] { return std::make_unique<Cluster>(makeCluster(field, tile, scratch)); });
}

} // namespace waysmith
