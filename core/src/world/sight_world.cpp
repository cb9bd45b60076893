#include "level/level_rules.hpp"
#include "sight/sight_data.hpp"
#include "world/fog_keeper.hpp"
#include "world/perception.hpp"

#include <waysmith/sight/cones.hpp>
#include <waysmith/sight/provider.hpp>

namespace waysmith {

class SightWorld::State {
public:
    State(const LiveNavigation& live, std::span<const SightProvider* const> extra)
        : live_(sharing(live)),
          perception_(live.level()),
          fogs_(world_, watchers_, live.level().sight.providers, providersWith(extra)) {
        for (std::size_t watcher = 0; watcher < watchers_.size(); ++watcher)
            indexes_[watchers_[watcher].id] = watcher;
    }

    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (WorldLog* log = world_.log()) log->addUnits(resident_, {}, {});
    }

    std::optional<Error> apply(const SightEvent& event) {
        const auto unit = indexes_.find(event.object);
        const std::size_t watcher = unit != indexes_.end() ? unit->second : 0;
        static const LevelObject anyUnit{.body = Unit()};
        if (Cause cause =
                eventFault(world_.level(), event,
                           unit != indexes_.end() ? &anyUnit : world_.findDoor(event.object)))
            return Error{*cause};
        followWorld();
        staleCount_ = 0;
        // A move touches the cell that it leaves too, but none between the two.
        const CellRect left = event.kind == SightEvent::Kind::Move
                                  ? cellsAround(world_.grid().cellAt(watchers_[watcher].pose.at), 0)
                                  : CellRect{};
        const CellRect area = change(event, watcher);
        followWorld();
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
        followWorld();
        update_.sightings.clear();
        update_.checks = 0;
        perception_.checkThoseDue(world_, time, [&](std::size_t index, auto before) {
            const Watcher& watcher = watchers_[index];
            std::vector<std::size_t> changed;
            std::ranges::set_symmetric_difference(watcher.seen, before,
                                                  std::back_inserter(changed));
            for (const std::size_t target : changed)
                update_.sightings.push_back(
                    {time, watcher.id, watchers_[target].id, watcher.sees(target)});
            ++update_.checks;
        });
        update_.views = fogs_.update(time);
        if (WorldLog* log = world_.log()) showUnits(*log);
        return update_;
    }

private:
    friend SightWorld;

    void showUnits(WorldLog& log) const {
        if (!log.wantsUnits(resident_, watchers_.size())) return;
        std::vector<UnitSample> units;
        units.reserve(watchers_.size());
        for (const Watcher& watcher : watchers_)
            units.push_back({units.size(), watcher.id, watcher.pose.at, watcher.pose.facing});
        log.addUnits(resident_, units, perception_.seenPairs());
    }

    /// Returns the cells that the event touches.
    CellRect change(const SightEvent& event, std::size_t watcher) {
        const Grid grid = world_.grid();
        world_.apply(event);
        switch (event.kind) {
        case SightEvent::Kind::Move: {
            const Pose old = std::exchange(watchers_[watcher].pose, {event.at, event.facing});
            if (grid.cellAt(old.at) != grid.cellAt(event.at) || old.facing != event.facing)
                markStale(watcher);
            return cellsAround(grid.cellAt(event.at), 0);
        }
        case SightEvent::Kind::Door: {
            const LevelObject& door = *world_.findDoor(event.object);
            return cellsAround(grid.cellAt(door.at), door.as<Door>()->width / 2);
        }
        case SightEvent::Kind::Weather:
        case SightEvent::Kind::Daylight: return grid.bounds();
        case SightEvent::Kind::Skill:
            watchers_[watcher].skills.push_back(event);
            markStale(watcher);
            break;
        default: fogs_.inform(watcher, event);
        }
        return cellsAround(grid.cellAt(event.at), std::ceil(event.radius));
    }

    /// Marks the views that reach whatever has changed in the world.
    void followWorld() {
        std::vector<Extent> changed =
            world_.sightChanges().since(changesRead_, world_.everywhere());
        const Grid& grid = world_.grid();
        for (Extent& part : changed) {
            const int floor = grid.floorAt((part.low + part.high) * 0.5);
            part = {grid.movedBetween(part.low, floor, 0), grid.movedBetween(part.high, floor, 0)};
        }
        // What blocks sight also lets light through, or shuts it in.
        for (std::size_t left = world_.conditions().daylight < 1 ? changed.size() : 0;
             left-- > 0;) {
            dataOf(*world_.sight()).forEachLamp(Extent(changed[left]), [&](const Lamp& lamp) {
                changed.push_back(
                    Extent::around(grid.pointOnFloor(lamp.spot.at, 0), lamp.cone.range));
            });
        }
        for (std::size_t watcher = 0; watcher < watchers_.size() && !changed.empty(); ++watcher) {
            const Point eye = grid.centre(grid.onFloor(grid.cellAt(watchers_[watcher].pose.at), 0));
            const Extent reach = Extent::around(eye, fogs_.reachOf(watcher) + 1);
            if (std::ranges::any_of(changed,
                                    [&](const Extent& part) { return part.overlaps(reach); }))
                markStale(watcher);
        }
    }

    void markStale(std::size_t watcher) {
        fogs_.markStale(watcher);
        ++staleCount_;
    }

    LiveNavigation live_;
    World& world_ = worldOf(live_);
    ResidentId resident_ = world_.taps().nextResident();
    std::size_t changesRead_ = world_.sightChanges().count();
    Perception perception_;
    std::vector<Watcher>& watchers_ = perception_.watchers;
    FogKeeper fogs_;
    std::map<ObjectId, std::size_t> indexes_;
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
    auto world = LiveNavigation::create(level);
    return world ? create(*world, extra) : world.error();
}

Result<SightWorld> SightWorld::create(LiveNavigation& world,
                                      std::span<const SightProvider* const> extra) {
    return SightWorld(std::make_unique<State>(world, extra));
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
    const auto& indexes = state_->indexes_;
    return indexes.contains(watcher) && indexes.contains(target) &&
           state_->watchers_[indexes.at(watcher)].sees(indexes.at(target));
}

const SightMap& SightWorld::map() const {
    return *state_->world_.sight();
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
