#include "captured/timeline.hpp"

namespace waysmith {

std::optional<Error> Capture::Timeline::append(std::string_view bytes) {
    if (fault_ || !damage_.empty()) return fault_;
    if (bytesRead_ + unread_.size() + bytes.size() > maxCaptureBytes)
        return fault_ = {"the capture passes the limit of 2000 MB"};
    const bool isBuffered = !unread_.empty();
    if (isBuffered) bytes = unread_.append(bytes);
    std::size_t used = 0;
    for (;;) {
        const auto more = bytesRead_ == 0 ? readHeader(bytes) : read(bytes.substr(used));
        if (!more)
            return fault_ = {"byte " + std::to_string(bytesRead_) + ": " + more.error().cause};
        if (*more == 0) break;
        used += *more;
        bytesRead_ += *more;
    }
    if (isBuffered) {
        unread_.erase(0, used);
    } else {
        unread_ = bytes.substr(used);
    }
    return std::nullopt;
}

Result<std::size_t> Capture::Timeline::readHeader(std::string_view bytes) {
    if (!capture::fileMark.starts_with(bytes.substr(0, capture::fileMark.size())))
        return Error{"this is not a Waysmith capture"};
    if (bytes.size() < capture::headerBytes) return 0;
    if (capture::versionIn(bytes) == capture::formatVersion) return capture::headerBytes;
    return Error{"the capture has format version " + std::to_string(capture::versionIn(bytes)) +
                 ", but this Waysmith reads version " + std::to_string(capture::formatVersion)};
}

Result<std::size_t> Capture::Timeline::read(std::string_view bytes) {
    const capture::NextBlock block(bytes, capture::maxBlockBytes);
    if (block.state == capture::NextBlock::State::Unfinished) return 0;
    if (block.state != capture::NextBlock::State::Whole) {
        damage_ = "byte " + std::to_string(bytesRead_) + ": the capture is damaged from here on";
        return 0;
    }
    if (auto fault = readEvents(block.values)) return *fault;
    return block.size;
}

std::optional<Error> Capture::Timeline::readEvents(std::string_view values) {
    Archive archive(values);
    for (capture::Event event; !archive.isAtEnd();) {
        describe(archive, event);
        if (!archive.expect(!isComplete_ &&
                            (levels_ || std::holds_alternative<capture::Keyframe>(event))))
            return archive.fault();
        if (auto fault = std::visit([this](const auto& own) { return take(own); }, event))
            return fault;
        if (auto fault = listener ? listener(event) : std::nullopt) return fault;
    }
    return std::nullopt;
}

CapturedFrame& Capture::Timeline::presentFrame() {
    if (!std::exchange(isFrameOpen_, true)) {
        frames_.push_back({seconds_});
        statesOfFrames_.push_back(levels_->callCount());
    }
    return frames_.back();
}

std::optional<Error> Capture::Timeline::take(const capture::Keyframe& keyframe) {
    if (levels_) return std::nullopt; // The calls have led to the same level.
    auto levels = LevelHistory::from(keyframe);
    if (!levels) return levels.error();
    levels_.emplace(*std::move(levels));
    firstFrame_ = keyframe.frame;
    presentFrame();
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::Restart& /*restart*/) {
    for (auto& [source, history] : units_)
        history.restart();
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::FrameEnd& end) {
    presentFrame();
    seconds_ += static_cast<double>(end.microseconds) / 1e6;
    isFrameOpen_ = false;
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::WorldEvent& event) {
    CapturedFrame& frame = presentFrame();
    if (auto fault = levels_->add(event.call)) return fault;
    if (std::exchange(statesOfFrames_.back(), levels_->callCount()) != levels_->callCount())
        ++frame.edits;
    if (event.author == capture::Author::Editor) ++editorBatches_;
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::SimulationEvent& event) {
    if (std::holds_alternative<simulation_call::Destroy>(event.call.what)) {
        // One that goes as the game ends is still there to be seen in the last frame.
        if (const auto own = units_.find(event.simulation); own != units_.end())
            own->second.endAt(frames_.size());
    }
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::TickEvent& event) {
    presentFrame().tickMicroseconds += static_cast<float>(event.result.microseconds);
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::QuestionEvent& event) {
    if (event.map) maps_.push_back(event.map);
    if (event.options) options_.push_back(*event.options);
    if (event.label) label_ = &*labels_.insert(*event.label).first;
    if (maps_.empty() || options_.empty() || label_ == nullptr)
        return Error{"a question lacks its map"};
    const Question& question = event.question;
    const MapRecipe& map = *maps_.back();
    const float microseconds = static_cast<float>(event.tenthsOfMicroseconds) / 10;
    CapturedFrame& frame = presentFrame();
    frame.questionMicroseconds += microseconds;
    ++frame.questions;

    const bool isPlain = question.kind <= Question::Kind::Backward && !question.situation;
    const Grid& grid = levels_->grid();
    const auto cellOf = [&](Point place) {
        return std::isfinite(place.x + place.y) ? grid.cellAt(place) : Cell{-1, -1};
    };
    Cell start = question.query.start;
    Cell goal = question.cells.empty() ? question.query.goal : question.cells.back();
    if (question.kind == Question::Kind::StraightLine) start = cellOf(question.from);
    if (question.kind == Question::Kind::PathCost && !question.cells.empty())
        start = question.cells.front();
    if (question.kind >= Question::Kind::NearestPassable &&
        question.kind < Question::Kind::PathCost)
        goal = cellOf(question.to);
    questions_.push_back({static_cast<std::uint32_t>(frames_.size() - 1), question.kind,
                          event.isAgent, map.hasHierarchy || map.tablesRevision.has_value(), start,
                          goal, event.answer, microseconds, event.unit, label_, &map.profile,
                          &options_.back()});
    details_.push_back({&maps_.back(), isPlain ? nullptr : &wholeQuestions_.emplace_back(question),
                        levels_->stateOf(map.revision)});
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::UnitsEvent& event) {
    presentFrame();
    if (units_[event.source].add(frames_.size() - 1, event)) return std::nullopt;
    return Error{"the places of the units do not follow the format"};
}

std::optional<Error> Capture::Timeline::take(const capture::Refusal& refusal) {
    ++editorBatches_;
    refusals_.push_back(refusal.cause);
    return std::nullopt;
}

std::optional<Error> Capture::Timeline::take(const capture::End& /*end*/) {
    isComplete_ = true;
    return std::nullopt;
}

} // namespace waysmith
