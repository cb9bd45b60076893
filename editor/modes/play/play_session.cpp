#include "modes/play/play_session.hpp"

#include "level/object_kinds.hpp"

#include <QDeadlineTimer>

namespace waysmith::editor {
namespace {

std::vector<LevelObject> castOf(const Level& level) {
    std::vector<LevelObject> cast;
    std::ranges::copy_if(level.objects, std::back_inserter(cast),
                         [](const LevelObject& object) { return !isScenery(object); });
    return cast;
}

} // namespace

PlaySession::PlaySession(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::opened, this, [this] {
        chosen_ = {};
        frame_ = {};
        stop();
    });
    connect(&workspace, &Workspace::levelChanged, this, &PlaySession::follow);
}

void PlaySession::setActive(bool active) {
    isActive_ = active;
    work();
    emit changed();
}

void PlaySession::follow(const LevelChange& change) {
    staged_.reset();
    (hasBegun_ ? isEdited_ : needsSetUp_) = true;
    if (hasBegun_ &&
        (change.tables || change.events || (change.objects && castOf(workspace_.level()) != cast_)))
        isOutdated_ = true;
    work();
    emit changed();
}

void PlaySession::handOverEdits() {
    if (!std::exchange(isEdited_, false)) return;
    if (!orders_.empty() && orders_.back().isEdit && orders_.back().tick == tick_)
        orders_.pop_back();
    orders_.push_back(
        {tick_, [level = workspace_.level()](Playback& run) { run.edit(level); }, true});
}

void PlaySession::work() {
    // A job is never given up for a newer one, as the orders in it would be lost.
    if (!isActive_ || job_.isRunning()) return;
    handOverEdits();
    questions_.agent = selection_.size() == 1 ? std::optional(selection_[0]) : std::nullopt;
    const bool isAnswered = !frame_.problem.isEmpty() ||
                            (orders_.empty() && frame_.tick == tick_ && frame_.asked == questions_);
    if (isAnswered && !needsSetUp_) return;
    std::optional<Level> start;
    if (std::exchange(needsSetUp_, false)) cast_ = castOf(start.emplace(workspace_.level()));
    job_.start(
        [this, start = std::move(start), orders = std::exchange(orders_, {}), tick = tick_,
         asked = questions_](const KeepGoing& keepGoing) {
            if (start) {
                playback_.reset();
                auto simulation = Simulation::create(*start);
                if (!simulation) return PlayFrame{QString::fromStdString(simulation.error().cause)};
                playback_.emplace(*start, *std::move(simulation));
            }
            for (const Order& order : orders) {
                playback_->seek(order.tick, keepGoing);
                order.perform(*playback_);
            }
            // A long way is shown as it is gone.
            const QDeadlineTimer shown(std::chrono::milliseconds(100));
            playback_->seek(tick, [&] { return !shown.hasExpired(); });
            return PlayFrame::of(*playback_, asked);
        },
        [this](PlayFrame frame) { adopt(std::move(frame)); });
}

void PlaySession::adopt(PlayFrame frame) {
    if (frame.agents.size() != frame_.agents.size()) selection_.clear();
    frame_ = std::move(frame);
    if (!frame_.problem.isEmpty()) {
        needsSetUp_ = needsSetUp_ || isEdited_ || !orders_.empty();
        hasBegun_ = isEdited_ = false;
        tick_ = 0;
        orders_.clear();
    }
    staged_.reset();
    work();
    emit changed();
}

const Level& PlaySession::staged() const {
    if (staged_) return *staged_;
    Level& level = staged_.emplace(workspace_.level());
    if (!hasBegun_ || frame_.cells.bounds().empty()) return level;
    const auto& movers = frame_.movers;
    std::map<ObjectId, const Agent*> units;
    for (const Agent& own : agents()) {
        if (own.object == ObjectId::None) break;
        units[own.object] = &own;
    }
    for (LevelObject& object : level.objects) {
        if (auto* door = std::get_if<Door>(&object.body))
            door->open = frame_.openDoors.contains(object.id);
        if (movers.contains(object.id)) object.at = movers.at(object.id);
        if (const auto unit = units.find(object.id); unit != units.end()) {
            object.at = unit->second->at;
            object.facing = unit->second->facing;
        }
    }
    std::erase_if(level.objects, [&](const LevelObject& object) {
        return units.contains(object.id) && !units.at(object.id)->isAbout();
    });
    level.sight.conditions = frame_.conditions;
    return level;
}

void PlaySession::seek(int tick) {
    if (!frame_.problem.isEmpty() && !needsSetUp_) return;
    handOverEdits();
    tick_ = std::clamp(tick, 0, lastTick);
    hasBegun_ = hasBegun_ || tick > 0;
    work();
}

void PlaySession::apply(Playback::Input input) {
    if (!frame_.problem.isEmpty() && !needsSetUp_) return;
    handOverEdits();
    hasBegun_ = true;
    orders_.push_back({tick_, [input = std::move(input)](Playback& run) { run.apply(input); }});
    work();
}

void PlaySession::stop() {
    hasBegun_ = isOutdated_ = isEdited_ = false;
    needsSetUp_ = true;
    tick_ = 0;
    orders_.clear();
    selection_.clear();
    staged_.reset();
    job_.start(
        [this](const KeepGoing&) {
            playback_.reset();
            return true;
        },
        [this](bool) { work(); });
    emit stopped();
    emit changed();
}

void PlaySession::setAiming(std::optional<Aiming> aiming) {
    questions_.aiming = std::move(aiming);
    work();
}

void PlaySession::setShading(Shading shading) {
    questions_.shading = shading;
    work();
}

void PlaySession::select(std::vector<AgentId> agents) {
    std::ranges::sort(agents);
    agents.erase(std::ranges::unique(agents).begin(), agents.end());
    selection_ = std::move(agents);
    chosen_ = {};
    work();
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
