// A `.wscapture` as a timeline: its frames, its questions, and the map and the units at each frame.
//
// It plays no simulation, so opening and seeking cost little however long the game ran.
#pragma once

#include <waysmith/capture/recorder.hpp>
#include <waysmith/play/agent.hpp>
#include <waysmith/search/question.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>

#include <filesystem>

namespace waysmith {

struct MapRecipe;

struct CapturedFrame {
    double seconds = 0; ///< When it began, from the start of the capture.
    float tickMicroseconds = 0;
    float questionMicroseconds = 0; ///< Agents' searches are part of their tick too.
    std::uint32_t questions = 0;
    std::uint32_t edits = 0;
};

/// A row of the table. What it points to lasts as long as its capture, and never changes.
struct CapturedQuestion {
    std::uint32_t frame = 0;
    Question::Kind kind = Question::Kind::Path;
    bool isAgent = false;
    bool hasSpeedUp = false;
    Cell start{};
    Cell goal{};
    AnswerSummary answer{};
    float microseconds = 0;
    std::uint64_t unit = 0;
    const std::string* label = nullptr;
    const std::string* profile = nullptr;
    const Query* options = nullptr;

    [[nodiscard]] bool hasUnit() const { return isAgent || unit != 0; }
    /// One that was given up has not.
    [[nodiscard]] bool hasFailed() const {
        return answer.outcome != Outcome::Found && answer.outcome != Outcome::Flooded &&
               answer.outcome != Outcome::Searching;
    }
};

struct CapturedUnit {
    std::uint64_t id = 0;
    ObjectId object{}; ///< If it is one of the level's units.
    Point at{};
    double facing = 0;
    double radius = 0; ///< 0 for a unit of a `SightWorld`, which is no agent.
    Agent::State state = Agent::State::Idle;
    Agent::Duty duty = Agent::Duty::None;
    std::vector<std::size_t> sees{}; ///< Indexes into the same list.
};

/// All that it takes to ask a question again, on any thread.
struct AskedQuestion {
    Question question{};
    AnswerSummary answer{};
    std::shared_ptr<const Level> level{}; ///< With the edits of a trial.
    std::size_t ownObjects = 0;           ///< The obstacles that the game added follow them.
    std::shared_ptr<const MapRecipe> recipe{};
    std::shared_ptr<const Level> tablesLevel{};
};

/// For one thread at a time.
class Capture {
public:
    /// One that was cut off or damaged is read up to there. An error if it is given up.
    static Result<Capture> open(const std::filesystem::path& file,
                                const KeepGoing& keepGoing = alwaysGoOn);
    /// It has nothing until bytes are appended.
    Capture();
    Capture(Capture&& other) noexcept;
    Capture& operator=(Capture&& other) noexcept;
    ~Capture();

    /// The bytes may end anywhere. After an error it takes no more, and keeps what came before.
    std::optional<Error> append(std::string_view bytes);

    /// Whether it has its world. Until then, it has no frames.
    [[nodiscard]] bool hasBegun() const;
    /// Whether the game ended it.
    [[nodiscard]] bool isComplete() const;
    /// Where a block's checksum failed, if one did.
    [[nodiscard]] const std::string& damage() const;
    [[nodiscard]] std::size_t byteCount() const;

    /// As it is now, once it has begun.
    [[nodiscard]] const Grid& grid() const;
    [[nodiscard]] std::span<const CapturedFrame> frames() const;
    /// The game's number for the first.
    [[nodiscard]] std::uint64_t firstFrame() const;
    /// In the order that they were answered.
    [[nodiscard]] std::span<const CapturedQuestion> questions() const;

    /// These two are as the frame ended.
    [[nodiscard]] std::shared_ptr<const Level> levelAt(std::size_t frame) const;
    /// Over 200 units are recorded only every few ticks, and placed in between.
    [[nodiscard]] std::vector<CapturedUnit> unitsAt(std::size_t frame) const;
    /// An error if its map was taken before the capture began, and had been changed since.
    [[nodiscard]] Result<AskedQuestion> asked(std::size_t question) const;

    /// How many of an attached editor's batches the game has made or refused.
    [[nodiscard]] std::size_t editorBatches() const;
    [[nodiscard]] std::span<const std::string> refusals() const;

private:
    friend detail::Inside<Capture>;
    class Timeline;
    std::unique_ptr<Timeline> timeline_;
};

} // namespace waysmith
