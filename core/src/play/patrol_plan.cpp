#include "search/line_walk.hpp"

#include <waysmith/play/patrol_plan.hpp>
#include <waysmith/search/smoothing.hpp>

#include <numeric>

namespace waysmith {
namespace {

double linkCost(const CostField& field, Point from, Point to) {
    const CostView map = field.view();
    const auto links = field.links().from(map.indexOf(map.grid.cellAt(from)));
    const auto taken = std::ranges::find(links, map.indexOf(map.grid.cellAt(to)), &LinkEdge::to);
    return taken != links.end() ? taken->cost : 0;
}

} // namespace

PatrolPlan::PatrolPlan(const Patrol& patrol, Pose home, const CostMap& map, PathFinder& finder)
    : speed_(patrol.speed), turnSpeed_(patrol.turnSpeed), keyframes_{{0, home}} {
    std::vector<std::size_t> order(patrol.stops.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t index = order.size(); patrol.retraces && index > 1; --index)
        order.push_back(index - 2);

    for (const std::size_t index : order) {
        const PatrolStop& stop = patrol.stops[index];
        const bool isThere = map.grid().cellAt(keyframes_.back().pose.at) == stop.at;
        if (!isThere && !walkTo(map.grid().centre(stop.at), map, finder)) {
            if (std::ranges::count(unreachable_, index) == 0) unreachable_.push_back(index);
            continue;
        }
        const double arrives = keyframes_.back().time;
        if (stop.facing) turnTo(*stop.facing);
        reach(keyframes_.back().pose, stop.wait);
        visits_.push_back({arrives, keyframes_.back().time});
    }
    if (keyframes_.back().pose.at == home.at || walkTo(home.at, map, finder)) {
        visits_.push_back({keyframes_.back().time});
        turnTo(home.facing);
    } else {
        unreachable_.push_back(patrol.stops.size());
    }
    period_ = static_cast<int>(std::min(std::ceil(keyframes_.back().time - 1e-9), 1e9));
    if (unreachable_.empty()) visits_.back().leaves = period_;
}

bool PatrolPlan::walkTo(Point goal, const CostMap& map, PathFinder& finder) {
    const Grid& grid = map.grid();
    const Path& path =
        finder.find(map, {grid.cellAt(keyframes_.back().pose.at), grid.cellAt(goal)});
    if (!path.found()) return false;
    std::vector<Waypoint> points = smooth(map, path.cells, Smoothing::Pulled).points;
    points.push_back({goal});
    const LineWalk lines(fieldOf(map));
    for (const Waypoint& point : points) {
        const Pose from = keyframes_.back().pose;
        const double distance = distanceBetween(from.at, point.at);
        if (distance < 1e-9) continue;
        if (point.byLink || point.byJoin) {
            if (point.byLink) reach(from, linkCost(fieldOf(map), from.at, point.at) / speed_);
            reach({point.at, from.facing}, 0);
            continue;
        }
        // A unit that stands off its cell's centre shuffles there without turning.
        const bool staysInCell = grid.cellAt(from.at) == grid.cellAt(point.at);
        if (!staysInCell) turnTo(angleOf(point.at - from.at));
        openDoorsBefore(point.at, map);
        stride(point.at, map,
               (staysInCell ? distance
                            : lines.groundCost(from.at, point.at) *
                                  distanceBetween(keyframes_.back().pose.at, point.at) / distance) /
                   speed_);
    }
    return true;
}

void PatrolPlan::openDoorsBefore(Point to, const CostMap& map) {
    const CostView view = fieldOf(map).view();
    if (view.rules == nullptr) return;
    const Point from = keyframes_.back().pose.at;
    const LineWalk lines(fieldOf(map));
    const double length = distanceBetween(from, to);
    std::vector<Cell> cells{view.grid.cellAt(from)};
    lines.appendCells(from, to, cells);
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const Doorway* doorway = view.rules->doorBetween(cells[index - 1], cells[index]);
        if (doorway == nullptr) continue;
        const Point before = from + alongSegment(view.grid.centre(cells[index - 1]), from, to);
        const Pose pose{before, keyframes_.back().pose.facing};
        stride(before, map,
               lines.groundCost(from, to) * distanceBetween(keyframes_.back().pose.at, before) /
                   length / speed_);
        reach(pose, doorway->cost / speed_);
        const double opens = keyframes_.back().time;
        passages_.push_back({doorway->door, opens, opens + (2.0 + view.size) / speed_});
    }
}

void PatrolPlan::stride(Point to, const CostMap& map, double seconds) {
    const CostView view = fieldOf(map).view();
    const Pose from = keyframes_.back().pose;
    constexpr double samplesInCell = 16;
    const int samples = 1 + static_cast<int>(distanceBetween(from.at, to) * samplesInCell);
    const auto placeAt = [&](double sample) {
        return from.at + (to - from.at) * (sample / samples);
    };
    struct Stretch {
        Factor factor = 0;
        int end = 0;
    };
    std::vector<Stretch> stretches;
    double total = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const Factor own = view.factorAt(view.grid.cellAt(placeAt(sample + 0.5)));
        const Factor factor = own > 0 ? own : plainFactor;
        if (stretches.empty() || stretches.back().factor != factor) stretches.push_back({factor});
        stretches.back().end = sample + 1;
        total += factor;
    }
    for (int begin = 0; const auto [factor, end] : stretches) {
        const double share =
            static_cast<double>(factor) * (end - std::exchange(begin, end)) / total;
        reach({end == samples ? to : placeAt(end), from.facing}, seconds * share);
    }
}

void PatrolPlan::turnTo(double facing) {
    const Pose pose = keyframes_.back().pose;
    const double turn = turnBetween(pose.facing, facing);
    reach({pose.at, pose.facing + turn}, std::abs(turn) / turnSpeed_);
}

void PatrolPlan::reach(Pose pose, double seconds) {
    if (seconds > 0 || pose != keyframes_.back().pose)
        keyframes_.push_back({keyframes_.back().time + seconds, pose});
}

Pose PatrolPlan::poseAt(double time) const {
    time = period_ > 0 ? std::fmod(std::max(time, 0.0), period_) : 0;
    const auto next = std::ranges::upper_bound(keyframes_, time, {}, &Keyframe::time);
    Pose pose = std::prev(next)->pose;
    if (next != keyframes_.end()) {
        const double share = (time - std::prev(next)->time) / (next->time - std::prev(next)->time);
        pose = {pose.at + (next->pose.at - pose.at) * share,
                pose.facing + (next->pose.facing - pose.facing) * share};
    }
    return {pose.at, wrappedAngle(pose.facing)};
}

} // namespace waysmith
