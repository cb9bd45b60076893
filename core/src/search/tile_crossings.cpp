#include "search/tile_crossings.hpp"

#include "search/best_first.hpp"

#include <atomic>
#include <unordered_map>

namespace waysmith {
namespace {

constexpr int tileSpan = TileCrossings::side + 1;

NodeId placeInTile(Cell offset) {
    return static_cast<NodeId>(offset.y * tileSpan + offset.x);
}

/// With the lines on all four sides.
CellRect closedTileAt(const Grid& grid, Cell corner) {
    return CellRect{0, 0, tileSpan, tileSpan}.shiftedBy(corner).clippedTo(grid.bounds());
}

std::vector<CellRect> closedTilesOf(const Grid& grid) {
    std::vector<CellRect> tiles;
    for (int y = 0; y < grid.height; y += TileCrossings::side) {
        for (int x = 0; x < grid.width; x += TileCrossings::side)
            tiles.push_back(closedTileAt(grid, {x, y}));
    }
    return tiles;
}

std::uint64_t digestOf(const CostView& map, CellRect tile) {
    auto digest = static_cast<std::uint64_t>(tile.width()) * 256 + tile.height();
    for (int y = tile.top; y < tile.bottom; ++y) {
        const CellIndex first = map.indexOf({tile.left, y});
        for (CellIndex index = first; index < first + tile.width(); ++index) {
            const auto factor =
                static_cast<std::uint64_t>(std::max(map.factors[index], blockedFactor));
            digest = (digest ^ (factor << 16U | std::uint64_t{map.moves[index]} << 8U | 1U)) *
                     0x9e37'79b9'7f4a'7c15;
            digest ^= digest >> 29U;
        }
    }
    return digest;
}

/// One tile, searched from a gate. Costs are doubled, and odd until the way touches a line again,
/// so that of two equal ways the one that does wins.
class TileGraph : public LowestFFirst {
public:
    TileGraph(const CostView& map, CellRect tile) {
        const Compass compass(map.grid.layout);
        for (NodeId node = 0; node < steps_.size(); ++node) {
            const Cell corner{tile.left, tile.top};
            const Cell cell = corner + offsetAt(node);
            for (Direction way = 0; tile.contains(cell) && way < compass.directions(); ++way) {
                const Cell next = compass.beyond(cell, way);
                if (!map.allows(cell, way) || !tile.contains(next)) continue;
                const Cost length = way < compass.edges() ? straightLength : diagonalLength;
                steps_[node].push_back(
                    {2 * length * map.factorAt(next), placeInTile(next - corner), way});
            }
        }
    }

    static Cell offsetAt(NodeId node) {
        return {static_cast<int>(node % tileSpan), static_cast<int>(node / tileSpan)};
    }
    static Cost estimate(NodeId /*node*/) { return 0; }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        const Cost onward = TileCrossings::isOnLine(offsetAt(at.node)) ? at.g & ~Cost{1} : at.g;
        for (const Step& step : steps_[at.node])
            offer(step.to, at.node, (at.g == 0 ? 1 : onward) + step.cost, [] { return Cost{0}; });
    }

    [[nodiscard]] Direction directionBetween(NodeId from, NodeId to) const {
        return std::ranges::find(steps_[from], to, &Step::to)->direction;
    }

private:
    struct Step {
        Cost cost = 0;
        NodeId to = 0;
        Direction direction = 0;
    };

    std::array<std::vector<Step>, std::size_t{tileSpan} * tileSpan> steps_;
};

struct TilePattern {
    std::array<std::vector<Leg>, TileCrossings::gates> arcs{};
    std::vector<std::uint8_t> trees =
        std::vector<std::uint8_t>(TileCrossings::gates * TileCrossings::treeBytes);
};

TilePattern patternOf(const CostView& map, CellRect tile) {
    constexpr NodeId cellCount = tileSpan * tileSpan;
    const TileGraph graph(map, tile);
    BestFirst engine;
    TilePattern pattern;
    for (NodeId start = 0; start < cellCount; ++start) {
        if (!TileCrossings::isOnLine(TileGraph::offsetAt(start))) continue;
        const std::size_t gate = TileCrossings::gateOf(TileGraph::offsetAt(start));
        engine.search(graph, cellCount, start, noNode);
        for (NodeId node = 0; node < cellCount; ++node) {
            const Cost doubled = engine.nodes().g(node);
            if (doubled % 2 == 0) continue;
            const NodeId parent = engine.nodes().parent(node);
            pattern.trees[gate * TileCrossings::treeBytes + node / 2] |=
                static_cast<std::uint8_t>(graph.directionBetween(parent, node) << node % 2 * 4);
            const Cell end = TileGraph::offsetAt(node);
            if (TileCrossings::isOnLine(end) && parent != start)
                pattern.arcs[gate].push_back(
                    Leg::of(doubled / 2, static_cast<NodeId>(end.y * 256 + end.x)));
        }
    }
    return pattern;
}

} // namespace

