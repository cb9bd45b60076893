#include "capture/events.hpp"
#include "support/catch.hpp"
#include "support/crowds.hpp"
#include "support/seeded_game.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/sight/sight_world.hpp>
#include <waysmith/tools/captured/asking_again.hpp>
#include <waysmith/tools/captured/profiling.hpp>
#include <waysmith/tools/captured/replay.hpp>

#include <numeric>

namespace waysmith::test {
namespace {

Capture captureFrom(std::string_view bytes) {
    Capture capture;
    const auto fault = capture.append(bytes);
    INFO((fault ? fault->text() : ""));
    REQUIRE(!fault);
    return capture;
}

CaptureReplay replayedAlike(std::string_view bytes) {
    CaptureReplay replay = valueOf(replayCapture(bytes));
    INFO((replay.first ? std::to_string(replay.first->event) + ": " + replay.first->difference
                       : ""));
    CHECK(replay.mismatches == 0);
    return replay;
}

std::string seededCapture(std::uint64_t seed, int frames) {
    Dice dice(seed);
    LiveNavigation world =
        valueOf(LiveNavigation::create(withCast(dice, levelWithRules(dice, {24, 20}))));
    std::string bytes;
    const Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    SeededGame game(seed, world);
    for (int frame = 0; frame < frames; ++frame)
        game.playFrame();
    return bytes;
}

/// The same capture, after `change` has had each event and its number.
std::string rewritten(std::string_view bytes,
                      const std::function<void(capture::Event&, std::size_t)>& change) {
    std::string all(bytes.substr(0, capture::headerBytes));
    bytes.remove_prefix(capture::headerBytes);
    for (std::size_t number = 0; !bytes.empty();) {
        const capture::NextBlock block(bytes, capture::maxBlockBytes);
        Archive read(block.values);
        Archive written;
        for (capture::Event event; !read.isAtEnd(); ++number) {
            describe(read, event);
            change(event, number);
            describe(written, event);
        }
        capture::appendBlock(all, written.values());
        bytes.remove_prefix(block.size);
    }
    return all;
}

/// Large enough for a speed-up: tables if it is painted, and otherwise a hierarchy.
Level levelForSpeedUps(Dice& dice, bool isPainted) {
    Level level = *Level::create({96, 72});
    for (int stroke = 0; stroke < 40; ++stroke) {
        const Cell at = dice.cellIn(level.grid);
        const CellRect area = stroke % 2 == 0 ? CellRect{at.x, at.y, at.x + 18, at.y + 1}
                                              : CellRect{at.x, at.y, at.x + 1, at.y + 14};
        fillBlock(level, area.clippedTo(level.grid.bounds()),
                  isPainted && stroke % 3 == 0 ? forest : wall);
    }
    return withCast(dice, level);
}

} // namespace

TEST_CASE("seeded games with edits, threads, floors and agents replay with no mismatch",
          "[capture][threads]") {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Grid grid = sized(gridKinds.at(seed % 8), 22, 18);
        LiveNavigation world = valueOf(LiveNavigation::create(
            withCast(dice, seed < 8 ? levelWithRules(dice, grid) : randomFloors(dice, grid, 3))));
        SeededGame game(seed, world);
        // Half begin with agents on their way and searches under way.
        for (std::uint64_t frame = 0; frame < seed % 2 * 20; ++frame)
            game.playFrame();
        std::string bytes;
        Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
        for (int frame = 0; frame < 60; ++frame)
            game.playFrame();
        CHECK(!recorder.finish());

        const CaptureReplay replay = replayedAlike(bytes);
        CHECK(replay.capture.isComplete());
        CHECK(replay.ticks > 30);
        CHECK(replay.capture.questions().size() - replay.unchecked > 150);
    }
}

TEST_CASE("questions on speed-ups that are half repaired get the game's very cells", "[capture]") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Level level = levelForSpeedUps(dice, seed > 0);
        const Navigation baked = valueOf(Navigation::fromBytes(valueOf(bake(level))));
        LiveNavigation world =
            valueOf(seed < 3 ? LiveNavigation::create(baked) : LiveNavigation::create(level));
        SeededGame game(seed, world);
        for (std::uint64_t frame = 0; frame < seed / 2 * 10; ++frame)
            game.playFrame();
        std::string bytes;
        const Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
        PathFinder finder;
        for (int frame = 0; frame < 30; ++frame) {
            for (int count = 0; count < 3; ++count)
                finder.find(*world.costMap(), {dice.cellIn(level.grid), dice.cellIn(level.grid)});
            if (seed == 3 && frame == 5) world.buildSpeedUp();
            game.playFrame();
        }
        const CaptureReplay replay = replayedAlike(bytes);
        CHECK(std::ranges::any_of(replay.capture.questions(), [](const CapturedQuestion& own) {
            return own.answer.algorithm == Algorithm::Baked;
        }));
    }
}

