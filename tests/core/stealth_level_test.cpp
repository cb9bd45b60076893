// Guard types, areas, keys, and the outcome of a run.
#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/tools/authoring/merge.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>
#include <waysmith/tools/authoring/shared_names.hpp>
#include <waysmith/tools/authoring/stamps.hpp>
#include <waysmith/tools/checks/checks.hpp>
#include <waysmith/tools/replay/playback.hpp>
#include <waysmith/tools/stealth/stealth.hpp>
#include <waysmith/waysmith.h>

namespace waysmith::test {
namespace {

constexpr const char* vaultFile = WAYSMITH_SOURCE_DIR "/tests/data/version2-stealth.wslevel";

Level vault() {
    return valueOf(loadLevel(vaultFile));
}

Result<Level> vaultWith(const std::string& from, const std::string& to) {
    std::string text = valueOf(readTextFile(vaultFile));
    REQUIRE_THAT(text, has(from));
    return parseLevel(text.replace(text.find(from), from.size(), to), "a.wslevel");
}

Unit& unitAt(Level& level, std::size_t index) {
    return std::get<Unit>(level.objects.at(index).body);
}

Playback runOf(const Level& level, std::optional<Cell> goal = {}) {
    return {level, valueOf(Simulation::create(level)), goal};
}

void sendThief(Playback& run, Cell goal, int seconds) {
    run.apply([goal](Simulation& own) { own.order(std::array{AgentId{0}}, goal); });
    run.seek(run.tick() + seconds * ticksPerSecond);
}

using Story = std::vector<std::pair<Incident::Kind, int>>;
Story storyOf(const Playback& run) {
    Story story;
    for (const Incident& incident : run.incidents())
        story.emplace_back(incident.kind, static_cast<int>(incident.other));
    return story;
}

Intrusion intrusionInto(const Level& level) {
    const WatchMap watch = WatchMap::of(PatrolSchedule(level), intruderOf(level));
    return Intrusion::plan(level, {}, {0, 0}, std::array{Cell{11, 0}}, watch);
}

} // namespace

TEST_CASE("guards follow their type but for their own values, in a file and in a bake",
          "[objects]") {
    Level level = vault();
    CHECK(valueOf(levelText(level)) == valueOf(readTextFile(vaultFile)));
    CHECK(valueOf(vaultWith(R"("guardType": "sentry"})", R"("GUARDTYPE": "Sentry"})")) == level);
    CHECK(unitAt(level, 1).vision == Vision{.range = 3, .angle = 60});
    CHECK(unitAt(level, 2).ownValues == std::set<std::string>{"angle", "range"});

    // A type that passes through a guard's own value does not take it along.
    for (const double range : {5.0, 8.0}) {
        level.guardTypes[0].unit.vision = {.range = range, .angle = 100};
        applyGuardTypes(level);
        CHECK(valueOf(parseLevel(valueOf(levelText(level)))) == level);
    }
    CHECK(unitAt(level, 1).vision == Vision{.range = 8, .angle = 100});
    CHECK(unitAt(level, 2).vision == Vision{.range = 5, .angle = 60});
    const Navigation baked = valueOf(Navigation::fromBytes(valueOf(bake(level))));
    CHECK(valueOf(baked.level()).objects == level.objects);

    level.guardTypes.clear();
    CHECK_THAT(level.fault().value().cause, has(R"(names the guard type "sentry")"));
    applyGuardTypes(level);
    CHECK(unitAt(level, 1).vision.angle == 100);
    CHECK_FALSE(level.fault());
}

TEST_CASE("a level is of version 2 only if a reader of version 1 would get it wrong", "[objects]") {
    Level level = vault();
    const std::vector<LevelObject> all = level.objects;
    level.objects.resize(3);
    level.checks.clear();
    const auto isOld = [&] {
        return valueOf(levelText(level)).starts_with("{\n  \"waysmith\": 1");
    };
    CHECK_FALSE(isOld());
    level.guardTypes[0].unit = {};
    applyGuardTypes(level);
    CHECK(isOld());
    for (const std::size_t index : {4, 5}) {
        level.objects.push_back(all[index]);
        CHECK_FALSE(isOld());
        level.objects.pop_back();
    }
    level.checks = vault().checks;
    CHECK_FALSE(isOld());
}

TEST_CASE("a bad guard type, area or key is refused at its line", "[objects]") {
    const auto [from, to, wanted] = GENERATE(table<std::string, std::string, std::string>({
        {R"("range": 3)", R"("range": -3)", R"(:9: guard type "sentry": "range" must be from 0)"},
        {R"("range": 3)", R"("profile": "dog")", R"(:9: guard type "sentry" names the profile)"},
        {R"("sentry"})", R"("scout"})", R"(:12: npc "north": it names the guard type "scout")"},
        {R"([0.5, 3.5], "key": "brass")", R"([0.5, 3.5], "key": "")", R"(:15: key "brass key")"},
        {"[[-1.5, -1.5], [1.5, -1.5], ", "[", ":16: area \"hall\": a polygon needs from 3"},
        {R"("hidden", "area": "hall")", R"("hidden")", R"(:23: a check needs an "area" key)"},
    }));
    CHECK_THAT(errorOf(vaultWith(from, to)), has(wanted));
}

TEST_CASE("one side tunes a guard type while the other moves and adds its guards", "[merge]") {
    const Level base = vault();
    Level ours = base;
    ours.guardTypes[0].unit.vision.range = 7;
    applyGuardTypes(ours);
    Level theirs = base;
    theirs.objects[1].at.x += 1;
    theirs.objects.emplace_back(base.objects[1]).id = ObjectId{8};
    MergedLevel merged = valueOf(mergeLevels(base, ours, theirs));
    CHECK(merged.conflicts.empty());
    CHECK(merged.level.objects[1].at == theirs.objects[1].at);
    CHECK(unitAt(merged.level, 1).vision.range == 7);
    CHECK(unitAt(merged.level, 2).vision.range == 5);
    CHECK(unitAt(merged.level, 7).vision.range == 7);

    ours.guardTypes.clear();
    applyGuardTypes(ours);
    merged = valueOf(mergeLevels(base, ours, theirs));
    CHECK_THAT(merged.conflicts.back(), has(R"(guard type "sentry" was deleted)"));
    CHECK(unitAt(merged.level, 7).vision.range == 3);
}

TEST_CASE("an area holds its own cells on its own floor, for C++ and for C", "[objects]") {
    Level level = vault();
    CHECK(cellsOfArea(level.objects[5], level.grid).size() == 9);
    for (const Cell cell : cellsOf(level.grid))
        CHECK(isInArea(level, "HALL", level.grid.centre(cell)) ==
              CellRect{4, 0, 7, 3}.contains(cell));
    CHECK(areasAt(level, {11.9, 0.1}) == std::vector<const LevelObject*>{&level.objects[6]});

    Level tower = valueOf(Level::create(Grid{6, 6}.withFloors(2)));
    tower.objects = {{ObjectId{1}, "yard", {1, 1}, 0, Area{{{-500, -500}, {500, -500}, {0, 900}}}}};
    CHECK(cellsOfArea(tower.objects[0], tower.grid).size() == 36);
    CHECK(areasAt(tower, tower.grid.centre(tower.grid.onFloor({1, 1}, 1))).empty());

    const std::vector<std::byte> file = valueOf(bake(level));
    WsNavigation* world = nullptr;
    REQUIRE(wsOpenCopy(reinterpret_cast<const uint8_t*>(file.data()),
                       static_cast<uint32_t>(file.size()), &world) == WsOk);
    const WsPosition inHall{4.5, 0.5};
    std::array<char, 16> names{};
    uint32_t count = 0;
    CHECK(wsAreasAt(world, &inHall, names.data(), names.size(), &count) == WsOk);
    CHECK(std::string(names.data()) == "hall\n");
    WsBool isInside = 0;
    CHECK((wsIsInArea(world, "hall", &inHall, &isInside) == WsOk && isInside == 1));
    CHECK((wsIsInArea(world, "vault", &inHall, &isInside) == WsOk && isInside == 0));
    CHECK(wsIsInArea(world, "attic", &inHall, &isInside) == WsBadArgument);
    CHECK(wsIsInArea(world, "hall", nullptr, &isInside) == WsBadArgument);
    wsClose(world);
}

TEST_CASE("a game in C learns who holds a key, and whom a guard is after", "[c-api]") {
    Level level = vault();
    level.objects[0].at = {0.5, 3.5};
    level.objects[1].at = {2.5, 3.5};
    level.objects[1].facing = 180;
    const std::vector<std::byte> file = valueOf(bake(level));
    WsNavigation* world = nullptr;
    REQUIRE(wsOpenCopy(reinterpret_cast<const uint8_t*>(file.data()),
                       static_cast<uint32_t>(file.size()), &world) == WsOk);
    WsSimulation* play = nullptr;
    REQUIRE(wsNewSimulation(world, &play) == WsOk);
    REQUIRE(wsTick(play, 15, nullptr) == WsOk);
    std::array<char, 16> keys{};
    uint32_t count = 0;
    CHECK(wsAgentKeys(play, 0, keys.data(), keys.size(), &count) == WsOk);
    CHECK(std::string(keys.data()) == "brass\n");
    uint64_t quarry = 9;
    CHECK((wsAgentQuarry(play, 1, &quarry, 1, &count) == WsOk && count == 1 && quarry == 0));
    CHECK((wsAgentQuarry(play, 2, &quarry, 1, &count) == WsOk && count == 0));
    CHECK(wsAgentQuarry(play, 7, &quarry, 1, &count) != WsOk);
    wsRelease(play);
    wsClose(world);
}

TEST_CASE("a merge keeps two new areas or locks of one name apart", "[merge]") {
    Level base = vault();
    base.objects.resize(3);
    base.checks.clear();
    const Level ours = vault();
    Level theirs = ours;
    CHECK(valueOf(mergeLevels(base, ours, theirs)).level.objects == ours.objects);
    for (std::size_t index = 3; index < theirs.objects.size(); ++index)
        theirs.objects[index].at.y += 1;
    const Level merged = valueOf(mergeLevels(base, ours, theirs)).level;
    using Names = std::set<std::string>;
    CHECK(areaNamesIn(merged) == Names{"hall", "hall (theirs)", "vault", "vault (theirs)"});
    CHECK(keyNamesIn(merged) == Names{"brass", "brass (theirs)"});
    CHECK(std::ranges::count(merged.checks, "vault (theirs)", &Check::area) == 2);
}

TEST_CASE("a selection takes only whole areas, a crop keeps any part, and a copy is another area",
          "[stamps]") {
    using Names = std::set<std::string>;
    const auto block = [](CellRect area) {
        Shape shape;
        for (int y = area.top; y < area.bottom; ++y)
            shape.push_back({.y = y, .left = area.left, .right = area.right});
        return shape;
    };
    Level level = vault();
    const std::vector<Cell> hall = cellsOfArea(level.objects[5], level.grid);
    const Shape middle = block({5, 1, 7, 3});
    CHECK(stampOf(level, middle, LayerSet::all()).objects.empty());
    moveCells(level, middle, {level.grid, {5, 1}, level.grid, {5, 3}}, LayerSet::all());
    clearCells(level, middle, LayerSet::all());
    CHECK(cellsOfArea(*areasNamed(level, "hall").at(0), level.grid) == hall);

    const Level cropped = valueOf(reshaped(vault(), {0, 0, 5, 7}));
    CHECK(cellsOfArea(*areasNamed(cropped, "hall").at(0), cropped.grid) ==
          std::vector<Cell>{{4, 0}, {4, 1}, {4, 2}});

    level = vault();
    const Level door = stampOf(level, block({7, 1, 8, 2}), LayerSet::all());
    REQUIRE(placeStamp(level, door, {2, 2}, LayerSet::all()));
    CHECK(keyNamesIn(level) == Names{"brass"});
    const Level room = stampOf(vault(), block({0, 0, 8, 4}), LayerSet::all());
    REQUIRE(placeStamp(level, room, handleOf(room) + Cell{0, 3}, LayerSet::all()));
    CHECK(keyNamesIn(level) == Names{"brass", "brass 2"});
    CHECK(areaNamesIn(level) == Names{"hall", "hall 2", "vault"});
}

TEST_CASE("guards in play are where the stealth analysis has them", "[simulation]") {
    const Grid kind = gridKinds.at(GENERATE(0, 4));
    const std::uint64_t seed = GENERATE(range(0, 8));
    CAPTURE(kindName(kind), seed);
    Dice dice(seed);
    Level level = roomyLevel(dice, sized(kind, 24, 18), swamp);
    const CostMap map = valueOf(CostMap::build(level));
    const auto openCell = [&] {
        return *nearestPassable(map, level.grid.centre(dice.cellIn(level.grid)));
    };
    Unit guard;
    guard.patrol.retraces = dice.chance(50);
    guard.patrol.turnSpeed = dice.between(1, 6) * 45;
    guard.patrol.stops = {{openCell()}, {openCell(), 1.5, 90}, {openCell()}};
    level.objects = {{ObjectId{1}, "", level.grid.centre(openCell()), 45, guard}};
    const PatrolSchedule schedule(level);
    REQUIRE(schedule.planOf(ObjectId{1})->unreachable().empty());
    Simulation run = valueOf(Simulation::create(level));
    double furthest = 0;
    double widest = 0;
    while (run.ticks() < 5 * schedule.cycle() * ticksPerSecond) {
        run.tick();
        if (run.ticks() == 100) run = valueOf(Simulation::load(valueOf(run.save())));
        const Pose due = schedule.poseAt(level.objects[0], run.ticks() / double{ticksPerSecond});
        furthest = std::max(furthest, distanceBetween(due.at, run.agents()[0].at));
        widest = std::max(widest, std::abs(turnBetween(due.facing, run.agents()[0].facing)));
    }
    CHECK(furthest < 0.5);
    CHECK(widest < 1);
    CHECK(run.stuckMarks().empty());
}

TEST_CASE("a key in a pit does not keep the player from the one that is needed", "[checks]") {
    Level level = vault();
    level.checks.clear();
    level.cells.set({1, 0}, wall);
    level.cells.set({2, 1}, wall);
    level.cells.set({3, 0}, wall);
    level.links = {{{0, 0}, {2, 0}, 1, true}};
    level.objects.push_back({ObjectId{8}, "", {2.5, 0.5}, 0, DoorKey{"tin"}});
    const WatchMap unwatched{Layer<std::uint16_t>(level.grid.width, level.grid.height, 0)};
    const Intrusion way =
        Intrusion::plan(level, Profile(), {0, 0}, std::array{Cell{11, 0}}, unwatched);
    CHECK(way.keys == std::vector{ObjectId{5}});

    // With no way back from either key, the level can still be won.
    level.cells.set({0, 1}, wall);
    level.links.push_back({{0, 0}, {0, 2}, 1, true});
    const std::vector<CheckResult> results = runChecks(level);
    const auto goal = std::ranges::find(results, "A player can reach the goal", &CheckResult::name);
    REQUIRE(goal != results.end());
    CHECK(goal->problems.empty());
}

TEST_CASE("checks ask about areas", "[checks]") {
    using Kind = Check::Kind;
    Level level = vault();
    const auto verdict = [&](Kind kind, const std::string& area, bool opensDoors) {
        level.checks = {
            {.kind = kind, .from = "start", .to = "goal", .opensDoors = opensDoors, .area = area}};
        const auto problems = runChecks(level).at(0).problems;
        return problems.empty() ? "passes" : problems[0].message;
    };
    CHECK(verdict(Kind::KeptOut, "vault", false) == "passes");
    CHECK_THAT(verdict(Kind::KeptOut, "vault", true), has(R"("start" enters "vault" at a cost)"));
    CHECK(verdict(Kind::Enters, "vault", true) == "passes");
    CHECK(verdict(Kind::Enters, "vault", false) == R"("start" cannot enter "vault")");
    CHECK(verdict(Kind::Passes, "hall", true) == "passes");
    CHECK_THAT(verdict(Kind::Passes, "hall", false), has("does not reach"));
    CHECK_THAT(verdict(Kind::Avoids, "hall", true), has(R"(only through "hall")"));
    CHECK(verdict(Kind::Hidden, "hall", false) == "passes");
    CHECK_THAT(verdict(Kind::Hidden, "attic", false), has(R"(names the area "attic")"));
    level.cells.set({7, 6}, plain);
    level.objects[2].facing = 270;
    CHECK(verdict(Kind::Avoids, "hall", false) == "passes");
    CHECK_THAT(verdict(Kind::Passes, "hall", false), has(R"(without entering "hall")"));
    CHECK_THAT(verdict(Kind::Hidden, "hall", false),
               has(R"("south" sees )") && has(R"( in "hall" at 0 s)"));
}

TEST_CASE("a player picks up a key, opens its door and reaches the goal", "[guards]") {
    using Kind = Incident::Kind;
    Playback run = runOf(vault());
    sendThief(run, {11, 0}, 5);
    CHECK(run.simulation().agents()[0].state == Agent::State::CutOff);
    sendThief(run, {0, 3}, 4);
    CHECK(run.simulation().isOpen(ObjectId{5}));
    CHECK(run.outcome() == nullptr);

    Simulation loaded = valueOf(Simulation::load(valueOf(run.simulation().save())));
    REQUIRE_FALSE(loaded.setProfile(AgentId{0}, "default"));
    loaded.order(std::array{AgentId{0}}, {11, 0});
    const int sent = run.tick();
    sendThief(run, {11, 0}, 6);
    while (loaded.ticks() < run.tick())
        loaded.tick();
    CHECK(loaded.agents()[0].at == run.simulation().agents()[0].at);
    const Story story{
        {Kind::Entered, 6}, {Kind::TookKey, 5}, {Kind::Entered, 6}, {Kind::ReachedGoal, 7}};
    CHECK(storyOf(run) == story);

    run.seek(sent);
    run.seek(sent + 6 * ticksPerSecond);
    CHECK(storyOf(run) == story);
    run.seek(sent);
    sendThief(run, {0, 0}, 3);
    CHECK(run.outcome() == nullptr);
}

TEST_CASE("a guard spots and catches a player once, and a camera only spots", "[guards]") {
    using Kind = Incident::Kind;
    Level level = vault();
    level.objects.resize(3);
    level.objects[0].at = {5.5, 1.5};
    level.objects[2].facing = 270;
    const bool chases = GENERATE(true, false);
    unitAt(level, 2).chases = chases;
    Playback run = runOf(level, Cell{0, 0});
    run.seek(6 * ticksPerSecond);
    CHECK(run.records().back().watchers == 1);
    sendThief(run, {0, 0}, 4);
    CHECK(storyOf(run).front() == std::pair(Kind::Spotted, 3));
    CHECK(run.outcome()->kind == (chases ? Kind::Caught : Kind::ReachedGoal));
    CHECK(std::ranges::count_if(run.incidents(), &Incident::isOutcome) == 1);
}

TEST_CASE("an intrusion fetches only the keys that it needs, or names the door", "[stealth]") {
    Level level = vault();
    level.objects.push_back({.id = ObjectId{8}, .at = {1.5, 0.5}, .body = DoorKey{"iron"}});
    level.objects.push_back({.id = ObjectId{9}, .at = {3.5, 2.5}, .body = Door{}});
    const Intrusion found = intrusionInto(level);
    CHECK(found.keys == std::vector{ObjectId{5}});
    for (const StealthRoute& route : {found.leastSeen, found.shortest}) {
        CHECK(std::ranges::count(route.cells, Cell{0, 3}) == 1);
        CHECK(route.cells.back() == Cell{11, 0});
        CHECK(std::ranges::is_sorted(route.costs));
    }
    level.objects[4].at = {9.5, 5.5}; // Behind its own door.
    CHECK(intrusionInto(level).leastSeen.cells.empty());
    CHECK(intrusionInto(level).shutDoors == std::vector{ObjectId{4}});
    level.cells.set({8, 1}, wall);
    CHECK(intrusionInto(level).shutDoors.empty());
}

TEST_CASE("a safe window has a length", "[stealth]") {
    using Windows = std::vector<std::pair<int, int>>;
    CHECK(safeWindows({true, false, true, true, false, true}) == Windows{{2, 3}});
    CHECK(safeWindows({true}) == Windows{{0, 0}});
}

} // namespace waysmith::test
