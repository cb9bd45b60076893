#include "volume/flight_corridor.hpp"

namespace waysmith {

/// As in a flight's search, the engine's g is the whole estimate.
class FlightCorridor::Graph {
public:
    explicit Graph(FlightCorridor& corridor)
        : corridor_(corridor), regions_(corridor.tree_->regions()), cursor_(*corridor.tree_) {}

    static Cost estimate(NodeId /*node*/) { return 0; }
    static bool reopens() { return false; }
    static void enqueue(OpenList& open, Reached reached, Cost /*h*/) {
        open.push(reached.g, reached.node);
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const Entry own = corridor_.entries_[corridor_.places_[at.node]];
        const Brick voxels = regions_.voxelsOf(cursor_.tree(), at.node);
        const NodeTable& nodes = corridor_.engine_.nodes();
        forEachNeighbour(cursor_, own.cube, brickLevel, [&](const OctreeNode& next, Face face) {
            regions_.forEachPiece(cursor_.tree(), next, [&](std::uint32_t piece, Brick theirs) {
                if (nodes.isClosed(piece) || !meetAcross(face, voxels, theirs)) return;
                const Point3 entry = crossing(doorway(own.cube, next.cube, face), face.axis, own.at,
                                              corridor_.goal_);
                const double g = own.g + gapBetween(own.at, entry);
                const Cost whole =
                    costFromCells(g + gapBetween(entry, corridor_.goal_)) / coarseness;
                if (!nodes.improves(piece, whole)) return;
                if (!nodes.isReached(piece)) {
                    corridor_.places_[piece] =
                        static_cast<std::uint32_t>(corridor_.entries_.size());
                    corridor_.entries_.emplace_back();
                }
                corridor_.entries_[corridor_.places_[piece]] = {next.cube, entry, g};
                offer(piece, at.node, whole, [] { return Cost{0}; });
            });
        });
    }

private:
    /// The open list's buckets suit steps of about a cell, and these are of many voxels.
    static constexpr Cost coarseness = 8;

    FlightCorridor& corridor_;
    const VolumeRegions& regions_;
    mutable OctreeCursor cursor_;
};

void FlightCorridor::begin(const OctreeData& tree, const Point3& start, const Point3& goal) {
    tree_ = &tree;
    goal_ = goal;
    const VolumeRegions& regions = tree.regions();
    OctreeCursor cursor(tree);
    const Voxel voxel = *tree.frame.voxelAt(start);
    const std::uint32_t first = regions.pieceAt(cursor, voxel);
    if (places_.size() < regions.pieceCount()) places_.resize(regions.pieceCount());
    places_[first] = 0;
    entries_.assign(1, {cursor.at(voxel, brickLevel).cube, start});
    engine_.reset(regions.pieceCount(), regions.pieceAt(cursor, *tree.frame.voxelAt(goal)));
    engine_.addStart(Graph(*this), first);
}

bool FlightCorridor::run(std::size_t& expansions) {
    const std::size_t before = engine_.expanded();
    const BestFirst::State state = engine_.run(Graph(*this), expansions);
    expansions -= engine_.expanded() - before;
    if (state == BestFirst::State::Searching) return false;
    WAYSMITH_ASSERT(state == BestFirst::State::Found);
    isIn_.assign(tree_->branchSlots.size(), false);
    OctreeCursor cursor(*tree_);
    engine_.traceBack(engine_.goal(), [&](NodeId piece) {
        const Cube& cube = entries_[places_[piece]].cube;
        isIn_[cursor.at(cube).id] = true;
        // The leaves round it leave room for a straighter line.
        forEachLink(cursor, cube, brickLevel,
                    [&](const OctreeNode& next, Face /*face*/) { isIn_[next.id] = true; });
    });
    return true;
}

} // namespace waysmith
