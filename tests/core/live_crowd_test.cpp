// Agents in a world that changes, what a game can do to them, and saving it all.
#include "support/crowds.hpp"
#include "support/random_edits.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/play/local_avoidance.hpp>

#include <set>

namespace waysmith::test {
namespace {

using Kind = AgentEvent::Kind;

AgentId send(Simulation& crowd, const AgentSetup& setup, Cell goal) {
    const AgentId id = valueOf(crowd.add(setup));
    crowd.order(std::array{id}, goal);
    return id;
}

std::vector<AgentEvent> eventsIn(Simulation& crowd, double seconds) {
    std::vector<AgentEvent> events;
    for (int tick = 0; tick < seconds * ticksPerSecond; ++tick) {
        crowd.tick();
        events.insert(events.end(), crowd.events().begin(), crowd.events().end());
    }
    return events;
}

std::vector<Kind> kindsOf(std::span<const AgentEvent> events) {
    std::vector<Kind> kinds;
    std::ranges::transform(events, std::back_inserter(kinds), &AgentEvent::kind);
    return kinds;
}

/// A tick of a game that does a little of everything.
void playAtRandom(Simulation& crowd, Dice& dice, bool editsCells) {
    const Level& level = crowd.world().level();
    const Grid grid = level.grid;
    const std::vector<std::string> profiles = level.profileNames();
    const std::string& profile = profiles[dice.between(0, static_cast<int>(profiles.size()) - 1)];
    const Cell cell = dice.cellIn(grid);
    const std::array someone{
        crowd.agents()[dice.between(0, static_cast<int>(crowd.agents().size()) - 1)].id};
    const WorldEdit edit = randomEdit(dice, level);
    const bool removes = std::holds_alternative<RemoveObstacle>(edit);
    if (!removes && (editsCells || std::holds_alternative<SetDoor>(edit)))
        REQUIRE_FALSE(crowd.edit(edit));
    switch (dice.between(0, 24)) {
    case 0: crowd.remove(someone[0]); break;
    case 1: crowd.teleport(someone[0], grid.centre(cell)); break;
    case 2: crowd.holdGround(someone); break;
    case 3: crowd.setProfile(someone[0], profile); break;
    case 4:
    case 5: crowd.order(someone, cell); break;
    case 6:
    case 7:
        send(crowd,
             {.at = grid.centre(dice.cellIn(grid)), .profile = profile, .leaves = dice.chance(50)},
             cell);
        break;
    default: break;
    }
    crowd.tick();
}

} // namespace

TEST_CASE("edits that concern nobody leave every step as it was", "[live-crowd]") {
    Dice dice(2);
    Level level = roomyLevel(dice, {256, 256});
    level.play.replanEvery = 0;
    const auto play = [&](bool togglesCorner) {
        Simulation crowd = valueOf(Simulation::create(level));
        for (int row = 0; row < 40; ++row)
            send(crowd, {.at = {3.5, 10.5 + 3 * row}, .speed = 12}, {200, 12 + 3 * row});
        for (int tick = 0; tick < 60 * ticksPerSecond; ++tick) {
            if (togglesCorner && tick % 5 == 0)
                REQUIRE_FALSE(crowd.edit(SetTerrain{{255, 255}, tick % 10 == 0 ? wall : plain}));
            crowd.tick();
        }
        CHECK(countIn(crowd, Agent::State::Waiting) == 0);
        CHECK(countIn(crowd, Agent::State::Arrived) > 30);
        return placesIn(crowd);
    };
    CHECK(play(true) == play(false));
}

TEST_CASE("all arrive, and none stands in a wall, with a wall built or removed on every tick",
          "[live-crowd]") {
    const bool isOneFlow = GENERATE(false, true);
    const Level level = valueOf(Level::create(sized(GENERATE(gridKinds[0], gridKinds[4]), 96, 96)));
    Simulation crowd = valueOf(Simulation::create(level));
    const std::vector<AgentId> ids =
        addBlock(crowd, level.grid, {2, 10, 4, 85}, {.leaves = isOneFlow});
    for (int index = 0; index < 150 && !isOneFlow; ++index)
        crowd.order(std::array{ids[index]}, {90 + index % 2 * 3, 84 - index / 2});
    if (isOneFlow) crowd.order(ids, {92, 48});
    Dice dice(7);
    std::vector<Cell> walls;
    int inWalls = 0;
    const Agent::State done = isOneFlow ? Agent::State::Left : Agent::State::Arrived;
    while (countIn(crowd, done) < 150 && crowd.ticks() < 120 * ticksPerSecond) {
        // Every other wall is built on someone.
        const Cell under = level.grid.cellAt(crowd.find(ids[dice.between(0, 149)])->at);
        const Cell cell = dice.chance(50) && under.x < 85
                              ? under
                              : Cell{dice.between(6, 85), dice.between(0, 95)};
        const bool builds = std::ssize(walls) < dice.between(100, 300);
        REQUIRE_FALSE(crowd.edit(
            SetTerrain{builds ? walls.emplace_back(cell) : walls.front(), builds ? wall : plain}));
        if (!builds) walls.erase(walls.begin());
        crowd.tick();
        for (const Agent& agent : crowd.agents())
            inWalls += crowd.world().level().cells.at(level.grid.cellAt(agent.at)) == wall ? 1 : 0;
    }
    CHECK(countIn(crowd, done) == 150);
    CHECK(inWalls == 0);
}

TEST_CASE("a unit waits at a door, opens it and shuts it again, and sight follows",
          "[live-crowd]") {
    Level level = levelFrom({"...#....", "........", "...#...."});
    level.objects = {{.id = ObjectId{1},
                      .at = {3.5, 1.5},
                      .body = Door{.openCost = 4, .key = "brass", .shutsAgain = true}}};
    level.profiles = {{.name = "keeper", .keys = {"brass"}}};
    Simulation crowd = valueOf(Simulation::create(level));
    const auto isSeenThrough = [&] {
        return crowd.world().sight()->look({{0.5, 1.5}}, {{7.5, 1.5}}).isClear();
    };
    const AgentId id = send(crowd, {.at = {0.5, 1.5}}, {7, 1});
    CHECK(kindsOf(eventsIn(crowd, 3)) == std::vector{Kind::Blocked});

    REQUIRE_FALSE(crowd.setProfile(id, "keeper"));
    CHECK(eventsIn(crowd, 0.9).empty());
    CHECK(crowd.find(id)->opening == ObjectId{1});
    CHECK(crowd.find(id)->at.x <= 3);
    CHECK_FALSE(isSeenThrough());
    CHECK(kindsOf(eventsIn(crowd, 0.5)) == std::vector{Kind::OpenedDoor});
    CHECK(isSeenThrough());
    const std::vector<Kind> later = kindsOf(eventsIn(crowd, 3));
    CHECK(std::ranges::is_permutation(later, std::array{Kind::ShutDoor, Kind::Arrived}));
    CHECK_FALSE(isSeenThrough());
}

TEST_CASE("a guard patrols through a door", "[live-crowd]") {
    Level level = levelFrom({"..#..", ".....", "..#.."});
    level.objects = {
        {.id = ObjectId{1}, .at = {2.5, 1.5}, .body = Door{.openCost = 1, .shutsAgain = true}},
        {.id = ObjectId{2}, .at = {0.5, 1.5}, .body = Unit{.patrol = {{{{4, 1}, 2}}}}}};
    Simulation crowd = valueOf(Simulation::create(level));
    const std::vector<Kind> kinds = kindsOf(eventsIn(crowd, 20));
    CHECK(std::ranges::count(kinds, Kind::OpenedDoor) >= 3);
    CHECK(std::ranges::count(kinds, Kind::Arrived) >= 3);
    CHECK(std::ranges::count(kinds, Kind::Blocked) == 0);
}

TEST_CASE("an agent of two by two passes a gap of two, and keeps its whole body from others",
          "[live-crowd]") {
    Level level = levelFrom({".....#......", "............", ".....#......", ".....#......",
                             "............", "............"});
    level.profiles = {{.name = "ogre", .size = 2}};
    Simulation crowd = valueOf(Simulation::create(level));
    const AgentId ogre = send(crowd, {.at = {0.5, 0.5}, .profile = "ogre"}, {9, 0});
    const AgentId other = send(crowd, {.at = {11.5, 5.5}}, {0, 5});
    double closest = HUGE_VAL;
    for (int tick = 0; tick < 15 * ticksPerSecond; ++tick) {
        crowd.tick();
        const Cell cell = level.grid.cellAt(crowd.find(ogre)->at);
        if (cell.x == 4 || cell.x == 5) REQUIRE(cell.y == 4);
        closest =
            std::min(closest, spaceBetween(crowd.find(ogre)->middle(), crowd.find(other)->at));
    }
    CHECK(countIn(crowd, Agent::State::Arrived) == 2);
    CHECK(closest >= 0.75 * (0.8 + 0.3) - 1e-9);
}

TEST_CASE("a game hears of a link in time to animate it", "[live-crowd]") {
    Level level = levelFrom({"..#.."});
    level.links = {{{1, 0}, {3, 0}, 6}};
    Simulation crowd = valueOf(Simulation::create(level));
    const AgentId id = send(crowd, {.at = {0.5, 0.5}}, {4, 0});
    const std::vector<AgentEvent> events = eventsIn(crowd, 4);
    REQUIRE(kindsOf(events) == std::vector{Kind::EnteredLink, Kind::LeftLink, Kind::Arrived});
    CHECK(events[0].agent == id);
    CHECK(events[0].at == Cell{1, 0});
    CHECK(events[0].to == Cell{3, 0});
    CHECK(events[0].seconds == Approx(1.5));
}

TEST_CASE("an agent is teleported, sped up, made to hold its ground and removed", "[live-crowd]") {
    Simulation crowd = valueOf(Simulation::create(levelFrom({"...#...", ".......", "...#..."})));
    const AgentId sentry = valueOf(crowd.add({.at = {3.5, 1.5}}));
    crowd.holdGround(std::array{sentry});
    const AgentId walker = send(crowd, {.at = {0.5, 1.5}}, {6, 1});
    CHECK(kindsOf(eventsIn(crowd, 3)) == std::vector{Kind::Blocked});
    CHECK(crowd.find(sentry)->at == Point{3.5, 1.5});

    crowd.remove(sentry);
    CHECK(crowd.find(sentry) == nullptr);
    CHECK(crowd.setSpeed(sentry, 2).has_value());
    CHECK(crowd.setSpeed(walker, -1).has_value());
    CHECK(crowd.teleport(walker, {7.5, 0}).has_value());
    REQUIRE_FALSE(crowd.teleport(walker, {0.5, 0.5}));
    REQUIRE_FALSE(crowd.setSpeed(walker, 1));
    CHECK(eventsIn(crowd, 4).empty());
    CHECK(crowd.find(walker)->at.x > 3.5);
    CHECK(kindsOf(eventsIn(crowd, 4)) == std::vector{Kind::Arrived});
}

TEST_CASE("ids are never used up or given out again", "[live-crowd]") {
    Simulation crowd = valueOf(Simulation::create(levelFrom({".."})));
    const bool removes = GENERATE(true, false);
    std::set<AgentId> ids;
    for (int round = 0; round < 110'000; ++round) {
        const auto id = crowd.add({.at = {0.5, 0.5}, .vitals = {.health = removes ? 1.0 : 0.0}});
        if (id) ids.insert(*id);
        if (id && removes) crowd.remove(*id);
    }
    CHECK(ids.size() == 110'000);
    CHECK(crowd.agents().size() == (removes ? 1 : maxAgents));
    CHECK(crowd.find(AgentId{0}) == nullptr);
    const AgentId last = send(crowd, {.at = {0.5, 0.5}}, {1, 0});
    CHECK(eventsIn(crowd, 2).at(0).agent == last);
}

TEST_CASE("avoidance alone takes a game's bodies past each other", "[live-crowd]") {
    const double seconds = GENERATE(1.0 / 60, 1.0 / 20);
    std::vector<MovingBody> bodies;
    std::vector<Point> goals;
    for (int index = 0; index < 16; ++index) {
        const Point heading{std::cos(index * std::numbers::pi / 8),
                            std::sin(index * std::numbers::pi / 8)};
        bodies.push_back({.at = {6 * heading.x, 6 * heading.y}});
        goals.push_back({-6 * heading.x, -6 * heading.y});
    }
    LocalAvoidance avoidance;
    double closest = HUGE_VAL;
    for (int step = 0; step * seconds < 20; ++step) {
        for (std::size_t index = 0; index < bodies.size(); ++index)
            bodies[index].wanted = {3 * (goals[index].x - bodies[index].at.x),
                                    3 * (goals[index].y - bodies[index].at.y)};
        const auto velocities = valueOf(avoidance.velocities(bodies, seconds));
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            MovingBody& body = bodies[index];
            body.velocity = velocities[index];
            body.at = {body.at.x + body.velocity.x * seconds,
                       body.at.y + body.velocity.y * seconds};
            for (const MovingBody& other : std::span(bodies).first(index))
                closest = std::min(closest, spaceBetween(body.at, other.at));
        }
    }
    CHECK(closest >= 0.45 - 1e-9);
    for (std::size_t index = 0; index < bodies.size(); ++index)
        CHECK(spaceBetween(bodies[index].at, goals[index]) < 0.1);

    const CostMap map = valueOf(CostMap::build(levelFrom({".#"})));
    bodies = {{.at = {0.7, 0.5}, .velocity = {4, 0}, .wanted = {4, 0}}};
    CHECK(valueOf(avoidance.velocities(bodies, seconds, &map))[0].x < 1e-6);
    bodies[0].at.x = NAN;
    CHECK_THAT(errorOf(avoidance.velocities(bodies, seconds)), has("body 0"));
}

TEST_CASE("a run that is saved and loaded midway ends in the same bytes", "[live-crowd]") {
    const int seed = GENERATE(range(0, 10));
    Dice dice(seed);
    Level level = levelWithRules(dice, sized(gridKinds[seed % 8], 70, 50));
    fillBlock(level, {20, 20, 34, 34}, plain);
    level.play.budget = 300; // So that searches are under way at any time.
    level.play.flowFrom = 10;
    level.play.coarseBeyond = 30;
    level.tables = {{.name = "kinds", .entries = {{"keeper", 1}, {"goat", 1, true}}, .pity = 2}};
    level.objects.push_back({.id = ObjectId{20},
                             .at = {26.5, 26.5},
                             .body = Spawn{.count = 30, .goal = {65, 45}, .table = "kinds"}});
    level.objects.push_back(
        {.id = ObjectId{21}, .at = {21.5, 21.5}, .body = Unit{.patrol = {{{{60, 5}}}}}});
    level.objects.push_back(
        {.id = ObjectId{22}, .at = {31.5, 21.5}, .body = Unit{.team = "scouts", .explores = true}});
    level.objects.push_back(
        {.id = ObjectId{23}, .at = {31.5, 31.5}, .body = Mover{.goal = {33, 31}}});
    level.objects.push_back({.id = ObjectId{24}, .at = {30.5, 29.5}, .body = Chest{"kinds", 3}});
    // The last two keep the bake's speed-ups, and one of those is loaded without the bake.
    const bool editsCells = seed < 8;
    const Navigation baked = valueOf(Navigation::fromBytes(valueOf(bake(level))));
    LiveNavigation world = valueOf(seed % 2 == 0 && editsCells ? LiveNavigation::create(level)
                                                               : LiveNavigation::create(baked));
    Simulation straight = valueOf(Simulation::create(world));
    const ObjectId crate = valueOf(world.addObstacle({}, {5.5, 5.5}));
    Simulation resumed = straight;
    Dice same = dice;
    for (int tick = 1; tick <= 300; ++tick) {
        playAtRandom(straight, dice, editsCells);
        playAtRandom(resumed, same, editsCells);
        std::ignore = world.costMap(tick % 2 == 0 ? "cart" : "goat"); // Questions change nothing.
        if (tick % 61 == 1)
            resumed =
                valueOf(Simulation::load(valueOf(resumed.save()), seed != 8 ? &baked : nullptr));
        CAPTURE(seed, tick);
        REQUIRE(placesIn(resumed) == placesIn(straight));
    }
    CHECK((valueOf(resumed.save()) == valueOf(straight.save())));
    CHECK_FALSE(resumed.world().removeObstacle(crate));
}

TEST_CASE("a save of format 1 goes on, and a damaged one is refused", "[live-crowd]") {
    std::vector<std::byte> saved =
        valueOf(readBinaryFile(WAYSMITH_SOURCE_DIR "/tests/data/version1.wssave", megabyte));
    Simulation crowd = valueOf(Simulation::load(saved));
    CHECK(crowd.ticks() == 10);
    CHECK(crowd.world().level().heights.at({1, 1}) == 2);
    CHECK(std::ranges::count(kindsOf(eventsIn(crowd, 20)), Kind::Arrived) >= 4);
    CHECK(valueOf(LiveNavigation::load(saved)).level().objects.size() == 3);
    CHECK_THAT(errorOf(Simulation::load(valueOf(crowd.world().save()))), has("a world alone"));

    saved[saved.size() / 2] ^= std::byte{1};
    CHECK_THAT(errorOf(Simulation::load(saved)), has("cut short or damaged"));
    CHECK_THAT(errorOf(LiveNavigation::load(std::span(saved).first(6))),
               has("cut short or damaged"));
    CHECK_THAT(errorOf(LiveNavigation::load({})), has("not a saved Waysmith world"));
}

} // namespace waysmith::test
