// A world that is edited against answers that are worked out from nothing.
#include "costs/cost_field.hpp"
#include "support/random_edits.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/sight/field_of_view.hpp>
#include <waysmith/sight/sight_world.hpp>
#include <waysmith/volume/flight.hpp>
#include <waysmith/volume/level_scene.hpp>

#include <atomic>
#include <mutex>
#include <thread>

namespace waysmith::test {
namespace {

bool isAbout(double cost, double wanted) {
    return cost == wanted || std::abs(cost - wanted) < 1e-5;
}

Octree octreeFromNothing(const Level& level) {
    return valueOf(octreeOf(level, valueOf(raisedScene(level))));
}

bool haveSameCosts(const CostMap& a, const CostMap& b) {
    const CostView one = fieldOf(a).view();
    const CostView other = fieldOf(b).view();
    return std::ranges::equal(one.factors, other.factors) &&
           std::ranges::equal(one.moves, other.moves) &&
           std::ranges::equal(fieldOf(a).links().all(), fieldOf(b).links().all()) &&
           fieldOf(a).factorRange().cheapest == fieldOf(b).factorRange().cheapest &&
           fieldOf(a).factorRange().dearest == fieldOf(b).factorRange().dearest;
}

/// One question of the world, and the same of the oracle.
class Quiz {
public:
    Quiz(Dice& dice, LiveNavigation& world, PathFinder& finder, const std::string& profile,
         const std::vector<std::string>& keys)
        : dice_(dice),
          finder_(finder),
          level_(world.level()),
          map_(valueOf(world.costMap(profile, keys))),
          start_(openCellIn(dice, map_)),
          situation_(randomSituation()),
          oracle_(level_, profile, situation_, start_, keys),
          costs_(oracle_.costsFrom(start_)) {
        if (!situation_.blocked.empty()) map_ = map_.with(situation_);
    }

    void ask(int question, bool alsoAsksPath, const CostMap* earlier) {
        if (question == 0 || alsoAsksPath) askPath();
        if (question == 1) askNearest();
        if (question == 2) askRangeAndEscape();
        if (question == 3) askSnap();
        if (question == 4 && earlier != nullptr) askRepair(*earlier);
    }

    void askPath() {
        const Cell goal = nearbyCell();
        for (const Algorithm algorithm : {Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra}) {
            const Path& path = finder_.find(map_, {start_, goal, algorithm});
            REQUIRE(isAbout(path.found() ? path.cost : HUGE_VAL, costTo(goal)));
            if (path.found()) REQUIRE(isAbout(oracle_.costAlong(path.cells), path.cost));
        }
        const Path path = finder_.path();
        REQUIRE(canReach(finder_, map_, start_, goal) == path.found());
        for (const Algorithm algorithm :
             {Algorithm::Greedy, Algorithm::Theta, Algorithm::Hierarchical}) {
            const Path& rough = finder_.find(map_, {start_, goal, algorithm});
            if (rough.outcome == Outcome::Refused) continue;
            REQUIRE(rough.found() == path.found());
            REQUIRE(oracle_.costAlong(rough.cells) < HUGE_VAL);
        }
        const SmoothPath pulled = smooth(map_, path.cells, Smoothing::Pulled);
        REQUIRE_FALSE(pulled.isCut);
        REQUIRE(pulled.cost <= smooth(map_, path.cells, Smoothing::None).cost + 1e-6);
    }

    void askNearest() {
        std::vector<Cell> goals(dice_.between(1, 20));
        std::ranges::generate(goals, [this] { return nearbyCell(); });
        finder_.beginNearest(map_, start_, goals);
        const Path& path = finder_.finish();
        REQUIRE(isAbout(
            path.found() ? path.cost : HUGE_VAL,
            costTo(std::ranges::min(goals, {}, [this](Cell goal) { return costTo(goal); }))));
        if (path.found()) REQUIRE(path.cells.back() == goals.at(path.goal));
    }

