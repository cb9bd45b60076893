// Misuse of the C API is an error, and never a crash.
#include "support/c_world.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <thread>

namespace waysmith::test {

TEST_CASE_METHOD(WorldInC, "a closed handle, or one of another kind, is refused", "[c-api]") {
    WsNavigation* const closed = world;
    Owned<WsSimulation> play;
    Owned<WsSight> sight;
    Owned<WsFog> fog;
    Owned<WsVolume> volume;
    REQUIRE(wsNewSimulation(world, play.place()) == WsOk);
    REQUIRE(wsNewSight(world, sight.place()) == WsOk);
    REQUIRE(wsTrackFog(sight, nullptr, 4, nullptr, fog.place()) == WsOk);
    REQUIRE(wsWorldVolume(world, volume.place()) == WsOk);
    REQUIRE(wsUpdateSight(sight, 0) == WsOk);
    sight.place();
    REQUIRE(wsParseLevel(text.c_str(), world.place()) == WsOk);

    refuses(wsReset(closed), "closed");
    refuses(wsRelease(closed), "closed");
    refuses(wsReset(nullptr), "null");
    refuses(wsReset(reinterpret_cast<WsNavigation*>(static_cast<WsFinder*>(finder))), "finder");
    WsFinder* second = finder;
    refuses(wsNewFinder(closed, nullptr, &second), "closed");
    CHECK(second == nullptr);
    CHECK(wsRelease(nullptr) == WsOk);

    // Its children go on.
    CHECK(ask(pathQuery({0, 0}, {3, 0})).cost == 3);
    CHECK(wsTick(play, 5, nullptr) == WsOk);
    CHECK(wsSetVolumeObstacles(volume, nullptr, 0) == WsOk);
    const WsCell eye{3, 3};
    WsFogCell seen{};
    REQUIRE(wsInspectFog(fog, &eye, 1, &seen) == WsOk);
    CHECK(seen.state == WsFogVisible);
    refuses(wsMarkFog(fog, WsFogMarkSee, &eye, 1), "only be read");
}

TEST_CASE_METHOD(WorldInC, "stale ids are refused, though their places are used again", "[c-api]") {
    Owned<WsSimulation> play;
    REQUIRE(wsNewSimulation(world, play.place()) == WsOk);
    const std::uint64_t stale = addAgent(play, {1.5, 1.5});
    auto order = sized<WsOrder>();
    order.kind = WsOrderRemove;
    REQUIRE(wsOrder(play, &order, &stale, 1) == WsOk);
    const std::array both{addAgent(play, {1.5, 1.5}), stale};
    refuses(wsOrder(play, &order, both.data(), 2), "no agent has the id");
    CHECK(listOf<WsAgent>(wsAgents, play).back().id == both[0]);

    const auto setup = sized<WsIndexSetup>();
    const WsShape ball = ballAt({}, 1);
    Owned<WsIndex> index;
    std::array<std::uint64_t, 2> bodies{};
    REQUIRE(wsNewIndex(&setup, index.place()) == WsOk);
    REQUIRE(wsInsertBodies(index, &ball, 1, &bodies[1]) == WsOk);
    REQUIRE(wsRemoveBodies(index, &bodies[1], 1) == WsOk);
    REQUIRE(wsInsertBodies(index, &ball, 1, bodies.data()) == WsOk);
    refuses(wsRemoveBodies(index, bodies.data(), 2), "no body has the id");
    CHECK(wsMoveBodies(index, bodies.data(), &ball.centre, 1) == WsOk);
}

TEST_CASE_METHOD(WorldInC, "an older caller's smaller structs are read and written", "[c-api]") {
    struct OldQuery {
        std::uint32_t size;
        WsQuestion question;
        WsCell start;
        WsCell goal;
    };
    struct OldAnswer {
        std::uint32_t size;
        WsOutcome outcome;
        double cost;
    };
    // On the heap, where the sanitizer sees a byte too many.
    std::vector<OldQuery> queries{{24, {}, {0, 0}, {3, 0}}, {0, {}, {0, 0}, {0, 5}}};
    std::vector<OldAnswer> answers{{16, {}, 0}, {}};
    const auto askOld = [&] {
        return wsAsk(finder, reinterpret_cast<WsQuery*>(queries.data()), 2,
                     reinterpret_cast<WsAnswer*>(answers.data()));
    };
    REQUIRE(askOld() == WsOk);
    CHECK((answers[0].cost == 3 && answers[1].cost == 5 && answers[1].size == 16));
    queries[0].size = 0;
    refuses(askOld(), "sizeof");
    queries[0].size = sizeof(WsQuery) + 8;
    refuses(askOld(), "newer");
    CHECK(wsVersion() == WS_VERSION);
}

TEST_CASE_METHOD(WorldInC, "a list that does not fit fills the room, and no more", "[c-api]") {
    std::ignore = ask(pathQuery({0, 0}, {3, 0}));
    std::vector<WsCell> cells(2);
    std::uint32_t count = 0;
    CHECK(wsAnswerCells(finder, cells.data(), 2, &count) == WsTooSmall);
    CHECK((count == 4 && cells[1].x == 1));
    std::vector<char> names(4, '?');
    CHECK(wsNames(world, WsListProfiles, names.data(), 4, &count) == WsTooSmall);
    CHECK(std::string(names.data()) == "def");

    Owned<WsSimulation> play;
    REQUIRE(wsNewSimulation(world, play.place()) == WsOk);
    auto aim = sized<WsAim>();
    aim.skill = "blast";
    aim.from = aim.at = {3.5, 3.5};
    CHECK(listOf<WsTargeted>(wsCast, play, &aim, 1).size() == 1);
    CHECK(listOf<WsAgent>(wsAgents, play).at(1).health == 40);
}

TEST_CASE_METHOD(WorldInC, "the log hears failures, and a callback cannot call back", "[c-api]") {
    std::vector<std::string> heard;
    const WsLogHandler log = [](WsStatus, const char* message, void* context) {
        auto& all = *static_cast<std::vector<std::string>*>(context);
        all.emplace_back(wsSetLogHandler(nullptr, nullptr) == WsBadArgument ? message : "");
    };
    REQUIRE(wsSetLogHandler(log, &heard) == WsOk);
    WsCells path{};
    CHECK(wsFindPath(finder, {0, 0}, {3, 8}, &path) == WsNoPath);
    refuses(wsSetDoor(world, "hatch", 1), "hatch");
    REQUIRE(wsSetLogHandler(nullptr, nullptr) == WsOk);
    CHECK(heard == std::vector<std::string>{"there is no door named \"hatch\""});

    WsQuery query = pathQuery({0, 0}, {3, 0});
    query.priceContext = static_cast<WsFinder*>(finder);
    query.price = [](int32_t, int32_t, void* own) { return wsRelease(own) == WsOk ? -1 : 0; };
    CHECK(ask(query).cost == 3);
}

TEST_CASE_METHOD(WorldInC, "any thread may close what another is using", "[c-api][threads]") {
    for (int round = 0; round < 20; ++round) {
        WsNavigation* own = nullptr;
        WsFinder* asked = nullptr;
        WsSimulation* play = nullptr;
        REQUIRE(wsParseLevel(text.c_str(), &own) == WsOk);
        REQUIRE(wsNewFinder(own, nullptr, &asked) == WsOk);
        REQUIRE(wsNewSimulation(own, &play) == WsOk);
        std::atomic<int> running = 0;
        const auto repeat = [&](auto call) {
            return std::thread([&running, call] {
                call();
                ++running;
                while (call() == WsOk)
                    std::this_thread::yield();
            });
        };
        const WsQuery query = pathQuery({0, 0}, {31, 19});
        std::array threads{repeat([&] { return wsTick(play, 1, nullptr); }), repeat([&] {
                               auto answer = sized<WsAnswer>();
                               return wsAsk(asked, &query, 1, &answer);
                           }),
                           repeat([&] { return wsSetDoor(own, "gate", running % 2); })};
        while (running < 3)
            std::this_thread::yield();
        std::array<void*, 3> handles{own, asked, play};
        std::ranges::rotate(handles, handles.begin() + round % 3);
        for (void* handle : handles)
            CHECK(wsRelease(handle) == WsOk);
        for (std::thread& thread : threads)
            thread.join();
    }
}

namespace {

/// Puts each wild value into each member of a struct in turn. `doubles` are offsets of members that
/// must refuse NaN.
template <class Struct>
void spoilEachMember(const Struct& sound, std::size_t pointersFrom,
                     std::initializer_list<std::size_t> doubles,
                     const std::function<WsStatus(const Struct*)>& call) {
    const auto callWith = [&](std::size_t offset, auto value) {
        Struct spoilt = sound;
        std::memcpy(reinterpret_cast<char*>(&spoilt) + offset, &value, sizeof value);
        return call(&spoilt);
    };
    INFO(typeid(Struct).name());
    const WsStatus status = call(&sound);
    INFO(wsMessage());
    REQUIRE(status == WsOk);
    refuses(call(nullptr), "null");
    for (const std::size_t offset : doubles) {
        CAPTURE(offset);
        CHECK(callWith(offset, std::nan("")) == WsBadArgument);
    }
    for (std::size_t offset = 4; offset < pointersFrom; offset += 4) {
        for (const std::int32_t value : {INT32_MIN, -1, 1, 3, 9, 1000, INT32_MAX})
            CHECK(callWith(offset, value) != WsOutOfMemory);
        for (const double value : {std::nan(""), -HUGE_VAL, 1e300, 9e11, -9e11, 1e-300}) {
            if (offset % 8 == 0 && offset + 8 <= pointersFrom)
                CHECK(callWith(offset, value) != WsOutOfMemory);
        }
    }
}

} // namespace

TEST_CASE_METHOD(WorldInC, "no wild member of a question or an edit crashes", "[c-api]") {
    const std::array<WsCell, 2> cells{{{1, 1}, {2, 1}}};
    Owned<WsFog> fog;
    REQUIRE(wsNewFog(world, nullptr, 0, fog.place()) == WsOk);
    for (int question = 0; question <= WsQuestionRepairPath; ++question) {
        WsQuery query = pathQuery({1, 1}, {5, 1});
        query.question = static_cast<WsQuestion>(question);
        query.smoothing = WsSmoothingSpline;
        query.cells = cells.data();
        query.cellCount = 2;
        query.fog = fog;
        spoilEachMember<WsQuery>(
            query, offsetof(WsQuery, cellCount),
            {offsetof(WsQuery, to), offsetof(WsQuery, budget), offsetof(WsQuery, weight)},
            [&](const WsQuery* own) {
                auto answer = sized<WsAnswer>();
                return wsAsk(finder, own, 1, &answer);
            });
        const std::array<WsCell, 3> wild{{{1, 1}, {INT32_MAX, INT32_MIN}, {-1, INT32_MAX}}};
        query.cells = query.blocked = query.stops = wild.data();
        query.cellCount = query.blockedCount = query.stopCount = 3;
        std::ignore = ask(query);
    }
    for (const WsEditKind kind :
         {WsEditSetTerrain, WsEditAddLink, WsEditAddBarrier, WsEditAddObstacle}) {
        auto edit = sized<WsEdit>();
        edit.kind = kind;
        edit.to = {1, 0};
        edit.radius = edit.length = edit.width = 1;
        spoilEachMember<WsEdit>(edit, offsetof(WsEdit, corners), {},
                                [&](const WsEdit* own) { return wsEdit(world, own, 1, nullptr); });
    }
    auto setup = sized<WsWorldSetup>();
    setup.width = setup.height = 4;
    spoilEachMember<WsWorldSetup>(
        setup, offsetof(WsWorldSetup, terrains),
        {offsetof(WsWorldSetup, cellSize), offsetof(WsWorldSetup, origin)},
        [](const WsWorldSetup* own) {
            Owned<WsNavigation> made;
            return wsNewWorld(own, made.place());
        });
    const std::array<WsCell, 2> wild{{{INT32_MAX, INT32_MIN}, {INT32_MIN, INT32_MAX}}};
    std::array<WsPoint, 2> places{};
    std::vector<WsCellInfo> infos(2, sized<WsCellInfo>());
    CHECK(wsCellsToWorld(world, wild.data(), 2, places.data()) == WsOk);
    CHECK(wsInspectCells(finder, wild.data(), 2, infos.data()) == WsOk);
    const WsRect block{1, 1, INT32_MAX, 1, 0};
    refuses(wsSetBlock(world, WsLayerHeight, &block, nullptr, 0), "within a floor");
}

TEST_CASE_METHOD(WorldInC, "no wild member for sight, indexes or flight crashes", "[c-api]") {
    std::uint32_t count = 0;
    const auto fits = [](WsStatus status) { return status == WsTooSmall ? WsOk : status; };
    auto view = sized<WsView>();
    view.range = 4;
    spoilEachMember<WsView>(
        view, sizeof view,
        {offsetof(WsView, at), offsetof(WsView, angle), offsetof(WsView, eyeHeight)},
        [&](const WsView* own) {
            wsViewCells(finder, own, nullptr, 0, &count);
            return fits(wsViewOutline(world, own, nullptr, 0, &count));
        });
    spoilEachMember<WsLook>(sized<WsLook>(), sizeof(WsLook), {offsetof(WsLook, to)},
                            [&](const WsLook* own) {
                                auto line = sized<WsSightline>();
                                return wsLook(world, own, 1, &line);
                            });
    auto watch = sized<WsWatch>();
    watch.range = 8;
    spoilEachMember<WsWatch>(watch, sizeof watch, {offsetof(WsWatch, threshold)},
                             [&](const WsWatch* own) {
                                 auto detection = sized<WsDetection>();
                                 return wsDetect(world, own, 1, &detection);
                             });
    Owned<WsSight> sight;
    Owned<WsFog> fog;
    REQUIRE(wsNewSight(world, sight.place()) == WsOk);
    REQUIRE(wsTrackFog(sight, "players", 0, nullptr, fog.place()) == WsOk);
    auto event = sized<WsSightEvent>();
    event.kind = WsSightEventSkill;
    event.object = 4;
    spoilEachMember<WsSightEvent>(event, sizeof event, {offsetof(WsSightEvent, radius)},
                                  [&](const WsSightEvent* own) {
                                      wsUpdateSight(sight, ++count);
                                      return wsApplyToSight(sight, own, 1);
                                  });

    const WsShape ball = ballAt({}, 1);
    spoilEachMember<WsIndexSetup>(sized<WsIndexSetup>(), sizeof(WsIndexSetup),
                                  {offsetof(WsIndexSetup, cellSize)}, [&](const WsIndexSetup* own) {
                                      Owned<WsIndex> index;
                                      std::uint64_t body = 0;
                                      const WsStatus status = wsNewIndex(own, index.place());
                                      if (status != WsOk) return status;
                                      wsInsertBodies(index, &ball, 1, &body);
                                      return wsFindPairs(index, nullptr, 0, &count);
                                  });
    const auto setup = sized<WsIndexSetup>();
    Owned<WsIndex> index;
    Owned<WsVolume> volume;
    REQUIRE(wsNewIndex(&setup, index.place()) == WsOk);
    REQUIRE(wsWorldVolume(world, volume.place()) == WsOk);
    spoilEachMember<WsShape>(ball, offsetof(WsShape, corners), {offsetof(WsShape, radius)},
                             [&](const WsShape* own) {
                                 std::uint64_t body = 0;
                                 wsOverlapping(index, own, 1, nullptr, nullptr, 0, &count);
                                 return wsInsertBodies(index, own, 1, &body);
                             });
    auto flight = sized<WsFlightQuery>();
    flight.start = flight.goal = {103, 7, 47};
    spoilEachMember<WsFlightQuery>(
        flight, sizeof flight, {offsetof(WsFlightQuery, goal)}, [&](const WsFlightQuery* own) {
            auto found = sized<WsFlight>();
            auto probe = sized<WsProbe>();
            wsContinueFlight(volume, 100, &found, nullptr, 0, &count);
            if (own != nullptr) wsProbeVolume(volume, &own->start, &own->goal, 1, &probe);
            return wsBeginFlight(volume, own);
        });
}

TEST_CASE_METHOD(WorldInC, "no wild member for agents or skills crashes", "[c-api]") {
    Owned<WsSimulation> play;
    REQUIRE(wsNewSimulation(world, play.place()) == WsOk);
    const std::uint64_t agent = addAgent(play, {1.5, 1.5});
    for (int kind = 0; kind < WsOrderRemove; ++kind) {
        auto order = sized<WsOrder>();
        order.kind = static_cast<WsOrderKind>(kind);
        order.speed = 1;
        spoilEachMember<WsOrder>(order, offsetof(WsOrder, profile), {offsetof(WsOrder, direction)},
                                 [&](const WsOrder* own) {
                                     wsTick(play, 1, nullptr);
                                     return wsOrder(play, own, &agent, 1);
                                 });
    }
    spoilEachMember<WsAgentSetup>(sized<WsAgentSetup>(), offsetof(WsAgentSetup, name),
                                  {offsetof(WsAgentSetup, at), offsetof(WsAgentSetup, health)},
                                  [&](const WsAgentSetup* own) {
                                      std::uint64_t id = 0;
                                      wsTick(play, 1, nullptr);
                                      return wsAddAgents(play, own, 1, &id);
                                  });
    auto aim = sized<WsAim>();
    aim.skill = "blast";
    aim.from = aim.at = {30, 1};
    spoilEachMember<WsAim>(aim, offsetof(WsAim, skill), {offsetof(WsAim, at)},
                           [&](const WsAim* own) {
                               std::vector<WsTargeted> targeted(500, sized<WsTargeted>());
                               std::uint32_t count = 0;
                               return wsCast(play, own, 1, targeted.data(), 500, &count);
                           });
    spoilEachMember<WsMovingBody>(sized<WsMovingBody>(), sizeof(WsMovingBody),
                                  {offsetof(WsMovingBody, topSpeed)}, [&](const WsMovingBody* own) {
                                      WsPosition velocity{};
                                      return wsAvoid(finder, own, 1, 0.1, 1, &velocity);
                                  });
    refuses(wsAdvance(play, std::nan(""), nullptr), "seconds");
    auto setup = sized<WsAgentSetup>();
    std::uint64_t id = 0;
    setup.name = "\xff";
    refuses(wsAddAgents(play, &setup, 1, &id), "UTF-8");

    // The level loses all that the agents were using.
    while (wsRemoveEntry(world, WsListObjects, 0) == WsOk)
        CHECK(wsTick(play, 30, nullptr) == WsOk);
    Owned<WsBlob> blob;
    CHECK(wsSaveSimulation(play, blob.place()) == WsOk);
}

TEST_CASE_METHOD(WorldInC, "a recorder that cannot be is refused", "[c-api]") {
    Owned<WsRecorder> recorder;
    refuses(wsRecordToFile(world, nullptr, recorder.place()), "null");
    CHECK(wsRecordToFile(world, WAYSMITH_SOURCE_DIR "/no/such/folder", recorder.place()) ==
          WsBadFile);
    refuses(wsRecordToSink(world, nullptr, nullptr, recorder.place()), "null");
    refuses(wsRecordInRing(world, 8, recorder.place()), "too small");
    refuses(wsRecordInRing(world, UINT32_MAX, recorder.place()), "at most");
    refuses(wsRecordInRing(world, 0, nullptr), "null");
    refuses(wsListenForEditor(world, nullptr, recorder.place()), "null");
    const auto listen = [&](std::int32_t port, const char* token, const char* address) {
        const WsListening listening{sizeof(WsListening), port, token, address};
        return wsListenForEditor(world, &listening, recorder.place());
    };
    refuses(listen(-2, nullptr, nullptr), "port");
    refuses(listen(65536, nullptr, nullptr), "port");
    refuses(listen(-1, "short", nullptr), "token");
    refuses(listen(-1, nullptr, "here"), "not an address");
    CHECK(static_cast<WsRecorder*>(recorder) == nullptr);
    refuses(wsEndFrame(world, nullptr), "null");

    REQUIRE(listen(-1, nullptr, nullptr) == WsOk);
    Owned<WsBlob> blob;
    refuses(wsRingContents(recorder, blob.place()), "only a ring");
    refuses(wsIsEditorAttached(recorder, nullptr), "null");
    WsRecorder* const closed = recorder;
    recorder.place();
    refuses(wsFinishRecording(closed), "closed");
}

TEST_CASE_METHOD(WorldInC, "a sink cannot call back, and one that stops leaves the game running",
                 "[c-api]") {
    struct Heard {
        WsNavigation* world;
        WsStatus status = WsOk;
        bool isFull = false;
        int afterFull = 0;
    } heard{world};
    const WsSink sink = [](const uint8_t*, uint32_t, void* context) -> WsBool {
        auto& own = *static_cast<Heard*>(context);
        own.status = wsReset(own.world);
        own.afterFull += own.isFull ? 1 : 0;
        return own.isFull ? 0 : 1;
    };
    Owned<WsRecorder> recorder;
    REQUIRE(wsRecordToSink(world, sink, &heard, recorder.place()) == WsOk);
    CHECK(heard.status == WsBadArgument);
    heard.isFull = true;
    for (int frame = 0; frame < 3; ++frame) {
        CHECK(ask(pathQuery({0, 0}, {3, 0})).cost == 3);
        WsBool wasEdited = 0;
        CHECK(wsEndFrame(world, &wasEdited) == WsOk);
    }
    world.place();
    finder.place();
    CHECK(wsFinishRecording(recorder) == WsBadFile);
    CHECK(heard.afterFull == 1);
}

} // namespace waysmith::test
