#include "modes/play/play_session.hpp"

#include "level/object_kinds.hpp"

namespace waysmith::editor {
namespace {

std::vector<LevelObject> castOf(const Level& level) {
    std::vector<LevelObject> cast;
    std::ranges::copy_if(level.objects, std::back_inserter(cast), [](const LevelObject& object) {
        return solidityOf(object) == nullptr && object.as<Light>() == nullptr;
    });
    return cast;
}

} // namespace

PlaySession::PlaySession(Workspace& workspace) : workspace_(workspace) {
    afterStroke_.setSingleShot(true);
    afterStroke_.setInterval(std::chrono::milliseconds(120));
    connect(&afterStroke_, &QTimer::timeout, this, &PlaySession::catchUp);
    connect(&workspace, &Workspace::opened, this, [this] {
        chosen_ = {};
        stop();
    });
    connect(&workspace, &Workspace::levelChanged, this, &PlaySession::follow);
}

void PlaySession::setActive(bool active) {
    isActive_ = active;
    catchUp();
}

void PlaySession::follow(const LevelChange& change) {
    staged_.reset();
    isBehind_ = true;
    if (hasBegun_ && (change.tables || change.events ||
                      (change.objects && castOf(workspace_.level()) != castOf(playback_->level()))))
        isOutdated_ = true;
    if (!hasBegun_ && workspace_.document().isInGesture()) {
        afterStroke_.start();
        emit changed();
    } else {
        catchUp();
    }
}

void PlaySession::catchUp() {
    if (!isActive_ || !std::exchange(isBehind_, false)) return;
    const Level& level = workspace_.level();
    if (hasBegun_) {
        playback_->edit(level);
    } else {
        const std::size_t before = agents().size();
        playback_.reset();
        auto start = Simulation::create(level);
        problem_ = start ? QString() : QString::fromStdString(start.error().cause);
        if (start) playback_.emplace(level, *std::move(start));
        if (agents().size() != before) selection_.clear();
    }
    announce();
}

void PlaySession::announce() {
    staged_.reset();
    emit changed();
}

std::span<const Agent> PlaySession::agents() const {
    return playback_ ? playback_->simulation().agents() : std::span<const Agent>();
}

const Level& PlaySession::staged() const {
    if (staged_) return *staged_;
    Level& level = staged_.emplace(workspace_.level());
    if (!hasBegun_) return level;
    const Simulation& simulation = playback_->simulation();
    const auto movers = simulation.movers();
    std::map<ObjectId, const Agent*> units;
    for (const Agent& own : agents()) {
        if (own.object == ObjectId::None) break;
        units[own.object] = &own;
    }
    for (LevelObject& object : level.objects) {
        if (auto* door = std::get_if<Door>(&object.body)) door->open = simulation.isOpen(object.id);
        if (movers.contains(object.id)) object.at = movers.at(object.id);
        if (const auto unit = units.find(object.id); unit != units.end()) {
            object.at = unit->second->at;
            object.facing = unit->second->facing;
        }
    }
    std::erase_if(level.objects, [&](const LevelObject& object) {
        return units.contains(object.id) && !units.at(object.id)->isAbout();
    });
    level.sight.conditions = simulation.conditions();
    return level;
}

void PlaySession::seek(int tick) {
    catchUp();
    if (!playback_) return;
    hasBegun_ = hasBegun_ || tick > 0;
    playback_->seek(std::min(tick, lastTick));
    announce();
}

void PlaySession::apply(Playback::Input input) {
    catchUp();
    if (!playback_) return;
    hasBegun_ = true;
    playback_->apply(std::move(input));
    announce();
}

void PlaySession::stop() {
    hasBegun_ = isOutdated_ = false;
    isBehind_ = true;
    selection_.clear();
    playback_.reset();
    staged_.reset();
    emit stopped();
    catchUp();
}

void PlaySession::select(std::vector<AgentId> agents) {
    std::ranges::sort(agents);
    agents.erase(std::ranges::unique(agents).begin(), agents.end());
    selection_ = std::move(agents);
    chosen_ = {};
    emit changed();
}

std::optional<AgentId> PlaySession::hero() const {
    if (selection_.size() == 1) return selection_.front();
    const auto& objects = workspace_.level().objects;
    const auto player = std::ranges::find(objects, ObjectKind::Player, kindOf);
    if (player == objects.end()) return std::nullopt;
    const auto found = std::ranges::find(agents(), player->id, &Agent::object);
    if (found == agents().end()) return std::nullopt;
    return static_cast<AgentId>(found - agents().begin());
}

std::optional<AgentId> PlaySession::agentAt(Point position, double reach) const {
    std::optional<AgentId> nearest;
    for (const Agent& own : agents()) {
        const double gap = distanceBetween(position, own.at) - own.radius;
        if (gap > reach || own.state == Agent::State::Left) continue;
        reach = gap;
        nearest = static_cast<AgentId>(&own - agents().data());
    }
    return nearest;
}

const LevelObject* PlaySession::chosen() const {
    return chosen_ != ObjectId::None ? workspace_.level().findObject(chosen_) : nullptr;
}

void PlaySession::choose(ObjectId object) {
    selection_.clear();
    chosen_ = object;
    emit changed();
}

} // namespace waysmith::editor
