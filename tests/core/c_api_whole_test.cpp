// The C API beside the C++ one, for what the conformance script does not reach.
#include "support/c_world.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/play/local_avoidance.hpp>
#include <waysmith/play/loot.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/volume/flight.hpp>

#include <fstream>
#include <random>

namespace waysmith::test {

TEST_CASE_METHOD(WorldInC, "a batch in C has each query's own path, with its options", "[c-api]") {
    const CostMap map = valueOf(CostMap::build(level));
    const std::array<WsExtraCost, 1> extra{{{{10, 4}, 500}}};
    const std::array<WsCell, 1> stops{{{15, 4}}};
    std::vector<WsQuery> queries(5, pathQuery({0, 4}, {31, 4}));
    queries[1].algorithm = WsAlgorithmWeighted;
    queries[1].weight = 7;
    queries[1].heuristic = WsHeuristicManhattan;
    queries[1].tieBreak = WsTieBreakOldest;
    queries[2].maxExpansions = 12;
    queries[2].orClosest = 1;
    queries[3].extra = extra.data();
    queries[3].stops = stops.data();
    queries[3].extraCount = queries[3].stopCount = 1;
    queries[4].price = [](int32_t x, int32_t y, void*) { return x == 15 && y < 11 ? -1 : y; };
    const Query usual{{0, 4}, {31, 4}};
    const auto price = [](Cell at) {
        return at.x == 15 && at.y < 11 ? std::nullopt : std::optional(at.y);
    };
    PathFinder paths;
    const std::array<Path, 5> wanted{
        paths.find(map, usual),
        paths.find(map, {usual.start, usual.goal, Algorithm::Weighted, Heuristic::Manhattan,
                         TieBreak::Oldest, 7}),
        paths.find(
            map,
            {.start = usual.start, .goal = usual.goal, .maxExpansions = 12, .orClosest = true}),
        paths.find(map.with({.stops = {{15, 4}}, .extra = {{{10, 4}, 500}}}), usual),
        paths.find(map.with({.price = price}), usual)};

    std::vector<WsAnswer> answers(5, sized<WsAnswer>());
    REQUIRE(wsAsk(finder, queries.data(), 5, answers.data()) == WsOk);
    const auto cells = listOf<WsCell>(wsAnswerCells, finder);
    for (std::size_t index = 0; index < 5; ++index) {
        CAPTURE(index);
        CHECK(answers[index].cost == wanted[index].cost);
        CHECK(answers[index].expanded == wanted[index].expanded);
        CHECK(cellsIn(cells, answers[index]) == wanted[index].cells);
    }
    CHECK(answers[2].outcome == WsOutcomeClosest);
    CHECK(answers[3].cost > answers[0].cost);
}

TEST_CASE_METHOD(WorldInC, "sliced and queued questions in C end as whole ones do", "[c-api]") {
    WsQuery query = pathQuery({0, 0}, {31, 19});
    query.smoothing = WsSmoothingPulled;
    const WsAnswer whole = ask(query);
    const auto waypoints = listOf<WsWaypoint>(wsAnswerWaypoints, finder);
    CHECK(waypoints.front().place.x == 101);
    CHECK(whole.smoothCost <= whole.cost);

    auto answer = sized<WsAnswer>();
    std::uint32_t slices = 1;
    REQUIRE(wsBegin(finder, &query) == WsOk);
    while (wsContinue(finder, 10, &answer) == WsSearching)
        ++slices;
    CHECK(slices >= whole.expanded / 10);
    CHECK((answer.cost == whole.cost && answer.waypointCount == waypoints.size()));

    std::array<std::uint32_t, 4> tickets{};
    for (const int index : {0, 1, 2, 3}) {
        query.priority = index == 2 ? 5 : 0;
        query.profile = index == 3 ? "boat" : nullptr;
        REQUIRE(wsSubmit(finder, &query, &tickets[index]) == WsOk);
    }
    REQUIRE(wsCancel(finder, tickets[1]) == WsOk);
    std::vector<std::pair<std::uint32_t, double>> served;
    std::uint32_t calls = 0;
    for (WsStatus status = WsSearching; status == WsSearching; ++calls) {
        std::uint32_t count = 0;
        status = wsServe(finder, 50, &answer, 1, &count);
        if (count > 0) served.emplace_back(answer.ticket, answer.cost);
    }
    CHECK(served ==
          decltype(served){{tickets[2], whole.cost}, {tickets[0], whole.cost}, {tickets[3], 0}});
    CHECK(calls >= 2 * whole.expanded / 50);
    CHECK(wsCancel(finder, tickets[0]) == WsBadArgument);
}

TEST_CASE("a world of floors from a game's arrays has them where the game put them", "[c-api]") {
    std::array<WsTerrain, 2> terrains{sized<WsTerrain>(), sized<WsTerrain>()};
    terrains[1].blocksMovement = 1;
    const std::vector<std::uint8_t> cells{0, 1, 0, 0, 0, 0, 255, 0, 0, 255, 255, 1};
    const std::vector<std::uint8_t> heights{0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0};
    auto setup = sized<WsWorldSetup>();
    setup.width = 3;
    setup.height = setup.floors = 2;
    setup.axes = WsAxesGodot;
    setup.cellSize = 2;
    setup.origin = {10, 20, 30};
    setup.terrains = terrains.data();
    setup.terrainCount = 2;
    setup.cells = cells.data();
    setup.heights = heights.data();
    setup.cellCount = 12;
    Owned<WsNavigation> world;
    REQUIRE(wsNewWorld(&setup, world.place()) == WsOk);
    const WsRect upstairs{0, 0, 3, 2, 1};
    CHECK(listOf<std::uint8_t>(wsGetBlock, world, WsLayerTerrain, &upstairs) ==
          std::vector(cells.begin() + 6, cells.end()));
    CHECK(textOf(wsNames, world, WsListTerrains) == "terrain 0\nterrain 1\n");

    WsCell cell{2, 0};
    WsPoint place{};
    WsPosition position{};
    REQUIRE(wsCellsToFloor(world, &cell, 1, 1, &cell, nullptr) == WsOk);
    REQUIRE(wsCellsToWorld(world, &cell, 1, &place) == WsOk);
    CHECK(Point3{place.x, place.y, place.z} == Point3{15, 30, 31});
    place.x += 0.5;
    REQUIRE(wsWorldToPositions(world, &place, 1, &position) == WsOk);
    CHECK(Point{position.x, position.y} == Point{cell.x + 0.75, 0.5});
    const WsPoint south{0, 7, 4};
    WsHeading heading{};
    REQUIRE(wsWorldToHeadings(world, &south, 1, &heading) == WsOk);
    CHECK((heading.offset.y == 2 && heading.facing == 90));
    auto info = sized<WsWorldInfo>();
    REQUIRE(wsWorldInfo(world, &info) == WsOk);
    CHECK((info.width == 3 && info.floors == 2 && info.down.z == 2 && info.up.y == 2));
}

TEST_CASE_METHOD(WorldInC, "a description in C adds and replaces, and leaves the rest", "[c-api]") {
    REQUIRE(wsSetDoor(world, "gate", 0) == WsOk);
    std::uint32_t obstacle = 0;
    REQUIRE(wsAddObstacle(world, {103, 5, 15}, 0.5, &obstacle) == WsOk);
    REQUIRE(wsDescribe(world, R"({"terrains": [{"name": "mud", "penalty": 30}],
        "profiles": [{"name": "cart", "keys": ["brass"]}, {"name": "hog", "penalties": {"mud": 0}}],
        "markers": [{"name": "top", "at": [21, 9, 1]}], "grid": {"diagonals": "never"},
        "objects": [{"id": 2, "kind": "door", "at": [15.5, 16.5], "key": "brass"},
                    {"kind": "circle", "at": [1, 1], "radius": 0.25}],
        "world": {"origin": [0, 0, 0]}})") == WsOk);
    REQUIRE(wsRemoveEntry(world, WsListSkills, 0) == WsOk);
    Level now = savedLevel();
    CHECK(textOf(wsNames, world, WsListProfiles) == "default\ncart\nhog\n");
    CHECK((now.profiles[0].radius == 0 && now.skills.empty() && now.cells == level.cells));
    CHECK((now.world.axes == Placement::Axes::Unity && now.world.origin == Point3{}));
    CHECK(now.markers.at(0).at == *now.grid.cellOn({21, 9}, 1));
    CHECK((now.objects.at(8).id == ObjectId{9} && now.objects.at(9).id == ObjectId{obstacle}));
    CHECK_FALSE(now.objects[0].as<Door>()->open);
    CHECK_THAT(textOf(wsDescription, world), has("\"hog\""));

    WsQuery query = pathQuery({14, 16}, {16, 16});
    CHECK(ask(query).cost == 12);
    query.keys = "iron\nbrass";
    CHECK(ask(query).cost == 2);
    REQUIRE(wsReset(world) == WsOk);
    CHECK(savedLevel().objects[0].as<Door>()->open);

    now = savedLevel();
    refuses(wsDescribe(world, R"({"play": {"seed": 4}, "markrs": []})"), "nearest is \"markers\"");
    refuses(wsDescribe(world, R"({"skills": [{"name": "a", "area": "line", "rang": 1}]})"), "rang");
    refuses(wsDescribe(world, R"({"profiles": [{"name": "cart", "radius": 99}]})"), "radius");
    refuses(wsDescribe(world, "[]"), "must be an object");
    refuses(wsRemoveEntry(world, WsListProfiles, 0), "stay");
    CHECK(savedLevel() == now);
}

TEST_CASE_METHOD(WorldInC, "what a world holds can be read in C", "[c-api]") {
    const auto objects = listOf<WsObject>(wsObjects, world);
    REQUIRE(objects.size() == level.objects.size());
    CHECK((objects[0].kind == WsObjectDoor && objects[0].isOpen == 1 && objects[0].place.x == 131));
    CHECK(listOf<WsPosition>(wsObjectOutline, world, 2).size() == 4);
    CHECK(listOf<WsPosition>(wsObjectOutline, world, 7).size() == 24);
    CHECK(listOf<WsPosition>(wsObjectOutline, world, 3).empty());
    std::uint32_t index = 0;
    REQUIRE(wsFindEntry(world, WsListObjects, "Postern", &index) == WsOk);
    CHECK(index == 1);
    const auto joins = listOf<WsEdit>(wsConnections, world);
    CHECK((joins.size() == 1 && joins[0].kind == WsEditAddJoin && joins[0].at.x == 19));

    const std::array<WsCell, 3> cells{{{0, 0}, {7, 2}, {3, 8}}};
    CHECK(listOf<WsCell>(wsPatternCells, world, WsPatternNeighbours, cells.data(), cells.data())
              .size() == 3);
    CHECK(listOf<WsCell>(wsPatternCells, world, WsPatternLine, cells.data(), &cells[1]).size() ==
          8);
    std::vector<WsCellInfo> infos(3, sized<WsCellInfo>());
    REQUIRE(wsInspectCells(finder, cells.data(), 3, infos.data()) == WsOk);
    CHECK((infos[1].stepCost == 3 && infos[1].clearance == -1));
    CHECK((infos[0].region == infos[1].region && infos[0].region != infos[2].region));
}

TEST_CASE_METHOD(WorldInC, "a bake in C is the C++ one, on any threads, and can be stopped",
                 "[c-api]") {
    const auto wanted = valueOf(bake(level));
    Owned<WsBlob> blob;
    REQUIRE(wsSetThreads(2) == WsOk);
    CHECK(wsBake(world, nullptr, nullptr, blob.place()) == WsOk);
    REQUIRE(wsSetThreads(1) == WsOk);
    const auto bytes = listOf<std::uint8_t>(wsReadBlob, blob);
    CHECK(std::ranges::equal(std::as_bytes(std::span(bytes)), wanted));
    CHECK(wsBake(
              world, [](double, void*) { return 0; }, nullptr, blob.place()) == WsBadArgument);
    CHECK(wsBuildSpeedUp(world, "cart", nullptr, nullptr) == WsOk);
}

TEST_CASE_METHOD(WorldInC, "a game's own fog in C follows its views, and is saved", "[c-api]") {
    Owned<WsFog> fog;
    REQUIRE(wsNewFog(world, nullptr, 0, fog.place()) == WsOk);
    auto view = sized<WsView>();
    view.range = 2;
    const std::array<WsCell, 4> cells{{{1, 1}, {12, 10}, {30, 1}, {30, 18}}};
    view.at = {1.5, 1.5};
    REQUIRE(wsRevealFog(fog, 1, &view, 1) == WsOk);
    REQUIRE(wsMarkFog(fog, WsFogMarkSee, &cells[3], 1) == WsOk);
    view.at = {12.5, 10.5};
    REQUIRE(wsRevealFog(fog, 2, &view, 1) == WsOk);
    REQUIRE(wsRevealFog(fog, 5, &view, 1) == WsOk);
    REQUIRE(wsMarkFog(fog, WsFogMarkTell, &cells[2], 1) == WsOk);

    Owned<WsBlob> blob;
    REQUIRE(wsSaveFog(fog, blob.place()) == WsOk);
    const auto bytes = listOf<std::uint8_t>(wsReadBlob, blob);
    Owned<WsFog> loaded;
    REQUIRE(wsNewFog(world, bytes.data(), sizeOf(bytes), loaded.place()) == WsOk);
    REQUIRE(wsNewFog(world, nullptr, 0, fog.place()) == WsOk);
    REQUIRE(wsMergeFog(fog, loaded) == WsOk);
    std::array<WsFogCell, 4> infos{};
    REQUIRE(wsInspectFog(fog, cells.data(), 4, infos.data()) == WsOk);
    CHECK((infos[0].state == WsFogExplored && infos[0].age == 3));
    CHECK((infos[1].state == WsFogVisible && infos[2].state == WsFogKnown));
    CHECK(infos[3].state == WsFogExplored);
}

TEST_CASE("every kind of index in C finds the same bodies in 3D", "[c-api]") {
    auto setup = sized<WsIndexSetup>();
    setup.is3d = 1;
    setup.kind = static_cast<WsIndexKind>(GENERATE(range(0, 7)));
    Owned<WsIndex> index;
    REQUIRE(wsNewIndex(&setup, index.place()) == WsOk);
    std::vector<WsShape> shapes(3, ballAt({}, 1));
    shapes[1].kind = WsShapeBox;
    shapes[1].half = {1, 1, 1};
    shapes[2].layers = 2;
    std::array<std::uint64_t, 3> ids{};
    REQUIRE(wsInsertBodies(index, shapes.data(), 3, ids.data()) == WsOk);
    const std::array<WsPoint, 3> centres{{{0, 0, 5}, {0, 0, 6.5}, {0, 0, -9}}};
    REQUIRE(wsMoveBodies(index, ids.data(), centres.data(), 3) == WsOk);
    const auto pairs = listOf<WsPair>(wsFindPairs, index);
    CHECK((pairs.size() == 1 && pairs[0].first == ids[0] && pairs[0].second == ids[1]));

    const WsPlane below{{0, 0, 1}, 0};
    std::vector<WsShape> regions(3, ballAt({}, 50));
    regions[0].ignoredLayers = 1;
    regions[1].kind = WsShapeSector;
    regions[1].direction = {0, 0, 1};
    regions[1].angle = 30;
    regions[2].kind = WsShapeFrustum;
    regions[2].planes = &below;
    regions[2].planeCount = 1;
    std::array<std::uint32_t, 3> counts{};
    CHECK(listOf<std::uint64_t>(wsOverlapping, index, regions.data(), 3, counts.data()) ==
          std::vector{ids[2], ids[0], ids[1], ids[2]});
    CHECK(counts == std::array<std::uint32_t, 3>{1, 2, 1});
    WsHit hit{};
    std::uint32_t count = 0;
    REQUIRE(wsNearestBodies(index, &regions[0].centre, 0, &hit, 1, &count) == WsOk);
    CHECK((hit.body == ids[0] && hit.distance == 4));
}

TEST_CASE("a flight in C through the game's own scene is the C++ one", "[c-api]") {
    const Solid3 ball = Solid3::ball({4, 4, 4}, 2);
    const Octree fixed = valueOf(Octree::build(
        {.triangles = {{{{2, 0, 0}, {2, 6, 0}, {2, 0, 6}}}}, .limits = Box3{{}, {8, 8, 8}}},
        {.minSize = 0.5}));
    FlightFinder flights;
    const Flight wanted =
        flights.find(valueOf(OctreeUpdater(fixed).update({&ball, 1})), {{1, 1, 1}, {7, 7, 7}});

    const std::array<WsPoint, 3> corners{{{2, 0, 0}, {2, 6, 0}, {2, 0, 6}}};
    auto setup = sized<WsVolumeSetup>();
    setup.minSize = 0.5;
    setup.high = {8, 8, 8};
    setup.corners = corners.data();
    setup.cornerCount = 3;
    Owned<WsVolume> volume;
    REQUIRE(wsNewVolume(&setup, nullptr, nullptr, volume.place()) == WsOk);
    const WsShape solid = ballAt({4, 4, 4}, 2);
    REQUIRE(wsSetVolumeObstacles(volume, &solid, 1) == WsOk);
    auto query = sized<WsFlightQuery>();
    query.start = {1, 1, 1};
    query.goal = {7, 7, 7};
    REQUIRE(wsBeginFlight(volume, &query) == WsOk);
    auto flight = sized<WsFlight>();
    std::uint32_t count = 0;
    CHECK(wsContinueFlight(volume, 1, &flight, nullptr, 0, &count) == WsSearching);
    CHECK(listOf<WsPoint>(wsContinueFlight, volume, UINT32_MAX, &flight).size() ==
          wanted.points.size());
    CHECK((flight.outcome == WsOutcomeFound && flight.length == wanted.length));
    auto probe = sized<WsProbe>();
    REQUIRE(wsProbeVolume(volume, &query.start, &query.goal, 1, &probe) == WsOk);
    CHECK((probe.region > 0 && probe.blockedAfter == *fixed.firstBlocked({1, 1, 1}, {7, 7, 7})));
}

TEST_CASE_METHOD(WorldInC, "frames in C run the ticks that are due, and draw between them",
                 "[c-api]") {
    Simulation wanted = valueOf(Simulation::create(level));
    const std::array walker{valueOf(wanted.add({.at = {1.5, 10.5}, .name = "Ada"}))};
    wanted.setSpeed(walker[0], 3);
    wanted.steer(walker[0], {1, 0});
    Owned<WsSimulation> play;
    REQUIRE(wsNewSimulation(world, play.place()) == WsOk);
    const std::uint64_t id = addAgent(play, {1.5, 10.5});
    auto order = sized<WsOrder>();
    order.speed = 3;
    order.direction = {1, 0};
    for (const WsOrderKind kind : {WsOrderSetSpeed, WsOrderSteer}) {
        order.kind = kind;
        REQUIRE(wsOrder(play, &order, &id, 1) == WsOk);
    }
    auto report = sized<WsTickReport>();
    for (int frame = 0; frame < 61; ++frame)
        REQUIRE(wsAdvance(play, 1.0 / 60, &report) == WsOk);
    CHECK((report.totalTicks == 30 && report.ticks == 0));
    while (wanted.ticks() < 29)
        wanted.tick();
    const double before = wanted.find(walker[0])->at.x;
    wanted.tick();
    auto agent = sized<WsAgent>();
    REQUIRE(wsFindAgents(play, &id, 1, &agent) == WsOk);
    CHECK(agent.at.x == wanted.find(walker[0])->at.x);
    CHECK(agent.place.x == Approx(100 + before + agent.at.x).epsilon(1e-9));
    CHECK((agent.worldVelocity.x == Approx(6) && agent.forward.x == Approx(1)));
    CHECK(textOf(wsAgentLabel, play, id, WsLabelName) == "Ada");
    CHECK(listOf<WsWaypoint>(wsAgentPath, play, 2).size() == wanted.pathOf(AgentId{2}).size());
    CHECK(listOf<WsObject>(wsSimulationObjects, play).at(6).at.y ==
          wanted.movers().at(ObjectId{7}).y);

    // A wall that is built on it moves it at once, and chests give what they do in C++.
    const Cell under = level.grid.cellAt({agent.at.x, agent.at.y});
    const WsRect block{under.x, under.y, 1, 1, 0};
    const std::uint8_t terrain = 1;
    REQUIRE(wsSetBlock(world, WsLayerTerrain, &block, &terrain, 1) == WsOk);
    wanted.edit(SetTerrain{under, TerrainId{1}});
    REQUIRE(wsFindAgents(play, &id, 1, &agent) == WsOk);
    CHECK(level.grid.cellAt({agent.at.x, agent.at.y}) != under);
    order.kind = WsOrderTeleport;
    order.at = {17.5, 16.5};
    REQUIRE(wsOrder(play, &order, &id, 1) == WsOk);
    REQUIRE(wsTick(play, 1, nullptr) == WsOk);
    wanted.teleport(walker[0], {17.5, 16.5});
    wanted.tick();
    const auto drops = listOf<WsDrop>(wsDrops, play, 1);
    REQUIRE(drops.size() == 2);
    CHECK(level.tables[0].entries.at(drops[1].entry).name == wanted.drops()[2].entry);
}

TEST_CASE_METHOD(WorldInC, "steering, targets and chances in C need no simulation", "[c-api]") {
    const std::array<MovingBody, 2> wantedBodies{{{{1, 10}, {}, {3, 0}}, {{2, 10}, {}, {-3, 0}}}};
    LocalAvoidance avoidance;
    const auto wanted = valueOf(avoidance.velocities(wantedBodies, 0.1));
    std::vector<WsMovingBody> bodies(2, sized<WsMovingBody>());
    bodies[0].at = {1, 10};
    bodies[0].wanted = {3, 0};
    bodies[1].at = {2, 10};
    bodies[1].wanted = {-3, 0};
    std::array<WsPosition, 2> velocities{};
    REQUIRE(wsAvoid(finder, bodies.data(), 2, 0.1, 0, velocities.data()) == WsOk);
    CHECK(Point{velocities[1].x, velocities[1].y} == wanted[1]);

    std::vector<WsTarget> targets(3, sized<WsTarget>());
    targets[0].at = targets[1].at = {5, 10};
    targets[0].health = -1;
    auto aim = sized<WsAim>();
    aim.skill = "blast";
    aim.team = "us";
    aim.from = aim.at = {4, 10};
    const auto hit = listOf<WsTargeted>(wsSelectTargets, world, &aim, targets.data(), 3);
    REQUIRE(hit.size() == 2);
    CHECK(
        (hit[0].target == 1 && hit[0].verdict == WsVerdictHit && hit[1].verdict == WsVerdictDead));

    Owned<WsLoot> loot;
    REQUIRE(wsNewLoot(world, "hoard", 1, 0, loot.place()) == WsOk);
    CHECK(listOf<double>(wsLootChances, loot).at(2) ==
          valueOf(Loot::create(level.tables[0])).chance(2));
    CHECK(textOf(wsLootNames, world, 0) == "copper\nsilver\nruby\n");
}

TEST_CASE_METHOD(WorldInC, "a game in C goes to a file, a sink and a ring", "[c-api]") {
    const auto path = std::filesystem::temp_directory_path() /
                      ("waysmith-" + std::to_string(std::random_device()()) + ".wscapture");
    std::string sunk;
    const WsSink take = [](const uint8_t* bytes, uint32_t count, void* context) -> WsBool {
        static_cast<std::string*>(context)->append(bytes, bytes + count);
        return 1;
    };
    Owned<WsRecorder> file;
    Owned<WsRecorder> sink;
    Owned<WsRecorder> ring;
    REQUIRE(wsRecordToFile(world, path.string().c_str(), file.place()) == WsOk);
    REQUIRE(wsRecordToSink(world, take, &sunk, sink.place()) == WsOk);
    REQUIRE(wsRecordInRing(world, 1U << 20U, ring.place()) == WsOk);
    Owned<WsSimulation> play;
    REQUIRE(wsNewSimulation(world, play.place()) == WsOk);
    const auto playFrame = [&](const char* label) {
        WsQuery query = pathQuery({0, 0}, {3, 0});
        query.label = label;
        query.unit = addAgent(play, {1.5, 1.5});
        CHECK(ask(query).cost == 3);
        REQUIRE(wsTick(play, 1, nullptr) == WsOk);
        WsBool wasEdited = 1;
        REQUIRE(wsEndFrame(world, &wasEdited) == WsOk);
        CHECK(wasEdited == 0);
    };
    playFrame("first errand");
    CHECK_THAT(sunk, has("first errand"));
    CHECK(wsFinishRecording(file) == WsOk);
    sink.place();
    playFrame("second errand");

    CHECK(sunk.starts_with("WSCP"));
    CHECK_THAT(sunk, !has("second errand"));
    std::ifstream stream(path, std::ios::binary);
    const std::string written(std::istreambuf_iterator<char>(stream), {});
    stream.close();
    std::filesystem::remove(path);
    CHECK(written.starts_with("WSCP"));
    CHECK_THAT(written, has("first errand") && !has("second errand"));
    Owned<WsBlob> blob;
    REQUIRE(wsRingContents(ring, blob.place()) == WsOk);
    const auto bytes = listOf<std::uint8_t>(wsReadBlob, blob);
    CHECK_THAT(std::string(bytes.begin(), bytes.end()),
               has("first errand") && has("second errand"));
}

TEST_CASE_METHOD(WorldInC, "a game in C listens on loopback, with its own token or a random one",
                 "[c-api]") {
    auto listening = sized<WsListening>();
    listening.port = -1;
    Owned<WsRecorder> first;
    REQUIRE(wsListenForEditor(world, &listening, first.place()) == WsOk);
    const std::string address = textOf(wsEditorAddress, first);
    REQUIRE(address.starts_with("127.0.0.1:"));
    CHECK(textOf(wsEditorToken, first).size() == 32);
    WsBool isAttached = 1;
    REQUIRE(wsIsEditorAttached(first, &isAttached) == WsOk);
    CHECK(isAttached == 0);

    listening.port = std::stoi(address.substr(address.find(':') + 1));
    listening.token = "open sesame";
    Owned<WsRecorder> second;
    refuses(wsListenForEditor(world, &listening, second.place()), "cannot listen");
    REQUIRE(wsFinishRecording(first) == WsOk);
    REQUIRE(wsListenForEditor(world, &listening, second.place()) == WsOk);
    CHECK(textOf(wsEditorAddress, second) == address);
    CHECK(textOf(wsEditorToken, second) == "open sesame");
}

} // namespace waysmith::test