TEST_CASE("a planted difference is found at its first event", "[capture]") {
    const std::string bytes = seededCapture(3, 40);
    std::optional<std::size_t> expected;
    std::optional<std::size_t> planted;
    std::function<void(capture::Event&, std::size_t)> plant;
    if (GENERATE(true, false)) {
        plant = [&](capture::Event& event, std::size_t number) {
            auto* question = std::get_if<capture::QuestionEvent>(&event);
            if (expected || number < 100 || question == nullptr ||
                question->answer.outcome != Outcome::Found)
                return;
            ++question->answer.digest;
            expected = number;
        };
    } else {
        // In where an agent was put, which the next tick shows.
        plant = [&](capture::Event& event, std::size_t number) {
            auto* call = std::get_if<capture::SimulationEvent>(&event);
            auto* setup = call != nullptr ? std::get_if<AgentSetup>(&call->call.what) : nullptr;
            if (!planted && number > 100 && setup != nullptr) {
                setup->at.x += 1e-6;
                planted = number;
            }
            if (planted && !expected && std::holds_alternative<capture::TickEvent>(event))
                expected = number;
        };
    }
    const CaptureReplay replay = valueOf(replayCapture(rewritten(bytes, plant)));
    REQUIRE(replay.first);
    CHECK(replay.first->event == expected);
    CHECK(replayedAlike(rewritten(bytes, [](capture::Event& /*event*/, std::size_t /*number*/) {
          })).events > 200);
}

TEST_CASE("a capture that is cut off or damaged plays up to there", "[capture]") {
    const std::string bytes = seededCapture(5, 12);
    const CaptureReplay whole = replayedAlike(bytes);
    std::size_t before = 0;
    for (std::size_t size = 1; size < bytes.size(); size += size < 12 ? 1 : bytes.size() / 17) {
        const CaptureReplay replay = replayedAlike(bytes.substr(0, size));
        CHECK(!replay.capture.isComplete());
        CHECK(std::exchange(before, replay.events) <= replay.events);
    }
    CHECK(before > whole.events / 2);

    std::string damaged = bytes;
    damaged[bytes.size() - 600] ^= 1;
    const CaptureReplay replay = replayedAlike(damaged);
    CHECK(replay.events > 0);
    CHECK(replay.events < whole.events);
    CHECK_THAT(replay.capture.damage(), has("damaged from here on"));

    CHECK_THAT(errorOf(replayCapture("{\"waysmith\": 1}")),
               has("byte 0: this is not a Waysmith capture"));
    damaged[4] = 9;
    CHECK_THAT(errorOf(replayCapture(damaged)),
               has("format version 9, but this Waysmith reads version 1"));
}

TEST_CASE("the timeline has the level and the agents of every frame, in any order", "[capture]") {
    Dice dice(11);
    LiveNavigation world =
        valueOf(LiveNavigation::create(withCast(dice, levelWithRules(dice, {30, 24}))));
    Simulation crowd = valueOf(Simulation::create(world));
    const int side = GENERATE(4, 20); // Sampled at every tick, and at every third.
    const std::vector<AgentId> ids =
        addBlock(crowd, world.level().grid, {1, 1, 1 + side, 1 + side});
    crowd.order(ids, {28, 22});
    std::string bytes;
    const Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    std::vector<Level> levels;
    std::vector<std::vector<Agent>> agents;
    for (int frame = 0; frame < 140; ++frame) {
        for (int count = 0; count < 12; ++count)
            world.edit(frame % 20 == 0 ? randomEdit(dice, world.level())
                                       : SetPenalty{dice.cellIn(world.level().grid), 3});
        if (frame % 30 == 0) crowd.remove(ids.at(frame / 30));
        crowd.tick();
        world.endFrame();
        levels.push_back(world.level());
        agents.emplace_back(crowd.agents().begin(), crowd.agents().end());
    }
    // Bytes arrive from a socket in any pieces.
    Capture capture;
    for (std::size_t first = 0; first < bytes.size(); first += 97)
        REQUIRE(!capture.append(std::string_view(bytes).substr(first, 97)));
    REQUIRE(capture.frames().size() == levels.size());
    for (int jump = 0; jump < 40; ++jump) {
        const auto frame = static_cast<std::size_t>(dice.between(0, 135));
        CHECK(*capture.levelAt(frame) == levels[frame]);
        const std::vector<CapturedUnit> units = capture.unitsAt(frame);
        CHECK(units.size() >= ids.size() - 5);
        const auto isAstray = [&](const CapturedUnit& unit) {
            return spaceBetween(unit.at, agents[frame].at(unit.id).middle()) >
                   (side == 4 ? 0.03 : 0.2);
        };
        // Between two samples, one may be put out of a wall.
        CHECK(std::ranges::count_if(units, isAstray) <= (side == 4 ? 0 : 3));
    }
}

