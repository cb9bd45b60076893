// What a world, and all that runs on it, tell a capture. A game that records nothing links none of
// what lies behind this.
#pragma once

#include "search/question_log.hpp"

#include <waysmith/level/sight_settings.hpp>

#include <map>

namespace waysmith {

class Archive;
class World;
struct SimulationCall;
struct TickResult;

/// Each of the ways in which a world is changed.
namespace world_call {

struct Edit {
    std::vector<WorldEdit> edits{};
};
struct SetWeather {
    bool isDaylight = false;
    double amount = 1;
};
struct Update {
    std::string change{}; ///< From `levelChangeBytes`.
};
struct Reset {};
struct Repair {
    std::uint64_t expansions = 0;
};

} // namespace world_call

struct WorldCall {
    std::variant<world_call::Edit, world_call::SetWeather, world_call::Update, world_call::Reset,
                 world_call::Repair>
        what{};
};

/// One agent or watcher, as the editor's timeline draws it.
struct UnitSample {
    std::uint64_t id = 0;
    ObjectId object{};
    Point at{};
    double facing = 0;
    double radius = 0;
    std::uint8_t state = 0; ///< An `Agent::State`.
    std::uint8_t duty = 0;  ///< An `Agent::Duty`.
};
/// Places in a list of samples: the watcher, and whom it sees.
using SeenPair = std::pair<std::uint32_t, std::uint32_t>;

/// Counts the simulations and sight worlds that have been made on a world.
enum class ResidentId : std::uint32_t {};

/// A simulation, which a capture saves with its world.
class Resident {
public:
    virtual ~Resident() = default;
    virtual void saveIn(Archive& archive) = 0;
};

/// All of these are called on the world's thread.
class WorldLog : public QuestionLog {
public:
    /// No call is half done, so the world may be saved.
    virtual void noteRest(World& world) = 0;
    /// Before it is made.
    virtual void addCall(World& world, const WorldCall& call) = 0;
    /// Speed-ups have changed in a way that the calls do not tell.
    virtual void noteSpeedUps() = 0;
    /// Between these two, what happens to the world is the simulation's doing. A tick has no call.
    virtual void enter(World& world, ResidentId simulation, const SimulationCall* call) = 0;
    virtual void leave(ResidentId simulation, const TickResult* tick) = 0;
    /// Whether so many are due to be sampled. It is asked once a tick.
    virtual bool wantsUnits(ResidentId source, std::size_t count) = 0;
    virtual void addUnits(ResidentId source, std::span<const UnitSample> units,
                          std::span<const SeenPair> seen) = 0;
    /// True if an editor has changed the world.
    virtual bool endFrame(World& world) = 0;
};

/// What ties a world to its captures. A copy of a world starts with none.
struct WorldTaps {
    WorldTaps() = default;
    WorldTaps(const WorldTaps& /*other*/) {}
    WorldTaps(WorldTaps&&) noexcept = default;
    WorldTaps& operator=(const WorldTaps&) = delete;
    WorldTaps& operator=(WorldTaps&&) noexcept = default;
    ~WorldTaps() = default;

    /// Null unless something is being recorded now.
    [[nodiscard]] WorldLog* activeLog() const {
        return log != nullptr && questions->isOn.load(std::memory_order_relaxed) ? log : nullptr;
    }
    ResidentId nextResident() { return ResidentId{residentsMade++}; }

    std::shared_ptr<QuestionTap> questions = std::make_shared<QuestionTap>();
    WorldLog* log = nullptr; ///< That of `questions`.
    std::map<ResidentId, Resident*> simulations{};
    std::uint32_t residentsMade = 0;
    std::map<std::string, CostMap, std::less<>> bakedMaps{}; ///< With their origin.
};

} // namespace waysmith
