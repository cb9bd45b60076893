#include "volume/flight_search.hpp"

namespace waysmith {

void traceRoute(std::span<const ReachedLeaf> reached, std::uint32_t leaf,
                std::vector<Point3>& points) {
    WAYSMITH_ASSERT(leaf < reached.size());
    for (points.assign(1, reached[leaf].at); leaf != 0; points.push_back(reached[leaf].at)) {
        if (const auto face = reached[leaf].through) {
            points.push_back(reached[leaf].at);
            points.back()[face->axis] += face->isUpper ? -2 * leafInset : 2 * leafInset;
        }
        leaf = reached[leaf].parent;
    }
    std::ranges::reverse(points);
}

/// The engine's g is the whole estimate, as only that compares two entries to one leaf fairly.
class FlightSearch::Graph {
public:
    explicit Graph(FlightSearch& search)
        : search_(search),
          reached_(search.reached_),
          nodes_(search.engine_.nodes()),
          cursor_(dataOf(*search.octree_)),
          aside_(cursor_) {}

    static Cost estimate(NodeId /*node*/) { return 0; }
    static bool reopens() { return false; }
    static void enqueue(OpenList& open, Reached reached, Cost /*h*/) {
        open.pushRanked(reached.g, reached.node, open.pushes());
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const std::uint32_t own = search_.places_[at.node];
        settle(own);
        const bool isAnyAngle = search_.query_.algorithm == FlightQuery::Algorithm::AnyAngle;
        const Cube cube = reached_[own].cube;
        const std::uint32_t parent = isAnyAngle ? reached_[own].parent : own;
        const Point3 from = reached_[parent].at;
        forEachLink(cursor_, cube, search_.lowestLevel_, [&](const OctreeNode& next, Face face) {
            if (nodes_.isClosed(next.id)) return;
            if (search_.stage_ == Stage::InCorridor && !search_.corridor_.holds(aside_, next))
                return;
            const Point3 entry =
                crossing(doorway(cube, next.cube, face), face.axis, from, search_.goal_);
            const double g = reached_[parent].g + gapBetween(from, entry);
            const double h = gapBetween(entry, search_.goal_);
            const Cost whole = costFromCells(g + h);
            SearchEvent::Kind kind = SearchEvent::Kind::Rejected;
            if (nodes_.improves(next.id, whole)) {
                kind = nodes_.isReached(next.id) ? SearchEvent::Kind::Improved
                                                 : SearchEvent::Kind::Opened;
                if (kind == SearchEvent::Kind::Opened) {
                    search_.places_[next.id] = static_cast<std::uint32_t>(reached_.size());
                    reached_.emplace_back();
                }
                reached_[search_.places_[next.id]] = {
                    next.cube, entry, g, parent, isAnyAngle ? std::nullopt : std::optional(face)};
                offer(next.id, at.node, whole, [] { return Cost{0}; });
            }
            note(kind, search_.places_[next.id], g, h);
        });
    }

    /// Checks the straight line to a leaf that is being expanded. If it is blocked, the leaf is
    /// entered from the best of its closed neighbours instead.
    void settle(std::uint32_t own) const {
        ReachedLeaf& leaf = reached_[own];
        if (own != 0 && !leaf.through &&
            shareUntilBlocked(cursor_, leaf.at, reached_[leaf.parent].at, search_.lowestLevel_) <=
                1) {
            double best = HUGE_VAL;
            forEachLink(
                cursor_, leaf.cube, search_.lowestLevel_, [&](const OctreeNode& other, Face face) {
                    if (!nodes_.isClosed(other.id)) return;
                    const std::uint32_t place = search_.places_[other.id];
                    const Face inwards{face.axis, !face.isUpper};
                    const Point3 entry = crossing(doorway(other.cube, leaf.cube, inwards),
                                                  face.axis, reached_[place].at, search_.goal_);
                    const double g = reached_[place].g + gapBetween(reached_[place].at, entry);
                    const double whole = g + gapBetween(entry, search_.goal_);
                    if (whole < best) leaf = {leaf.cube, entry, g, place, inwards};
                    best = std::min(best, whole);
                });
        }
        note(SearchEvent::Kind::Expanded, own, leaf.g, gapBetween(leaf.at, search_.goal_));
    }

