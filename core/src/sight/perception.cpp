#include "sight/perception.hpp"

#include "sight/cones.hpp"
#include "spatial/bounds.hpp"

namespace waysmith {

Perception::Perception(std::span<const Watcher> watchers) : lookouts_(watchers.size()) {
    std::map<double, std::vector<std::size_t>> byInterval;
    for (std::size_t index = 0; index < watchers.size(); ++index) {
        const auto& [id, unit, pose, skills] = watchers[index];
        byInterval[unit.vision.interval].push_back(index);
        std::ignore = places_.insert(
            {spatial::Shape<2>::ball({pose.at.x, pose.at.y}), onlyLayer(unit.layer)});
    }
    // Each group starts elsewhere, or watchers that all have their own interval would bunch up.
    double start = 0;
    for (const auto& [interval, group] : byInterval) {
        for (std::size_t rank = 0; rank < group.size(); ++rank) {
            const double phase =
                interval * (static_cast<double>(rank) + start) / static_cast<double>(group.size());
            lookouts_[group[rank]] = {phase, phase};
        }
        start = std::fmod(start + std::numbers::phi, 1);
    }
}

void Perception::checkThoseDue(const SightMap& map, std::span<const Watcher> watchers, double time,
                               SightUpdate& update) {
    std::vector<spatial::BodyId> candidates;
    std::vector<std::size_t> seen;
    const double now = time + limitSlack;
    for (std::size_t index = 0; index < watchers.size(); ++index) {
        Lookout& lookout = lookouts_[index];
        if (now < lookout.nextCheck) continue;
        const Watcher& watcher = watchers[index];
        if (const double interval = watcher.unit.vision.interval; interval > limitSlack)
            lookout.nextCheck =
                lookout.phase + (std::floor((now - lookout.phase) / interval) + 1) * interval;
        ++update.checks;

        const auto zones = zonesOf(watcher.unit.vision, 0, map.conditions(), true);
        const double range = std::ranges::max(zones, {}, &Cone::range).range + limitSlack;
        seen.clear();
        places_.overlapping(spatial::Shape<2>::ball({watcher.pose.at.x, watcher.pose.at.y}, range),
                            candidates, watcher.unit.vision.targets);
        for (const spatial::BodyId candidate : candidates) {
            const std::size_t target = spatial::indexOf(candidate);
            if (detect(map, watcher.unit, watcher.pose, watchers[target].unit,
                       watchers[target].pose.at, sees(index, target))
                    .isSeen())
                seen.push_back(target);
        }
        std::vector<std::size_t> changed;
        std::ranges::set_symmetric_difference(seen, lookout.seen, std::back_inserter(changed));
        lookout.seen = seen;
        for (const std::size_t target : changed)
            update.sightings.push_back(
                {time, watcher.id, watchers[target].id, sees(index, target)});
    }
}

} // namespace waysmith