TEST_CASE("a capture shows whom a guard saw, with agents or without", "[capture]") {
    Level level = *Level::create({12, 5});
    const auto player = blankObject(ObjectKind::Player).body;
    level.objects = {{.id = ObjectId{1}, .at = {1.5, 2.5}, .body = Unit()},
                     {.id = ObjectId{2}, .at = {4.5, 2.5}, .body = player}};
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    std::string bytes;
    const Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    std::optional<Simulation> crowd;
    std::optional<SightWorld> sight;
    if (GENERATE(true, false)) {
        crowd = valueOf(Simulation::create(world));
    } else {
        sight = valueOf(SightWorld::create(world));
    }
    for (int frame = 0; frame < 10; ++frame) {
        if (crowd) crowd->tick();
        if (sight) sight->update(frame / 30.0);
        world.endFrame();
    }
    const std::vector<CapturedUnit> units = captureFrom(bytes).unitsAt(9);
    REQUIRE(units.size() == 2);
    CHECK(units[0].object == ObjectId{1});
    CHECK(units[0].sees == std::vector<std::size_t>{1});
}

TEST_CASE("a ring keeps the latest part within its memory, beside a whole capture", "[capture]") {
    const std::uint64_t seed = GENERATE(7, 11, 36);
    Dice dice(seed);
    LiveNavigation world =
        valueOf(LiveNavigation::create(withCast(dice, levelWithRules(dice, {20, 16}))));
    CHECK_THAT(errorOf(Recorder::inRing(world, 500)),
               has("too small for this world; give it at least"));
    constexpr std::size_t size = 100'000;
    Recorder ring = valueOf(Recorder::inRing(world, size));
    std::string all;
    Recorder whole = valueOf(Recorder::toSink(world, appendingTo(all)));
    CHECK(!whole.bytes());
    SeededGame game(seed, world);
    while (all.size() < 2 * size)
        game.playFrame();
    const std::string latest = textOf(valueOf(ring.bytes()));
    CHECK(!ring.finish());
    CHECK(latest.size() <= size + 32);
    CHECK(latest.size() > size / 3);

    const CaptureReplay last = replayedAlike(latest);
    const CaptureReplay first = replayedAlike(all);
    CHECK(last.capture.isComplete());
    CHECK(last.capture.firstFrame() > 0);
    CHECK(last.capture.firstFrame() + last.capture.frames().size() ==
          first.capture.frames().size());
    CHECK(*last.capture.levelAt(last.capture.frames().size() - 1) == world.level());
}