    void note(SearchEvent::Kind kind, std::uint32_t leaf, double g, double h) const {
        const double voxel = cursor_.tree().frame.voxel;
        if (search_.events_ != nullptr && search_.events_->size() < maxEvents)
            search_.events_->push_back(
                {kind, leaf, static_cast<float>(g * voxel), static_cast<float>(h * voxel)});
    }

private:
    FlightSearch& search_;
    std::vector<ReachedLeaf>& reached_;
    const NodeTable& nodes_;
    mutable OctreeCursor cursor_;
    mutable OctreeCursor aside_;
};

void FlightSearch::begin(const Octree& octree, const FlightQuery& query,
                         std::vector<FlightEvent>* events) {
    octree_ = octree;
    query_ = query;
    events_ = events;
    reached_.clear();
    flight_.points.clear();
    flight_ = {Flight::Outcome::Searching, std::move(flight_.points)};
    const auto startRegion = octree.regionAt(query.start);
    const auto goalRegion = octree.regionAt(query.goal);
    if (startRegion != goalRegion) flight_.outcome = Flight::Outcome::NoPath;
    if (!goalRegion) flight_.outcome = Flight::Outcome::GoalBlocked;
    if (!startRegion) flight_.outcome = Flight::Outcome::StartBlocked;
    if (flight_.outcome != Flight::Outcome::Searching) return;

    const OctreeData& tree = dataOf(octree);
    const Point3 start = tree.frame.toVoxels(query.start);
    goal_ = tree.frame.toVoxels(query.goal);
    lowestLevel_ = levelForOpening(tree.frame, query.minOpening);
    // The corridor may lead through any opening.
    stage_ = lowestLevel_ == 0 ? Stage::FirstTry : Stage::Everywhere;
    OctreeCursor cursor(tree);
    const OctreeNode first = cursor.at(*tree.frame.voxelAt(start));
    goalLeaf_ = cursor.at(*tree.frame.voxelAt(goal_)).id;
    if (placeCount_ < tree.nodeCount()) {
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        places_ = std::make_unique_for_overwrite<std::uint32_t[]>(tree.nodeCount());
        placeCount_ = tree.nodeCount();
    }
    places_[first.id] = 0;
    reached_.push_back({first.cube, start});
    engine_.reset(tree.nodeCount(), goalLeaf_);
    const Graph graph(*this);
    engine_.addStart(graph, first.id);
    graph.note(SearchEvent::Kind::Opened, 0, 0, gapBetween(start, goal_));
}

const Flight& FlightSearch::run(std::size_t expansions) {
    if (flight_.outcome != Flight::Outcome::Searching) return flight_;
    const Graph graph(*this);
    BestFirst::State state = BestFirst::State::Searching;
    if (stage_ == Stage::FirstTry) {
        constexpr std::size_t patience = 2000;
        const std::size_t slice = std::min(expansions, patience - engine_.expanded());
        state = engine_.run(graph, slice);
        expansions -= slice;
        if (state == BestFirst::State::Searching && engine_.expanded() == patience) {
            corridor_.begin(dataOf(*octree_), reached_.front().at, goal_);
            stage_ = Stage::FindsCorridor;
        }
    }
    if (stage_ == Stage::FindsCorridor && corridor_.run(expansions)) stage_ = Stage::InCorridor;
    if (stage_ == Stage::InCorridor || stage_ == Stage::Everywhere)
        state = engine_.run(graph, expansions);
    flight_.expanded = engine_.expanded();
    if (state == BestFirst::State::Exhausted) flight_.outcome = Flight::Outcome::NoPath;
    if (state == BestFirst::State::Found) {
        graph.settle(places_[goalLeaf_]);
        extract();
    }
    return flight_;
}

void FlightSearch::extract() {
    std::vector<Point3>& points = flight_.points;
    traceRoute(reached_, places_[goalLeaf_], points);
    points.push_back(goal_);
    OctreeCursor cursor(dataOf(*octree_));
    if (query_.smooths) tighten(cursor, lowestLevel_, points, spare_);
    for (Point3& point : points)
        point = dataOf(*octree_).frame.toScene(point);
    points.front() = query_.start;
    points.back() = query_.goal;
    flight_.length = lengthAlong(points);
    flight_.outcome = Flight::Outcome::Found;
}

std::string_view describe(Flight::Outcome outcome) {
    switch (outcome) {
    case Flight::Outcome::Searching: return "the search has not finished";
    case Flight::Outcome::Found: return "a path was found";
    case Flight::Outcome::StartBlocked: return "the start is not in free space";
    case Flight::Outcome::GoalBlocked: return "the goal is not in free space";
    case Flight::Outcome::NoPath: return "the goal is sealed off from the start";
    }
    return {};
}

FlightFinder::FlightFinder() : search_(std::make_unique<FlightSearch>()) {}
FlightFinder::FlightFinder(FlightFinder&& other) noexcept = default;
FlightFinder& FlightFinder::operator=(FlightFinder&& other) noexcept = default;
FlightFinder::~FlightFinder() = default;

const Flight& FlightFinder::find(const Octree& octree, const FlightQuery& query) {
    begin(octree, query);
    return run(~std::size_t{0});
}

void FlightFinder::begin(const Octree& octree, const FlightQuery& query) {
    search_->begin(octree, query);
}

const Flight& FlightFinder::run(std::size_t expansions) {
    return search_->run(expansions);
}

} // namespace waysmith
