#include "modes/ship/trial_bake.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/chance/random.hpp>
#include <waysmith/tools/jobs/stopwatch.hpp>

#include <numeric>

namespace waysmith::editor {
namespace {

/// Between random cells that have a path, for as many as A* does in about half a second. Each
/// counts at the better of two rounds, as a busy machine would otherwise decide the figure.
void timeQueries(TrialBake::Report& report, const KeepGoing& keepGoing) {
    const CostMap& map = *report.map;
    Random random(1);
    PathFinder finder;
    const auto microsecondsOf = [&](const Query& query) {
        const Stopwatch timer;
        finder.begin(map, query);
        runWhile(finder, keepGoing);
        return timer.microseconds();
    };
    std::vector<Query> queries;
    std::vector<double> plain;
    double spent = 0;
    for (int tries = 0; tries < 100'000 && queries.size() < 200 && spent < 5e5; ++tries) {
        const Query query{anyCell(map.grid(), random), anyCell(map.grid(), random),
                          Algorithm::AStar};
        if (!map.inSameRegion(query.start, query.goal) || !keepGoing()) continue;
        // A first search also pays for its memory.
        if (queries.empty()) {
            microsecondsOf(query);
            microsecondsOf({query.start, query.goal});
        }
        spent += plain.emplace_back(microsecondsOf(query));
        queries.push_back(query);
    }
    const auto timeRound = [&](Algorithm algorithm, std::vector<double>& best) {
        for (std::size_t index = 0; index < queries.size(); ++index)
            best[index] =
                std::min(best[index],
                         microsecondsOf({queries[index].start, queries[index].goal, algorithm}));
    };
    timeRound(Algorithm::AStar, plain);
    std::vector<double> baked(queries.size(), HUGE_VAL);
    timeRound(Algorithm::Auto, baked);
    timeRound(Algorithm::Auto, baked);
    report.queries = queries.size();
    const auto count = static_cast<double>(std::max<std::size_t>(queries.size(), 1));
    report.plainMicroseconds = std::reduce(plain.begin(), plain.end()) / count;
    report.bakedMicroseconds = std::reduce(baked.begin(), baked.end()) / count;
}

} // namespace

TrialBake::TrialBake(const Workspace& workspace, const Formats& formats)
    : workspace_(workspace), formats_(formats) {
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds(150));
    connect(&pause_, &QTimer::timeout, this, &TrialBake::begin);
    connect(&workspace, &Workspace::levelChanged, this, &TrialBake::restart);
    connect(&workspace, &Workspace::routeChanged, this, [this] {
        if (workspace_.route().profile().name != profile_) restart();
    });
}

void TrialBake::setActive(bool isActive) {
    isActive_ = isActive;
    if (isActive) {
        restart();
    } else {
        stop();
    }
}

void TrialBake::restart() {
    if (!isActive_) return;
    job_.cancel();
    report_.reset();
    profile_ = workspace_.route().profile().name;
    share_ = std::make_shared<std::atomic<double>>();
    pause_.start();
    emit changed();
}

void TrialBake::stop() {
    pause_.stop();
    job_.cancel();
    report_.reset();
    emit changed();
}

void TrialBake::begin() {
    const auto work = [level = workspace_.level(), formats = formats_, profile = profile_,
                       share = share_](const KeepGoing& keepGoing) -> Report {
        const Stopwatch timer;
        auto file = formats.bakeWhole(level, [&](double done) {
            *share = done;
            return keepGoing();
        });
        if (!file) return {file.error()};
        const auto end = std::span(*file).last(checksumBytes);
        Report report{{},
                      sectionsOf(*file),
                      file->size(),
                      {reinterpret_cast<const char*>(end.data()), std::ssize(end)},
                      timer.milliseconds() / 1000};
        const auto navigation = Navigation::fromBytes(*std::move(file));
        const auto map = navigation ? navigation->costMap(profile) : navigation.error();
        if (!map) return {map.error()};
        report.map = *map;
        timeQueries(report, keepGoing);
        return report;
    };
    job_.start(work, [this](Report report) {
        report_ = std::move(report);
        emit changed();
    });
}

} // namespace waysmith::editor
