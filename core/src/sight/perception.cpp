#include "sight/perception.hpp"

#include "sight/cones.hpp"
#include "sight/extent_index.hpp"

namespace waysmith {
namespace {

ExtentIndex indexOfPlaces(std::span<const Watcher> watchers) {
    std::vector<Extent> places;
    places.reserve(watchers.size());
    for (const Watcher& watcher : watchers)
        places.push_back({watcher.pose.at, watcher.pose.at});
    return ExtentIndex(std::move(places));
}

} // namespace

Perception::Perception(std::span<const Watcher> watchers) : lookouts_(watchers.size()) {
    std::map<double, std::vector<std::size_t>> byInterval;
    for (std::size_t index = 0; index < watchers.size(); ++index)
        byInterval[watchers[index].unit.vision.interval].push_back(index);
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
    std::optional<ExtentIndex> places;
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

        if (!places) places = indexOfPlaces(watchers);
        const auto zones = zonesOf(watcher.unit.vision, 0, map.conditions(), true);
        const double range = std::ranges::max(zones, {}, &Cone::range).range + limitSlack;
        seen.clear();
        places->forEachOverlapping(Extent::around(watcher.pose.at, range), [&](std::size_t target) {
            if (detect(map, watcher.unit, watcher.pose, watchers[target].unit,
                       watchers[target].pose.at, sees(index, target))
                    .isSeen())
                seen.push_back(target);
        });
        std::ranges::sort(seen);
        std::vector<std::size_t> changed;
        std::ranges::set_symmetric_difference(seen, lookout.seen, std::back_inserter(changed));
        lookout.seen = seen;
        for (const std::size_t target : changed)
            update.sightings.push_back(
                {time, watcher.id, watchers[target].id, sees(index, target)});
    }
}

} // namespace waysmith
