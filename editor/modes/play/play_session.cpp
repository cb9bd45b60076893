#include "modes/play/play_session.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <QDeadlineTimer>

namespace waysmith::editor {
namespace {

std::vector<LevelObject> castOf(const Level& level) {
    std::vector<LevelObject> cast;
    std::ranges::copy_if(level.objects, std::back_inserter(cast),
                         [](const LevelObject& object) { return !isScenery(object); });
    return cast;
}

/// With the speed-ups of the level's bake, unless they would keep the designer waiting.
Result<Simulation> simulationOf(const Level& level, bool willRun, const KeepGoing& keepGoing) {
    constexpr std::size_t mostCellsBaked = std::size_t{512} * 512;
    auto world = LiveNavigation::create(level);
    if (!world) return world.error();
    ThreadExecutor threads;
    const std::vector<std::string> profiles = level.profileNames();
    for (const std::string& profile : profiles) {
        if (willRun && level.grid.cellCount() * profiles.size() <= mostCellsBaked)
            world->buildSpeedUp(profile, {&threads, [&](double /*share*/) { return keepGoing(); }});
    }
    return Simulation::create(*world);
}

/// A long way is shown as it is gone, so this may fall short.
void goTowards(Playback& playback, int tick, bool stopsAtOutcome) {
    const QDeadlineTimer shown(std::chrono::milliseconds(100));
    const auto outcomeTick = [&] {
        return stopsAtOutcome && playback.outcome() != nullptr ? playback.outcome()->tick : -1;
    };
    if (playback.tick() < outcomeTick()) tick = std::min(tick, outcomeTick());
    playback.seek(tick, [&] { return !shown.hasExpired() && playback.tick() != outcomeTick(); });
}

} // namespace

PlaySession::PlaySession(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::opened, this, [this] {
        staged_.reset();
        emit stopped();
    });
    connect(&workspace, &Workspace::levelChanged, this, &PlaySession::follow);
    connect(&workspace, &Workspace::routeChanged, this, [this] {
        if (hasBegun() || wantedGoal() == run().goal) return;
        run().needsSetUp = true;
        work();
    });
}

std::optional<Cell> PlaySession::wantedGoal() const {
    const Level& level = workspace_.level();
    const auto ends = workspace_.route().ends();
    const auto player = std::ranges::find(level.objects, ObjectKind::Player, kindOf);
    if (!ends || player == level.objects.end() || hasGoalArea(level) ||
        level.grid.cellAt(player->at) == ends->goal)
        return std::nullopt;
    return ends->goal;
}

void PlaySession::setActive(bool active) {
    isActive_ = active;
    work();
    emit changed();
}

void PlaySession::follow(const LevelChange& change) {
    staged_.reset();
    Run& own = run();
    const std::uint64_t revision = workspace_.document().revision();
    if (std::exchange(own.revision, revision) != revision) {
        (own.hasBegun ? own.isEdited : own.needsSetUp) = true;
        if (own.hasBegun &&
            (change.touches(&Level::tables, &Level::events) ||
             (change.touches(&Level::objects) && castOf(workspace_.level()) != own.cast)))
            own.isOutdated = true;
    }
    work();
    emit changed();
}

void PlaySession::handOverEdits() {
    if (!std::exchange(run().isEdited, false)) return;
    if (!run().orders.empty() && run().orders.back().isEdit &&
        run().orders.back().tick == run().tick)
        run().orders.pop_back();
    run().orders.push_back(
        {run().tick, [level = workspace_.level()](Playback& playback) { playback.edit(level); },
         true});
}

void PlaySession::work() {
    // A job is never given up for a newer one, as the orders in it would be lost.
    if (!isActive_ || run().job.isRunning()) return;
    handOverEdits();
    questions_.agent =
        run().selection.size() == 1 ? std::optional(run().selection[0]) : std::nullopt;
    const bool isAnswered =
        !run().frame.problem.isEmpty() ||
        (run().orders.empty() && run().frame.tick == run().tick && run().frame.asked == questions_);
    if (isAnswered && !run().needsSetUp) return;
    std::optional<Level> start;
    if (std::exchange(run().needsSetUp, false)) {
        run().cast = castOf(start.emplace(workspace_.level()));
        run().goal = wantedGoal();
    }
    run().job.start(
        [playback = run().playback, locks = run().locks, start = std::move(start),
         orders = std::exchange(run().orders, {}), tick = run().tick, asked = questions_,
         willRun = run().hasBegun, goal = run().goal,
         stops = run().stopsAtOutcome](const KeepGoing& keepGoing) {
            if (start) {
                *playback = std::nullopt;
                *locks = {};
                auto simulation = simulationOf(*start, willRun, keepGoing);
                if (!simulation) return PlayFrame{QString::fromStdString(simulation.error().cause)};
                playback->emplace(*start, *std::move(simulation), goal);
            }
            for (const Order& order : orders) {
                (*playback)->seek(order.tick, keepGoing);
                order.perform(**playback);
            }
            goTowards(**playback, tick, stops);
            PlayFrame frame = PlayFrame::of(**playback, asked);
            frame.lockedOut = locks->doorsIn(**playback);
            return frame;
        },
        [this, &own = run()](PlayFrame frame) { adopt(own, std::move(frame)); });
}

