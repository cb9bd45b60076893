// The nodes of a 2D index as one forest, with the numbers that an inspector shows.
#pragma once

#include <waysmith/spatial/observer.hpp>

namespace waysmith::spatial {

struct MappedNode : NodeInfo<2> {
    Part part = Part::Moving;
    int depth = 0;
    std::size_t row = 0; ///< Among its parent's children, or among the roots.
    std::vector<std::size_t> children{};
    std::size_t total = 0; ///< Bodies in it and below it.
    /// The box tests that a ray which meets it can expect, by the surface area heuristic.
    double sahCost = 0;
};

struct IndexMap {
    IndexSettings settings{};
    std::vector<MappedNode> nodes{}; ///< Parents before their children.
    std::vector<std::size_t> roots{};
    std::vector<std::size_t> homes{}; ///< For each body, the first node that holds it.
    int deepest = 0;
    std::size_t mostLoad = 0;
    std::size_t bytes = 0;

    /// Its bodies have the ids from 0 up to `bodyCount`.
    static IndexMap of(const SpatialIndex<2>& index, const IndexSettings& settings,
                       std::size_t bodyCount);

    [[nodiscard]] std::optional<std::size_t> find(Part part, NodeKey key) const;
    /// The largest share of its area that a sibling also covers. Nothing in a grid, hash or sweep.
    [[nodiscard]] std::optional<double> siblingOverlap(std::size_t node) const;

    [[nodiscard]] std::vector<std::size_t> bodiesByDepth() const;
    /// How many leaves hold 1, 2, 3–4, 5–8 bodies, and so on.
    [[nodiscard]] std::vector<std::size_t> leavesByLoad() const;
    /// In plain English. `typicalSize` is that of a body.
    [[nodiscard]] std::vector<std::string> warnings(double typicalSize) const;
};

/// It hears the index's builds and single queries, on whatever thread makes them. Null for nobody.
void setObserver(const SpatialIndex<2>& index, IndexObserver<2>* observer);

/// The index's own exact tests, for picking. 0 from inside, and infinite for a miss.
double distanceTo(const Shape<2>& shape, const Vector<2>& point);
double distanceAlong(const Ray<3>& ray, const Shape<3>& shape);

} // namespace waysmith::spatial
