#include "support/catch.hpp"
#include "support/cost_map_updater.hpp"
#include "support/levels.hpp"
#include "support/reference_search.hpp"

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <cmath>
#include <set>

namespace waysmith::test {
namespace {

/// For each cell, the first cell of its region; -1 where blocked.
std::vector<int> partitionOf(const CostMap& map) {
    std::map<RegionId, int> firstCells;
    std::vector<int> partition;
    for (const Cell cell : cellsOf(map.grid())) {
        const int index = static_cast<int>(partition.size());
        partition.push_back(
            map.stepCost(cell)
                ? firstCells.emplace(fieldOf(map).regionAt(cell), index).first->second
                : -1);
    }
    return partition;
}

void requireAlike(const CostMap& a, const CostMap& b) {
    REQUIRE(std::ranges::equal(fieldOf(a).view().factors, fieldOf(b).view().factors));
    REQUIRE(std::ranges::equal(fieldOf(a).view().moves, fieldOf(b).view().moves));
    REQUIRE(std::ranges::equal(fieldOf(a).links().all(), fieldOf(b).links().all()));
    REQUIRE(fieldOf(a).factorRange().cheapest == fieldOf(b).factorRange().cheapest);
    REQUIRE((partitionOf(a) == partitionOf(b)));
}

TEST_CASE("a profile replaces a terrain's penalty and whether it blocks", "[cost-map]") {
    Level level = levelFrom({"=~w "});
    level.profiles = {{"Frog", {{swamp, {0, true}}, {water, {-2}}}}};
    const CostMap walker = valueOf(CostMap::build(level));
    const CostMap frog = valueOf(CostMap::build(level, "frog"));
    CHECK(walker.stepCost({1, 0}) == 6.0);
    CHECK_FALSE(walker.stepCost({2, 0}));
    CHECK(frog.stepCost({0, 0}) == 0.5);
    CHECK_FALSE(frog.stepCost({1, 0}));
    CHECK(frog.stepCost({2, 0}) == 0.8);
    CHECK_FALSE(frog.isOnMap({3, 0}));
    CHECK(errorOf(CostMap::build(level, "toad")) ==
          R"(there is no profile named "toad"; the profiles are "default", "Frog")");
}

TEST_CASE("a level with a fault is refused", "[cost-map]") {
    Level level = levelFrom({".."});
    level.grid.width = 3;
    CHECK_THAT(errorOf(CostMap::build(level)), has("not the size of the grid"));
}

TEST_CASE("two cells share a region exactly when there is a path", "[cost-map]") {
    Dice dice(8);
    for (const Grid& kind : gridKinds) {
        for (int trial = 0; trial < 5; ++trial) {
            Level level =
                randomLevel(dice, sized(kind, dice.between(60, 200), dice.between(60, 140)));
            for (Link& link : level.links)
                link.oneWay = false;
            for (Barrier& barrier : level.barriers)
                barrier.kind = Barrier::Kind::Wall;
            const CostMap map = valueOf(CostMap::build(level));
            const Cell start = dice.cellIn(level.grid);
            const std::vector<double> costs = ReferenceSearch(level, "default").costsFrom(start);
            CAPTURE(kindName(kind), trial);
            CHECK(std::ranges::equal(cellsOf(level.grid), costs, [&](Cell cell, double cost) {
                return map.inSameRegion(start, cell) == std::isfinite(cost);
            }));
        }
    }
}

TEST_CASE("hundreds of pockets in one chunk each keep a region of their own", "[cost-map]") {
    for (const int pockets : {256, 257, 1024}) {
        Level level = levelFrom(std::vector(64, std::string(64, '#')));
        for (int pocket = 0; pocket < pockets; ++pocket)
            level.cells.set({2 * (pocket % 32), 2 * (pocket / 32)}, plain);
        const std::vector<int> partition = partitionOf(valueOf(CostMap::build(level)));
        CHECK(std::ssize(std::set(partition.begin(), partition.end())) == pockets + 1);
    }
}

TEST_CASE("after any edits, an updated map equals a fresh one", "[cost-map]") {
    Dice dice(9);
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 150, 135);
        Level level = dice.chance(50) ? randomLevel(dice, grid) : valueOf(Level::create(grid));
        CostMapUpdater updater;
        for (int edit = 0; edit < 25; ++edit) {
            const auto terrain =
                dice.chance(50) ? wall : static_cast<TerrainId>(dice.between(0, 6));
            if (dice.chance(30)) { // The corners where four chunks meet.
                level.cells.set({dice.between(63, 64), dice.between(127, 128)}, terrain);
            } else {
                paint(level.cells,
                      strokeShape(grid, dice.cellIn(grid), dice.cellIn(grid), dice.between(1, 4)),
                      terrain);
            }
            if (dice.chance(10)) level.terrains[3].blocksMovement = dice.chance(50);
            if (dice.chance(10)) level.links.push_back({dice.cellIn(grid), dice.cellIn(grid)});
            if (dice.chance(5)) level.links.clear();
            const std::vector<std::string> names = level.profileNames();
            const std::string& profile = dice.chance(10) ? names.back() : names.front();
            CAPTURE(kindName(kind), edit);
            requireAlike(updater.update(level, valueOf(level.findProfile(profile))),
                         valueOf(CostMap::build(level, profile)));
        }
    }
}

TEST_CASE("a map that is still held does not change with the level", "[cost-map]") {
    Level level = levelFrom({"..."});
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    const CostMap before = valueOf(world.costMap());
    level.cells.set({1, 0}, wall);
    REQUIRE_FALSE(world.update(level));
    CHECK_FALSE(valueOf(world.costMap()).inSameRegion({0, 0}, {2, 0}));
    CHECK(before.inSameRegion({0, 0}, {2, 0}));
}

TEST_CASE("changing the diagonal rule equals building with it", "[cost-map]") {
    Dice dice(10);
    Level level = randomLevel(dice, {300, 70});
    const CostMap original = valueOf(CostMap::build(level));
    for (const Grid& kind : std::span(gridKinds).first(4)) {
        level.grid.diagonals = kind.diagonals;
        requireAlike(withDiagonals(original, kind.diagonals), valueOf(CostMap::build(level)));
    }
}

} // namespace
} // namespace waysmith::test
