#include "costs/built_cost_field.hpp"
#include "costs/moves.hpp"
#include "search/best_first.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/tools/explain/no_path.hpp>

#include <set>

namespace waysmith {
namespace {

bool hasPathOn(const CostMap& map, const Query& query, const KeepGoing& keepGoing) {
    PathFinder finder;
    finder.begin(map, {query.start, query.goal});
    const bool mayLeadOneWay =
        !fieldOf(map).links().all().empty() || fieldOf(map).view().mayHaveOneWayMoves();
    return map.inSameRegion(query.start, query.goal) &&
           (!mayLeadOneWay || runWhile(finder, keepGoing).found());
}

bool hasPathWith(const CostMap& map, const Query& query, const Easing& easing,
                 const KeepGoing& keepGoing) {
    const auto factors = fieldOf(map).view().factors;
    if (easing.links.empty() && !easing.climbsAnything &&
        std::ranges::find_first_of(factors, easing.opened) == factors.end())
        return false;
    return hasPathOn(
        costMapOver(std::make_shared<BuiltCostField>(fieldOf(map), map.grid().diagonals, easing)),
        query, keepGoing);
}

bool isClearable(Factor factor) {
    return factor == blockedFactor || factor == barredFactor;
}

/// Counts the blocked cells that a unit's body would run into.
class BodyGauge {
public:
    explicit BodyGauge(const CostView& map)
        : cells_{map.grid, map.size > 1 ? map.cellFactors : map.factors} {
        const Compass compass(map.grid.layout);
        const int reach = map.size + static_cast<int>(map.radius * 1.2) + 1;
        for (const int parity : {0, 1}) {
            const Cell place{parity, parity};
            Offsets& own = offsets_.at(parity);
            own.fronts.resize(compass.directions());
            forEachCell(CellRect::of({}).grown(reach), [&](Cell offset) {
                if (isUnder(map, place, place + offset)) own.whole.push_back(offset);
            });
            for (Direction direction = 0; direction < compass.directions(); ++direction) {
                const Cell next = compass.beyond(place, direction);
                forEachCell(CellRect::of(next).grown(reach), [&](Cell cell) {
                    if (isUnder(map, next, cell) && !isUnder(map, place, cell))
                        own.fronts[direction].push_back(cell - place);
                });
            }
        }
    }

    [[nodiscard]] Cost blockedAt(Cell place) const { return count(place, offsetsOf(place).whole); }
    /// Only those that it does not cover already.
    [[nodiscard]] Cost blockedAhead(Cell place, Direction direction) const {
        return count(place, offsetsOf(place).fronts[direction]);
    }

private:
    struct Offsets {
        std::vector<Cell> whole;
        std::vector<std::vector<Cell>> fronts; ///< What a step in each direction newly covers.
    };

    static bool isUnder(const CostView& map, Cell place, Cell cell) {
        const Cell nearest{std::clamp(cell.x, place.x, place.x + map.size - 1),
                           std::clamp(cell.y, place.y, place.y + map.size - 1)};
        return cell == nearest ||
               distanceToCell(map.grid, map.grid.centre(nearest), cell) < clearanceFor(map.radius);
    }
    [[nodiscard]] const Offsets& offsetsOf(Cell place) const {
        return offsets_.at(parityOf(cells_.grid.layout, place));
    }
    [[nodiscard]] Cost count(Cell place, std::span<const Cell> offsets) const {
        return std::ranges::count_if(
            offsets, [&](Cell offset) { return isClearable(cells_.factorAt(place + offset)); });
    }

    CostView cells_;
    std::array<Offsets, 2> offsets_; ///< For each parity of hexes.
};

/// The moves of a map with nothing in the way, priced by what is really there.
class BreachGraph : public LowestFFirst {
public:
    BreachGraph(const CostField& real, const CostField& cleared)
        : real_(real.view()),
          cleared_(cleared.view()),
          links_(cleared.links()),
          compass_(real_.grid.layout),
          body_(real_) {}

    static Cost estimate(NodeId /*node*/) { return 0; }
    static void enqueue(OpenList& open, Reached reached, Cost /*h*/) {
        open.pushRanked(reached.g, reached.node, 0);
    }