    void askRangeAndEscape() {
        const double budget = dice_.between(0, 12) + 0.013;
        std::vector<Cell> inRange = cellsOf(level_.grid);
        std::erase_if(inRange, [&](Cell cell) { return costTo(cell) > budget; });
        finder_.beginRange(map_, start_, budget);
        finder_.finish();
        REQUIRE(finder_.closedCells() == inRange);

        const Cell threat = nearbyCell();
        const auto gapAt = [&](Cell cell) {
            return distanceBetween(level_.grid.centre(cell), level_.grid.centre(threat));
        };
        finder_.beginEscape(map_, start_, std::array{threat}, budget);
        const Path& escape = finder_.finish();
        REQUIRE(escape.found() == !inRange.empty());
        if (inRange.empty()) return;
        REQUIRE(isAbout(gapAt(escape.cells.back()), gapAt(std::ranges::max(inRange, {}, gapAt))));
        REQUIRE(isAbout(escape.cost, costTo(escape.cells.back())));
        Random random(dice_.between(0, 999));
        REQUIRE(costTo(randomReachable(finder_, map_, start_, random, budget).value()) <= budget);
        REQUIRE(costTo(randomReachable(finder_, map_, start_, random).value()) < HUGE_VAL);
    }

    void askSnap() {
        const Point near{dice_.between(-30, 10 * level_.grid.width + 30) / 10.07,
                         dice_.between(-30, 10 * level_.grid.height + 30) / 10.07};
        const auto gapAt = [&](std::optional<Cell> cell) {
            return cell ? distanceBetween(near, level_.grid.centre(*cell)) : HUGE_VAL;
        };
        double passable = HUGE_VAL;
        double reachable = HUGE_VAL;
        for (const Cell cell : cellsOf(level_.grid)) {
            if (oracle_.factorAt(cell)) passable = std::min(passable, gapAt(cell));
            if (costTo(cell) < HUGE_VAL) reachable = std::min(reachable, gapAt(cell));
        }
        REQUIRE(gapAt(nearestReachable(finder_, map_, near, start_)) == reachable);
        if (situation_.blocked.empty()) REQUIRE(gapAt(nearestPassable(map_, near)) == passable);
    }

    /// For a path that was found on an earlier map.
    void askRepair(const CostMap& earlier) {
        const std::vector<Cell> old = finder_.find(earlier, {start_, nearbyCell()}).cells;
        if (old.empty() || !oracle_.factorAt(start_)) return;
        REQUIRE(isAbout(pathCost(map_, old).value_or(HUGE_VAL), oracle_.costAlong(old)));
        const Path mended = repairPath(finder_, map_, old);
        REQUIRE(mended.found() == (costTo(old.back()) < HUGE_VAL));
        if (!mended.found()) return;
        REQUIRE(isAbout(oracle_.costAlong(mended.cells), mended.cost));
        REQUIRE((mended.cells.front() == start_ && mended.cells.back() == old.back()));
    }

private:
    [[nodiscard]] double costTo(Cell cell) const {
        return costs_[cell.y * level_.grid.width + cell.x];
    }
    Cell nearbyCell() {
        const Cell cell = start_ + Cell{dice_.between(-9, 9), dice_.between(-9, 9)};
        return level_.grid.contains(cell) ? cell : dice_.cellIn(level_.grid);
    }
    Situation randomSituation() {
        Situation situation;
        for (int left = dice_.chance(40) ? dice_.between(1, 8) : 0; left > 0; --left) {
            situation.blocked.push_back(dice_.chance(20) ? start_ : nearbyCell());
            situation.stops.push_back(dice_.chance(20) ? start_ : nearbyCell());
            situation.extra.push_back({nearbyCell(), dice_.between(0, 90)});
        }
        return situation;
    }

