#include "world/perception.hpp"

#include <waysmith/sight/cones.hpp>
#include <waysmith/spatial/bounds.hpp>

namespace waysmith {

Perception::Perception(const Level& level) {
    std::map<double, std::vector<std::size_t>> byInterval;
    for (const LevelObject& object : level.objects) {
        const auto* unit = object.as<Unit>();
        if (unit == nullptr) continue;
        byInterval[unit->vision.interval].push_back(watchers.size());
        watchers.push_back({object.id, std::make_shared<Unit>(*unit), {object.at, object.facing}});
    }
    // Each group starts elsewhere, or watchers that all have their own interval would bunch up.
    double start = 0;
    for (const auto& [interval, group] : byInterval) {
        for (std::size_t rank = 0; rank < group.size(); ++rank) {
            Watcher& watcher = watchers[group[rank]];
            watcher.nextCheck = watcher.phase =
                interval * (static_cast<double>(rank) + start) / static_cast<double>(group.size());
        }
        start = std::fmod(start + std::numbers::phi, 1);
    }
}

std::vector<SeenPair> Perception::seenPairs() const {
    std::vector<SeenPair> pairs;
    for (std::size_t index = 0; index < watchers.size(); ++index) {
        for (const std::size_t target : watchers[index].seen) {
            if (watchers[index].isPresent) pairs.emplace_back(index, target);
        }
    }
    return pairs;
}

void Perception::indexPlaces(const Grid& grid) {
    for (std::size_t index = 0; index < watchers.size(); ++index) {
        const Point at = grid.pointOnFloor(watchers[index].pose.at, 0);
        if (index == indexed_.size()) {
            std::ignore = places_.insert(
                {spatial::Shape<2>::ball({at.x, at.y}), onlyLayer(watchers[index].unit->layer)});
            indexed_.push_back(at);
        } else if (std::exchange(indexed_[index], at) != at) {
            places_.move(static_cast<spatial::BodyId>(index), {at.x, at.y});
        }
    }
}

void Perception::checkThoseDue(World& world, double time, const Checked& checked) {
    std::vector<spatial::BodyId> nearby;
    std::vector<std::size_t> seen;
    const double now = time + limitSlack;
    bool isIndexed = false;
    for (std::size_t index = 0; index < watchers.size(); ++index) {
        Watcher& watcher = watchers[index];
        if (now < watcher.nextCheck || !watcher.looks || !watcher.isPresent) continue;
        const Vision& vision = watcher.unit->vision;
        if (vision.interval > limitSlack)
            watcher.nextCheck =
                watcher.phase +
                (std::floor((now - watcher.phase) / vision.interval) + 1) * vision.interval;
        if (!std::exchange(isIndexed, true)) indexPlaces(world.grid());

        const auto zones = zonesOf(vision, 0, world.conditions(), true);
        const double range = std::ranges::max(zones, {}, &Cone::range).range + limitSlack;
        const Point eye = world.grid().pointOnFloor(watcher.pose.at, 0);
        places_.overlapping(spatial::Shape<2>::ball({eye.x, eye.y}, range), nearby, vision.targets);
        seen.clear();
        for (const spatial::BodyId body : nearby) {
            const Watcher& target = watchers[spatial::indexOf(body)];
            if (target.isPresent && &target != &watcher &&
                detect(*world.sight(), *watcher.unit, watcher.pose, *target.unit, target.pose.at,
                       watcher.sees(spatial::indexOf(body)))
                    .isSeen())
                seen.push_back(spatial::indexOf(body));
        }
        WAYSMITH_ASSERT(std::ranges::is_sorted(seen));
        watcher.seen.swap(seen);
        checked(index, seen);
    }
}

} // namespace waysmith
