#include "level/object_kinds.hpp"
#include "level/object_rules.hpp"
#include "sight/cones.hpp"
#include "sight/fog_keeper.hpp"
#include "sight/perception.hpp"
#include "sight/providers.hpp"
#include "sight/sight_data.hpp"

namespace waysmith {

class SightWorld::State {
public:
    State(const Level& level, std::span<const SightProvider* const> extra)
        : level_(level),
          map_(sightMapOf(level)),
          watchers_(watchersOf(level)),
          perception_(watchers_),
          fogs_(map_, watchers_, level.sight.providers, providersWith(extra)) {
        std::size_t watcher = 0;
        for (LevelObject& object : level_.objects)
            entries_[object.id] = {&object, object.as<Unit>() != nullptr ? watcher++ : 0};
    }

    std::optional<Error> apply(const SightEvent& event) {
        const Entry entry = entryOf(event.object);
        if (Cause cause = eventFault(level_, event, entry.object)) return Error{*cause};
        staleCount_ = 0;
        // A move touches the cell that it leaves too, but none between the two.
        const CellRect left =
            event.kind == SightEvent::Kind::Move
                ? cellsAround(map_.grid().cellAt(watchers_[entry.watcher].pose.at), 0)
                : CellRect{};
        const CellRect area = change(event, entry);
        for (const auto& [subscription, subscriber] : subscribers_) {
            const auto& [watched, listener] = subscriber;
            if (watched.overlaps(area) || watched.overlaps(left)) listener(event, staleCount_);
        }
        return std::nullopt;
    }

    const SightUpdate& update(double time) {
        const auto isOver = [time](const SightEvent& skill) {
            return time + limitSlack >= skill.time + skill.duration;
        };
        for (std::size_t watcher = 0; watcher < watchers_.size(); ++watcher) {
            if (std::erase_if(watchers_[watcher].skills, isOver) > 0) markStale(watcher);
        }
        update_.sightings.clear();
        update_.checks = 0;
        perception_.checkThoseDue(map_, watchers_, time, update_);
        update_.views = fogs_.update(time);
        return update_;
    }

    [[nodiscard]] bool sees(ObjectId watcher, ObjectId target) const {
        const std::array pair{entryOf(watcher), entryOf(target)};
        const auto isUnit = [](Entry entry) {
            return entry.object != nullptr && entry.object->as<Unit>() != nullptr;
        };
        return std::ranges::all_of(pair, isUnit) &&
               perception_.sees(pair[0].watcher, pair[1].watcher);
    }

private:
    friend SightWorld;

    struct Entry {
        LevelObject* object = nullptr;
        std::size_t watcher = 0; ///< If it is a unit.
    };

    [[nodiscard]] Entry entryOf(ObjectId id) const {
        const auto found = entries_.find(id);
        return found != entries_.end() ? found->second : Entry{};
    }

    /// Returns the cells that the event touches.
    CellRect change(const SightEvent& event, Entry entry) {
        switch (event.kind) {
        case SightEvent::Kind::Move: return move(entry.watcher, {event.at, event.facing});
        case SightEvent::Kind::Door: return setDoor(*entry.object, event.open);
        case SightEvent::Kind::Weather:
            return setConditions({map_.conditions().daylight, event.amount});
        case SightEvent::Kind::Daylight:
            return setConditions({event.amount, map_.conditions().visibility});
        case SightEvent::Kind::Skill:
            watchers_[entry.watcher].skills.push_back(event);
            markStale(entry.watcher);
            break;
        default: fogs_.inform(entry.watcher, event);
        }
        return cellsAround(map_.grid().cellAt(event.at), std::ceil(event.radius));
    }

    CellRect move(std::size_t watcher, Pose pose) {
        const Pose old = std::exchange(watchers_[watcher].pose, pose);
        perception_.move(watcher, pose.at);
        const Cell from = map_.grid().cellAt(old.at);
        const Cell to = map_.grid().cellAt(pose.at);
        if (from != to || old.facing != pose.facing) markStale(watcher);
        return cellsAround(to, 0);
    }

    CellRect setDoor(LevelObject& door, bool open) {
        const Grid& grid = map_.grid();
        const Extent leaf = figureOf(door).extent();
        const CellRect area = cellsAround(grid.cellAt(door.at), door.as<Door>()->width / 2);
        if (std::exchange(std::get<Door>(door.body).open, open) == open) return area;
        map_.setDoor(door.id, open);
        // It also lets light through, or shuts it in.
        std::vector<Extent> changed{leaf};
        if (map_.conditions().daylight < 1) {
            dataOf(map_).forEachLamp(leaf, [&](const Lamp& lamp) {
                changed.push_back(Extent::around(lamp.spot.at, lamp.cone.range));
            });
        }
        for (std::size_t watcher = 0; watcher < watchers_.size(); ++watcher) {
            const Point eye = grid.centre(grid.cellAt(watchers_[watcher].pose.at));
            const Extent reach = Extent::around(eye, fogs_.reachOf(watcher) + 1);
            if (std::ranges::any_of(changed,
                                    [&](const Extent& part) { return part.overlaps(reach); }))
                markStale(watcher);
        }
        return area;
    }

    CellRect setConditions(Conditions conditions) {
        for (std::size_t watcher = 0; watcher < watchers_.size() && conditions != map_.conditions();
             ++watcher)
            markStale(watcher);
        map_.setConditions(conditions);
        return map_.grid().bounds();
    }

    void markStale(std::size_t watcher) {
        fogs_.markStale(watcher);
        ++staleCount_;
    }

    Level level_;
    SightMap map_;
    std::vector<Watcher> watchers_;
    Perception perception_;
    FogKeeper fogs_;
    std::map<ObjectId, Entry> entries_;
    std::map<Subscription, std::pair<CellRect, Listener>> subscribers_;
    std::uint32_t subscriptions_ = 0;
    std::size_t staleCount_ = 0;
    SightUpdate update_;
};

SightWorld::SightWorld(std::unique_ptr<State> state) : state_(std::move(state)) {}
SightWorld::SightWorld(SightWorld&& other) noexcept = default;
SightWorld& SightWorld::operator=(SightWorld&& other) noexcept = default;
SightWorld::~SightWorld() = default;

Result<SightWorld> SightWorld::create(const Level& level,
                                      std::span<const SightProvider* const> extra) {
    if (auto fault = level.fault()) return *fault;
    return SightWorld(std::make_unique<State>(level, extra));
}

const Fog& SightWorld::trackFog(const FogOwner& owner, const Fog* remembered) {
    return state_->fogs_.track(owner, remembered);
}

std::optional<Error> SightWorld::apply(const SightEvent& event) {
    return state_->apply(event);
}

const SightUpdate& SightWorld::update(double time) {
    return state_->update(time);
}

bool SightWorld::sees(ObjectId watcher, ObjectId target) const {
    return state_->sees(watcher, target);
}

const SightMap& SightWorld::map() const {
    return state_->map_;
}

Subscription SightWorld::subscribe(CellRect area, Listener listener) {
    const Subscription subscription{++state_->subscriptions_};
    if (listener) state_->subscribers_[subscription] = {area, std::move(listener)};
    return subscription;
}

void SightWorld::unsubscribe(Subscription subscription) {
    state_->subscribers_.erase(subscription);
}

} // namespace waysmith
