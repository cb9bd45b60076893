// What lies behind a Capture.
#pragma once

#include "captured/level_history.hpp"
#include "captured/unit_history.hpp"

#include <deque>

namespace waysmith {

class Capture::Timeline {
public:
    /// Hears each event once the timeline has it. Its error ends the reading.
    using Listener = std::function<std::optional<Error>(const capture::Event& event)>;

    std::optional<Error> append(std::string_view bytes);

    Listener listener;

private:
    friend Capture;
    /// What a row of the table leaves out.
    struct Details {
        const std::shared_ptr<const MapRecipe>* map = nullptr;
        const Question* whole = nullptr; ///< Null if the row has it all.
        std::optional<std::size_t> state{};
    };

    /// These two return how many bytes they used.
    Result<std::size_t> read(std::string_view bytes);
    static Result<std::size_t> readHeader(std::string_view bytes);
    std::optional<Error> readEvents(std::string_view values);
    CapturedFrame& presentFrame();

    std::optional<Error> take(const capture::Keyframe& keyframe);
    std::optional<Error> take(const capture::Restart& restart);
    std::optional<Error> take(const capture::FrameEnd& end);
    std::optional<Error> take(const capture::WorldEvent& event);
    std::optional<Error> take(const capture::SimulationEvent& event);
    std::optional<Error> take(const capture::TickEvent& event);
    std::optional<Error> take(const capture::QuestionEvent& event);
    std::optional<Error> take(const capture::UnitsEvent& event);
    std::optional<Error> take(const capture::Refusal& refusal);
    std::optional<Error> take(const capture::End& end);

    std::string unread_;
    std::size_t bytesRead_ = 0;
    std::optional<Error> fault_;
    std::string damage_;
    bool isComplete_ = false;

    std::uint64_t firstFrame_ = 0;
    double seconds_ = 0;
    bool isFrameOpen_ = false;
    std::vector<CapturedFrame> frames_;
    std::vector<std::size_t> statesOfFrames_;
    std::optional<LevelHistory> levels_;
    std::map<ResidentId, UnitHistory> units_;

    std::vector<CapturedQuestion> questions_;
    std::vector<Details> details_;
    std::deque<std::shared_ptr<const MapRecipe>> maps_;
    std::deque<Query> options_;
    std::deque<Question> wholeQuestions_;
    std::set<std::string> labels_;
    const std::string* label_ = nullptr;

    std::size_t editorBatches_ = 0;
    std::vector<std::string> refusals_;
};

template <>
struct detail::Inside<Capture> {
    static auto& timeline(Capture& capture) { return *capture.timeline_; }
};

} // namespace waysmith
