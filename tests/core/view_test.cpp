#include "sight/sight_data.hpp"
#include "support/catch.hpp"
#include "support/reference_sight.hpp"

#include <waysmith/geometry/figure.hpp>
#include <waysmith/sight/cones.hpp>
#include <waysmith/tools/explain/cast_record.hpp>

namespace waysmith::test {
namespace {

using ViewRows = std::vector<std::string>;

/// The level's rows, with a question mark for each cell that is not seen.
ViewRows seenFrom(const Level& level, const ViewQuery& query) {
    FieldOfView view;
    view.compute(valueOf(SightMap::build(level)), query);
    ViewRows rows = rowsOf(level);
    for (const Cell cell : cellsOf(level.grid)) {
        if (!view.sees(cell)) rows[cell.y][cell.x] = '?';
    }
    return rows;
}

Cone randomCone(Dice& dice) {
    Cone cone{dice.chance(50) ? 40 : dice.between(0, 24) / 2.0};
    if (dice.chance(40))
        cone = {cone.range, dice.between(-24, 24) * 15.0, dice.between(0, 24) * 15.0};
    return cone;
}

LayerMask randomMask(Dice& dice) {
    return dice.chance(85) ? LayerMask::All : LayerMask{dice.chance(70) ? 1U : 8U};
}

} // namespace

TEST_CASE("a field of view is what the plain rule gives", "[view]") {
    const auto scenery =
        GENERATE(Scenery::Walls, Scenery::Relief, Scenery::Objects, Scenery::Everything);
    FieldOfView view;
    for (int seed = 0; seed < (scenery == Scenery::Walls ? 320 : 120); ++seed) {
        Dice dice(seed);
        const Grid grid =
            sized(gridKinds[seed % gridKinds.size()], dice.between(1, 17), dice.between(1, 15));
        const Level level = randomScenery(dice, grid, scenery);
        const ViewQuery query{dice.cellIn(grid), randomCone(dice), dice.between(1, 8) * 0.5,
                              dice.between(0, 4) * 0.5, randomMask(dice)};
        view.compute(valueOf(SightMap::build(level)), query);
        const std::vector<double> wanted = ReferenceSight(level, query.obstacles).clarities(query);
        std::vector<Cell> wrong;
        std::vector<Cell> seen;
        for (const Cell cell : cellsOf(grid)) {
            const double clarity = wanted[cell.y * grid.width + cell.x];
            if (clarity > 0) seen.push_back(cell);
            if (view.sees(cell) != (clarity > 0) ||
                std::abs(view.clarity(cell) - clarity) > 1.0 / 255)
                wrong.push_back(cell);
        }
        CAPTURE(scenery, seed, kindName(grid), query.from, seenFrom(level, query));
        CAPTURE(wrong);
        REQUIRE(wrong.empty());
        REQUIRE(view.cells() == seen);
    }
}

TEST_CASE("sight is mutual on level ground", "[view]") {
    for (int seed = 0; seed < 32; ++seed) {
        Dice dice(seed);
        const Grid grid = sized(gridKinds[seed % gridKinds.size()], 12, 11);
        Level level = randomScenery(dice, grid, seed < 16 ? Scenery::Walls : Scenery::Everything);
        level.heights = Layer(grid.width, grid.height, HeightSteps{0});
        const SightMap map = valueOf(SightMap::build(level));
        std::vector<Cell> open = cellsOf(grid);
        std::erase_if(open, [&](Cell cell) { return map.isOpaque(cell); });
        std::vector<FieldOfView> views(open.size());
        int oneSided = 0;
        for (std::size_t a = 0; a < open.size(); ++a) {
            views[a].compute(map, {open[a], {9}});
            for (std::size_t b = 0; b < a; ++b)
                oneSided += views[a].sees(open[b]) != views[b].sees(open[a]) ? 1 : 0;
        }
        CAPTURE(seed);
        CHECK(oneSided == 0);
    }
}

TEST_CASE("far across a large map, shadows still agree with single lines", "[view]") {
    for (const Grid& kind : {gridKinds[0], gridKinds[4], gridKinds[7]}) {
        Dice dice(5);
        Level level = valueOf(Level::create(isFlatTop(kind.layout) ? sized(kind, 9, maxGridSide)
                                                                   : sized(kind, maxGridSide, 9)));
        for (int walls = 0; walls < 12; ++walls)
            level.cells.set(dice.cellIn(level.grid), wall);
        const SightMap map = valueOf(SightMap::build(level));
        FieldOfView view;
        view.compute(map, {{4, 4}, {1e9}});
        int seen = 0;
        for (int tries = 0; tries < 150; ++tries) {
            const Cell cell = dice.cellIn(level.grid);
            seen += view.sees(cell) ? 1 : 0;
            REQUIRE(view.sees(cell) ==
                    map.look({level.grid.centre({4, 4})}, {level.grid.centre(cell)}).isClear());
        }
        CHECK((seen > 0 && seen < 150));
    }
}

TEST_CASE("the rule's own examples hold", "[view]") {
    SECTION("a convex room shows all of its walls") {
        const ViewRows room{"######", "#....#", "#....#", "######"};
        CHECK(seenFrom(levelFrom(room), {{1, 1}, {9}}) == room);
    }
    SECTION("nothing shows through a diagonal wall") {
        CHECK(seenFrom(levelFrom({".#.", "#..", "..."}), {{0, 0}, {9}}) ==
              ViewRows{".#?", "#??", "???"});
    }
    SECTION("grazing on one side passes, and on both it does not") {
        CHECK(seenFrom(levelFrom({".#.", "...", "..."}), {{0, 0}, {9}})[2] == "...");
        CHECK(seenFrom(levelFrom({".#.", "...", ".#."}), {{0, 0}, {9}})[2] == ".#?");
    }
    SECTION("90 degrees is 45 to each side, and limits are inclusive") {
        CHECK(seenFrom(levelFrom({"....", "....", "....", "....", "...."}), {{0, 2}, {3, 0, 90}}) ==
              ViewRows{"??.?", "?..?", "....", "?..?", "??.?"});
    }
    SECTION("high ground sees over a low wall, but not the ground just behind it") {
        Level level = levelFrom({"...#...."});
        level.terrains[static_cast<int>(wall)].height = 2;
        CHECK(seenFrom(level, {{0, 0}, {9}})[0] == "...#????");
        level.heights.set({0, 0}, 2);
        CHECK(seenFrom(level, {{0, 0}, {9}, 1.5, 0})[0] == "...#????");
        level.heights.set({0, 0}, 4);
        CHECK(seenFrom(level, {{0, 0}, {9}, 1.5, 0})[0] == "...#??..");
    }
    SECTION("cover dims by the distance crossed") {
        Level level = levelFrom({".,,,,."});
        level.terrains[static_cast<int>(grass)].cover = 0.4;
        const SightMap map = valueOf(SightMap::build(level));
        CHECK(map.look({{0.5, 0.5}}, {{2.5, 0.5}}).clarity == Approx(0.4));
        CHECK(seenFrom(level, {{0, 0}, {9}})[0] == ".,,???");
    }
    SECTION("absurd queries see nothing") {
        const Level level = levelFrom({". "});
        for (const ViewQuery& query :
             {ViewQuery{{-1, 0}, {3}}, {{1, 0}, {3}}, {{0, 0}, {-1}}, {{0, 0}, {NAN}}})
            CHECK(seenFrom(level, query)[0] == "??");
    }
}

TEST_CASE("a cone's polygon and lines of sight agree with rays at random points", "[view]") {
    int inside = 0;
    for (int seed = 0; seed < 160; ++seed) {
        Dice dice(seed);
        const Grid grid = sized(gridKinds[seed % gridKinds.size()], 16, 14);
        const Level level = randomScenery(dice, grid, static_cast<Scenery>(seed / 8 % 4));
        const SightMap map = valueOf(SightMap::build(level));
        const LayerMask mask = randomMask(dice);
        const ReferenceSight reference(level, mask);
        const Spot eye{dice.chance(40) ? grid.centre(dice.cellIn(grid)) : randomPoint(dice, grid),
                       dice.between(1, 8) * 0.45};
        const Cone cone = randomCone(dice);
        const Figure outline{.corners = map.outline(eye, cone, mask)};
        for (int tries = 0; tries < 100; ++tries) {
            const Spot target{randomPoint(dice, grid), 1};
            CAPTURE(seed, tries);
            const Sightline line = map.look(eye, target, mask);
            REQUIRE((line.blocker ? 0 : line.clarity) ==
                    Approx(reference.clarity(eye, target)).margin(1e-4));

            const Point offset = target.at - eye.at;
            const double spare = std::min(
                cone.range - reachOf(grid, offset),
                reference.gazeLength(eye, offset * (1 / lengthOf(offset))) - lengthOf(offset));
            if (std::abs(spare) < 0.02) continue; // Arcs are drawn as chords.
            const bool isInside =
                spare > 0 && std::abs(turnBetween(cone.facing, angleOf(offset))) < cone.angle / 2;
            REQUIRE(outline.contains(target.at) == isInside);
            inside += isInside ? 1 : 0;
        }
    }
    CHECK(inside > 2000);
}

TEST_CASE("a sight field that follows edits equals a fresh one", "[view]") {
    for (const Grid& kind : gridKinds) {
        Dice dice(3);
        Level level = randomScenery(dice, sized(kind, 90, 70), Scenery::Walls);
        SightMap kept = valueOf(SightMap::build(level));
        for (int edit = 0; edit < 12; ++edit) {
            const Level before = level;
            const Cell cell = dice.cellIn(level.grid);
            level.cells.set(cell, static_cast<TerrainId>(dice.between(0, 3)));
            if (edit % 3 == 1) level.heights.set(cell, 4);
            if (edit == 8) level.terrains[static_cast<int>(wall)].height = 1;
            dataOf(kept).repair(level, changesBetween(before, level));
            std::array<FieldOfView, 2> views;
            const ViewQuery query{{cell.x / 2 * 2, cell.y / 2 * 2}, {12}};
            views[0].compute(kept, query);
            views[1].compute(valueOf(SightMap::build(level)), query);
            REQUIRE(views[0].cells() == views[1].cells());
        }
    }
}

TEST_CASE("the recorded steps list the very cells of the field of view", "[view]") {
    for (const Grid& kind : gridKinds) {
        Dice dice(11);
        Level level = randomScenery(dice, sized(kind, 19, 17), Scenery::Walls);
        const ViewQuery query{{9, 8}, {7}};
        level.cells.set(query.from, plain);
        const SightMap map = valueOf(SightMap::build(level));
        const CastRecord record = CastRecord::of(map, query);
        FieldOfView view;
        view.compute(map, query);
        std::vector<Cell> listed{query.from};
        for (const CastStep& step : record.steps) {
            std::ranges::copy_if(step.listed, std::back_inserter(listed),
                                 [&](Cell cell) { return std::ranges::count(listed, cell) == 0; });
            for (const Point corner : step.corners) {
                const auto isWallBeside = [&](double angle) {
                    return map.isOpaque(level.grid.cellAt(corner + headingOf(angle) * 0.01));
                };
                CHECK(std::ranges::any_of(std::array{15.0, 105.0, 195.0, 285.0}, isWallBeside));
            }
        }
        CHECK(record.sectors.size() == (kind.isHex() ? 12 : 8));
        CHECK(std::ranges::is_permutation(listed, view.cells()));
    }
}

} // namespace waysmith::test
