// The doors that agents open, and shut again behind them.
#pragma once

#include "play/party.hpp"
#include "world/world.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <set>

namespace waysmith {

class OpenedDoors {
public:
    /// Opens those that the tick's events name, and shuts those that all have passed.
    void advance(Crowd& crowd, World& world, int tick) {
        std::vector<WorldEdit> swung;
        std::set<ObjectId> opened;
        std::erase_if(crowd.events, [&](const AgentEvent& event) {
            return event.kind == AgentEvent::Kind::OpenedDoor && !opened.insert(event.door).second;
        });
        for (AgentEvent& event : crowd.events) {
            if (event.kind != AgentEvent::Kind::OpenedDoor) continue;
            const LevelObject& door = *world.findDoor(event.door);
            event.at = world.grid().cellAt(door.at);
            swung.emplace_back(SetDoor{door.id, true});
            if (door.as<Door>()->shutsAgain)
                toShut_[door.id] = {event.agent, tick + ticksPerSecond};
        }
        constexpr int ticksBetweenLooks = 5;
        std::erase_if(toShut_, [&](const auto& entry) {
            const auto [opener, earliest] = entry.second;
            if (tick < earliest || tick % ticksBetweenLooks != 0) return false;
            const LevelObject* door = world.findDoor(entry.first);
            if (door == nullptr || !door->as<Door>()->open) return true;
            if (isInUse(*door, crowd)) return false;
            swung.emplace_back(SetDoor{door->id, false});
            crowd.events.push_back({.kind = AgentEvent::Kind::ShutDoor,
                                    .agent = opener,
                                    .at = world.grid().cellAt(door->at),
                                    .door = door->id});
            return true;
        });
        world.edit(swung);
    }

    void describe(auto& archive) { archive(toShut_); }

private:
    static bool isInUse(const LevelObject& door, const Crowd& crowd) {
        const Figure leaf = figureOf(door);
        return std::ranges::any_of(crowd.active, [&](std::size_t index) {
            const Agent& agent = crowd.agents[index];
            const double reach = agent.bodyRadius() + agent.size;
            return agent.isAbout() &&
                   distanceBetween(agent.middle(), door.at) < door.as<Door>()->width / 2 + reach &&
                   leaf.distanceTo(agent.middle()) < reach;
        });
    }

    std::map<ObjectId, std::pair<AgentId, int>> toShut_; ///< Who opened it, and the earliest tick.
};

} // namespace waysmith
