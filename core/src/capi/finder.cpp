#include "capi/finder.hpp"

#include <waysmith/level/members.hpp>
#include <waysmith/search/questions.hpp>

namespace waysmith::capi {
namespace {

void readSituation(Call& call, const WsQuery& given, Situation& situation) {
    readCells(call, given.blocked, given.blockedCount, situation.blocked);
    readCells(call, given.stops, given.stopCount, situation.stops);
    situation.extra.clear();
    for (const auto [at, penalty] : call.span(given.extra, given.extraCount))
        situation.extra.push_back(
            {fromC(at), static_cast<int>(call.number(penalty, "penalty", 0, INT32_MAX))});
    situation.price = nullptr;
    if (given.price == nullptr) return;
    situation.price = [price = given.price, context = given.priceContext](Cell cell) {
        const InCallback inside;
        const int penalty = price(cell.x, cell.y, context);
        return penalty >= 0 ? std::optional(penalty) : std::nullopt;
    };
}

bool isEmptySituation(const Situation& situation) {
    return situation.blocked.empty() && situation.stops.empty() && situation.extra.empty() &&
           !situation.price;
}

std::optional<CostMap> mapForRequest(Call& call, OpenWorld& world, const Request& request) {
    const std::scoped_lock lock(world.mutex());
    const bool isPlain = request.edits.empty() && request.keys.empty();
    if (!isPlain && world.live(call) == nullptr) return std::nullopt;
    auto map = [&] {
        if (isPlain) return world.costMap(request.profile);
        return request.edits.empty() ? world.live()->costMap(request.profile, request.keys)
                                     : world.live()->costMapAfter(request.edits, request.profile);
    }();
    if (!call.accept(map, world.grid().cellCount() == 0 ? WsNotBaked : WsBadArgument))
        return std::nullopt;
    return *std::move(map);
}

WsOutcome outcomeInC(Outcome outcome) {
    static_assert(static_cast<int>(Outcome::Closest) == WsOutcomeClosest);
    if (outcome == Outcome::Flooded) return WsOutcomeFound;
    return outcome == Outcome::CutOff ? WsOutcomeCutOff : static_cast<WsOutcome>(outcome);
}

Outcome whyNoStart(const CostMap& map, Cell start) {
    if (!map.isOnMap(start)) return Outcome::StartOutside;
    return map.isTooNarrow(start) ? Outcome::StartTooNarrow : Outcome::StartBlocked;
}

Path foundAtCost(std::optional<double> cost, std::vector<Cell> cells = {}) {
    if (!cost) return {};
    return {.outcome = Outcome::Found, .cells = std::move(cells), .cost = *cost};
}

bool givesPath(WsQuestion question) {
    return question <= WsQuestionEscape || question >= WsQuestionCheckPath;
}

} // namespace

void Request::read(Call& call, const WsQuery& given, std::string_view usualProfile) {
    question = call.choice(given.question, "question", WsQuestionRepairPath);
    query = {fromC(given.start),
             fromC(given.goal),
             call.choice(given.algorithm, "algorithm", Algorithm::Hierarchical),
             call.choice(given.heuristic, "heuristic", Heuristic::Zero),
             call.choice(given.tieBreak, "tieBreak", TieBreak::Straightest),
             call.number(orUsual(given.weight, Query().weight), "weight", 1, maxWeight),
             given.maxExpansions,
             given.orClosest != 0};
    from = fromC(call, given.from);
    to = fromC(call, given.to);
    budget = call.number(given.budget, "budget", 0, HUGE_VAL);
    range = call.number(given.range, "range", 0, HUGE_VAL);
    seed = given.seed;
    smoothing = call.choice(given.smoothing, "smoothing", WsSmoothingSpline);
    readCells(call, given.cells, given.cellCount, cells);
    readSituation(call, given, situation);
    edits = readEdits(call, given.edits, given.editCount);
    profile = call.text(given.profile);
    if (profile.empty()) profile = usualProfile;
    keys = call.names(given.keys);
    unit = given.unit;
    label = call.text(given.label);
    call.expect(edits.empty() || keys.empty(), "a question cannot have both edits and keys");
    fog = question == WsQuestionNearestUnexplored ? lookUp<OpenFog>(call, given.fog) : nullptr;
}

void Asker::cancel() {
    paths_.cancel();
    map_.reset();
    ready_.reset();
    hasQuestion_ = hasField_ = false;
}

void Asker::dropAnswer() {
    if (map_) cancel();
    hasQuestion_ = false;
}

void Asker::begin(Call& call, OpenWorld& world) {
    cancel();
    const auto plain = call.failed() ? std::nullopt : mapForRequest(call, world, request);
    if (!plain) return;
    map_ = isEmptySituation(request.situation) ? *plain : plain->with(request.situation);
    if (request.unit != 0 || !request.label.empty())
        map_ = map_->askedBy(request.unit, request.label);
    answer_ = {};
    answer_.outcome = WsOutcomeSearching;
    answer_.ticket = request.ticket;
    hasQuestion_ = true;
    start(*plain);
    request.fog.reset();
    if (paths_.path().outcome != Outcome::Refused) return;
    call.refuse(paths_.path().refusal);
    cancel();
}

void Asker::start(const CostMap& plain) {
    const CostMap& map = *map_;
    const Cell first = request.query.start;
    const Cell goal = request.query.goal;
    const auto isOpen = [&](Cell cell) { return plain.stepCost(cell).has_value(); };
    switch (request.question) {
    case WsQuestionPath: paths_.begin(map, request.query); break;
    case WsQuestionBackward: paths_.beginBackward(map, request.query); break;
    case WsQuestionNearest: paths_.beginNearest(map, first, request.cells); break;
    case WsQuestionBeside: paths_.beginNearest(map, first, cellsBeside(map, goal)); break;
    case WsQuestionInRange:
        paths_.beginNearest(map, first, cellsInRange(map, goal, request.range));
        break;
    case WsQuestionEscape: paths_.beginEscape(map, first, request.cells, request.budget); break;
    case WsQuestionRange:
        if (isOpen(first)) {
            paths_.beginRange(map, first, request.budget);
        } else {
            ready_ = {whyNoStart(plain, first)};
        }
        break;
    case WsQuestionFlow:
        if (std::ranges::any_of(request.cells, isOpen)) {
            paths_.beginFlow(map, request.cells);
        } else {
            ready_ = {Outcome::GoalBlocked};
        }
        break;
    default: answerAtOnce();
    }
}

void Asker::findOne(std::optional<Cell> cell) {
    ready_ = cell ? foundAtCost(0, {*cell}) : Path();
}

void Asker::answerAtOnce() {
    const CostMap& map = *map_;
    const Cell first = request.query.start;
    switch (request.question) {
    case WsQuestionReach:
        ready_ = canReach(paths_, map, first, request.query.goal) ? foundAtCost(0) : Path();
        break;
    case WsQuestionNearestPassable: findOne(nearestPassable(map, request.to)); break;
    case WsQuestionNearestReachable:
        findOne(nearestReachable(paths_, map, request.to, first));
        break;
    case WsQuestionRandom: {
        Random random(request.seed);
        findOne(randomReachable(paths_, map, first, random, request.budget));
        break;
    }
    case WsQuestionNearestUnexplored: {
        const std::scoped_lock lock(request.fog->mutex());
        findOne(nearestUnexplored(request.fog->fog(), map, first));
        break;
    }
    case WsQuestionStraightLine:
        ready_ = foundAtCost(straightLineCost(map, request.from, request.to));
        break;
    case WsQuestionCheckPath:
        ready_ = foundAtCost(pathCost(map, request.cells), request.cells);
        break;
    default: ready_ = repairPath(paths_, map, request.cells);
    }
    ready_->expanded = paths_.path().expanded;
}

const WsAnswer& Asker::run(OpenWorld& world, std::size_t expansions, AnswerLists& lists) {
    if (!map_) return answer_;
    const Path& path = ready_ ? *ready_ : paths_.run(expansions);
    answer_.outcome = outcomeInC(path.outcome);
    answer_.algorithm = static_cast<WsAlgorithm>(path.algorithm);
    answer_.expanded = countInC(path.expanded);
    if (path.outcome == Outcome::Searching) return answer_;
    conclude(world, path, lists);
    map_.reset();
    return answer_;
}

void Asker::conclude(OpenWorld& world, const Path& path, AnswerLists& lists) {
    hasField_ = path.outcome == Outcome::Flooded;
    const bool isRange = hasField_ && request.question == WsQuestionRange;
    const std::vector<Cell> range = isRange ? paths_.closedCells() : std::vector<Cell>();
    const std::vector<Cell>& cells = isRange ? range : path.cells;
    answer_.cost = path.cost;
    answer_.goalIndex = request.question == WsQuestionNearest ? countInC(path.goal) : 0;
    answer_.firstCell = countInC(lists.cells.size());
    answer_.cellCount = countInC(cells.size());
    answer_.firstWaypoint = countInC(lists.waypoints.size());
    if (cells.empty()) return;
    answer_.end = inC(cells.back());
    lists.cells.resize(lists.cells.size() + cells.size());
    std::memcpy(&lists.cells[answer_.firstCell], cells.data(), cells.size() * sizeof(WsCell));

    const bool smooths = request.smoothing != WsSmoothingOff && givesPath(request.question);
    if (!smooths && path.points.empty()) return;
    const SmoothPath way = smooths
                               ? smooth(*map_, cells, static_cast<Smoothing>(request.smoothing - 1))
                               : SmoothPath{path.points, path.cost};
    answer_.smoothCost = way.cost;
    answer_.waypointCount = countInC(way.points.size());
    const std::scoped_lock lock(world.mutex());
    for (const Waypoint& waypoint : way.points)
        lists.waypoints.push_back(world.waypointInC(waypoint));
}

WsVisit Asker::visit(Cell cell) const {
    const auto visit = paths_.visit(cell);
    return visit && visit->closed ? WsVisit{inC(visit->parent), visit->g}
                                  : WsVisit{inC(cell), HUGE_VAL};
}

std::optional<CostMap> Finder::costMap(Call& call) const {
    return mapForRequest(call, *world, {.profile = profile});
}

void Finder::expectOnMap(Call& call, WsCell cell) const {
    if (bounds.empty()) call.fail(WsNotBaked, "this baked file holds no map of cells");
    cellOnMap(call, {bounds.right, bounds.bottom}, cell);
}

void Finder::begin(Call& call, const WsQuery& query) {
    asker.request.read(call, query, profile);
    asker.begin(call, *world);
}

} // namespace waysmith::capi