void PlaySession::stopAtOutcome(Run& own, int tickBefore) {
    const Incident* outcome = own.frame.outcome();
    if (!own.stopsAtOutcome || outcome == nullptr || outcome->tick <= tickBefore) return;
    own.tick = outcome->tick;
    for (Order& order : own.orders)
        order.tick = std::min(order.tick, own.tick);
    if (&own == &run()) emit stopped();
}

void PlaySession::adopt(Run& own, PlayFrame frame) {
    if (frame.agents.size() != own.frame.agents.size()) own.selection.clear();
    stopAtOutcome(own, std::exchange(own.frame, std::move(frame)).tick);
    if (!own.frame.problem.isEmpty()) {
        own.needsSetUp = own.needsSetUp || own.isEdited || !own.orders.empty();
        own.hasBegun = own.isEdited = false;
        own.tick = 0;
        own.orders.clear();
    }
    if (&own != &run()) return;
    staged_.reset();
    work();
    emit changed();
}

const Level& PlaySession::staged() const {
    if (staged_) return *staged_;
    Level& level = staged_.emplace(workspace_.level());
    if (!run().hasBegun || run().frame.cells.bounds().empty()) return level;
    const auto& movers = run().frame.movers;
    std::map<ObjectId, const Agent*> units;
    for (const Agent& own : agents()) {
        if (own.object == ObjectId::None) break;
        units[own.object] = &own;
    }
    for (LevelObject& object : level.objects) {
        if (auto* door = std::get_if<Door>(&object.body))
            door->open = run().frame.opened.contains(object.id);
        if (movers.contains(object.id)) object.at = movers.at(object.id);
        if (const auto unit = units.find(object.id); unit != units.end()) {
            object.at = unit->second->at;
            object.facing = unit->second->facing;
        }
    }
    std::erase_if(level.objects, [&](const LevelObject& object) {
        if (object.as<DoorKey>() != nullptr) return run().frame.opened.contains(object.id);
        return units.contains(object.id) && !units.at(object.id)->isAbout();
    });
    level.sight.conditions = run().frame.conditions;
    return level;
}

void PlaySession::begin() {
    if (!std::exchange(run().hasBegun, true)) run().needsSetUp = true; // Now with its speed-ups.
}

void PlaySession::seek(int tick) {
    goTo(tick, false);
}

void PlaySession::playTo(int tick) {
    goTo(tick, true);
}

void PlaySession::goTo(int tick, bool stopsAtOutcome) {
    run().stopsAtOutcome = stopsAtOutcome;
    if (!run().frame.problem.isEmpty() && !run().needsSetUp) return;
    handOverEdits();
    run().tick = std::clamp(tick, 0, lastTick);
    if (tick > 0) begin();
    work();
}

void PlaySession::apply(Playback::Input input) {
    if (!run().frame.problem.isEmpty() && !run().needsSetUp) return;
    handOverEdits();
    begin();
    run().orders.push_back(
        {run().tick, [input = std::move(input)](Playback& playback) { playback.apply(input); }});
    work();
}

void PlaySession::stop() {
    run().hasBegun = run().isOutdated = run().isEdited = false;
    run().needsSetUp = true;
    run().tick = 0;
    run().orders.clear();
    run().selection.clear();
    staged_.reset();
    run().job.start(
        [playback = run().playback](const KeepGoing&) {
            *playback = std::nullopt;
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
    run().selection = std::move(agents);
    run().chosen = {};
    work();
    emit changed();
}

std::optional<AgentId> PlaySession::hero() const {
    if (run().selection.size() == 1) return run().selection.front();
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
        const double gap = distanceBetween(position, own.middle()) - own.bodyRadius();
        if (gap > reach || own.state == Agent::State::Left) continue;
        reach = gap;
        nearest = static_cast<AgentId>(&own - agents().data());
    }
    return nearest;
}

const LevelObject* PlaySession::chosen() const {
    return run().chosen != ObjectId::None ? workspace_.level().findObject(run().chosen) : nullptr;
}

void PlaySession::choose(ObjectId object) {
    run().selection.clear();
    run().chosen = object;
    emit changed();
}

} // namespace waysmith::editor
