#include "play/path_queue.hpp"

#include "base/tasks.hpp"

#include <waysmith/base/assert.hpp>

namespace waysmith {

void PathQueue::Lane::advance(const CostMap& map, const PathRequest& request,
                              std::size_t expansions) {
    if (!std::exchange(hasBegun_, true)) {
        if (request.flowFrom.empty()) {
            finder_.begin(map, request.query);
        } else {
            flow_ = std::make_shared<FlowField>(map.grid());
            finder_.beginFlow(map, std::array{request.query.goal}, flow_.get());
        }
        if (spent_ > 0) finder_.run(spent_);
    }
    constexpr std::size_t floodSlice = 256;
    lastSpent = 0;
    do {
        const std::size_t left = expansions - lastSpent;
        const Path& path = finder_.run(flow_ ? std::min(left, floodSlice) : left);
        lastSpent = path.expanded - std::min(spent_, path.expanded);
        isDone = path.outcome != Outcome::Searching || (flow_ && hasPassed(request.flowFrom));
    } while (flow_ && !isDone && lastSpent < expansions);
    spent_ += lastSpent;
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
    PathAnswer answer{turn->ticket, finder_.path(), flow_};
    clear();
    return answer;
}

void PathQueue::Lane::clear() {
    finder_.cancel();
    flow_.reset();
    turn.reset();
    spent_ = passed_ = 0;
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

void PathQueue::restartOn(std::size_t map) {
    for (Lane& lane : lanes_) {
        if (lane.turn && jobs_.at(lane.turn->ticket).request.map == map) lane.clear();
    }
}

std::vector<PathQueue::Lane*> PathQueue::fillLanes(std::size_t most) {
    std::vector<Lane*> busy;
    for (const Turn& turn : turns_) {
        if (busy.size() == most || turn.rank != turns_.begin()->rank) break;
        auto* lane = std::ranges::find(lanes_, turn, &Lane::turn);
        if (lane == lanes_.end()) {
            // A free lane, or else the least urgent search gives way. The others keep their work.
            lane = std::ranges::max_element(
                lanes_, {}, [](const Lane& own) { return std::pair(!own.turn, own.turn); });
            lane->clear();
            lane->turn = turn;
        }
        busy.push_back(lane);
    }
    return busy;
}

void PathQueue::advance(Lane& lane, std::span<const CostMap> maps, std::size_t expansions) const {
    const PathRequest& request = jobs_.at(lane.turn->ticket).request;
    WAYSMITH_ASSERT(request.map < maps.size());
    lane.advance(maps[request.map], request, expansions);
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
                                       std::chrono::microseconds time) {
    using Clock = std::chrono::steady_clock;
    constexpr std::size_t slice = 32;
    std::vector<PathAnswer> answers;
    expanded_ = 0;
    auto now = Clock::now();
    const auto deadline = now + time;
    // A search starts by wiping the last one's memory, which takes far longer than a slice.
    slowestStart_ = std::min<Clock::duration>(slowestStart_ * 63 / 64, time / 4);
    for (Clock::duration slowest{}; !turns_.empty();) {
        Lane& lane = *fillLanes(1).front();
        Clock::duration& expected = lane.hasBegun() ? slowest : slowestStart_;
        if (now + expected > deadline) break;
        advance(lane, maps, slice);
        collect(lane, answers);
        const auto before = std::exchange(now, Clock::now());
        expected = std::max(expected, now - before);
    }
    return answers;
}

} // namespace waysmith
