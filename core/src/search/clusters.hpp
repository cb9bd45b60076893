// The coarse graph of hierarchical search: square clusters of cells, joined at portals.
//
// A cluster depends only on its own cells and those round it. It is made when a search first enters
// it, and an edit drops just the clusters that it touched.
#pragma once

#include "search/best_first.hpp"

#include <waysmith/grid/tiles.hpp>

namespace waysmith {

inline constexpr int clusterSide = 16;
using ClusterTiles = Tiling<clusterSide>;

/// A step from one cluster into another, which stands for those beside it.
struct BorderStep {
    Cell from{};
    Cell to{};
};

/// Both into and out of the cluster. Any step across its border can be swapped for one of these.
std::vector<BorderStep> crossingsOf(const CostView& map, std::size_t tile);

struct Cluster {
    struct Edge {
        NodeId from = 0;
        NodeId to = 0;
        Cost cost = 0;

        friend auto operator<=>(const Edge&, const Edge&) = default;
    };

    std::vector<NodeId> portals; ///< Sorted: its ends of crossings and of links.
    std::vector<Edge> edges;     ///< Sorted: from its portals, to each other and out of it.

    friend bool operator==(const Cluster&, const Cluster&) = default;
};

class Clusters final : public DerivedData {
public:
    static constexpr Slot slot = Slot::Clusters;

    explicit Clusters(const CostField& field) : Clusters(ClusterTiles(field.grid().bounds())) {}

    [[nodiscard]] std::unique_ptr<DerivedData> clone() const override;
    void repair(const CostField& field, std::span<const CellRect> areas) override;

    [[nodiscard]] const ClusterTiles& tiles() const { return tiles_; }
    /// Safe on any thread. `scratch` is used only if the cluster has to be made.
    [[nodiscard]] const Cluster& at(const CostField& field, std::size_t tile,
                                    BestFirst& scratch) const;
    [[nodiscard]] bool isMade(std::size_t tile) const { return clusters_[tile].get() != nullptr; }

private:
    explicit Clusters(const ClusterTiles& tiles) : tiles_(tiles), clusters_(tiles.count()) {}

    ClusterTiles tiles_;
    mutable std::vector<MadeOnce<Cluster>> clusters_;
};

} // namespace waysmith
