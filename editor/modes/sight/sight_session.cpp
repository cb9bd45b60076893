#include "modes/sight/sight_session.hpp"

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
    if (change.touches(&Level::objects) && state().chosen != ObjectId::None && chosen() == nullptr)
        choose(ObjectId::None);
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
    if (std::exchange(state().chosen, object) == object) return;
    emit choiceChanged();
    emit changed();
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

QString secondsText(double seconds) {
    return SightSession::tr("%1 s").arg(QLocale().toString(seconds, 'f', 1));
}

} // namespace waysmith::editor
