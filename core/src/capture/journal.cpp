#include "capture/journal.hpp"

#include "world/level_change.hpp"
#include "world/world.hpp"

namespace waysmith::capture {
namespace {

template <class Duration>
std::uint64_t microsecondsIn(Duration time) {
    return static_cast<std::uint64_t>(
        std::chrono::duration_cast<std::chrono::microseconds>(time).count());
}

Result<Keyframe> keyframeOf(World& world) {
    Archive archive;
    world.save(archive);
    std::size_t count = world.taps().simulations.size();
    archive(count);
    for (const auto& [id, simulation] : world.taps().simulations) {
        ResidentId own = id;
        archive(own);
        simulation->saveIn(archive);
    }
    if (archive.fault()) return *archive.fault();
    Keyframe keyframe{.saved = std::string(archive.values())};
    for (const auto& [revision, level] : world.levelsOfTables())
        keyframe.olderLevels.emplace_back(revision, levelChangeBytes(world.level(), *level));
    return keyframe;
}

/// Nothing if it is the same as the last, which it becomes.
template <class Value>
std::optional<Value> ifChanged(std::optional<Value>& last, const Value& value) {
    return last == value ? std::nullopt : last = value;
}

} // namespace

Journal& Journal::of(World& world) {
    WorldTaps& taps = world.taps();
    if (taps.log == nullptr) {
        const auto journal = std::make_shared<Journal>();
        taps.log = journal.get();
        taps.questions->log = journal;
    }
    return static_cast<Journal&>(*taps.log);
}

void Journal::attach(World& world, Output& output) {
    whenFlushed([&] { outputs_.push_back(&output); });
    noteRest(world);
}

void Journal::detach(World& world, Output& output) {
    whenFlushed([&] {
        if (std::erase(outputs_, &output) > 0 && output.isOpen()) output.write(endBlock());
        world.taps().questions->isOn = std::ranges::any_of(outputs_, &Output::isOpen);
    });
}

void Journal::add(Event event) {
    const std::scoped_lock lock(mutex_);
    append(std::move(event));
}

void Journal::append(Event event) {
    constexpr std::size_t longBlock = std::size_t{256} << 10U;
    describe(pending_, event);
    if (pending_.values().size() > longBlock) flush();
}

void Journal::flush() {
    if (pending_.values().empty()) return;
    block_.clear();
    appendBlock(block_, pending_.values());
    pending_.clear();
    for (Output* output : outputs_) {
        if (output->isOpen()) output->write(block_);
    }
}

void Journal::closeFrame() {
    const Clock::time_point now = Clock::now();
    append(FrameEnd{microsecondsIn(now - began_) - microsecondsIn(frameBegan_ - began_)});
    frameBegan_ = now;
    ++frame_;
    flush();
}

void Journal::closeFrameByClock() {
    constexpr std::chrono::milliseconds longFrame{100};
    if (pace_ == Pace::Clock && !pending_.values().empty() &&
        Clock::now() - frameBegan_ > longFrame)
        closeFrame();
}

void Journal::addKeyframe(World& world, bool isForAll) {
    auto keyframe = keyframeOf(world);
    const std::scoped_lock lock(mutex_);
    flush();
    if (std::ranges::none_of(outputs_, &Output::isOpen)) frameBegan_ = Clock::now();
    Archive archive;
    std::optional<Error> fault = keyframe ? std::nullopt : std::optional(keyframe.error());
    if (keyframe) {
        keyframe->frame = frame_;
        keyframe->microseconds = microsecondsIn(frameBegan_ - began_);
        Event event = *std::move(keyframe);
        describe(archive, event);
    }
    std::string block;
    appendBlock(block, archive.values());
    if (block.size() > maxBlockBytes)
        fault = {"the world is too large to record: it passes 1000 MB"};
    for (Output* output : outputs_) {
        if (!output->wantsKeyframe() && !(isForAll && output->isOpen())) continue;
        if (fault) {
            output->fault = fault;
        } else {
            output->writeKeyframe(block);
        }
    }
    append(Restart());
    lastMap_.reset();
    lastLabel_.reset();
    lastOptions_.reset();
    tracks_.clear();
}

void Journal::noteRest(World& world) {
    if (author_ != Author::Game) return;
    std::unique_lock lock(mutex_);
    closeFrameByClock();
    if (std::ranges::any_of(outputs_, &Output::wantsKeyframe)) {
        lock.unlock();
        addKeyframe(world, false);
        lock.lock();
    }
    world.taps().questions->isOn = std::ranges::any_of(outputs_, &Output::isOpen);
}

void Journal::addQuestion(const MapOrigin& origin, const Question& question,
                          const AnswerSummary& answer, std::chrono::nanoseconds time) {
    Query options = question.query;
    options.start = options.goal = {};
    const std::scoped_lock lock(mutex_);
    closeFrameByClock();
    const bool hasSameMap = std::exchange(lastMap_, origin.recipe) == origin.recipe;
    append(QuestionEvent{hasSameMap ? nullptr : origin.recipe,
                         ifChanged(lastLabel_, origin.tag.label), ifChanged(lastOptions_, options),
                         origin.tag.unit, origin.tag.isAgent, question, answer,
                         static_cast<std::uint64_t>(time.count() / 100)});
}

void Journal::addCall(World& world, const WorldCall& call) {
    noteRest(world);
    add(WorldEvent{author_, call});
}

void Journal::enter(World& world, ResidentId simulation, const SimulationCall* call) {
    if (call == nullptr) {
        const std::scoped_lock lock(mutex_);
        pace_ = std::max(pace_, Pace::Ticks);
        if (std::ranges::count(ticked_, simulation) > 0) {
            if (pace_ == Pace::Ticks) closeFrame();
            ticked_.clear();
        }
        ticked_.push_back(simulation);
    }
    // Only ticks search on the maps that agents follow.
    if (call == nullptr && std::exchange(areSpeedUpsUntold_, false) && world.hasFollowedSpeedUps())
        addKeyframe(world, true);
    // One that is half made or half destroyed cannot be saved.
    const bool isWhole = call == nullptr || call->what.index() > 1;
    if (isWhole) noteRest(world);
    if (call != nullptr) add(SimulationEvent{simulation, *call});
    if (call != nullptr && std::holds_alternative<simulation_call::Destroy>(call->what))
        tracks_.erase(simulation);
    author_ = Author::Simulation;
}

void Journal::leave(ResidentId simulation, const TickResult* tick) {
    author_ = Author::Game;
    if (tick != nullptr) add(TickEvent{simulation, *tick});
}

bool Journal::wantsUnits(ResidentId source, std::size_t count) {
    std::size_t& owed = tracks_[source].owed;
    owed -= std::min(owed, unitsInTick);
    if (owed > 0) return false;
    owed = count;
    return true;
}

void Journal::addUnits(ResidentId source, std::span<const UnitSample> units,
                       std::span<const SeenPair> seen) {
    add(UnitsEvent{source, tracks_[source].units.write(units), {seen.begin(), seen.end()}});
}

bool Journal::endFrame(World& world) {
    std::vector<std::vector<WorldEdit>> batches;
    {
        const std::scoped_lock lock(mutex_);
        pace_ = Pace::Game;
        if (world.taps().activeLog() != nullptr) closeFrame();
        for (Output* output : outputs_)
            std::ranges::move(output->poll(), std::back_inserter(batches));
    }
    ticked_.clear();
    noteRest(world);
    bool hasChanged = false;
    author_ = Author::Editor;
    for (const std::vector<WorldEdit>& edits : batches) {
        const auto fault = edits.empty() ? Error{"there are no edits"} : world.faultIn(edits);
        if (fault) add(Refusal{fault->cause});
        if (!fault) world.edit(edits);
        hasChanged = hasChanged || !fault;
    }
    author_ = Author::Game;
    return hasChanged;
}

} // namespace waysmith::capture