TEST_CASE("a ring that the world outgrows says so, and saves what came before", "[capture]") {
    LiveNavigation world = valueOf(LiveNavigation::create(valueOf(Level::create({64, 64}))));
    Simulation crowd = valueOf(Simulation::create(world));
    Recorder ring = valueOf(Recorder::inRing(world, 40'000));
    for (int frame = 0; frame < 3000 && ring.bytes(); ++frame) {
        REQUIRE(crowd.add({.at = world.level().grid.centre({frame % 64, frame / 64})}));
        world.endFrame();
    }
    CHECK_THAT(errorOf(ring.bytes()), has("too small for this world"));
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() /
        ("waysmith-" + std::to_string(std::random_device()()) + ".wscapture");
    CHECK(ring.save(file).has_value());
    CHECK_FALSE(valueOf(Capture::open(file)).isComplete());
    std::filesystem::remove(file);
}

TEST_CASE("a capture has the game's own frames and older tags, and no guards that have gone",
          "[capture]") {
    Level level = valueOf(Level::create({8, 8}));
    level.objects = {{ObjectId{1}, "sentry", {2.5, 2.5}, 0, Unit()}};
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    const CostMap tagged = valueOf(world.costMap()).askedBy(17, "flank");
    std::string bytes;
    const Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    std::optional<SightWorld> sight = valueOf(SightWorld::create(world));
    sight->update(0);
    PathFinder().find(tagged, {{0, 0}, {5, 5}});
    world.endFrame();
    sight.reset();
    world.endFrame();
    Simulation crowd = valueOf(Simulation::create(world));
    for (int tick = 0; tick < 5; ++tick)
        crowd.tick();
    world.endFrame();

    const Capture capture = captureFrom(bytes);
    CHECK(capture.frames().size() == 3);
    CHECK(capture.questions().front().unit == 17);
    CHECK_FALSE(capture.unitsAt(0).empty());
    CHECK(capture.unitsAt(2).size() == crowd.agents().size());
}

TEST_CASE("a capture of very many edits gives the map of every frame", "[capture]") {
    LiveNavigation world = valueOf(LiveNavigation::create(valueOf(Level::create({40, 40}))));
    std::string bytes;
    const Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    constexpr int frames = 150;
    for (int frame = 0; frame < frames; ++frame) {
        const std::vector<WorldEdit> edits(
            2000, SetPenalty{{3, 3}, static_cast<ExtraPenalty>(frame + 1)});
        world.edit(edits);
        world.endFrame();
    }
    const Capture capture = captureFrom(bytes);
    for (int frame = frames - 1; frame >= 0; frame -= 7)
        CHECK(capture.levelAt(frame)->penalties.at({3, 3}) == frame + 1);
}

TEST_CASE("recording changes nothing in the game, and a sink may end it", "[capture]") {
    const auto placesAfter = [](const CaptureSink& sink) {
        LiveNavigation world = valueOf(LiveNavigation::create(*Level::create({30, 20})));
        std::optional<Recorder> recorder;
        if (sink) recorder = valueOf(Recorder::toSink(world, sink));
        Simulation crowd = valueOf(Simulation::create(world));
        crowd.order(addBlock(crowd, world.level().grid, {1, 1, 6, 6}), {28, 18});
        for (int tick = 0; tick < 40; ++tick) {
            crowd.edit(SetTerrain{{10, tick % 18}, wall});
            crowd.tick();
        }
        return std::pair(placesIn(crowd), recorder ? recorder->finish() : std::nullopt);
    };
    std::string bytes;
    CHECK(placesAfter(appendingTo(bytes)).first == placesAfter({}).first);
    CHECK(captureFrom(bytes).frames().size() == 40);
    int calls = 0;
    const auto [places, fault] =
        placesAfter([&](std::span<const std::byte> /*bytes*/) { return ++calls < 5; });
    CHECK(calls == 5);
    CHECK(places == placesAfter({}).first);
    CHECK(fault.value().cause == "the sink took no more");
}

TEST_CASE("a map from before the recording is recorded, and a copy's is not", "[capture]") {
    LiveNavigation world = valueOf(LiveNavigation::create(*Level::create({9, 9})));
    const CostMap outdated = *world.costMap();
    world.edit(SetTerrain{{4, 4}, wall});
    const CostMap kept = *world.costMap();
    const Simulation crowd = valueOf(Simulation::create(world));
    std::string bytes;
    Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    Simulation copy = crowd;
    PathFinder finder;
    finder.find(*copy.world().costMap(), {{0, 0}, {1, 1}});
    finder.find(outdated, {{0, 0}, {2, 2}});
    finder.find(kept.askedBy(42, "flank"), {{0, 0}, {8, 8}});
    recorder.finish();

    const CaptureReplay replay = replayedAlike(bytes);
    REQUIRE(replay.capture.questions().size() == 2);
    CHECK(replay.unchecked == 1);
    CHECK_THAT(errorOf(replay.capture.asked(0)), has("from before the capture"));
    const CapturedQuestion& row = replay.capture.questions()[1];
    CHECK(row.unit == 42);
    CHECK(*row.label == "flank");
    CHECK(row.goal == Cell{8, 8});
}

TEST_CASE("a question becomes a level that gives its answer, and passes as a test", "[capture]") {
    Level level = levelFrom({".....", ".###.", "....."});
    level.objects = {{.id = ObjectId{1}, .at = {2.5, 0.5}, .body = Door{.key = "iron"}}};
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    std::string bytes;
    Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    valueOf(world.addObstacle({}, {2.5, 2.5}));
    const CostMap map = world.costMap(defaultProfile, std::array<std::string, 1>{"iron"})
                            ->with({.extra = {{{1, 0}, 20}}});
    const Path path = PathFinder().find(map, {{0, 2}, {4, 2}});
    REQUIRE(path.found());
    recorder.finish();

    const Level saved = valueOf(parseLevel(
        valueOf(levelText(levelWithQuestion(valueOf(captureFrom(bytes).asked(0)), "frame 0")))));
    const SavedSearch& search = saved.searches.at(0);
    const Path again =
        PathFinder().find(valueOf(CostMap::build(saved, search.profile)), search.query);
    CHECK(again.cells == path.cells);
    CHECK(again.cost == path.cost);
    CHECK(unusedObjectId(saved) == ObjectId{3});
    CHECK(saved.checks.at(0).maxCost.value() == Approx(path.cost).margin(0.011));
    CHECK(saved.checks.at(0).maxCost.value() >= path.cost);
}

TEST_CASE("wasteful habits are named, and the heat lies where the searches went", "[capture]") {
    Level level = *Level::create({60, 60});
    fillBlock(level, {40, 0, 41, 60}, wall);
    level.links = {{{45, 5}, {5, 5}, 1, true}};
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    std::string bytes;
    const Recorder recorder = valueOf(Recorder::toSink(world, appendingTo(bytes)));
    const CostMap map = *world.costMap();
    PathFinder finder;
    for (int frame = 0; frame < 25; ++frame) {
        finder.find(map, {{1, 1}, {9, 9}});
        finder.find(map.askedBy(7), {{frame, 20}, {30, 30}});
        if (frame % 5 == 0) finder.find(map, {{2, 2}, {3, 8}});
        for (int x = 0; x < 22 && frame == 3; ++x)
            finder.find(map, {{x, 50}, {20, 40}});
        if (frame == 4) finder.find(map, {{5, 5}, {50, 50}});
        if (frame == 6) finder.find(map, {{0, 0}, {39, 59}, Algorithm::Dijkstra});
        world.endFrame();
    }
    const Capture capture = captureFrom(bytes);
    std::map<Habit::Kind, std::size_t> counts;
    for (const Habit& habit : habitsIn(capture.questions()))
        counts[habit.kind] = habit.questions.size();
    using Kind = Habit::Kind;
    CHECK(counts == decltype(counts){{Kind::Repeats, 25},
                                     {Kind::Replans, 25},
                                     {Kind::Hopeless, 1},
                                     {Kind::SharedGoal, 22},
                                     {Kind::NoSpeedUp, 1}});
    CapturedQuestion coarse = capture.questions().front();
    coarse.answer = {.algorithm = Algorithm::Hierarchical, .expanded = 300};
    coarse.microseconds = 600;
    CHECK(habitsIn(std::array{coarse}).empty());
    coarse.microseconds = 18'000;
    CHECK(habitsIn(std::array{coarse}).at(0).kind == Kind::Prepares);

    QuestionList all(capture.questions().size());
    std::iota(all.begin(), all.end(), 0);
    double time = 0;
    for (const CapturedQuestion& own : capture.questions())
        time += static_cast<double>(own.microseconds);
    for (const std::size_t most : {1000, 20}) {
        const SearchHeat heat = heatOf(sampleByTime(capture, all, most), alwaysGoOn);
        std::array<double, 2> sums{};
        for (const Cell cell : cellsOf(level.grid))
            sums.at(cell.x < 40 ? 0 : 1) += static_cast<double>(heat.microseconds.at(cell));
        CHECK(sums[0] == Approx(time).epsilon(0.001));
        CHECK(sums[1] == 0);
    }
}

TEST_CASE("a capture of format 1 replays", "[capture]") {
    const CaptureReplay replay = replayedAlike(textOf(valueOf(
        readBinaryFile(WAYSMITH_SOURCE_DIR "/tests/data/version1.wscapture", maxCaptureBytes))));
    CHECK(replay.capture.isComplete());
    CHECK(replay.ticks > 20);
    CHECK(replay.capture.questions().size() > 50);
}

TEST_CASE("write a sample of the present capture format", "[.sample]") {
    Dice dice(2);
    LiveNavigation world =
        valueOf(LiveNavigation::create(withCast(dice, levelWithRules(dice, {16, 12}))));
    const Recorder recorder = valueOf(Recorder::toFile(world, "sample.wscapture"));
    SeededGame game(2, world);
    for (int frame = 0; frame < 40; ++frame)
        game.playFrame();
}

} // namespace waysmith::test
