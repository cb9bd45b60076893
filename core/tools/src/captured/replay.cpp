#include "captured/timeline.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/tools/captured/asking_again.hpp>
#include <waysmith/tools/captured/replay.hpp>

namespace waysmith {
namespace {

std::string wordsFor(const AnswerSummary& answer) {
    const std::string effort = " after " + std::to_string(answer.expanded) + " expansions";
    if (answer.outcome == Outcome::NotStarted) return "nothing";
    if (answer.outcome != Outcome::Found)
        return "\"" + std::string(describe(answer.outcome)) + "\"" + effort;
    return "a cost of " + shortNumber(static_cast<double>(answer.cost)) + effort;
}

/// Makes a recorded call on a simulation.
struct SimulationCaller {
    Simulation& own;

    void operator()(const simulation_call::Create& /*call*/) const {}
    void operator()(const simulation_call::Destroy& /*call*/) const {}
    void operator()(const simulation_call::Follow& /*call*/) const {
        own.edit(std::span<const WorldEdit>());
    }
    void operator()(const AgentSetup& setup) const { std::ignore = own.add(setup); }
    void operator()(const simulation_call::Remove& call) const { own.remove(call.agent); }
    void operator()(const simulation_call::Teleport& call) const {
        own.teleport(call.agent, call.at);
    }
    void operator()(const simulation_call::SetSpeed& call) const {
        own.setSpeed(call.agent, call.speed);
    }
    void operator()(const simulation_call::SetProfile& call) const {
        own.setProfile(call.agent, call.profile);
    }
    void operator()(const simulation_call::Steer& call) const {
        own.steer(call.agent, call.direction);
    }
    void operator()(const simulation_call::Go& call) const {
        own.order(call.agents, call.goal, call.formation, call.priority);
    }
    void operator()(const simulation_call::Halt& call) const { own.halt(call.agents); }
    void operator()(const simulation_call::HoldGround& call) const { own.holdGround(call.agents); }
    void operator()(const simulation_call::Cast& call) const { own.cast(call.skill, call.aim); }
};

class Replayer {
public:
    explicit Replayer(CaptureReplay& replay) : replay_(replay) {}

    std::optional<Error> play(const capture::Event& event) {
        auto fault = std::visit([this](const auto& own) { return take(own); }, event);
        ++replay_.events;
        return fault;
    }

private:
    void noteMismatch(const std::string& difference) {
        const Capture& capture = replay_.capture;
        if (replay_.mismatches++ == 0)
            replay_.first = {replay_.events, capture.firstFrame() + capture.frames().size() - 1,
                             difference};
    }

    std::optional<Error> take(const capture::Keyframe& keyframe) {
        simulations_.clear();
        Archive archive(keyframe.saved);
        auto world = World::load(archive, nullptr);
        if (!world) return archive.fault();
        // Their speed-ups go by questions, which are asked elsewhere. Another keyframe comes if an
        // agent takes one over.
        world->forgetAskedMaps();
        live_ = liveOver(*std::move(world));
        std::size_t count = 0;
        for (archive(count); count > 0 && !archive.fault(); --count) {
            ResidentId id{};
            archive(id);
            if (auto loaded = detail::Inside<Simulation>::load(archive, *live_))
                simulations_.emplace(id, *std::move(loaded));
        }
        return archive.fault();
    }

    std::optional<Error> take(const capture::WorldEvent& event) {
        if (event.author == capture::Author::Simulation) return std::nullopt;
        if (const auto fault = perform(worldOf(*live_), event.call))
            noteMismatch("an edit that the game made is refused: " + fault->cause);
        return std::nullopt;
    }

    std::optional<Error> take(const capture::SimulationEvent& event) {
        const auto& call = event.call.what;
        if (std::holds_alternative<simulation_call::Create>(call)) {
            if (auto made = Simulation::create(*live_))
                simulations_.emplace(event.simulation, *std::move(made));
        } else if (std::holds_alternative<simulation_call::Destroy>(call)) {
            simulations_.erase(event.simulation);
        } else if (const auto own = simulations_.find(event.simulation);
                   own != simulations_.end()) {
            std::visit(SimulationCaller{own->second}, call);
        }
        return std::nullopt;
    }

    std::optional<Error> take(const capture::TickEvent& event) {
        const auto own = simulations_.find(event.simulation);
        ++replay_.ticks;
        if (own == simulations_.end()) {
            noteMismatch("the simulation that ticks here could not be made");
        } else if (detail::Inside<Simulation>::tick(own->second, event.result.pace) !=
                   event.result.digest) {
            noteMismatch("after tick " + std::to_string(own->second.ticks()) +
                         ", the agents are not as they were in the game");
        }
        return std::nullopt;
    }

    std::optional<Error> take(const capture::QuestionEvent& event) {
        const Capture& capture = replay_.capture;
        const auto asked = event.answer.outcome != Outcome::Searching
                               ? capture.asked(capture.questions().size() - 1)
                               : Error();
        if (!asked) {
            ++replay_.unchecked;
            return std::nullopt;
        }
        const AnswerSummary answer = askAgain(finder_, *maps_.mapOf(*asked), *asked);
        if (answer == event.answer) return std::nullopt;
        const Grid& grid = asked->level->grid;
        const CapturedQuestion& row = capture.questions().back();
        const std::string before = wordsFor(event.answer);
        const std::string now = wordsFor(answer);
        noteMismatch("from " + nameOf(row.start, grid) + " to " + nameOf(row.goal, grid) +
                     " the game got " + before + ", and the replay " +
                     (now == before ? "other cells" : now));
        return std::nullopt;
    }

    /// The rest only tell of the game.
    static std::optional<Error> take(const auto& /*event*/) { return std::nullopt; }

    CaptureReplay& replay_;
    std::optional<LiveNavigation> live_;
    std::map<ResidentId, Simulation> simulations_;
    CapturedMaps maps_;
    PathFinder finder_;
};

} // namespace

Result<CaptureReplay> replayCapture(std::string_view bytes,
                                    const std::function<void(std::size_t)>& progress) {
    if (bytes.empty()) return Error{"byte 0: the file is empty"};
    CaptureReplay replay;
    Replayer replayer(replay);
    auto& listener = detail::Inside<Capture>::timeline(replay.capture).listener;
    listener = [&](const capture::Event& event) { return replayer.play(event); };
    constexpr std::size_t slice = std::size_t{64} << 10U;
    for (std::size_t done = 0; done < bytes.size(); done += slice) {
        if (progress) progress(done);
        if (auto fault = replay.capture.append(bytes.substr(done, slice))) return *fault;
    }
    listener = nullptr;
    return replay;
}

} // namespace waysmith