    template <class Offer>
    void forEachEdge(Reached at, const Offer& offer) const {
        // Dearer than any number of steps. Of equal counts, barriers are the easier to take away.
        constexpr Cost clearing = Cost{1} << 33U;
        constexpr Cost removing = clearing - (Cost{1} << 20U);
        const Cell cell = real_.cellOf(at.node);
        const auto enter = [&](NodeId next, std::optional<Direction> step, bool isShut) {
            offer(next, at.node,
                  at.g + 1 + (isShut ? removing : 0) + clearing * obstaclesMet(cell, step, next),
                  [] { return Cost{0}; });
        };
        for (Direction direction = 0; direction < compass_.directions(); ++direction) {
            if (!cleared_.allows(cell, direction)) continue;
            const NodeId next = real_.indexOf(compass_.beyond(cell, direction));
            if (direction < compass_.edges()) {
                enter(next, direction, real_.isShut(cell, direction));
            } else if (real_.grid.diagonals == Diagonals::Always &&
                       hasWayRound(real_, cell, direction)) {
                enter(next, direction, false);
            }
        }
        for (const LinkEdge& link : links_.from(at.node))
            enter(link.to, std::nullopt, false);
    }

private:
    /// Without a step, it comes by a link.
    [[nodiscard]] Cost obstaclesMet(Cell from, std::optional<Direction> step, NodeId next) const {
        if (real_.factors[next] > 0) return 0;
        if (const Cost ahead = step ? body_.blockedAhead(from, *step) : 0; ahead > 0) return ahead;
        const Cost all = body_.blockedAt(real_.cellOf(next));
        if (all == 0) return 1; // A thin wall is too near.
        return step ? 0 : all;
    }

    CostView real_;
    CostView cleared_;
    const LinkTable& links_;
    Compass compass_;
    BodyGauge body_;
};

std::vector<Cell> routeThroughObstacles(const Level& level, const Profile& profile,
                                        const CostMap& map, const Query& query,
                                        const KeepGoing& keepGoing) {
    Level bare = level;
    bare.barriers.clear();
    bare.objects.clear();
    Profile ghost{.name = profile.name, .radius = profile.radius, .size = profile.size};
    for (std::size_t terrain = 0; terrain < level.terrains.size(); ++terrain)
        ghost.overrides[static_cast<TerrainId>(terrain)] = {};
    const CostMap cleared = costMapOver(std::make_shared<BuiltCostField>(bare, ghost));
    if (!cleared.inSameRegion(query.start, query.goal)) return {};

    const CostView numbering{level.grid};
    const BreachGraph graph(fieldOf(map), fieldOf(cleared));
    BestFirst engine;
    engine.reset(level.grid.cellCount(), numbering.indexOf(query.goal));
    engine.addStart(graph, numbering.indexOf(query.start));
    auto state = BestFirst::State::Searching;
    while (state == BestFirst::State::Searching && keepGoing())
        state = engine.run(graph, expansionsPerSlice);
    std::vector<Cell> route;
    if (state != BestFirst::State::Found) return route;
    engine.traceBack(numbering.indexOf(query.goal),
                     [&](NodeId node) { route.push_back(numbering.cellOf(node)); });
    std::ranges::reverse(route);
    return route;
}

/// Gathers what stands in the way along a route.
class Clearing {
public:
    Clearing(const Level& level, const Profile& profile, const CostField& field)
        : level_(level), profile_(profile), map_(field.view()), compass_(map_.grid.layout) {}

    void makeRoomAt(Cell cell) {
        if (map_.factorAt(cell) > 0) return;
        forEachCell(footprintOf(cell, map_.size), [&](Cell own) { makeRoomRound(own); });
        for (const Barrier& wall : map_.size > 1 ? level_.barriers : std::span<const Barrier>()) {
            if (footprintOf(cell, map_.size).contains(wall.from) &&
                footprintOf(cell, map_.size).contains(wall.to))
                tooNear_.insert(edgeKey(wall.from, wall.to));
        }
    }

    void makeRoomRound(Cell cell) {
        const CostView cells{map_.grid, map_.size > 1 ? map_.cellFactors : map_.factors};
        const Point centre = map_.grid.centre(cell);
        const double radius = clearanceFor(std::max(profile_.radius, radiusThatAlwaysFits));
        const CellRect near = CellRect::of(cell)
                                  .grown(static_cast<int>(radius * 1.2) + 1)
                                  .clippedTo(map_.grid.bounds());
        for (int y = near.top; y < near.bottom; ++y) {
            for (int x = near.left; x < near.right; ++x) {
                if (isClearable(cells.factorAt({x, y})) &&
                    distanceToCell(map_.grid, centre, {x, y}) < radius)
                    cells_.insert(map_.indexOf({x, y}));
                addWallsOf({x, y}, centre, radius);
            }
        }
    }

    void openStep(Cell from, Cell to) {
        const auto direction = compass_.between(from, to);
        if (!direction || *direction >= compass_.edges() || !map_.isShut(from, *direction)) return;
        const auto leads = [&](const Link& link) {
            return link.serves(profile_.name) && link.leads(from, to);
        };
        if (std::ranges::none_of(level_.links, leads)) crossed_.insert(edgeKey(from, to));
    }

