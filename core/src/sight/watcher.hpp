// A unit in a running world.
#pragma once

#include <waysmith/sight/detection.hpp>

namespace waysmith {

struct Watcher {
    ObjectId id{};
    Unit unit{};
    Pose pose{};
    std::vector<SightEvent> skills{}; ///< Those under way.
};

inline std::vector<Watcher> watchersOf(const Level& level) {
    std::vector<Watcher> watchers;
    for (const LevelObject& object : level.objects) {
        if (const auto* unit = object.as<Unit>())
            watchers.push_back({object.id, *unit, {object.at, object.facing}});
    }
    return watchers;
}

} // namespace waysmith
