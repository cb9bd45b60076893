#include "modes/sight/sight_session.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

#include <QLocale>

namespace waysmith::editor {

SightSession::SightSession(Workspace& workspace, SightProviders providers)
    : workspace_(workspace), providers_(std::move(providers)) {
    stage_.isTracking = [this](ObjectId watcher, ObjectId target) {
        return isTracking(watcher, target);
    };
    connect(&workspace, &Workspace::closing, this, [this] {
        planning_.cancel();
        logging_.cancel();
        history_ = std::make_shared<History>();
        stage_.setSchedule(nullptr);
    });
    connect(&workspace, &Workspace::opened, this, [this] {
        stage_.setLevel(level());
        stage_.setTime(static_cast<double>(tick()) / ticksPerSecond);
        emit choiceChanged();
        emit logged();
    });
    connect(&workspace, &Workspace::levelChanged, this, &SightSession::follow);
    follow(LevelChange::everything());
}

void SightSession::follow(const LevelChange& change) {
    stage_.setLevel(level());
    auto plan = [this, snapshot = level()](const KeepGoing& keepGoing) {
        if (snapshot.objects.empty()) world_ = {};
        LiveNavigation& world = world_.follow(snapshot);
        const auto costMaps = [&](const Profile& profile) { return *world.costMap(profile.name); };
        return std::make_shared<const PatrolSchedule>(snapshot, costMaps, keepGoing);
    };
    logging_.cancel();
    planning_.start(std::move(plan), [this](std::shared_ptr<const PatrolSchedule> schedule) {
        stage_.setSchedule(std::move(schedule));
        log();
        setTick(state().tick);
        emit scheduled();
        emit changed();
    });
    if (change.touches(&Level::objects) && !selection().empty()) {
        std::set<ObjectId> left;
        for (const LevelObject* object : selected())
            left.insert(object->id);
        select(std::move(left), state().chosen);
    }
    emit changed();
}

void SightSession::log() {
    if (!isActive_ || !schedule()) return;
    const ObjectId asked = target() != nullptr ? target()->id : ObjectId::None;
    const auto work = [played = schedule(), providers = providers_,
                       asked](const KeepGoing& keepGoing) {
        History history;
        if (played->level().objects.empty() && played->level().events.empty()) return history;
        history.log = EventLog::of(played, providers.extra(), keepGoing);
        for (const auto& entry : history.log.entries) {
            if (const auto* sighting = std::get_if<Sighting>(&entry))
                history.sightings[{sighting->watcher, sighting->target}].push_back(*sighting);
        }
        if (const LevelObject* unit = played->level().findObject(asked))
            history.watchersOfTarget = watchersOver(*played, *unit, keepGoing);
        return history;
    };
    logging_.start(work, [this](History history) {
        history_ = std::make_shared<const History>(std::move(history));
        emit logged();
        emit changed();
    });
}

bool SightSession::isTracking(ObjectId watcher, ObjectId target) const {
    const auto found = history_->sightings.find({watcher, target});
    if (!isActive_ || found == history_->sightings.end()) return false;
    const auto next = std::ranges::lower_bound(found->second, stage_.time(), {}, &Sighting::time);
    return next != found->second.begin() && std::prev(next)->isSeen;
}

std::shared_ptr<const PatrolSchedule> SightSession::schedule() const {
    return planning_.isRunning() ? nullptr : stage_.schedule();
}

void SightSession::setActive(bool active) {
    isActive_ = active;
    logging_.cancel();
    log();
}

int SightSession::lastTick() const {
    return stage_.schedule() ? std::max(stage_.schedule()->cycle(), overtime_) * ticksPerSecond : 0;
}

void SightSession::setOvertime(double seconds) {
    const auto whole = static_cast<int>(std::min<double>(std::ceil(seconds), longestCycle));
    if (std::exchange(overtime_, whole) == whole) return;
    setTick(state().tick);
    emit logged();
}

void SightSession::setTick(int tick) {
    if (!stage_.schedule()) return; // The end of the cycle is not known yet.
    tick = std::clamp(tick, 0, lastTick());
    if (std::exchange(state().tick, tick) == tick) return;
    stage_.setTime(static_cast<double>(tick) / ticksPerSecond);
    emit changed();
}

void SightSession::setTime(double seconds) {
    setTick(static_cast<int>(std::ceil(seconds * ticksPerSecond - 1e-6)));
}

const LevelObject* SightSession::chosenUnit() const {
    const LevelObject* object = chosen();
    return object != nullptr && object->as<Unit>() != nullptr ? object : nullptr;
}

void SightSession::choose(ObjectId object) {
    select(object != ObjectId::None ? std::set{object} : std::set<ObjectId>());
}

void SightSession::select(std::set<ObjectId> objects, ObjectId chosen) {
    if (!objects.contains(chosen)) chosen = objects.empty() ? ObjectId::None : *objects.begin();
    if (state().chosen == chosen && state().selection == objects) return;
    state().chosen = chosen;
    state().selection = std::move(objects);
    emit choiceChanged();
    emit changed();
}

std::vector<const LevelObject*> SightSession::selected() const {
    std::vector<const LevelObject*> objects;
    const std::set<ObjectId>& ids = selection();
    for (const LevelObject& object : level().objects) {
        if (ids.contains(object.id)) objects.push_back(&object);
    }
    return objects;
}

std::vector<LevelObject*> SightSession::selectedIn(Level& level) const {
    std::vector<LevelObject*> objects;
    const std::set<ObjectId>& ids = selection();
    for (LevelObject& object : level.objects) {
        if (ids.contains(object.id)) objects.push_back(&object);
    }
    return objects;
}

void SightSession::visitOthers(Level& level,
                               const std::function<void(const Properties&)>& visit) const {
    for (LevelObject* object : selectedIn(level)) {
        if (object->id == state().chosen) continue;
        Properties properties = propertiesOf(*object);
        std::erase_if(properties,
                      [](const Property& own) { return own.key == "name" || own.key == "at"; });
        visit(properties);
    }
}

void SightSession::editSelected(const QString& name,
                                const std::function<void(LevelObject&)>& apply) {
    workspace_.document().edit(name, [&](Level& level) {
        for (LevelObject* object : selectedIn(level))
            apply(*object);
    });
}

void SightSession::editChosen(const QString& name, const std::function<void(LevelObject&)>& apply) {
    workspace_.document().edit(name, [&](Level& level) {
        if (LevelObject* object = objectIn(level, state().chosen)) apply(*object);
    });
}

const LevelObject* SightSession::target() const {
    const LevelObject* set = level().findObject(state().target);
    if (set != nullptr && set->as<Unit>() != nullptr) return set;
    const auto player = std::ranges::find(level().objects, ObjectKind::Player, kindOf);
    return player != level().objects.end() ? &*player : nullptr;
}

void SightSession::setTarget(ObjectId unit) {
    state().target = unit;
    log();
    emit changed();
}

std::optional<std::size_t> SightSession::chosenEvent() const {
    return state().chosenEvent && *state().chosenEvent < level().events.size() ? state().chosenEvent
                                                                               : std::nullopt;
}

void SightSession::chooseEvent(std::optional<std::size_t> index) {
    state().chosenEvent = index;
    emit changed();
}

LevelObject* objectIn(Level& level, ObjectId id) {
    const auto found = std::ranges::find(level.objects, id, &LevelObject::id);
    return found != level.objects.end() ? &*found : nullptr;
}

QString labelText(const LevelObject& object) {
    return QString::fromStdString(labelOf(object)).simplified();
}

bool unlocks(const LevelObject& key, const LevelObject& door) {
    return key.as<DoorKey>() != nullptr && door.as<Door>() != nullptr &&
           equalsIgnoringCase(key.as<DoorKey>()->key, door.as<Door>()->key);
}

Point toThousandths(Point position) {
    return {std::round(position.x * 1000) / 1000, std::round(position.y * 1000) / 1000};
}

QString secondsText(double seconds) {
    return SightSession::tr("%1 s").arg(QLocale().toString(seconds, 'f', 1));
}

} // namespace waysmith::editor