    void fill(Breach& breach) const {
        for (const CellIndex cell : cells_)
            breach.cells.push_back(map_.cellOf(cell));
        std::ranges::copy_if(
            level_.barriers, std::back_inserter(breach.barriers), [&](const Barrier& barrier) {
                const bool against = crossed_.contains(edgeKey(barrier.to, barrier.from));
                const auto along = edgeKey(barrier.from, barrier.to);
                return against || (barrier.kind == Barrier::Kind::Wall &&
                                   (crossed_.contains(along) || tooNear_.contains(along)));
            });
    }

private:
    using EdgeKey = std::pair<CellIndex, CellIndex>;

    [[nodiscard]] EdgeKey edgeKey(Cell from, Cell to) const {
        return {map_.indexOf(from), map_.indexOf(to)};
    }

    void addWallsOf(Cell cell, Point centre, double radius) {
        for (Direction edge = 0; edge < compass_.edges(); ++edge) {
            if (!map_.isShut(cell, edge)) continue;
            const Cell beyond = compass_.beyond(cell, edge);
            if (distanceToEdge(map_.grid, centre, cell, beyond) < radius)
                tooNear_.insert({edgeKey(cell, beyond), edgeKey(beyond, cell)});
        }
    }

    const Level& level_;
    const Profile& profile_;
    CostView map_;
    Compass compass_;
    std::set<CellIndex> cells_;
    std::set<EdgeKey> crossed_;
    std::set<EdgeKey> tooNear_;
};

} // namespace

Hindrance obstacleOf(const CostMap& map, const Query& query, std::span<const Link> links,
                     std::string_view profile, const KeepGoing& keepGoing) {
    const CostView cells = fieldOf(map).view();
    const std::array ends{cells.factorAt(query.start), cells.factorAt(query.goal)};
    if (std::ranges::count(ends, blockedFactor) > 0) return Hindrance::BlockedEnd;
    if (std::ranges::count(ends, barredFactor) > 0) return Hindrance::Barred;
    const Hindrance noRoom = cells.size > 1 ? Hindrance::TooBig : Hindrance::TooNarrow;
    if (std::ranges::count(ends, narrowFactor) > 0) return noRoom;

    std::vector<Link> own;
    std::ranges::copy_if(links, std::back_inserter(own),
                         [&](const Link& link) { return link.serves(profile); });
    const bool hasLimits = cells.rules != nullptr && cells.rules->limitsSteps();
    if (hasLimits && hasPathWith(map, query, {.climbsAnything = true}, keepGoing))
        return Hindrance::TooSteep;
    if (hasPathWith(map, query, {std::array{narrowFactor}, own, hasLimits}, keepGoing))
        return noRoom;
    if (hasPathWith(map, query, {std::array{narrowFactor, barredFactor}, links, hasLimits},
                    keepGoing))
        return Hindrance::Barred;
    return map.inSameRegion(query.start, query.goal) ? Hindrance::OneWay : Hindrance::SealedOff;
}

std::vector<const LevelObject*> lockedDoorsOn(const Level& level, const Profile& profile,
                                              const Query& query, const KeepGoing& keepGoing) {
    std::vector<const LevelObject*> locked;
    Profile keeper = profile;
    for (const LevelObject& object : level.objects) {
        const auto* door = object.as<Door>();
        if (door == nullptr || door->key.empty() || !isInTheWay(object) ||
            opensFor(object, profile))
            continue;
        locked.push_back(&object);
        keeper.keys.push_back(door->key);
    }
    if (locked.empty()) return locked;
    PathFinder finder;
    const CostMap map = costMapOver(std::make_shared<BuiltCostField>(level, keeper));
    finder.begin(map, {query.start, query.goal});
    const std::vector<Cell>& cells = runWhile(finder, keepGoing).cells;
    std::set<ObjectId> passed;
    for (std::size_t index = 1; index < cells.size() && fieldOf(map).view().rules != nullptr;
         ++index) {
        if (const Doorway* way =
                fieldOf(map).view().rules->doorBetween(cells[index - 1], cells[index]))
            passed.insert(way->door);
    }
    std::erase_if(locked, [&](const LevelObject* door) { return !passed.contains(door->id); });
    return locked;
}

Breach smallestBreach(const Level& level, const Profile& profile, const CostMap& map,
                      const Query& query, const KeepGoing& keepGoing) {
    Breach breach{.route = routeThroughObstacles(level, profile, map, query, keepGoing)};
    Clearing clearing(level, profile, fieldOf(map));
    for (std::size_t index = 0; index < breach.route.size() && keepGoing(); ++index) {
        clearing.makeRoomAt(breach.route[index]);
        if (index > 0) clearing.openStep(breach.route[index - 1], breach.route[index]);
    }
    clearing.fill(breach);
    return breach;
}

} // namespace waysmith
