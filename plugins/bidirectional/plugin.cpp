// Bidirectional A*, as an example of a search plugin: two of the core's searches take turns.
#include <waysmith/plugin/search_algorithm.hpp>

#include <QObject>

#include <cmath>

namespace waysmith::bidirectional {

class Search final : public PathSearch, private SearchObserver {
public:
    const Path& begin(const CostMap& map, const Query& query, SearchObserver* observer) override {
        cancel();
        query_ = query;
        observer_ = observer;
        path_.outcome = forward_.begin(map, query, this).outcome;
        // Only the forward search can tell which cell is the closest.
        if (!query.orClosest) backward_.beginBackward(map, query, this);
        return path_;
    }

    const Path& run(std::size_t expansions) override {
        for (; expansions > 0 && path_.outcome == Outcome::Searching; --expansions) {
            const bool backward =
                path_.expanded % 2 == 1 && backward_.path().outcome == Outcome::Searching;
            (backward ? backward_ : forward_).step();
            path_.expanded = forward_.path().expanded + backward_.path().expanded;
            concludeIfDone();
        }
        return path_;
    }

    void cancel() override {
        forward_.cancel();
        backward_.cancel();
        path_ = {};
        cheapest_ = HUGE_VAL;
        latestF_ = 0;
    }

    [[nodiscard]] std::size_t scratchBytes() const override {
        return forward_.scratchBytes() + backward_.scratchBytes();
    }

private:
    void onEvent(const SearchEvent& event) override {
        if (observer_ != nullptr) observer_->onEvent(event);
        if (event.kind == SearchEvent::Kind::Rejected) return;
        if (event.kind == SearchEvent::Kind::Expanded) latestF_ = event.g + event.h;
        const auto other = (event.sweep == Sweep::Forward ? backward_ : forward_).visit(event.cell);
        if (!other || event.g + other->g >= cheapest_) return;
        cheapest_ = event.g + other->g;
        meeting_ = event.cell;
    }

    void concludeIfDone() {
        // Any cheaper path would still have a cell open, on each side, with a lower f.
        if (latestF_ >= cheapest_) {
            path_.outcome = Outcome::Found;
            path_.cost = cheapest_;
            appendParents(forward_);
            std::ranges::reverse(path_.cells);
            path_.cells.pop_back();
            appendParents(backward_);
        } else if (forward_.path().outcome != Outcome::Searching) {
            const std::size_t expanded = path_.expanded;
            path_ = forward_.path();
            path_.expanded = expanded;
        } else if (backward_.path().outcome == Outcome::Exhausted) {
            path_.outcome = Outcome::Exhausted;
        } else if (path_.expanded == query_.maxExpansions) {
            path_.outcome = Outcome::LimitReached;
        }
        if (path_.outcome == Outcome::Searching) return;
        forward_.cancel();
        backward_.cancel();
    }

    void appendParents(const PathFinder& side) {
        path_.cells.push_back(meeting_);
        for (auto visit = side.visit(meeting_); visit->parent != path_.cells.back();
             visit = side.visit(visit->parent))
            path_.cells.push_back(visit->parent);
    }

    PathFinder forward_;
    PathFinder backward_;
    SearchObserver* observer_ = nullptr;
    Query query_;
    Path path_;
    Cell meeting_;
    double cheapest_ = HUGE_VAL;
    double latestF_ = 0;
};

class Plugin final : public QObject, public SearchAlgorithm {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_SEARCH_ALGORITHM_IID)
    Q_INTERFACES(waysmith::SearchAlgorithm)

public:
    [[nodiscard]] AlgorithmInfo algorithmInfo() const override {
        return {"bidirectional", tr("Bidirectional A*"), true};
    }
    [[nodiscard]] std::unique_ptr<PathSearch> makeSearch() const override {
        return std::make_unique<Search>();
    }
};

} // namespace waysmith::bidirectional

#include "plugin.moc"
