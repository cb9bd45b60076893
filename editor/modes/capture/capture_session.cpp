#include "modes/capture/capture_session.hpp"

#include "modes/capture/capture_overlay.hpp"

#include <waysmith/tools/captured/sent_edits.hpp>

namespace waysmith::editor {
namespace {

/// So that every mode shows the moment, and a saved level has it.
void placeUnits(Level& level, std::span<const CapturedUnit> units) {
    std::map<ObjectId, const CapturedUnit*> placed;
    for (const CapturedUnit& unit : units) {
        if (unit.object != ObjectId::None && level.grid.isOnAFloor(level.grid.cellAt(unit.at)))
            placed[unit.object] = &unit;
    }
    for (LevelObject& object : placed.empty() ? std::span<LevelObject>() : level.objects) {
        const auto unit = placed.find(object.id);
        if (unit == placed.end() || object.as<Unit>() == nullptr) continue;
        object.at = unit->second->at;
        object.facing = std::fmod(unit->second->facing, 360);
    }
}

} // namespace

CaptureSession::CaptureSession(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::opened, this, &CaptureSession::showFront);
    ticker_.setInterval(std::chrono::milliseconds(33));
    connect(&ticker_, &QTimer::timeout, this, &CaptureSession::keepUp);
}

const CapturedQuestion* CaptureSession::chosen() const {
    return state().chosen ? &capture()->questions()[*state().chosen] : nullptr;
}

void CaptureSession::showFront() {
    for (BackgroundJob* job : {&asking_, &habitJob_, &heatJob_})
        job->cancel();
    maps_ = std::make_shared<CapturedMaps>();
    bytesShown_ = bytesSummarised_ = 0;
    ticker_.stop();
    if (state().link) ticker_.start();
    summarise();
    emit momentChanged();
    emit heatChanged();
}

void CaptureSession::open(Capture capture, Origin origin) {
    workspace_.add(asOwnLevel(*capture.levelAt(0)), std::move(origin));
    own().capture = std::make_shared<Capture>(std::move(capture));
    showFront();
    seek(0);
}

void CaptureSession::attach(std::unique_ptr<GameLink> link) {
    const std::shared_ptr<Capture> capture = link->capture();
    workspace_.add(
        asOwnLevel(*capture->levelAt(0)),
        {.name = tr("Game at %1").arg(link->address()),
         .readOnlyReason = tr("its game is no longer attached"),
         .sendToGame = [game = QPointer(link.get())](const std::vector<WorldEdit>& edits) {
             return game ? game->send(edits) : std::vector<WorldEdit>();
         }});
    connect(link.get(), &GameLink::refused, this, [this](const QString& cause) {
        emit warned(tr("The game did not take an edit: %1.").arg(cause));
    });
    const auto leave = [this, document = QPointer(&workspace_.document()), game = link.get()] {
        if (document) document->leaveGame();
        bytesShown_ = 0;
        emit warned(tr("No longer attached: %1. What was recorded can still be studied and saved.")
                        .arg(game->ending()));
        emit summaryChanged();
    };
    connect(link.get(), &GameLink::ended, this, leave);
    own().capture = capture;
    own().link = std::move(link);
    showFront();
    setFollowing(true);
    if (!isAttached()) leave();
}

void CaptureSession::detach() {
    if (isAttached()) own().link->end(tr("you have detached"));
}

void CaptureSession::showFrame(std::size_t frame, Level level) {
    own().frame = frame;
    own().units = capture()->unitsAt(frame);
    placeUnits(level, own().units);
    workspace_.document().follow(std::move(level));
    if (state().rows.filter().frame.value_or(frame) != frame)
        changeFilter([&](QuestionFilter& filter) { filter.frame = frame; });
    emit momentChanged();
}

void CaptureSession::seek(std::size_t frame) {
    if (capture() == nullptr) return;
    asking_.cancel();
    own().isFollowing = false;
    own().chosen.reset();
    frame = std::min(frame, capture()->frames().size() - 1);
    workspace_.route().forgetGameSearch();
    showFrame(frame, asOwnLevel(*capture()->levelAt(frame)));
}

void CaptureSession::setFollowing(bool follows) {
    if (capture() == nullptr) return;
    if (follows) seek(SIZE_MAX);
    own().isFollowing = follows && isAttached();
    bytesShown_ = 0;
    emit momentChanged();
}

void CaptureSession::keepUp() {
    constexpr int millisecondsBetweenSummaries = 400;
    if (sinceSummary_.hasExpired(millisecondsBetweenSummaries) &&
        bytesSummarised_ != capture()->byteCount())
        summarise();
    // A stroke stays on the map that it began on.
    if (!state().isFollowing || workspace_.document().isInGesture() ||
        std::exchange(bytesShown_, capture()->byteCount()) == capture()->byteCount())
        return;
    showFrame(capture()->frames().size() - 1, state().link->expectedLevel());
}

void CaptureSession::summarise() {
    sinceSummary_.start();
    if (capture() != nullptr) {
        bytesSummarised_ = capture()->byteCount();
        own().rows.catchUp(*capture());
        if (!habitJob_.isRunning()) findHabits();
        if (!heatJob_.isRunning()) findHeat();
    }
    emit summaryChanged();
}

