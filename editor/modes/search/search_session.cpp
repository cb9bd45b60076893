#include "modes/search/search_session.hpp"

#include <waysmith/tools/captured/asking_again.hpp>
#include <waysmith/tools/inspection/unpacked_bake.hpp>

namespace waysmith::editor {

void SessionSettings::takeOver(const Question& question) {
    using Kind = Question::Kind;
    const std::map<Kind, SearchTask> tasks{{Kind::Flow, SearchTask::Flow},
                                           {Kind::Range, SearchTask::Range},
                                           {Kind::Nearest, SearchTask::Nearest},
                                           {Kind::Escape, SearchTask::Escape}};
    *this = {.budget = question.budget > 0 ? question.budget : budget, .asked = question.situation};
    if (tasks.contains(question.kind)) {
        showTask(tasks.at(question.kind));
        // The last is the live path's goal.
        moreGoals.assign(question.cells.begin(),
                         question.cells.end() - (question.cells.empty() ? 0 : 1));
    }
    if (!asked) return;
    otherUnits = asked->blocked;
    zonesOfControl = asked->stops;
    for (const auto& list : {asked->extra, asked->prices}) {
        for (const auto [cell, penalty] : list)
            (penalty < 0 ? otherUnits : danger).push_back(cell);
    }
}

std::optional<Situation> SessionSettings::situation() const {
    if (asked) return situationOf(*asked);
    if (otherUnits.empty() && zonesOfControl.empty() && danger.empty()) return std::nullopt;
    constexpr int penaltyOfDanger = 50;
    Situation own{otherUnits, zonesOfControl};
    for (const Cell cell : danger)
        own.extra.push_back({cell, penaltyOfDanger});
    return own;
}

void SearchState::describe(SetUp& setUp) {
    const SearchTask before = settings.task;
    setUp.keep("task", settings.task, SearchTask::Escape);
    isHeldAtEnd = isHeldAtEnd || settings.task != before;
    setUp.keep("colouring", settings.colouring, SearchColouring::Clearance);
    setUp.keep("range", settings.budget, 1e6);
    setUp.keep("moreGoals", settings.moreGoals);
    setUp.keep("otherUnits", settings.otherUnits);
    setUp.keep("zonesOfControl", settings.zonesOfControl);
    setUp.keep("danger", settings.danger);
    setUp.keep("breakCells", breakpoints.cells);
    setUp.keep("breakOnParentChange", breakpoints.onParentChange);
    setUp.keep("breakOnReopening", breakpoints.onReopening);
    setUp.keep("breakOnFallingF", breakpoints.onFallingF);
    setUp.keep("breakOnOverestimate", breakpoints.onOverestimate);
    setUp.keep("breakOnValue", breakpoints.condition, [&](Condition& condition) {
        setUp.keep("breakQuantity", condition.quantity, Quantity::F);
        setUp.keep("breakRelation", condition.relation, Condition::Relation::AtMost);
        setUp.keep("breakValue", condition.value, 1e9);
    });
    setUp.keep("compares", settings.compared, [&](Comparison& second) {
        setUp.keep("secondAlgorithm", second.algorithm);
        setUp.keep("hasSecondProfile", second.profile,
                   [&](std::string& name) { setUp.keep("secondProfile", name); });
    });
}

SearchSession::SearchSession(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::opened, this, &SearchSession::showLevelInFront);
    connect(&workspace, &Workspace::routeOutdated, this, [this] {
        job_.cancel();
        isStale_ = true;
    });
    connect(&workspace, &Workspace::routeChanged, this, &SearchSession::followGameSearch);
    connect(&workspace, &Workspace::routeChanged, this, &SearchSession::recordIfDue);
}

void SearchSession::showLevelInFront() {
    adopt({});
    emit settingsChanged();
    emit breakpointsChanged();
}

void SearchSession::followGameSearch() {
    const std::shared_ptr<const GameSearch>& game = workspace_.route().gameSearch();
    if (!game || state().takenOver.lock() == game) return;
    state().takenOver = game;
    state().settings.takeOver(game->question);
    state().step = 0;
    state().isHeldAtEnd = false;
    emit settingsChanged();
}

void SearchSession::changeSettings(const std::function<void(SessionSettings&)>& change) {
    SessionSettings& settings = state().settings;
    const SearchTask before = settings.task;
    const auto marked = [&] {
        return std::array{settings.otherUnits, settings.zonesOfControl, settings.danger};
    };
    const auto markedBefore = marked();
    change(settings);
    if (marked() != markedBefore) settings.asked.reset();
    // A flood is mostly wanted for its result.
    if (settings.task != before) state().isHeldAtEnd = true;
    isStale_ = true;
    recordIfDue();
    emit settingsChanged();
}

void SearchSession::setWatched(bool watched) {
    isWatched_ = watched;
    if (watched) {
        recordIfDue();
        return;
    }
    // Holding the search's map would make every edit copy it.
    job_.cancel();
    isStale_ = true;
    adopt({});
}

