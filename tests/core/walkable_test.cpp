// Floors that are made from a mesh.
#include "support/floors.hpp"
#include "support/searching.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/tools/authoring/floor_plan.hpp>
#include <waysmith/volume/level_scene.hpp>
#include <waysmith/volume/points.hpp>

namespace waysmith::test {
namespace {

VolumeScene sceneOfBlocks(const std::vector<Box3>& blocks) {
    VolumeScene scene;
    for (const Box3& block : blocks)
        addSurface(solidOf(block), scene.triangles);
    return scene;
}

Path walkBetween(const Level& level, const Point3& from, const Point3& to) {
    return pathOn(level, cellAtWorld(level, from).value(), cellAtWorld(level, to).value());
}

} // namespace

TEST_CASE("ground needs a gentle slope, a low step, headroom and the radius", "[walkable]") {
    // From the left: floor, a low step, floor, a tall block, floor under a low beam, a ramp, a
    // pond.
    VolumeScene scene = sceneOfBlocks({{{0, -1, 0}, {6, 0, 3}},
                                       {{1, 0, 0}, {2, 0.4, 3}},
                                       {{3, 0, 0}, {4, 2, 3}},
                                       {{4, 1, 0}, {5, 1.2, 3}}});
    scene.triangles.push_back({{{6, 0, 0}, {7, 1.5, 0}, {7, 1.5, 3}}});
    scene.triangles.push_back({{{6, 0, 0}, {7, 1.5, 3}, {6, 0, 3}}});
    scene.parts = {{"stone"}, {"Pond_WATER", scene.triangles.size()}};
    addSurface(solidOf(Box3{{8, -1, 0}, {9, 0, 3}}), scene.triangles);
    FloorSettings settings{.cellSize = 0.5, .agentRadius = 0};
    const auto glyphAt = [&](double x, double height) {
        const Level level = valueOf(floorPlanOf(scene, settings));
        const auto cell = cellAtWorld(level, {x, height, 1.6});
        return cell ? static_cast<char>(level.terrainAt(*cell)->glyph) : ' ';
    };
    const auto stepsUp = [&] {
        return walkBetween(valueOf(floorPlanOf(scene, settings)), {0.2, 0, 1.6}, {1.6, 0.4, 1.6})
            .found();
    };
    CHECK(stepsUp());
    CHECK(glyphAt(3.6, 2) == '.');
    CHECK(glyphAt(4.6, 0) != '.');
    CHECK(glyphAt(6.6, 1) == '#');
    CHECK(glyphAt(7.6, 0) == ' ');
    CHECK(glyphAt(8.6, 0) == 'w');
    settings.headroom = 0.9;
    settings.maxSlope = 60;
    CHECK(glyphAt(4.6, 0) == '.');
    CHECK(glyphAt(6.6, 1.5) == '.');
    settings = {.cellSize = 0.5,
                .maxSlope = 10,
                .stepHeight = 0.2,
                .agentRadius = 0,
                .terrains = {{"stone", road}}};
    CHECK_FALSE(stepsUp());
    CHECK(glyphAt(0.2, 0) == '=');
    settings = {.cellSize = 0.5, .agentRadius = 0.6};
    CHECK(rowsOn(valueOf(floorPlanOf(scene, settings)), 0).at(3).substr(0, 6) == ":....:");
    settings.agentRadius = 4;
    CHECK_THAT(errorOf(floorPlanOf(scene, settings)), has("nothing in the scene can be walked on"));
    settings.cellSize = 0.001;
    CHECK_THAT(errorOf(floorPlanOf(scene, settings)), has("limit"));
}

TEST_CASE("a ramp joins the floor to a deck that lies over it", "[walkable]") {
    VolumeScene scene = sceneOfBlocks({{{0, -1, 0}, {16, 0, 8}}, {{0, 2.8, 0}, {6, 3, 8}}});
    scene.triangles.push_back({{{6, 3, 0}, {12, 0, 0}, {12, 0, 2}}});
    scene.triangles.push_back({{{6, 3, 0}, {12, 0, 2}, {6, 3, 2}}});
    const Level level = valueOf(floorPlanOf(scene, {}));
    CHECK(level.grid.floors.count == 2);
    const Path path = walkBetween(level, {2, 0, 6}, {2, 3, 6});
    CHECK(path.cost * level.grid.cellSize == Approx(23).margin(2));
    for (std::size_t index = 1; index < path.cells.size(); ++index)
        CHECK(std::abs(worldPlaceOf(level, path.cells[index])[1] -
                       worldPlaceOf(level, path.cells[index - 1])[1]) <= 0.65);
}

TEST_CASE("ground gets a higher floor than any that lies under it", "[walkable]") {
    // The top deck is over the middle one alone, so the lowest floor would have room for it.
    const Level level = valueOf(floorPlanOf(
        sceneOfBlocks(
            {{{0, -0.2, 0}, {4, 0, 4}}, {{0, 2.8, 0}, {14, 3, 4}}, {{10, 5.8, 0}, {14, 6, 4}}}),
        {}));
    CHECK(level.grid.floorOf(cellAtWorld(level, {12, 3, 2}).value()) == 1);
    CHECK(level.grid.floorOf(cellAtWorld(level, {12, 6, 2}).value()) == 2);
}

TEST_CASE("a doorway is open if the agent fits, wherever and however it stands", "[walkable]") {
    Dice dice(8);
    for (int trial = 0; trial < 40; ++trial) {
        const bool fits = trial % 2 == 0;
        const double left = 2 + dice.between(0, 100) / 100.0;
        const double right = left + (fits ? 0.62 : 0.45);
        VolumeScene scene = sceneOfBlocks(
            {{{0, -1, 0}, {6, 0, 6}}, {{0, 0, 3}, {left, 3, 3.2}}, {{right, 0, 3}, {6, 3, 3.2}}});
        const Point heading = headingOf(trial % 4 < 2 ? 0 : dice.between(1, 89));
        const auto place = [&](double x, double y, double z) {
            const Point at = turned({x, z}, heading);
            return Point3{at.x, y, at.y};
        };
        for (Triangle& triangle : scene.triangles) {
            for (auto& corner : triangle)
                corner = narrowed(place(corner[0], corner[1], corner[2]));
        }
        const Level level = valueOf(floorPlanOf(scene, {.cellSize = trial % 8 < 4 ? 0 : 0.5}));
        CAPTURE(trial, left);
        CHECK(walkBetween(level, place(3, 0, 1), place(3, 0, 5)).found() == fits);
    }
}

TEST_CASE("a stray face far away does not spoil the grid", "[walkable]") {
    VolumeScene scene = sceneOfBlocks({{{0, -1, 0}, {8, 0, 8}}});
    const Level clean = valueOf(floorPlanOf(scene, {}));
    scene.triangles.push_back({{{9000, -70, 0}, {9001, -70, 0}, {9000, -70, 1}}});
    std::vector<std::string> warnings;
    CHECK(valueOf(floorPlanOf(scene, {}, &warnings)) == clean);
    CHECK_THAT(warnings.at(0), has("far from the rest"));
}

TEST_CASE("a grid from a mesh lies where the mesh does", "[walkable]") {
    for (const bool zIsUp : {false, true}) {
        VolumeScene scene;
        const Box3 slab =
            zIsUp ? Box3{{10, 20, 30}, {14, 28, 31}} : Box3{{10, 20, 30}, {14, 21, 38}};
        addSurface(solidOf(slab), scene.triangles);
        const Level level =
            valueOf(floorPlanOf(scene, {.zIsUp = zIsUp, .cellSize = 2, .agentRadius = 0}));
        CHECK(level.world.toWorld(level.grid, {0, 0}) == (zIsUp ? Point3{10, 28, 30} : slab.low));
        CHECK(level.world.toWorld(level.grid, {2, 4}, 0.5) ==
              (zIsUp ? Point3{14, 20, 31} : slab.high));
    }
}

} // namespace waysmith::test
