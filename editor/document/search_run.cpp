#include "document/search_run.hpp"

#include <waysmith/search/questions.hpp>
#include <waysmith/tools/inspection/unpacked_bake.hpp>
#include <waysmith/tools/replay/edited_world.hpp>

namespace waysmith::editor {
namespace {

/// With the speed-up that a game would have, if the search uses one.
CostMap mapToSearch(const SearchRequest& request, const CostMap& map, const KeepGoing& keepGoing) {
    if (!request.algorithm.usesSpeedUp() || request.task != SearchTask::Path)
        return withoutSpeedUp(map);
    if (request.game) return request.game->map;
    if (request.bake) return bakedMapOf(*request.bake, request.profile);
    if (speedUpKindOf(map) != SpeedUpKind::None) return map;
    const auto baked = EditedWorld().bakedCostMap(request.level, request.profile.name, keepGoing);
    return baked ? *baked : map;
}

} // namespace

SearchRun::SearchRun(SearchRequest asked, CostMap costs, const KeepGoing& keepGoing)
    : request(std::move(asked)), map(std::move(costs)) {
    request.query.algorithm = request.algorithm.builtIn;
    map = mapToSearch(request, map, keepGoing);
    std::vector<Cell> goals = request.moreGoals;
    goals.push_back(request.query.goal);
    if (request.situation) map = map.with(*request.situation);
    if (request.task == SearchTask::Approach)
        goals = request.budget < 1 ? cellsBeside(map, request.query.goal)
                                   : cellsInRange(map, request.query.goal, request.budget);
    PathFinder flood;
    const auto chosen = request.algorithm.makeSearch();
    const bool isBackward = request.game &&
                            request.game->question.kind == Question::Kind::Backward &&
                            request.query.algorithm == Algorithm::AStar;
    PathSearch& search = request.task == SearchTask::Path && !isBackward ? *chosen : flood;
    const auto run = [&](SearchObserver* observer) -> const Path& {
        switch (request.task) {
        case SearchTask::Flow: flood.beginFlow(map, goals, observer); break;
        case SearchTask::Range:
            flood.beginRange(map, request.query.start, request.budget, observer);
            break;
        case SearchTask::Nearest:
        case SearchTask::Approach:
            flood.beginNearest(map, request.query.start, goals, observer);
            break;
        case SearchTask::Escape:
            flood.beginEscape(map, request.query.start, goals, request.budget, observer);
            break;
        default:
            if (isBackward) {
                flood.beginBackward(map, request.query, observer);
            } else {
                search.begin(map, request.query, observer);
            }
        }
        return runWhile(search, keepGoing);
    };

    recording.reset(map.grid());
    path = run(&recording);
    scratchBytes = search.scratchBytes();
    // One run of a short search says more about the scheduler than about the search.
    constexpr int mostRounds = 5;
    constexpr std::chrono::milliseconds longEnough{20};
    for (int round = 0; request.wantsTime && round < mostRounds && keepGoing(); ++round) {
        const auto began = std::chrono::steady_clock::now();
        run(nullptr);
        const auto took = std::chrono::steady_clock::now() - began;
        if (round == 0 || took < time) time = took;
        if (time > longEnough) break;
    }
    if (request.wantsTruth && request.task == SearchTask::Path && keepGoing()) {
        const bool stoppedShort = path.outcome == Outcome::Closest &&
                                  !map.inSameRegion(request.query.start, request.query.goal);
        truth.emplace().beginFlow(
            map, std::array{stoppedShort ? path.cells.back() : request.query.goal});
        runWhile(*truth, keepGoing);
    }
}

SearchRun::SearchRun(const std::shared_ptr<const Trace>& trace, const SearchRun& ours)
    : request(ours.request), map(ours.map) {
    request.trace = trace;
    comparison = compare(*trace, {map, request.query, ours.recording, ours.path}, recording);
    path = comparison->replay.path;
    // Its long steps are then drawn as ours are.
    if (ours.path.algorithm == Algorithm::JumpPoints) path.algorithm = Algorithm::JumpPoints;
}

SpeedUpKind SearchRun::speedUpUsed() const {
    return path.algorithm == Algorithm::Baked ? speedUpKindOf(map) : SpeedUpKind::None;
}

} // namespace waysmith::editor