void SearchSession::recordIfDue() {
    const Route& route = workspace_.route();
    if (!isWatched_ || !isStale_ || !route.isCurrent()) return;
    isStale_ = false;
    const SearchRequest request{workspace_.level(),
                                route.profile(),
                                route.algorithm(),
                                route.query(),
                                state().settings.task,
                                state().settings.moreGoals,
                                state().settings.budget,
                                state().breakpoints.onOverestimate,
                                state().settings.compared.has_value(),
                                state().settings.situation(),
                                workspace_.document().origin().bake,
                                route.gameSearch()};
    const auto record = [request, map = *route.answer().map, settings = state().settings,
                         world = &comparedWorld_](const KeepGoing& keepGoing) {
        const auto pictureOf = [&](const SearchRequest& asked, const CostMap& on) {
            return SearchPicture(std::make_shared<const SearchRun>(asked, on, keepGoing),
                                 settings.colouring, keepGoing);
        };
        Pictures pictures{pictureOf(request, map), {}};
        if (settings.trace && request.task == SearchTask::Path && keepGoing()) {
            pictures.compared.emplace(
                std::make_shared<const SearchRun>(settings.trace, *pictures.main->run()),
                settings.colouring, keepGoing);
        }
        if (!settings.compared || !keepGoing()) return pictures;
        SearchRequest other = request;
        other.algorithm = settings.compared->algorithm;
        other.wantsTruth = false;
        const auto profile =
            other.level.findProfile(settings.compared->profile.value_or(request.profile.name));
        if (profile) other.profile = *profile;
        if (other.profile != request.profile) other.game.reset();
        const auto otherMap = [&] {
            return other.bake ? bakedMapOf(*other.bake, other.profile)
                              : world->costMap(other.level, other.profile.name);
        };
        pictures.compared = pictureOf(other, other.profile == request.profile ? map : otherMap());
        return pictures;
    };
    job_.start(record, [this](Pictures pictures) { adopt(std::move(pictures)); });
}

void SearchSession::adopt(Pictures pictures) {
    main_.setPicture(std::move(pictures.main));
    compared_.setPicture(std::move(pictures.compared));
    hit_.reset();
    focusedEvent_.reset();
    if (main_.run()) {
        // A stroke that cuts the search short for a moment must not lose the user's place.
        const bool wasHeld = state().isHeldAtEnd;
        const std::size_t wanted = state().step;
        setStep(wasHeld ? stepCount() : wanted);
        state().isHeldAtEnd = wasHeld;
        if (stepCount() == 0) state().step = wanted;
    }
    findHistory();
    emit recorded();
    emit selectionChanged();
    publish();
}

std::size_t SearchSession::stepCount() const {
    const auto countOf = [](const SearchOverlay& side) {
        return side.run() ? side.run()->recording.stepCount() : 0;
    };
    return std::max(countOf(main_), countOf(compared_));
}

bool SearchSession::isFinished() const {
    return main_.run() && state().step >= stepCount() &&
           position_ == main_.run()->recording.eventCount();
}

void SearchSession::setStep(std::size_t step) {
    hit_.reset();
    focusedEvent_.reset();
    state().step = main_.run() ? std::min(step, stepCount()) : step;
    if (main_.run()) position_ = main_.run()->recording.endOf(state().step);
    state().isHeldAtEnd = state().step > 0 && isFinished();
}

void SearchSession::setEvent(EventIndex event) {
    setStep(main_.run()->recording.stepAt(event + 1));
    position_ = event + 1;
    focusedEvent_ = event;
    state().isHeldAtEnd = isFinished();
}

void SearchSession::goToStep(std::size_t step) {
    setStep(step);
    publish();
}

void SearchSession::goToEvent(EventIndex event) {
    setEvent(event);
    publish();
}

void SearchSession::restart() {
    setStep(0);
}

void SearchSession::move(Way way, Stride stride) {
    const auto run = main_.run();
    const bool isMidStep = run && position_ < run->recording.endOf(state().step);
    if (stride == Stride::Step || !run) {
        setStep(way == Way::Forward ? state().step + (isMidStep ? 0 : 1)
                                    : std::max<std::size_t>(state().step, 1) - 1);
    } else if (way == Way::Forward && position_ < run->recording.eventCount()) {
        setEvent(position_);
    } else if (way == Way::Back && position_ > 1) {
        setEvent(position_ - 2);
    }
}

Steppable::Progress SearchSession::advance(std::size_t steps) {
    if (!isCurrent()) return Progress::NotReady;
    const SearchRun& run = *main_.run();
    const std::size_t target =
        state().step + steps - (position_ < run.recording.endOf(state().step) ? 1 : 0);
    Breakpoints wanted = state().breakpoints;
    if (run.openOrder() == OpenOrder::ByRank) wanted.onFallingF = false;
    const auto found = firstHit(run.recording, position_, run.recording.endOf(target), wanted,
                                run.truth ? &*run.truth : nullptr);
    if (!found) {
        setStep(target);
        return Progress::Moved;
    }
    setEvent(found->event);
    hit_ = found;
    return Progress::Stopped;
}

void SearchSession::publish() {
    if (main_.run()) main_.show(position_);
    if (compared_.run()) compared_.show(compared_.run()->recording.endOf(state().step));
    emit changed();
}

void SearchSession::select(std::optional<Cell> cell) {
    if (cell && !workspace_.level().grid.isOnAFloor(*cell)) cell.reset();
    if (std::exchange(state().selected, cell) == cell) return;
    findHistory();
    emit selectionChanged();
    emit changed();
}

void SearchSession::findHistory() {
    history_ = main_.run() && state().selected ? main_.run()->recording.historyOf(*state().selected)
                                               : std::vector<EventIndex>();
}

void SearchSession::setBreakpoints(Breakpoints breakpoints) {
    isStale_ = isStale_ || (breakpoints.onOverestimate && !state().breakpoints.onOverestimate);
    state().breakpoints = std::move(breakpoints);
    recordIfDue();
    emit breakpointsChanged();
}

void SearchSession::toggleBreakpoint(Cell cell) {
    if (!workspace_.level().grid.isOnAFloor(cell)) return;
    if (std::erase(state().breakpoints.cells, cell) == 0) state().breakpoints.cells.push_back(cell);
    emit breakpointsChanged();
}

} // namespace waysmith::editor
