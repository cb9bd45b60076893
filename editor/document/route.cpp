#include "document/route.hpp"

#include <waysmith/base/text.hpp>

namespace waysmith::editor {

Route::Route(const Document& document, SetUp saved)
    : document_(document),
      ends_(endsFromMarkers(document.level())),
      floors_(document.level().floors) {
    patience_.setSingleShot(true);
    patience_.setInterval(std::chrono::milliseconds(200));
    connect(&patience_, &QTimer::timeout, this, [this] {
        isLate_ = true;
        emit changed();
    });
    lull_.setSingleShot(true);
    lull_.setInterval(std::chrono::milliseconds(300));
    connect(&lull_, &QTimer::timeout, this, [this] {
        if (!job_.isRunning() && isCurrent() && answer_.isProvisional) start(true);
    });
    connect(&document, &Document::changed, this, &Route::follow);
    describe(saved);
    setProfileNamed(profile_.name);
}

void Route::describe(SetUp& setUp) {
    // Ends that were left on the markers go on following them.
    std::vector<Cell> ends;
    if (ends_ && ends_ != endsFromMarkers(document_.level())) ends = {ends_->start, ends_->goal};
    setUp.keep("ends", ends);
    if (ends.size() == 2) ends_ = {ends[0], ends[1]};
    setUp.keep("profile", profile_.name);
    setUp.keep("algorithm", algorithm_);
    setUp.keep("heuristic", options_.heuristic, Heuristic::Zero);
    setUp.keep("tieBreak", options_.tieBreak, TieBreak::Straightest);
    setUp.keep("weight", options_.weight, maxWeight, 1.0);
    setUp.keep("limit", options_.maxExpansions, maxSavedExpansions);
    setUp.keep("closest", options_.orClosest);
    setUp.keep("smoothing", smoothing_, Smoothing::Spline);
}

void Route::setEnds(Ends ends) {
    if (ends_ == ends) return;
    ends_ = ends;
    request();
}

void Route::setEnd(End end, Cell cell) {
    const Ends old = ends_.value_or(Ends{cell, cell});
    setEnds(end == End::Start ? Ends{cell, old.goal} : Ends{old.start, cell});
}

void Route::setProfile(std::size_t index) {
    const std::vector<std::string> names = document_.level().profileNames();
    gameSearch_.reset();
    profileCount_ = names.size();
    profileIndex_ = index < names.size() ? index : 0;
    profile_ = *document_.level().findProfile(names[profileIndex_]);
    request();
}

void Route::setProfileNamed(std::string_view name) {
    setProfile(findName(document_.level().profileNames(), name).value_or(0));
}

void Route::setAlgorithm(AlgorithmChoice algorithm) {
    algorithm_ = std::move(algorithm);
    request();
}

void Route::setOptions(const Query& options) {
    options_ = options;
    request();
}

void Route::setSmoothing(Smoothing stage) {
    smoothing_ = stage;
    request();
}

void Route::showGameSearch(GameSearch search, Ends ends) {
    options_ = search.question.kind <= Question::Kind::Backward ? search.question.query : Query();
    options_.algorithm = std::min(options_.algorithm, Algorithm::Hierarchical);
    algorithm_ = AlgorithmChoice::of(options_.algorithm);
    smoothing_ = Smoothing::None;
    ends_ = ends;
    setProfileNamed(search.profile);
    gameSearch_ = std::make_shared<GameSearch>(std::move(search));
    request();
}

void Route::forgetGameSearch() {
    if (std::exchange(gameSearch_, nullptr)) request();
}

Query Route::query() const {
    Query query = options_;
    query.start = ends_.value_or(Ends{}).start;
    query.goal = ends_.value_or(Ends{}).goal;
    query.algorithm = algorithm_.builtIn;
    return query;
}

void Route::followFloors() {
    const Level& level = document_.level();
    const std::vector<Floor> old = std::exchange(floors_, level.floors);
    if (!ends_ || old.size() != floors_.size() || old.empty()) return;
    for (Cell* end : {&ends_->start, &ends_->goal}) {
        const auto same =
            std::ranges::find(floors_, old[level.grid.floorOf(*end)].name, &Floor::name);
        if (same != floors_.end())
            *end = level.grid.onFloor(*end, static_cast<int>(same - floors_.begin()));
    }
}

void Route::follow(const LevelChange& change) {
    if (change.touches(&Level::floors)) followFloors();
    if (change.touches(&Level::profiles)) {
        const std::vector<std::string> names = document_.level().profileNames();
        const auto same = std::ranges::find(names, profile_.name);
        const bool renamed = same == names.end() && names.size() == profileCount_;
        setProfile(renamed ? profileIndex_ : static_cast<std::size_t>(same - names.begin()));
    } else if (change.affectsPaths()) {
        gameSearch_.reset();
        request();
    }
}

void Route::request() {
    answer_.map.reset();
    emit outdated();
    *isOvertaken_ = true;
    work();
    if (!isLate_ && !patience_.isActive()) patience_.start();
    emit changed();
}

void Route::work() {
    if (!job_.isRunning() && isOvertaken_->exchange(false)) start(false);
}

void Route::start(bool waitsForSpeedUp) {
    job_.start(
        [finder = finder_, isOvertaken = isOvertaken_,
         request = RouteRequest{document_.level(), profile_, ends_, algorithm_, query(), smoothing_,
                                waitsForSpeedUp, document_.origin().bake,
                                gameSearch_}](const KeepGoing& keepGoing) {
            return finder->find(request, [&] { return keepGoing() && !*isOvertaken; });
        },
        [this](std::optional<RouteAnswer> answer) { receive(std::move(answer)); });
}

void Route::receive(std::optional<RouteAnswer> answer) {
    if (answer && *isOvertaken_) answer->map.reset();
    if (answer && !ends_) ends_ = answer->ends;
    work();
    if (!answer) return;
    answer_ = std::move(*answer);
    if (answer_.isProvisional) lull_.start();
    isLate_ = false;
    if (!isCurrent()) {
        patience_.start();
    } else {
        patience_.stop();
    }
    emit changed();
}

} // namespace waysmith::editor
