#include "captured/timeline.hpp"

#include <waysmith/base/files.hpp>

namespace waysmith {

Capture::Capture() : timeline_(std::make_unique<Timeline>()) {}
Capture::Capture(Capture&& other) noexcept = default;
Capture& Capture::operator=(Capture&& other) noexcept = default;
Capture::~Capture() = default;

Result<Capture> Capture::open(const std::filesystem::path& file, const KeepGoing& keepGoing) {
    const auto bytes = readBinaryFile(file, maxCaptureBytes);
    if (!bytes) return bytes.error();
    const auto failure = [&](const std::string& cause) { return Error{cause, displayName(file)}; };
    Capture capture;
    std::string_view left(reinterpret_cast<const char*>(bytes->data()), bytes->size());
    for (; !left.empty(); left.remove_prefix(std::min(megabyte, left.size()))) {
        if (const auto fault = capture.append(left.substr(0, megabyte)))
            return failure(fault->cause);
        if (!keepGoing()) return failure("the reading was given up");
    }
    if (capture.hasBegun()) return capture;
    if (!capture.damage().empty()) return failure(capture.damage());
    return failure("byte " + std::to_string(bytes->size()) +
                   ": the capture ends before its world does");
}

std::optional<Error> Capture::append(std::string_view bytes) {
    return timeline_->append(bytes);
}
bool Capture::hasBegun() const {
    return timeline_->levels_.has_value();
}
bool Capture::isComplete() const {
    return timeline_->isComplete_;
}
const std::string& Capture::damage() const {
    return timeline_->damage_;
}
std::size_t Capture::byteCount() const {
    return timeline_->bytesRead_;
}
const Grid& Capture::grid() const {
    return timeline_->levels_->grid();
}

std::span<const CapturedFrame> Capture::frames() const {
    return timeline_->frames_;
}
std::uint64_t Capture::firstFrame() const {
    return timeline_->firstFrame_;
}
std::span<const CapturedQuestion> Capture::questions() const {
    return timeline_->questions_;
}
std::size_t Capture::editorBatches() const {
    return timeline_->editorBatches_;
}
std::span<const std::string> Capture::refusals() const {
    return timeline_->refusals_;
}

std::shared_ptr<const Level> Capture::levelAt(std::size_t frame) const {
    return timeline_->levels_->worldAfter(timeline_->statesOfFrames_.at(frame)).levelSnapshot();
}

std::vector<CapturedUnit> Capture::unitsAt(std::size_t frame) const {
    std::vector<CapturedUnit> units;
    for (const auto& [source, history] : timeline_->units_)
        history.addUnitsAt(frame, grid(), units);
    return units;
}

Result<AskedQuestion> Capture::asked(std::size_t question) const {
    const CapturedQuestion& row = timeline_->questions_.at(question);
    const auto& [map, whole, state] = timeline_->details_[question];
    const MapRecipe& recipe = **map;
    LevelHistory& levels = *timeline_->levels_;
    AskedQuestion asked{whole != nullptr ? *whole : Question{row.kind, {row.start, row.goal}},
                        row.answer};
    Query& query = asked.question.query;
    const Query ends = std::exchange(query, *row.options);
    std::tie(query.start, query.goal) = std::tie(ends.start, ends.goal);
    asked.recipe = *map;
    if (recipe.tablesRevision) asked.tablesLevel = levels.levelOf(*recipe.tablesRevision);
    if (!state || (recipe.tablesRevision && !asked.tablesLevel))
        return Error{"it was asked of a map from before the capture began"};

    const World& world = levels.worldAfter(*state);
    asked.level = world.levelSnapshot();
    asked.ownObjects = world.ownObjectCount();
    if (recipe.trial.empty()) return asked;
    World trial = world;
    if (auto fault = perform(trial, {world_call::Edit{recipe.trial}})) return *fault;
    asked.level = trial.levelSnapshot();
    return asked;
}

} // namespace waysmith
