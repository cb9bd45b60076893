#include "host/algorithms.hpp"

#include <waysmith/level/choices.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

namespace waysmith {
namespace {

class GuardedSearch final : public PathSearch {
public:
    explicit GuardedSearch(const SearchAlgorithm& plugin) : plugin_(plugin) {}

    const Path& begin(const CostMap& map, const Query& query, SearchObserver* observer) override {
        map_ = map;
        query_ = query;
        return guard([&]() -> const Path& {
            if (!search_) search_ = plugin_.makeSearch();
            if (!search_) throw std::runtime_error("it made no search");
            return search_->begin(map, query, observer);
        });
    }
    const Path& run(std::size_t expansions) override {
        return map_ ? guard([&]() -> const Path& { return search_->run(expansions); }) : path_;
    }
    void cancel() override {
        if (search_) search_->cancel();
        map_.reset();
        path_ = {};
    }
    [[nodiscard]] std::size_t scratchBytes() const override {
        return search_ ? search_->scratchBytes() : 0;
    }

private:
    template <class Work>
    const Path& guard(const Work& work) {
        try {
            path_ = work();
            if (path_.found() || !path_.cells.empty()) checkCells();
        } catch (const std::exception& fault) {
            refuse(fault.what());
        } catch (...) {
            refuse(Algorithms::tr("it threw an exception"));
        }
        if (path_.outcome != Outcome::Searching) map_.reset();
        return path_;
    }

    void checkCells() {
        const auto cost = pathCost(*map_, path_.cells);
        const bool joinsEnds = !path_.cells.empty() && path_.cells.front() == query_.start &&
                               map_->stepCost(query_.start) &&
                               (!path_.found() || path_.cells.back() == query_.goal);
        if (!cost || !joinsEnds) {
            refuse(Algorithms::tr("its path cannot be walked"));
        } else if (path_.points.empty()) {
            path_.cost = *cost;
        }
    }

    void refuse(const QString& cause) {
        path_ = {.outcome = Outcome::Refused,
                 .refusal =
                     Algorithms::tr("the search plugin failed: %1").arg(cause).toStdString()};
    }

    const SearchAlgorithm& plugin_;
    std::unique_ptr<PathSearch> search_;
    std::optional<CostMap> map_;
    Query query_;
    Path path_;
};

} // namespace

AlgorithmChoice AlgorithmChoice::of(Algorithm builtIn) {
    const QStringList names{Algorithms::tr("Automatic"), Algorithms::tr("A*"),
                            Algorithms::tr("Dijkstra"),  Algorithms::tr("Jump points"),
                            Algorithms::tr("Baked"),     Algorithms::tr("Breadth-first"),
                            Algorithms::tr("Greedy"),    Algorithms::tr("Weighted A*"),
                            Algorithms::tr("Theta*"),    Algorithms::tr("Hierarchical")};
    return {
        {spellingOf(builtIn), names.value(static_cast<int>(builtIn)), builtIn <= Algorithm::Baked},
        builtIn};
}

std::unique_ptr<PathSearch> AlgorithmChoice::makeSearch() const {
    if (plugin != nullptr) return std::make_unique<GuardedSearch>(*plugin);
    return std::make_unique<PathFinder>();
}

Algorithms::Algorithms(const Plugins& plugins) {
    for (std::size_t index = 0; index < namesOf<Algorithm>().size(); ++index)
        all_.push_back(AlgorithmChoice::of(static_cast<Algorithm>(index)));
    for (const auto* plugin : plugins.offering<SearchAlgorithm>()) {
        AlgorithmInfo info = plugin->algorithmInfo();
        if (!info.id.empty() && !find(info.id))
            all_.push_back({std::move(info), Algorithm::AStar, plugin});
    }
}

Result<AlgorithmChoice> Algorithms::find(std::string_view id) const {
    std::vector<std::string> ids;
    ids.reserve(all_.size());
    for (const AlgorithmChoice& choice : all_)
        ids.push_back(choice.info.id);
    if (const auto index = findName(ids, id)) return all_[*index];
    return Error{"there is no algorithm named " + inQuotes(id) + "; use one of " +
                 joined(ids, ", ")};
}

bool matchesScenario(const ScenarioRow& row, const Path& path) {
    if (!row.cost) return !path.found();
    return path.found() && std::abs(path.cost - *row.cost) <= 0.0051 + *row.cost / 1e6;
}

} // namespace waysmith
