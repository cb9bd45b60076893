// Who sees whom, checked a few watchers at a time.
#pragma once

#include "sight/watcher.hpp"

#include <waysmith/sight/sight_world.hpp>
#include <waysmith/spatial/spatial_index.hpp>

namespace waysmith {

class Perception {
public:
    /// Watchers are known by their indexes here from then on.
    explicit Perception(std::span<const Watcher> watchers);

    void move(std::size_t watcher, Point to) {
        places_.move(static_cast<spatial::BodyId>(watcher), {to.x, to.y});
    }
    /// Adds to the update's sightings and checks.
    void checkThoseDue(const SightMap& map, std::span<const Watcher> watchers, double time,
                       SightUpdate& update);
    [[nodiscard]] bool sees(std::size_t watcher, std::size_t target) const {
        return std::ranges::binary_search(lookouts_[watcher].seen, target);
    }

private:
    struct Lookout {
        double phase = 0; ///< Seconds into each interval.
        double nextCheck = 0;
        std::vector<std::size_t> seen{}; ///< Sorted.
    };

    std::vector<Lookout> lookouts_;
    spatial::SpatialIndex<2> places_;
};

} // namespace waysmith
