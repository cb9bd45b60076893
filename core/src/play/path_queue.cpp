#include "play/path_queue.hpp"

#include "base/tasks.hpp"

#include <waysmith/base/assert.hpp>

namespace waysmith {

void PathQueue::Lane::advance(const PathRequest& request, std::size_t expansions) {
    if (!std::exchange(hasBegun_, true)) {
        const CostMap own =
            withTag(*map, request.asker.unit, request.asker.label, request.asker.isAgent);
        if (request.flowFrom.empty()) {
            finder_.begin(own, request.query);
        } else {
            flow_ = std::make_shared<FlowField>(map->grid());
            finder_.beginFlow(own, std::array{request.query.goal}, flow_.get());
        }
        if (spent > 0) finder_.run(spent);
    }
    constexpr std::size_t floodSlice = 256;
    lastSpent = 0;
    do {
        const std::size_t left = expansions - lastSpent;
        const Path& path = finder_.run(flow_ ? std::min(left, floodSlice) : left);
        lastSpent = path.expanded - std::min(spent, path.expanded);
        isDone = path.outcome != Outcome::Searching || (flow_ && hasPassed(request.flowFrom));
    } while (flow_ && !isDone && lastSpent < expansions);
    spent += lastSpent;
}

bool PathQueue::Lane::hasPassed(std::span<const Cell> cells) {
    constexpr double roomToBePushed = 8;
    for (; passed_ < cells.size(); ++passed_) {
        const FlowCell cell = flow_->at(cells[passed_]);
        if (!cell.isReached() || cell.cost + roomToBePushed > flow_->frontier()) return false;
    }
    return true;
}

PathAnswer PathQueue::Lane::takeAnswer() {
    WAYSMITH_ASSERT(turn && isDone);
    PathAnswer answer{turn->ticket, finder_.path(), flow_, map};
    clear();
    return answer;
}

void PathQueue::Lane::clear() {
    finder_.cancel();
    flow_.reset();
    turn.reset();
    map.reset();
    source = {};
    spent = passed_ = 0;
    hasBegun_ = isDone = false;
}

void PathQueue::submit(Ticket ticket, PathRequest request) {
    cancel(ticket);
    const Turn turn{-std::int64_t{request.priority}, serial_++, ticket};
    turns_.insert(turn);
    jobs_[ticket] = {turn, std::move(request)};
    WAYSMITH_ASSERT(turns_.size() == jobs_.size());
}

void PathQueue::cancel(Ticket ticket) {
    const auto job = jobs_.find(ticket);
    if (job == jobs_.end()) return;
    for (Lane& lane : lanes_) {
        if (lane.turn == job->second.turn) lane.clear();
    }
    turns_.erase(job->second.turn);
    jobs_.erase(job);
}

void PathQueue::restartIfUnlike(std::size_t number, const CostMap& map) {
    for (Lane& lane : lanes_) {
        if (lane.map && jobs_.at(lane.turn->ticket).request.map == number &&
            lane.map->grid() != map.grid())
            lane.clear();
    }
}

std::vector<PathQueue::Lane*> PathQueue::fillLanes(std::size_t most) {
    std::vector<Lane*> busy;
    for (const Turn& turn : turns_) {
        if (busy.size() == most || turn.rank != turns_.begin()->rank) break;
        auto lane = std::ranges::find(lanes_, turn, &Lane::turn);
        if (lane == lanes_.end()) {
            // A free lane, or else the least urgent search gives way. The others keep their work.
            lane = std::ranges::max_element(
                lanes_, {}, [](const Lane& own) { return std::pair(!own.turn, own.turn); });
            lane->clear();
            lane->turn = turn;
        }
        busy.push_back(&*lane);
    }
    return busy;
}

void PathQueue::advance(Lane& lane, std::span<const CostMap> maps, std::size_t expansions) const {
    const PathRequest& request = jobs_.at(lane.turn->ticket).request;
    WAYSMITH_ASSERT(request.map < maps.size());
    if (!lane.map) std::tie(lane.map, lane.source) = std::tie(maps[request.map], source);
    lane.advance(request, expansions);
}

void PathQueue::collect(Lane& lane, std::vector<PathAnswer>& answers) {
    expanded_ += lane.lastSpent;
    if (!lane.isDone) return;
    answers.push_back(lane.takeAnswer());
    cancel(answers.back().ticket);
}

std::vector<PathAnswer> PathQueue::run(std::span<const CostMap> maps, std::size_t expansions,
                                       Executor* executor) {
    // Starting a search and tracing its path are work too, however few cells it expands.
    constexpr std::size_t leastCharge = 64;
    std::vector<PathAnswer> answers;
    expanded_ = 0;
    while (expansions > 0 && !turns_.empty()) {
        const std::vector<Lane*> busy = fillLanes(std::min(lanes_.size(), expansions));
        WAYSMITH_ASSERT(!busy.empty());
        const std::size_t share = expansions / busy.size();
        runEach(executor, busy.size(),
                [&](std::size_t index) { advance(*busy[index], maps, share); });
        for (Lane* lane : busy) {
            expansions -= std::min(expansions, std::max(lane->lastSpent, leastCharge));
            collect(*lane, answers);
        }
    }
    return answers;
}

std::vector<PathAnswer> PathQueue::run(std::span<const CostMap> maps,
                                       std::chrono::microseconds time,
                                       const std::function<void(PathAnswer)>& adopt,
                                       TickPace* pace) {
    using Clock = std::chrono::steady_clock;
    std::vector<PathAnswer> answers;
    expanded_ = 0;
    auto now = Clock::now();
    // No slice shows beforehand that it will end a search.
    slowestAnswer_ = std::min<Clock::duration>(slowestAnswer_ * 63 / 64, time / 3);
    const auto deadline = now + time - slowestAnswer_;
    // A search starts by wiping the last one's memory, which takes far longer than a slice.
    slowestStart_ = std::min<Clock::duration>(slowestStart_ * 63 / 64, time / 4);
    for (Clock::duration slowest{}; !turns_.empty();) {
        Lane& lane = *fillLanes(1).front();
        Clock::duration& expected = lane.hasBegun() ? slowest : slowestStart_;
        const bool hasTime = now + expected <= deadline;
        if (pace != nullptr ? !pace->allows(TickPace::Part::Searching, hasTime) : !hasTime) break;
        // One step between clusters may have to make a cluster.
        const bool isCoarse =
            jobs_.at(lane.turn->ticket).request.query.algorithm == Algorithm::Hierarchical;
        advance(lane, maps, isCoarse ? 2 : 32);
        collect(lane, answers);
        const bool adopts = adopt && !answers.empty();
        if (adopts) adopt(std::move(std::exchange(answers, {}).front()));
        const auto before = std::exchange(now, Clock::now());
        Clock::duration& record = adopts ? slowestAnswer_ : expected;
        record = std::max(record, now - before);
    }
    return answers;
}

} // namespace waysmith
