#include "search/landmarks.hpp"

#include "search/best_first.hpp"

#include <atomic>

namespace waysmith {
namespace {

/// A cost field with every step going both ways, as `Landmarks` counts them.
class TwoWayGraph : public LowestFFirst {
public:
    TwoWayGraph(const CostField& field, bool centres)
        : field_(field),
          centring_(centres ? Landmarks::halfStep : 0),
          map_(field.view()),
          compass_(map_.grid.layout),
          numbering_(map_.grid.width),
          moves_(map_.moves.begin(), map_.moves.end()) {
        for (const ShutEdges edges : map_.shutEdges)
            addWaysBack(CellRect::of(map_.cellOf(edges.cell)).grown(1));
        if (map_.rules != nullptr && map_.rules->limitsSteps()) addWaysBack(map_.grid.bounds());
    }

    static Cost estimate(NodeId /*node*/) { return 0; }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const auto offerStep = [&](NodeId next, Cost cost) {
            const Cost rounded = cost >> Landmarks::shift << Landmarks::shift;
            offer(next, at.node, at.g + rounded, [] { return Cost{0}; });
        };
        const Cell cell = numbering_.cellOf(at.node);
        for (unsigned moves = moves_[at.node]; moves != 0; moves &= moves - 1) {
            const auto direction = static_cast<Direction>(std::countr_zero(moves));
            const NodeId next = numbering_.nodeOf(compass_.beyond(cell, direction));
            const Cost length = direction < compass_.edges() ? straightLength : diagonalLength;
            const auto [low, high] = std::minmax(map_.factors[next], map_.factors[at.node]);
            offerStep(next, length * low + centring_ * (high - low));
        }
        for (const LinkTable* links : {&field_.links(), &field_.reversedLinks()}) {
            for (const LinkEdge& link : links->from(at.node))
                offerStep(link.to, costOf(link));
        }
    }

private:
    /// Only a move on a slope, at a ledge or past its end has no way back.
    void addWaysBack(CellRect area) {
        area = area.clippedTo(map_.grid.bounds());
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                for (Direction direction = 0; direction < compass_.directions(); ++direction) {
                    if (!map_.allows({x, y}, direction)) continue;
                    moves_[map_.indexOf(compass_.beyond({x, y}, direction))] |=
                        static_cast<MoveMask>(1U << compass_.opposite(direction));
                }
            }
        }
    }

    const CostField& field_;
    Cost centring_;
    CostView map_;
    Compass compass_;
    Numbering numbering_;
    std::vector<MoveMask> moves_;
};

using LandmarkCells = std::array<std::vector<NodeId>, Landmarks::count>;

/// Picks each landmark far from those before it, counting steps.
class LandmarkPicker {
public:
    LandmarkPicker(const TwoWayGraph& graph, std::size_t cellCount)
        : graph_(graph), steps_(cellCount, unseen), remoteness_(cellCount, 1) {}

    LandmarkCells pick(const CostView& map, BakeWork& work) {
        const auto passable = std::ranges::count_if(map.factors, [](Factor f) { return f > 0; });
        LandmarkCells landmarks;
        for (NodeId seed = 0; seed < steps_.size(); ++seed) {
            if (map.factors[seed] <= 0 || steps_[seed] != unseen) continue;
            region_.clear();
            spreadFrom(seed);
            if (std::ssize(region_) * 100 < passable) continue;
            landmarks.front().push_back(region_.back());
            for (std::size_t index = 1; index < landmarks.size() && work.reach(0); ++index)
                landmarks[index].push_back(nextAfter(landmarks[index - 1].back()));
        }
        return landmarks;
    }

private:
    static constexpr std::uint32_t unseen = ~std::uint32_t{0};

    void spreadFrom(NodeId seed) {
        for (const NodeId node : region_)
            steps_[node] = unseen;
        region_.assign({seed});
        steps_[seed] = 0;
        for (std::size_t index = 0; index < region_.size(); ++index) { // NOLINT(*-loop-convert)
            graph_.forEachEdge({region_[index]}, [&](NodeId next, NodeId from, Cost, const auto&) {
                if (steps_[next] != unseen) return;
                steps_[next] = steps_[from] + 1;
                region_.push_back(next);
            });
        }
    }

    NodeId nextAfter(NodeId latest) {
        spreadFrom(latest);
        // The product favours the rim over both the middle and the landmarks that are there.
        for (const NodeId node : region_)
            remoteness_[node] *= static_cast<float>(steps_[node]);
        return *std::ranges::max_element(region_, {},
                                         [&](NodeId node) { return remoteness_[node]; });
    }

    const TwoWayGraph& graph_;
    std::vector<std::uint32_t> steps_;
    std::vector<float> remoteness_;
    std::vector<NodeId> region_; ///< In the order of `steps_`.
};

} // namespace

std::vector<Landmarks::Distances> measureLandmarks(const CostField& field, bool centres,
                                                   BakeWork& work) {
    const TwoWayGraph graph(field, centres);
    const std::size_t cellCount = field.grid().cellCount();
    const LandmarkCells landmarks = LandmarkPicker(graph, cellCount).pick(field.view(), work);
    std::vector<Landmarks::Distances> distances(cellCount);
    std::atomic<std::size_t> expanded = 0;
    work.run(landmarks.size(), [&](std::size_t index) {
        constexpr std::size_t slice = 50'000;
        BestFirst engine;
        engine.reset(cellCount, noNode);
        for (const NodeId landmark : landmarks[index])
            engine.addStart(graph, landmark);
        while (engine.run(graph, slice) == BestFirst::State::Searching) {
            expanded += slice;
            if (!work.reach(0.2 * static_cast<double>(expanded) /
                            static_cast<double>(cellCount * landmarks.size())))
                return;
        }
        for (NodeId node = 0; node < cellCount; ++node)
            distances[node][index] = static_cast<std::uint32_t>(
                std::min<Cost>(engine.nodes().g(node) >> Landmarks::shift, Landmarks::furthest));
    });
    return distances;
}

} // namespace waysmith
