#include <waysmith/sight/cones.hpp>
#include <waysmith/tools/replay/patrol_schedule.hpp>

#include <numeric>

namespace waysmith {

PatrolSchedule::PatrolSchedule(Level level, const CostMaps& costMaps, const KeepGoing& keepGoing)
    : level_(std::move(level)), events_(level_.events) {
    std::map<std::string, CostMap> maps;
    PathFinder finder;
    for (const LevelObject& object : level_.objects) {
        const auto* unit = object.as<Unit>();
        if (unit == nullptr || unit->patrol.stops.empty() || !keepGoing()) continue;
        const Patrol& patrol = unit->patrol;
        const Profile profile = *profileOrDefault(level_, patrol.profile);
        if (!maps.contains(profile.name)) maps.emplace(profile.name, costMaps(profile));
        plans_.try_emplace(object.id, patrol, Pose{object.at, object.facing}, maps.at(profile.name),
                           finder);
    }
    std::erase_if(events_, [this](const SightEvent& event) {
        return event.kind == SightEvent::Kind::Move && plans_.contains(event.object);
    });
    std::ranges::stable_sort(events_, {}, &SightEvent::time);
    for (const SightEvent& event : events_) {
        if (event.kind == SightEvent::Kind::Move) moves_[event.object].push_back(event);
    }
    measureCycle();
    addDoorEvents();
}

void PatrolSchedule::addDoorEvents() {
    std::map<ObjectId, std::multimap<double, double>> timesOf;
    for (const auto& [unit, plan] : plans_) {
        for (int round = 0; round < cycle_ && !plan.passages().empty();
             round += std::max(plan.period(), 1)) {
            for (const auto [door, opens, isPassed] : plan.passages())
                timesOf[door].emplace(round + opens, round + isPassed);
        }
    }
    for (const auto& [door, times] : timesOf) {
        const bool shutsAgain = level_.findObject(door)->as<Door>()->shutsAgain;
        const auto add = [&, id = door](double time, bool open) {
            if (time <= cycle_)
                events_.push_back(
                    {.time = time, .kind = SightEvent::Kind::Door, .object = id, .open = open});
        };
        double clearAt = 0;
        for (auto own = times.begin(); own != times.end(); ++own) {
            add(own->first, true);
            clearAt = std::max(clearAt, own->second);
            if (shutsAgain && (std::next(own) == times.end() || std::next(own)->first > clearAt))
                add(clearAt, false);
        }
    }
    std::ranges::stable_sort(events_, {}, &SightEvent::time);
}

PatrolSchedule::PatrolSchedule(const Level& level)
    : PatrolSchedule(level,
                     [&](const Profile& profile) { return *CostMap::build(level, profile.name); }) {
}

void PatrolSchedule::measureCycle() {
    constexpr std::int64_t longestCommonCycle = 600;
    std::int64_t common = 1;
    int longest = 0;
    for (const auto& [unit, plan] : plans_) {
        longest = std::max(longest, plan.period());
        if (common <= longestCommonCycle) common = std::lcm(common, std::max(plan.period(), 1));
    }
    const int round =
        std::max(common <= longestCommonCycle ? static_cast<int>(common) : 1, longest);
    double end = longest;
    for (const SightEvent& event : events_)
        end = std::max(end, event.time +
                                (event.kind == SightEvent::Kind::Skill ? event.duration : 0) + 1);
    cycle_ = static_cast<int>(std::min<double>(std::ceil(end / round) * round, longestCycle));
}

const PatrolPlan* PatrolSchedule::planOf(ObjectId unit) const {
    const auto found = plans_.find(unit);
    return found != plans_.end() ? &found->second : nullptr;
}

const SightEvent* PatrolSchedule::latestMove(ObjectId object, double time) const {
    const auto found = moves_.find(object);
    if (found == moves_.end()) return nullptr;
    const auto next =
        std::ranges::upper_bound(found->second, time + limitSlack, {}, &SightEvent::time);
    return next != found->second.begin() ? &*std::prev(next) : nullptr;
}

Pose PatrolSchedule::poseAt(const LevelObject& object, double time) const {
    if (object.as<Unit>() == nullptr) return {object.at, object.facing};
    if (const PatrolPlan* plan = time > 0 ? planOf(object.id) : nullptr) return plan->poseAt(time);
    const SightEvent* move = latestMove(object.id, time);
    return move != nullptr ? Pose{move->at, move->facing} : Pose{object.at, object.facing};
}

std::span<const SightEvent> PatrolSchedule::eventsBetween(double since, double time) const {
    const auto after = [this](double moment) {
        return std::ranges::upper_bound(events_, moment + limitSlack, {}, &SightEvent::time);
    };
    return {after(since), after(time)};
}

bool PatrolSchedule::playOn(LiveNavigation& world, double time, double since) const {
    for (const SightEvent& event : eventsBetween(since, time)) {
        if (changesWorld(event)) world.apply(event);
    }
    return !eventsBetween(since, time).empty();
}

std::vector<SightEvent> PatrolSchedule::eventsOf(int frame) const {
    const double since = timeOfFrame(frame - 1);
    const double time = timeOfFrame(frame);
    const auto scripted = eventsBetween(since, time);
    std::vector<SightEvent> events(scripted.begin(), scripted.end());
    for (const auto& [unit, plan] : plans_) {
        if (const Pose pose = plan.poseAt(time); pose != plan.poseAt(since))
            events.push_back({time, SightEvent::Kind::Move, unit, pose.at, pose.facing});
    }
    return events;
}

Replay::Replay(std::shared_ptr<const PatrolSchedule> schedule,
               std::span<const SightProvider* const> extra)
    : schedule_(std::move(schedule)), world_(*SightWorld::create(schedule_->level(), extra)) {}

const SightUpdate& Replay::step() {
    for (const SightEvent& event : schedule_->eventsOf(++frame_))
        world_.apply(event);
    return world_.update(timeOfFrame(frame_));
}

} // namespace waysmith
