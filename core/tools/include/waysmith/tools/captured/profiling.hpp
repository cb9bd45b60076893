// Where a game's search time goes, and which of its habits waste it.
#pragma once

#include <waysmith/tools/captured/capture.hpp>

namespace waysmith {

/// Indexes into a capture's questions.
using QuestionList = std::vector<std::uint32_t>;

struct Habit {
    enum class Kind : std::uint8_t {
        Repeats,    ///< The same question, with the same answer, frame after frame.
        Replans,    ///< One unit asks its way to one goal, frame after frame.
        Hopeless,   ///< Long searches that find nothing.
        SharedGoal, ///< Many paths to one goal in one frame.
        NoSpeedUp,  ///< Long searches by a named algorithm, where `Auto` would do less.
        Prepares,   ///< Searches that spent their time on their map's clusters or bit maps.
    };

    Kind kind = Kind::Repeats;
    QuestionList questions{};
    double microseconds = 0;
};

/// Each kind that there is, with all of its questions. The dearest comes first.
std::vector<Habit> habitsIn(std::span<const CapturedQuestion> questions);
/// "The same question on every frame", and what to do about it.
std::string_view nameOf(Habit::Kind kind);
std::string_view adviceOn(Habit::Kind kind);

struct WeightedQuestion {
    AskedQuestion asked{};
    double microseconds = 0; ///< That it stands for.
};
/// All of those searches if they are few, or else so many, picked at even steps of their time.
std::vector<WeightedQuestion> sampleByTime(const Capture& capture, const QuestionList& among,
                                           std::size_t most);

struct SearchHeat {
    Layer<float> microseconds{};
    float hottest = 0;
};
/// Runs each again, and shares its time among the cells that it expands.
SearchHeat heatOf(std::span<const WeightedQuestion> sample, const KeepGoing& keepGoing);

} // namespace waysmith