std::shared_ptr<const TileCrossings> TileCrossings::build(const CostView& map,
                                                          std::size_t mostBytes, BakeWork& work) {
    const auto lists = std::make_shared<CrossingLists<OwnList>>();
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    std::vector<CellRect> examples;
    for (const CellRect tile : closedTilesOf(map.grid)) {
        const auto [known, isNew] =
            numbers.try_emplace(digestOf(map, tile), static_cast<std::uint32_t>(examples.size()));
        lists->patternOfTile.push_back(known->second);
        if (!isNew) continue;
        lists->digests.push_back(known->first);
        examples.push_back(tile);
    }
    const std::size_t fixedBytes = examples.size() * gates * (treeBytes + sizeof(std::uint32_t));
    if (fixedBytes > mostBytes) return nullptr;
    std::vector<TilePattern> patterns(examples.size());
    std::atomic<std::size_t> done = 0;
    work.run(examples.size(), [&](std::size_t index) {
        if (work.reach(0.2 +
                       0.8 * static_cast<double>(done++) / static_cast<double>(examples.size())))
            patterns[index] = patternOf(map, examples[index]);
    });
    lists->firstArc.push_back(0);
    for (TilePattern& pattern : patterns) {
        for (const std::vector<Leg>& arcs : pattern.arcs) {
            lists->arcs.insert(lists->arcs.end(), arcs.begin(), arcs.end());
            lists->firstArc.push_back(static_cast<std::uint32_t>(lists->arcs.size()));
        }
        lists->trees.insert(lists->trees.end(), pattern.trees.begin(), pattern.trees.end());
        pattern = {.trees = {}};
    }
    if (!work.reach(1) || fixedBytes + std::span(lists->arcs).size_bytes() > mostBytes)
        return nullptr;
    return std::make_shared<const TileCrossings>(
        map.grid,
        Lists{lists->patternOfTile, lists->digests, lists->firstArc, lists->arcs, lists->trees},
        lists);
}

Result<std::shared_ptr<const TileCrossings>>
TileCrossings::open(const Grid& grid, const Lists& lists, std::shared_ptr<const void> owner) {
    const std::size_t patterns = lists.digests.size();
    if (std::ssize(lists.patternOfTile) != tilesAlong(grid.width) * tilesAlong(grid.height) ||
        std::ranges::max(lists.patternOfTile) >= patterns ||
        lists.trees.size() != patterns * gates * treeBytes)
        return Error{"its tiles do not fit the map"};
    const auto isSound = [](Leg arc) {
        const Cell end = offsetOf(arc);
        return end.x <= side && end.y <= side && isOnLine(end);
    };
    if (lists.firstArc.size() != patterns * gates + 1 || !std::ranges::is_sorted(lists.firstArc) ||
        lists.firstArc.back() != lists.arcs.size() || !std::ranges::all_of(lists.arcs, isSound))
        return Error{"its ways across tiles are impossible"};
    return std::make_shared<const TileCrossings>(grid, lists, std::move(owner));
}

bool TileCrossings::traceBack(const CostView& map, Cell corner, Cell from, Cell to,
                              std::vector<Cell>& cells) const {
    const Compass compass(map.grid.layout);
    const CellRect tile = closedTileAt(map.grid, corner);
    const auto tree = lists_.trees.subspan(
        (lists_.patternOfTile[tileOf(corner)] * gates + gateOf(from - corner)) * treeBytes);
    for (int steps = 0; to != from; ++steps) {
        const NodeId place = placeInTile(to - corner);
        const Direction direction = tree[place / 2] >> place % 2 * 4 & 7U;
        to = compass.beyond(to, compass.opposite(direction));
        if (direction >= compass.directions() || !tile.contains(to) || !map.allows(to, direction) ||
            steps == side * side)
            return false;
        cells.push_back(to);
    }
    return true;
}

std::vector<bool> TileCrossings::intactOn(const CostField& field) const {
    const CostView map = field.view();
    std::vector<bool> intact;
    for (const CellRect tile : closedTilesOf(map.grid))
        intact.push_back(digestOf(map, tile) ==
                         lists_.digests[lists_.patternOfTile[intact.size()]]);
    for (const LinkEdge& link : field.links().all()) {
        for (const CellIndex end : {link.from, link.to})
            intact[tileOf(map.cellOf(end))] = false;
    }
    for (const Doorway& doorway :
         map.rules != nullptr ? map.rules->doorways() : std::span<const Doorway>()) {
        forEachCell(CellRect::of({doorway.x, doorway.y}).grown(2).clippedTo(map.grid.bounds()),
                    [&](Cell cell) { intact[tileOf(cell)] = false; });
    }
    return intact;
}

} // namespace waysmith
