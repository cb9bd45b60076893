// Who sees whom, checked a few watchers at a time. Sight and play both ask here.
#pragma once

#include "world/world.hpp"

#include <waysmith/sight/detection.hpp>
#include <waysmith/spatial/spatial_index.hpp>

namespace waysmith {

/// A unit in a running world.
struct Watcher {
    ObjectId id{};
    std::shared_ptr<const Unit> unit{};
    Pose pose{};
    bool isPresent = true; ///< Otherwise it neither sees nor is seen.
    bool looks = true;
    std::vector<SightEvent> skills{}; ///< Those under way.
    std::vector<std::size_t> seen{};  ///< At its last check; sorted.
    double phase = 0;                 ///< Seconds into each interval at which it checks.
    double nextCheck = 0;

    [[nodiscard]] bool sees(std::size_t target) const {
        return std::ranges::binary_search(seen, target);
    }
};

class Perception {
public:
    /// Told of each watcher that has looked, and of those whom it saw before.
    using Checked = std::function<void(std::size_t watcher, std::span<const std::size_t> before)>;

    /// The level's units become the watchers, in their order.
    explicit Perception(const Level& level);
    Perception(const Perception& other) : watchers(other.watchers) {}

    void checkThoseDue(World& world, double time, const Checked& checked);

    [[nodiscard]] std::vector<SeenPair> seenPairs() const;

    std::vector<Watcher> watchers;

private:
    /// As seen from above, so that floors lie over one another.
    void indexPlaces(const Grid& grid);

    spatial::SpatialIndex<2> places_;
    std::vector<Point> indexed_; ///< Where `places_` has each watcher.
};

} // namespace waysmith
