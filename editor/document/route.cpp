#include "document/route.hpp"

#include "base/text.hpp"

namespace waysmith::editor {

Route::Route(const Document& document)
    : document_(document),
      ends_(endsFromMarkers(document.level())),
      worker_([this] { QMetaObject::invokeMethod(this, &Route::receive, Qt::QueuedConnection); }) {
    patience_.setSingleShot(true);
    patience_.setInterval(std::chrono::milliseconds(200));
    connect(&patience_, &QTimer::timeout, this, [this] {
        isLate_ = true;
        emit changed();
    });
    connect(&document, &Document::changed, this, &Route::follow);
    setProfile(0);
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

Query Route::query() const {
    Query query = options_;
    query.start = ends_.value_or(Ends{}).start;
    query.goal = ends_.value_or(Ends{}).goal;
    query.algorithm = algorithm_.builtIn;
    return query;
}

void Route::follow(const LevelChange& change) {
    if (change.profiles) {
        const std::vector<std::string> names = document_.level().profileNames();
        const auto same = std::ranges::find(names, profile_.name);
        const bool renamed = same == names.end() && names.size() == profileCount_;
        setProfile(renamed ? profileIndex_ : static_cast<std::size_t>(same - names.begin()));
    } else if (change.affectsPaths()) {
        request();
    }
}

void Route::request() {
    answer_.map.reset();
    emit outdated();
    worker_.post({document_.level(), profile_, ends_, algorithm_, query(), smoothing_});
    if (!isLate_ && !patience_.isActive()) patience_.start();
    emit changed();
}

void Route::receive() {
    auto answer = worker_.takeAnswer();
    if (!answer) return;
    answer_ = std::move(*answer);
    if (!ends_) ends_ = answer_.ends;
    isLate_ = false;
    if (!isCurrent()) {
        patience_.start();
    } else if (ends_ != answer_.ends) {
        request(); // Suggested afresh, after the first suggestion had been taken up.
    } else {
        patience_.stop();
    }
    emit changed();
}

} // namespace waysmith::editor
