// No argument makes a public function touch memory that is not its own. The sanitizers are the
// judge of most of this.
#include "support/searching.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/play/loot.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/sight/sight_world.hpp>
#include <waysmith/volume/flight.hpp>

#include <climits>
#include <cmath>
#include <functional>

namespace waysmith::test {
namespace {

/// Half of what it gives is ordinary, so that calls get past their first check.
struct Wild {
    template <class T>
    T among(std::initializer_list<T> values) {
        return std::data(values)[dice.between(0, static_cast<int>(values.size()) - 1)];
    }
    int whole() {
        return dice.chance(60) ? dice.between(0, 7)
                               : among({-1, 12, 64, -70, 70'000, INT_MAX, INT_MIN});
    }
    double real() {
        return dice.chance(60)
                   ? dice.between(0, 80) / 10.0
                   : among<double>({0, -1, 1e-300, 400, -3e9, 1e300, HUGE_VAL, -HUGE_VAL, NAN});
    }
    std::size_t index() { return static_cast<std::size_t>(whole()); }
    Cell cell() { return {whole(), whole()}; }
    Point point() { return {real(), real()}; }
    Point3 point3() { return {real(), real(), real()}; }
    std::vector<Cell> cells() { return {cell(), cell(), cell()}; }
    Cone cone() { return {real(), real(), real() * 45}; }
    template <class Enum>
    Enum choice() {
        return static_cast<Enum>(dice.chance(70) ? dice.between(0, 3) : among({5, 9, 17, 255}));
    }
    Grid grid() { return {whole(), whole(), choice<Layout>(), choice<Diagonals>(), real()}; }
    Unit unit(const char* team) {
        return {.team = team,
                .vision = {real(), real() * 45, real(), real(), real() * 45, real(), real(),
                           real() / 40},
                .height = real(),
                .layer = whole()};
    }
    Skill skill() {
        return {.area = choice<Skill::Area>(),
                .range = real(),
                .radius = real(),
                .angle = real(),
                .length = real(),
                .width = real(),
                .faction = choice<Skill::Faction>(),
                .order = choice<Skill::Order>(),
                .limit = whole(),
                .damage = real()};
    }
    Level level() {
        return valueOf(loadLevel(WAYSMITH_SOURCE_DIR "/tests/data/version1-" +
                                 std::string(among({"play", "sight", "ship"})) + ".wslevel"));
    }

    Dice dice;
};

constexpr int wildRounds = 300;

} // namespace

TEST_CASE("cells off a layer read as its blank, and writing them changes nothing", "[wild]") {
    Layer<int> layer(70, 3, 7);
    const Layer<int> before = layer;
    for (const Cell off : {Cell{-1, 0}, {70, 0}, {0, 3}, {5000, 5000}, {INT_MIN, INT_MAX}}) {
        layer.set(off, 1);
        CHECK(layer.at(off) == 7);
    }
    layer.fillRow({0, -1}, 70, 1);
    layer.fillRow({INT_MAX, 0}, INT_MAX, 1);
    layer.fillRow({3, 0}, -5, 1);
    CHECK(layer == before);
    layer.fillRow({68, 1}, INT_MAX, 2);
    layer.writeRow({-1, 1}, std::array{3, 4});
    std::array<int, 4> row{};
    layer.readRow({67, 1}, row);
    CHECK(row == std::array{7, 2, 2, 7});
    layer.readRow({-2, 1}, row);
    CHECK(row == std::array{7, 7, 4, 7});
    CHECK(Layer<int>(-1, INT_MAX, 7).bounds().empty());
    CHECK(Layer<int>().at({}) == 0);
}

TEST_CASE("grids and fog take any argument", "[wild]") {
    Wild wild{Dice(1)};
    for (int round = 0; round < 5 * wildRounds; ++round) {
        const Grid grid = wild.grid();
        CHECK(grid.neighbours(wild.cell()).size() <= 8);
        CHECK(grid.distance(wild.cell(), wild.cell()) >= 0);
        std::ignore = grid.ring(wild.cell(), wild.whole());
        std::ignore = grid.line(wild.cell(), wild.cell());
        std::ignore = grid.corners(wild.cell());
        std::ignore = grid.fromWorld(grid.toWorld(grid.cellAt(wild.point())));
        std::ignore = grid.extent();
        std::ignore = Level::create(grid);
        const Placement placement{wild.point3(),
                                  wild.choice<Placement::Axes>(),
                                  true,
                                  {wild.real(), wild.real()},
                                  wild.real()};
        std::ignore = placement.toEarth(grid, placement.fromWorld(grid, wild.point3()));
        Fog fog(grid);
        fog.advanceTo(wild.real());
        fog.see(wild.cell(), wild.choice<FogSource>());
        fog.tell(wild.cell(), wild.choice<FogSource>());
        fog.leave(wild.cell());
        fog.withdraw(wild.cell());
        fog.merge(Fog(wild.grid()));
        std::ignore = fog.at(wild.cell());
        std::ignore = Fog::fromBytes(fog.toBytes(), wild.dice.chance(50) ? grid : wild.grid());
        std::ignore = nearestUnexplored(fog, mapOf(levelFrom({"....", "...."})), wild.cell());
    }
}

TEST_CASE("a level that is built wrongly is refused wherever it is used", "[wild]") {
    Wild wild{Dice(2)};
    int refused = 0;
    for (int round = 0; round < wildRounds; ++round) {
        Level level = wild.level();
        const std::array<std::function<void()>, 16> spoilers{
            [&] { level.grid = wild.grid(); },
            [&] { level.cells = Layer(wild.whole(), wild.whole(), plain); },
            [&] { level.heights = {}; },
            [&] { level.penalties = {}; },
            [&] { level.cells.set(wild.cell(), wild.choice<TerrainId>()); },
            [&] { level.terrains.resize(wild.dice.between(0, 2)); },
            [&] {
                level.profiles.push_back(
                    {"p", {{wild.choice<TerrainId>(), {wild.whole()}}}, wild.real()});
            },
            [&] {
                level.links.push_back({wild.cell(), wild.cell(), wild.real()});
            },
            [&] {
                level.barriers.push_back({wild.cell(), wild.cell(), wild.choice<Barrier::Kind>()});
            },
            [&] {
                level.objects.push_back(
                    {ObjectId{90}, "", wild.point(), wild.real(), wild.unit("a")});
            },
            [&] {
                level.objects.push_back(
                    {ObjectId{90}, "", {1, 1}, 0, Prop{wild.choice<Prop::Form>(), wild.real()}});
            },
            [&] {
                level.objects.push_back(
                    {ObjectId{90}, "", {1, 1}, 0, Unit{wild.choice<Unit::Role>()}});
            },
            [&] {
                level.events.push_back({wild.real(), wild.choice<SightEvent::Kind>()});
            },
            [&] {
                level.searches.push_back({"s",
                                          "default",
                                          {{},
                                           {},
                                           wild.choice<Algorithm>(),
                                           wild.choice<Heuristic>(),
                                           wild.choice<TieBreak>()}});
            },
            [&] {
                level.checks.push_back({wild.choice<Check::Kind>(), "a", "b"});
            },
            [&] {
                level.import = {"a.tmx", "", wild.cell(), {{wild.choice<ImportRule::Match>()}},
                                {},      {}, {},          level.cells};
            }};
        spoilers.at(round % spoilers.size())();
        CAPTURE(round);
        std::ignore = level.terrainAt(wild.cell());
        std::ignore = level.passage(wild.choice<TerrainId>(), {});
        const bool isSound = !level.fault();
        refused += static_cast<int>(!isSound);
        CHECK(bool(CostMap::build(level)) == isSound);
        CHECK(bool(SightMap::build(level)) == isSound);
        CHECK(bool(SightWorld::create(level)) == isSound);
        CHECK(bool(bake(level)) == isSound);
        CHECK((isSound || !Simulation::create(level)));
        if (const auto text = levelText(level)) CHECK(parseLevel(*text));
    }
    CHECK(refused > wildRounds / 2);
}

TEST_CASE("searches and sight take any argument", "[wild]") {
    Wild wild{Dice(3)};
    PathFinder finder;
    FieldOfView view;
    for (int round = 0; round < wildRounds; ++round) {
        const Level level = round % 2 == 0
                                ? wild.level()
                                : randomLevel(wild.dice, sized(gridKinds.at(round / 2 % 8), 9, 9));
        auto live =
            valueOf(LiveNavigation::create(valueOf(Navigation::fromBytes(valueOf(bake(level))))));
        live.setDoor(wild.choice<ObjectId>(), true);
        std::ignore = live.addObstacle(
            {wild.choice<Prop::Form>(), wild.real(), wild.real(), wild.real(), {wild.point()}},
            wild.point(), wild.real());
        live.removeObstacle(wild.choice<ObjectId>());
        const CostMap map = valueOf(live.costMap());
        SightMap sight = valueOf(SightMap::build(level));
        auto world = valueOf(SightWorld::create(level));
        const Fog other(wild.grid());
        world.trackFog(round % 3 == 0 ? FogOwner(wild.choice<ObjectId>()) : FogOwner("guards"),
                       &other);
        world.subscribe({wild.whole(), wild.whole(), wild.whole(), wild.whole()},
                        [](const SightEvent&, std::size_t) {});
        world.unsubscribe(wild.choice<Subscription>());
        for (int call = 0; call < 10; ++call) {
            const Query query{wild.cell(),
                              wild.cell(),
                              wild.choice<Algorithm>(),
                              wild.choice<Heuristic>(),
                              wild.choice<TieBreak>(),
                              wild.real(),
                              wild.index(),
                              wild.dice.chance(50)};
            CHECK_FALSE(describe(finder.find(map, query).outcome).empty());
            finder.beginBackward(map, query);
            finder.run(wild.index());
            finder.beginFlow(map, wild.cells());
            finder.finish();
            finder.beginRange(map, wild.cell(), wild.real());
            finder.finish();
            std::ignore = finder.visit(wild.cell());
            std::ignore = describe(wild.choice<Outcome>());
            std::ignore = map.inSameRegion(wild.cell(), wild.cell());
            smooth(map, wild.cells(), wild.choice<Smoothing>());

            sight.setConditions({wild.real(), wild.real()});
            std::ignore = sight.isOpaque(wild.cell());
            std::ignore = sight.look({wild.point(), wild.real()}, {wild.point(), wild.real()});
            std::ignore = sight.outline({wild.point(), wild.real()}, wild.cone());
            std::ignore = sight.lightAt({wild.point(), wild.real()});
            detect(sight, wild.unit("a"), {wild.point(), wild.real()}, wild.unit("b"),
                   wild.point());
            view.compute(sight, {wild.cell(), wild.cone(), wild.real(), wild.real()});
            CHECK(view.clarity(wild.cell()) <= 1);
            world.apply({wild.real(), wild.choice<SightEvent::Kind>(), wild.choice<ObjectId>(),
                         wild.point(), wild.real(), wild.real(), wild.real(), wild.real()});
            world.update(wild.real());
            std::ignore = world.sees(wild.choice<ObjectId>(), wild.choice<ObjectId>());
        }
    }
}

TEST_CASE("a simulation, skills and loot take any argument", "[wild]") {
    Wild wild{Dice(4)};
    for (int round = 0; round < wildRounds / 5; ++round) {
        Simulation simulation = valueOf(Simulation::create(wild.level()));
        for (int call = 0; call < 30; ++call) {
            std::ignore = simulation.add({.at = wild.point(),
                                          .radius = wild.real() / 2,
                                          .speed = wild.real(),
                                          .vitals = {wild.real(), wild.real(), wild.whole()}});
            const std::array ids{wild.choice<AgentId>(), wild.choice<AgentId>()};
            simulation.order(ids, wild.cell(), wild.choice<Formation>(), wild.whole());
            simulation.steer(wild.choice<AgentId>(), wild.point());
            simulation.setDoor(wild.choice<ObjectId>(), true);
            simulation.cast(wild.skill(), {wild.point(), wild.point(), "a", wild.index()});
            std::ignore = simulation.pathOf(wild.choice<AgentId>());
            simulation.setTimeBudget(std::chrono::microseconds(wild.whole()));
            simulation.tick();
            if (const auto targets = Targeting::create({{wild.point(), wild.real()}}))
                std::ignore = targets->select(wild.skill(), {wild.point(), wild.point()});
            auto loot =
                Loot::create({"t", {{"a", wild.real(), true}, {"b", wild.real()}}, wild.whole()});
            Random random(call);
            if (loot)
                CHECK(loot->chance(loot->draw(random).entry) + loot->chance(wild.index()) > 0);
        }
        for (const Agent& agent : simulation.agents())
            CHECK(std::isfinite(agent.at.x + agent.at.y));
    }
}

TEST_CASE("spatial indexes and flights take any argument", "[wild]") {
    using namespace spatial;
    Wild wild{Dice(5)};
    const auto pair = [&] { return Vector<2>{wild.real(), wild.real()}; };
    const auto shape = [&] {
        spatial::Shape<2> made{wild.choice<Form>(), pair(), pair()};
        made.corners.resize(wild.dice.between(0, 3), wild.point());
        return wild.dice.chance(10) ? polygon(made.corners) : made;
    };
    const auto solid = [&] { return Solid3{wild.choice<Form>(), wild.point3(), wild.point3()}; };
    const Octree octree =
        valueOf(Octree::build({.solids = {Solid3::box({4, 4, 4}, {1, 1, 3})}}, {.depthLimit = 4}));
    FlightFinder flights;
    flights.run(1);
    for (int round = 0; round < wildRounds; ++round) {
        SpatialIndex<2> index({static_cast<IndexKind>(round % 9), wild.real(), wild.whole(),
                               wild.whole(), round % 2 == 0, wild.choice<BvhBuild>(), true,
                               wild.real()});
        std::vector<BodyId> found;
        std::vector<Hit> hits;
        PairSearch pairs{.limit = wild.index()};
        for (int call = 0; call < 30; ++call) {
            std::ignore = index.insert({shape()});
            index.move(wild.choice<BodyId>(), pair());
            index.moveAll(std::array{wild.choice<BodyId>(), wild.choice<BodyId>()},
                          std::array<Vector<2>, 1>{pair()});
            if (call % 7 == 0) index.remove(wild.choice<BodyId>());
            index.overlapping(shape(), found);
            index.overlapping(Sector<2>{pair(), pair(), wild.real(), wild.real()}, found);
            index.overlapping(Frustum<2>{{{pair(), wild.real()}}}, found);
            std::ignore = index.firstHit({pair(), pair(), wild.real()});
            index.nearest(pair(), wild.index(), hits);
            index.findPairs(pairs);
            CHECK(hits.size() <= 30);
        }
        std::ignore = octree.leafAt(wild.point3());
        std::ignore = octree.nearestFree(wild.point3());
        std::ignore = octree.regionAt(wild.point3());
        std::ignore = octree.firstBlocked(wild.point3(), wild.point3());
        std::ignore =
            describe(flights
                         .find(octree, {wild.point3(), wild.point3(),
                                        wild.choice<FlightQuery::Algorithm>(), true, wild.real()})
                         .outcome);
        std::ignore = OctreeUpdater(octree).update(std::array{solid()});
        VolumeScene scene{.triangles = {{{{0, 0, 0}, {4, 0, 0}, {0, 4, 1}}}},
                          .parts = {{"p", wild.index()}},
                          .solids = {solid()},
                          .voxelSize = wild.real()};
        if (round % 2 == 0) scene.limits = {wild.point3(), wild.point3()};
        std::ignore = Octree::build(
            scene, {wild.real(), std::min(wild.whole(), 5) | 1, wild.real(), {wild.point3()}});
    }
}

} // namespace waysmith::test
