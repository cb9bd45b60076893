// The events of a capture. The order of the kinds, and of the values in each, is the format.
//
// A capture is a header and then blocks. A block is its length, CBOR values and a checksum, and
// holds whole events. docs/formats.md describes them.
#pragma once

#include "play/simulation_calls.hpp"
#include "world/archive.hpp"
#include "world/world_log.hpp"

namespace waysmith::capture {

inline constexpr std::uint32_t formatVersion = 1;
static_assert(saveFormatVersion == 2,
              "a keyframe holds a save, so captures need a new version too");
inline constexpr std::string_view fileMark = "WSCP";
inline constexpr std::size_t headerBytes = 8;
inline constexpr std::size_t maxBlockBytes = std::size_t{1000} << 20U;

/// All that a replay starts from.
struct Keyframe {
    std::uint64_t frame = 0;
    std::uint64_t microseconds = 0; ///< Since the world was first recorded.
    std::string saved{};            ///< The world, and then each simulation after its id.
    /// Those that speed-ups still go by, each as a change to the world's.
    std::vector<std::pair<Revision, std::string>> olderLevels{};
};

/// No later event refers to an earlier one.
struct Restart {};
struct FrameEnd {
    std::uint64_t microseconds = 0; ///< How long the frame lasted.
};

enum class Author : std::uint8_t { Game, Simulation, Editor };
struct WorldEvent {
    Author author = Author::Game;
    WorldCall call{};
};

struct SimulationEvent {
    ResidentId simulation{};
    SimulationCall call{};
};
struct TickEvent {
    ResidentId simulation{};
    TickResult result{};
};

/// What is absent is as in the question before. `options` is a query without its ends.
struct QuestionEvent {
    std::shared_ptr<const MapRecipe> map{};
    std::optional<std::string> label{};
    std::optional<Query> options{};
    std::uint64_t unit = 0;
    bool isAgent = false;
    Question question{};
    AnswerSummary answer{};
    std::uint64_t tenthsOfMicroseconds = 0;
};

struct UnitsEvent {
    ResidentId source{};
    std::string track{}; ///< From a `UnitTrack`.
    std::vector<SeenPair> seen{};
};

/// The game would not make an editor's edits.
struct Refusal {
    std::string cause{};
};
/// Without it, the capture was cut off.
struct End {};

using Event = std::variant<FrameEnd, QuestionEvent, TickEvent, UnitsEvent, SimulationEvent,
                           WorldEvent, Keyframe, Restart, Refusal, End>;

void describe(Archive& archive, Event& event);
void describeEdits(Archive& archive, std::vector<WorldEdit>& edits);

/// Four letters and a number.
std::string headerOf(std::string_view mark, std::uint32_t version);
std::uint32_t versionIn(std::string_view header);

void appendBlock(std::string& bytes, std::string_view values);

/// Takes blocks off the front of bytes that may end anywhere.
struct NextBlock {
    enum class State : std::uint8_t { Whole, Unfinished, TooLong, Damaged };

    NextBlock(std::string_view bytes, std::size_t mostBytes);

    State state = State::Unfinished;
    std::string_view values{};
    std::size_t size = 0; ///< With its length and its checksum.
};

} // namespace waysmith::capture