    Dice& dice_;
    PathFinder& finder_;
    const Level& level_;
    CostMap map_;
    Cell start_;
    Situation situation_;
    ReferenceSearch oracle_;
    std::vector<double> costs_;
};

void askSight(Dice& dice, LiveNavigation& world) {
    const ViewQuery query{dice.cellIn(world.level().grid), {9}};
    std::array<FieldOfView, 2> views;
    views[0].compute(*world.sight(), query);
    views[1].compute(valueOf(SightMap::build(world.level())), query);
    REQUIRE(views[0].cells() == views[1].cells());
}

void askTrial(Dice& dice, LiveNavigation& world, const std::string& profile) {
    const Level before = world.level();
    const std::array edits{randomEdit(dice, before), randomEdit(dice, before)};
    LiveNavigation other = valueOf(LiveNavigation::load(valueOf(world.save())));
    REQUIRE_FALSE(other.edit(edits));
    const CostMap tried = valueOf(world.costMapAfter(edits, profile));
    REQUIRE(haveSameCosts(tried, mapOf(other.level(), profile)));
    REQUIRE(haveSameRegions(tried, mapOf(other.level(), profile)));
    REQUIRE(world.level() == before);
}

void playLateLine(int roll, Dice& dice, LiveNavigation& world, const std::string& profile,
                  std::shared_ptr<const SightMap>& heldSight) {
    if (roll < 70) {
        askSight(dice, world);
        if (dice.chance(30)) heldSight = world.sight();
    } else if (roll < 74) {
        askTrial(dice, world, profile);
    } else if (roll < 77) {
        std::ignore = world.octree();
        REQUIRE_FALSE(world.edit(randomEdit(dice, world.level())));
        REQUIRE(valueOf(world.octree()) == octreeFromNothing(world.level()));
    } else {
        std::vector<WorldEdit> edits(dice.chance(90) ? 1 : 3);
        std::ranges::generate(edits, [&] { return randomEdit(dice, world.level()); });
        REQUIRE_FALSE(world.edit(edits));
    }
}

Level longLevel(Dice& dice, int kind, bool isBaked) {
    const bool isWide = (kind % 2 == 0) == isBaked;
    Level level = levelWithRules(dice, sized(gridKinds[kind], isWide ? 68 : 7, isWide ? 7 : 68));
    level.volume = {.minSize = 0.5, .radius = kind % 3 * 0.2};
    return level;
}

} // namespace

TEST_CASE("10,000 edits and questions agree with an oracle that starts from nothing",
          "[live-script]") {
    const int kind = GENERATE(range(0, 8));
    const bool isBaked = GENERATE(false, true);
    Dice dice(kind * 2 + (isBaked ? 1 : 0));
    const Level level = longLevel(dice, kind, isBaked);
    const Octree octree = octreeFromNothing(level);
    LiveNavigation world = valueOf(
        isBaked
            ? LiveNavigation::create(valueOf(Navigation::fromBytes(valueOf(bake(level, &octree)))))
            : LiveNavigation::create(level));
    const std::vector<std::string> profiles = level.profileNames();
    std::map<std::string, CostMap> held;
    std::shared_ptr<const SightMap> heldSight;
    PathFinder finder;
    for (int line = 0; line < 10'000; ++line) {
        INFO(kindName(level.grid) << (isBaked ? ", baked" : "") << ", line " << line);
        const std::string& profile =
            profiles[dice.between(0, static_cast<int>(profiles.size()) - 1)];
        // It starts with doors alone, which leave a bake its speed-ups.
        const bool isEarly = line < 60;
        const int roll = dice.between(0, isEarly ? 79 : 999);
        if (roll < 50) {
            INFO(profile << ", question " << roll % 5);
            Quiz quiz(dice, world, finder, profile,
                      dice.chance(20) ? std::vector<std::string>{"iron"}
                                      : std::vector<std::string>());
            quiz.ask(roll % 5, isEarly, held.contains(profile) ? &held.at(profile) : nullptr);
            if (dice.chance(50)) held.insert_or_assign(profile, valueOf(world.costMap(profile)));
        } else if (isEarly) {
            REQUIRE_FALSE(
                world.setDoor(static_cast<ObjectId>(dice.between(1, 8)), dice.chance(50)));
        } else {
            playLateLine(roll, dice, world, profile, heldSight);
        }
    }
}

TEST_CASE("regions that are repaired equal those built anew, on a map of many chunks",
          "[live-edits]") {
    const int kind = GENERATE(range(0, 8));
    Dice dice(kind);
    Level level = valueOf(Level::create(sized(gridKinds[kind], 200, 140)));
    // Near the share of walls at which the map falls apart, most edits split or join something.
    const int walls = std::array{39, 39, 57, 39, 48, 48, 48, 48}.at(kind);
    for (const Cell cell : cellsOf(level.grid))
        level.cells.set(cell, dice.chance(walls) ? wall : plain);
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    for (int edit = 1; edit <= 3000; ++edit) {
        const WorldEdit paint =
            SetTerrain{dice.cellIn(level.grid), dice.chance(walls) ? wall : plain};
        REQUIRE_FALSE(
            world.edit(kind % 2 == 1 && edit % 9 == 0 ? randomEdit(dice, world.level()) : paint));
        const CostMap map = valueOf(world.costMap());
        if (edit % 150 != 0) continue;
        CAPTURE(kind, edit);
        REQUIRE(haveSameCosts(map, mapOf(world.level())));
        REQUIRE(haveSameRegions(map, mapOf(world.level())));
    }
}

TEST_CASE("a flight does not pass a door that was shut after the bake", "[live-edits]") {
    Level level = levelFrom({"..#..", ".....", "..#.."});
    level.objects = {{.id = ObjectId{1}, .at = {2.5, 1.5}, .body = Door{.open = true}}};
    const Octree octree = octreeFromNothing(level);
    LiveNavigation world = valueOf(
        LiveNavigation::create(valueOf(Navigation::fromBytes(valueOf(bake(level, &octree))))));
    const auto flies = [&] {
        return FlightFinder().find(valueOf(world.octree()), {{0.5, 1.5, 1}, {4.5, 1.5, 1}}).found();
    };
    CHECK(flies());
    REQUIRE_FALSE(world.setDoor(ObjectId{1}, false));
    CHECK_FALSE(flies());
    REQUIRE_FALSE(world.edit(SetTerrain{{2, 0}, plain}));
    CHECK(flies());
}

TEST_CASE("fog lifts behind a wall that is knocked down", "[live-edits]") {
    Level level = levelFrom({"..#.."});
    level.objects = {{.id = ObjectId{1}, .at = {0.5, 0.5}, .body = Unit{}}};
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    SightWorld sight = valueOf(SightWorld::create(world));
    const Fog& fog = sight.trackFog("guards");
    sight.update(0);
    CHECK(fog.stateAt({4, 0}) == FogState::Unknown);
    REQUIRE_FALSE(world.edit(SetTerrain{{2, 0}, plain}));
    sight.update(1);
    CHECK(fog.stateAt({4, 0}) == FogState::Visible);
}

TEST_CASE("a batch with a bad edit changes nothing, and says which it is", "[live-edits]") {
    LiveNavigation world = valueOf(LiveNavigation::create(levelFrom({"...", "..."})));
    const auto [bad, cause] = GENERATE(table<WorldEdit, std::string>(
        {{SetTerrain{{3, 0}, wall}, "edit 1: the cell 3,0 is outside the 3"},
         {SetTerrain{{0, 0}, TerrainId{40}}, "no terrain 40"},
         {SetHeight{{0, -1}, 1}, "outside"},
         {AddLink{{{0, 0}, {2, 1}, 0}}, "cost must be above 0"},
         {AddBarrier{{{0, 0}, {1, 1}}}, "share an edge"},
         {SetDoor{ObjectId{4}, true}, "no door has the id 4"},
         {AddObstacle{{}, {9, 9}}, "the obstacle"},
         {RemoveObstacle{ObjectId{4}}, "no obstacle was added"}}));
    const Level before = world.level();
    CHECK_THAT(world.edit(std::array<WorldEdit, 2>{SetTerrain{{1, 0}, wall}, bad}).value().text(),
               has(cause));
    CHECK(world.level() == before);
}

TEST_CASE("a change of settings reaches the speed-up while a snapshot is held", "[live-edits]") {
    Dice dice(3);
    Level level = valueOf(Level::create({160, 160}));
    level.profiles = {{.name = "default", .climbCost = 9}};
    for (const Cell cell : cellsOf(level.grid)) {
        if ((cell.x / 9 + cell.y / 13) % 3 == 0) level.cells.set(cell, swamp);
        if ((cell.x / 11 + cell.y / 7) % 4 == 0) level.heights.set(cell, 1);
    }
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    REQUIRE(!world.buildSpeedUp());
    const CostMap held = valueOf(world.costMap());
    PathFinder finder;
    REQUIRE(finder.find(held, {{0, 0}, {159, 159}}).algorithm == Algorithm::Baked);
    if (GENERATE(true, false)) {
        level.terrains[static_cast<std::size_t>(swamp)].penalty = -5;
    } else {
        level.profiles[0].climbCost = 0;
    }
    REQUIRE(!world.update(level));
    const CostMap fresh = valueOf(CostMap::build(level));
    for (int round = 0; round < 20; ++round) {
        const Query query{dice.cellIn(level.grid), dice.cellIn(level.grid)};
        const double wanted = finder.find(fresh, query).cost;
        CHECK(isAbout(finder.find(valueOf(world.costMap()), query).cost, wanted));
    }
}

TEST_CASE("a world is made from a game's own arrays", "[live-edits]") {
    const std::array<std::uint8_t, 6> cells{0, 1, 0, 0, 0, 0};
    const std::array<HeightSteps, 6> heights{0, 0, 0, 0, 2, 0};
    WorldArrays arrays{.grid = {3, 2},
                       .terrains = {{.name = "floor"}, {.name = "rock", .blocksMovement = true}},
                       .cells = cells,
                       .heights = heights,
                       .profiles = {{.name = "goat", .climbCost = 1.5}}};
    LiveNavigation world = valueOf(LiveNavigation::create(arrays));
    CHECK(PathFinder().find(valueOf(world.costMap()), {{0, 0}, {2, 0}}).cost == 4);
    CHECK(PathFinder().find(valueOf(world.costMap("goat")), {{0, 0}, {2, 0}}).cost == 7);
    arrays.terrains.pop_back();
    CHECK_THAT(errorOf(LiveNavigation::create(arrays)), has("the cell 1,0 has the terrain 1"));
    arrays.heights = arrays.heights.first(5);
    CHECK_THAT(errorOf(LiveNavigation::create(arrays)), has("there are 5 heights"));
}

TEST_CASE("four readers query snapshots while a writer edits", "[live-edits][threads]") {
    Dice dice(4);
    const Level level = valueOf(Level::create({100, 80}));
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    // Only the wall at 50 changes, and it always has one gap, whose row each snapshot is handed
    // with.
    struct Snapshot {
        CostMap map;
        std::shared_ptr<const SightMap> sight;
        int gap;
    };
    const auto moveGap = [&](int gap) {
        std::vector<WorldEdit> edits(80);
        for (int y = 0; y < 80; ++y)
            edits[y] = SetTerrain{{50, y}, y == gap ? plain : wall};
        REQUIRE_FALSE(world.edit(edits));
        return Snapshot{valueOf(world.costMap()), world.sight(), gap};
    };
    std::mutex handing;
    Snapshot latest = moveGap(0);
    std::atomic<int> answers = 0;
    std::atomic<int> wrong = 0;
    std::atomic<bool> isOver = false;
    const auto takeLatest = [&] {
        const std::scoped_lock lock(handing);
        return latest;
    };
    const auto read = [&](Algorithm algorithm) {
        PathFinder finder;
        while (!isOver) {
            const Snapshot own = takeLatest();
            const Path& path = finder.find(own.map, {{2, 40}, {97, 40}, algorithm});
            if (std::ranges::count(path.cells, Cell{50, own.gap}) != 1 ||
                own.sight->isOpaque({50, own.gap}))
                ++wrong;
            ++answers;
        }
    };
    std::vector<std::thread> readers;
    for (const Algorithm algorithm :
         {Algorithm::Auto, Algorithm::AStar, Algorithm::JumpPoints, Algorithm::Hierarchical})
        readers.emplace_back(read, algorithm);
    for (int edits = 0; edits < 400 || answers < 400; ++edits) {
        Snapshot next = moveGap(dice.between(0, 79));
        const std::scoped_lock lock(handing);
        std::swap(latest, next);
    }
    isOver = true;
    for (std::thread& reader : readers)
        reader.join();
    CHECK(wrong == 0);
}

} // namespace waysmith::test