void CaptureSession::findHabits() {
    // The rows point into the capture, which must therefore outlast the job.
    habitJob_.start([kept = state().capture, rows = std::vector(capture()->questions().begin(),
                                                                capture()->questions().end())](
                        const KeepGoing& /*keepGoing*/) { return habitsIn(rows); },
                    [this](std::vector<Habit> habits) {
                        own().habits = std::move(habits);
                        emit summaryChanged();
                    });
}

void CaptureSession::findHeat() {
    if (!state().showsHeat) return;
    constexpr std::size_t mostSearches = 300;
    heatJob_.start(
        [sample = sampleByTime(*capture(), state().rows.rows(), mostSearches)](
            const KeepGoing& keepGoing) {
            const SearchHeat heat = heatOf(sample, keepGoing);
            return std::pair(tintOf(heat), heat.hottest);
        },
        [this](std::pair<Tint, float> heat) {
            own().heat = std::move(heat.first);
            own().hottest = static_cast<double>(heat.second);
            emit heatChanged();
        });
}

void CaptureSession::setShowsHeat(bool shows) {
    own().showsHeat = shows && capture() != nullptr;
    own().heat.reset();
    heatJob_.cancel();
    findHeat();
    emit heatChanged();
}

void CaptureSession::changeFilter(const std::function<void(QuestionFilter&)>& change) {
    if (capture() == nullptr) return;
    QuestionFilter filter = state().rows.filter();
    change(filter);
    own().rows.setFilter(std::move(filter));
    own().rows.catchUp(*capture());
    findHeat();
    emit summaryChanged();
}

void CaptureSession::sortBy(QuestionRows::Column column, bool isDescending) {
    if (capture() == nullptr) return;
    own().rows.sortBy(column, isDescending);
    own().rows.catchUp(*capture());
    emit summaryChanged();
}

void CaptureSession::choose(std::uint32_t question, bool wantsDebugger) {
    const std::size_t frame = capture()->questions()[question].frame;
    const auto asked = capture()->asked(question);
    asking_.cancel();
    own().isFollowing = false;
    own().chosen = question;
    own().problem =
        asked
            ? QString()
            : tr("It cannot be asked again: %1.").arg(QString::fromStdString(asked.error().cause));
    workspace_.route().forgetGameSearch();
    showFrame(frame, asked ? levelAsAsked(*asked) : asOwnLevel(*capture()->levelAt(frame)));
    if (!asked) return;
    asking_.start(
        [asked = *asked,
         maps = maps_](const KeepGoing& keepGoing) -> std::pair<Result<GameSearch>, AnswerSummary> {
            const auto map = maps->mapOf(asked, keepGoing);
            if (!map) return {map.error(), {}};
            PathFinder finder;
            return {GameSearch{asked.question, *map, profileOf(asked).name},
                    askAgain(finder, *map, asked)};
        },
        [this, wantsDebugger](const std::pair<Result<GameSearch>, AnswerSummary>& again) {
            adopt(again.first, again.second, wantsDebugger);
        });
}

void CaptureSession::adopt(const Result<GameSearch>& search, const AnswerSummary& again,
                           bool wantsDebugger) {
    if (!search) return;
    const CapturedQuestion& row = *chosen();
    const Grid& grid = capture()->grid();
    if (again != row.answer && row.answer.outcome != Outcome::Searching)
        own().problem =
            tr("This editor gets another answer than the game did. Are they of one version?");
    const bool hasStart =
        row.kind != Question::Kind::Flow && row.kind != Question::Kind::NearestPassable;
    const bool hasGoal = row.kind != Question::Kind::Range;
    const Ends ends{hasStart ? row.start : row.goal, hasGoal ? row.goal : row.start};
    if (grid.isOnAFloor(ends.start) && grid.isOnAFloor(ends.goal)) {
        workspace_.route().showGameSearch(*search, ends);
        if (wantsDebugger) emit workspace_.debuggerWanted();
    } else {
        own().problem = tr("One of its ends is off the map, so there is no search to show.");
    }
    emit momentChanged();
}

void CaptureSession::openMomentAsLevel() {
    if (capture() == nullptr) return;
    const QString name = tr("frame %1").arg(capture()->firstFrame() + state().frame);
    const auto asked = state().chosen ? capture()->asked(*state().chosen) : Error();
    Level level = asked ? levelWithQuestion(*asked, name.toStdString())
                        : asOwnLevel(*capture()->levelAt(state().frame));
    placeUnits(level, state().units);
    if (const auto fault = level.fault()) {
        emit warned(
            tr("This moment cannot be a level: %1.").arg(QString::fromStdString(fault->cause)));
        return;
    }
    if (asked && asked->question.situation && !asked->question.situation->stops.empty())
        emit warned(tr("A level cannot hold the question's stops, so its path there may differ."));
    const std::vector<SavedSearch> searches = level.searches;
    workspace_.add(std::move(level), {name});
    workspace_.document().markUnsaved();
    for (const SavedSearch& search : searches) {
        workspace_.route().setProfileNamed(search.profile);
        workspace_.route().setAlgorithm(AlgorithmChoice::of(search.query.algorithm));
        workspace_.route().setOptions(search.query);
    }
}

} // namespace waysmith::editor
