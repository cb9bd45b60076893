#include "support/crowds.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/level/object_kinds.hpp>

using namespace waysmith;
using namespace waysmith::test;

namespace {

LevelObject placed(ObjectKind kind, std::uint32_t id, Point at) {
    LevelObject object = blankObject(kind);
    object.id = ObjectId{id};
    object.at = at;
    return object;
}

} // namespace

TEST_CASE("a guard patrols, notices, chases, searches and returns", "[guards]") {
    Level level = valueOf(Level::create({40, 20}));
    fillBlock(level, {20, 0, 21, 14}, wall);
    level.objects = {placed(ObjectKind::Npc, 1, {2.5, 10.5}),
                     placed(ObjectKind::Player, 2, {16.5, 10.5})};
    std::get<Unit>(level.objects[0].body).patrol.stops = {{{12, 10}, 1}};
    Simulation simulation = valueOf(Simulation::create(level));
    using Duty = Agent::Duty;
    std::vector<Duty> duties{Duty::Patrolling};
    for (int tick = 0; tick < 40 * ticksPerSecond; ++tick) {
        simulation.tick();
        const Duty duty = simulation.agents()[0].duty;
        if (duty == duties.back()) continue;
        duties.push_back(duty);
        if (duty == Duty::Chasing) simulation.order(std::array{AgentId{1}}, {24, 1});
    }
    REQUIRE(duties.size() >= 6);
    CHECK(std::vector(duties.begin(), duties.begin() + 4) ==
          std::vector{Duty::Patrolling, Duty::Noticing, Duty::Chasing, Duty::Searching});
    CHECK(std::vector(duties.end() - 3, duties.end()) ==
          std::vector{Duty::Searching, Duty::Returning, Duty::Patrolling});
    CHECK(simulation.agents()[0].at.x < 13);
}

TEST_CASE("a scout sees all that it can reach", "[guards]") {
    for (const Grid kind : {Grid{}, Grid{.layout = Layout::OddR}}) {
        Level level = valueOf(Level::create(sized(kind, 30, 20)));
        fillBlock(level, {10, 0, 11, 15}, wall);
        fillBlock(level, {24, 0, 25, 20}, wall);
        level.objects = {placed(ObjectKind::Npc, 1, level.grid.centre({2, 2}))};
        std::get<Unit>(level.objects[0].body).explores = true;
        Simulation simulation = valueOf(Simulation::create(level));
        for (int tick = 0; tick < 180 * ticksPerSecond; ++tick)
            simulation.tick();
        const Fog& fog = *simulation.fogOf("guards");
        for (const Cell cell : cellsOf(level.grid)) {
            if (level.cells.at(cell) == plain)
                REQUIRE((fog.stateAt(cell) >= FogState::Explored) == (cell.x < 24));
        }
    }
}

TEST_CASE("a steered player slides along a wall, opens a chest, and casts a skill", "[guards]") {
    Level level = valueOf(Level::create({20, 6}));
    level.tables = {{"gold", {{"coin"}}}};
    level.objects = {placed(ObjectKind::Player, 1, {1.5, 2.5}),
                     placed(ObjectKind::Chest, 2, {9.5, 0.5}),
                     placed(ObjectKind::Npc, 3, {15.5, 3.5})};
    level.objects[1].body = Chest{"Gold", 2};
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.steer(AgentId{0}, {1, -1});
    Witness witness;
    witness.watch(simulation, level, 4);
    witness.check();
    const Point at = simulation.agents()[0].at;
    CHECK(at.y == Approx(0.3));
    CHECK(simulation.isOpen(ObjectId{2}));
    REQUIRE(simulation.drops().size() == 2);
    CHECK(simulation.drops()[0].entry == "coin");

    const Aim aim{at, {15.5, 3.5}, "players", 0};
    CHECK(simulation.cast({.damage = 60}, aim).hits == std::vector<std::size_t>{1});
    CHECK(simulation.agents()[1].vitals.health == 40);
    simulation.cast({.damage = 60}, aim);
    CHECK(simulation.agents()[1].state == Agent::State::Dead);
    CHECK(simulation.targets({}, aim).verdictOn(1) == Verdict::Dead);
}

TEST_CASE("the sample of a level for play opens whole, and saves to the same bytes", "[guards]") {
    const std::string text =
        valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version1-play.wslevel"));
    const Level level = valueOf(parseLevel(text));
    CHECK(valueOf(levelText(level)) == text);
    CHECK(*level.objects.at(0).as<Spawn>() ==
          Spawn{3, {10, 1}, Formation::Wedge, true, "red", 3, {}, "ranks"});
    CHECK(level.objects.at(3).as<Unit>()->vitals == Vitals{40, 2, 1, true});
    CHECK(level.skills.at(0).order == Skill::Order::Health);
    CHECK(level.tables.at(0).entries.at(1) == LootEntry{"captain", 0.5, true});
    CHECK(level.play == PlaySettings{7, 500, 2, 50, 10});
}

TEST_CASE("all that play adds to a level is saved and read again", "[guards]") {
    Level level = valueOf(Level::create({20, 6}));
    level.profiles = {{"boat"}};
    level.tables = {{"kinds", {{"boat", 2}, {"hero", 0.5, true}}, 9}};
    level.skills = {
        {.name = "arc", .area = Skill::Area::Chain, .faction = Skill::Faction::All, .limit = 3}};
    level.play.seed = 7;
    level.objects = {
        {.id = ObjectId{1}, .body = Spawn{20, {9, 3}, Formation::Wedge, true, "a", 3, "", "kinds"}},
        {.id = ObjectId{2}, .body = Chest{"kinds", 3}},
        {.id = ObjectId{3}, .at = {15, 3}, .body = Mover{{4, 4}, 2, 1, 0}}};
    std::string text = valueOf(levelText(level));
    CHECK(valueOf(parseLevel(text)) == level);

    const Simulation simulation = valueOf(Simulation::create(level));
    CHECK(simulation.drops().size() == 20);
    for (const Agent& agent : simulation.agents())
        CHECK(agent.profile == (agent.name == "boat" ? "boat" : ""));

    const auto errorWith = [&](const std::string& old, const std::string& fresh) {
        return errorOf(parseLevel(std::string(text).replace(text.find(old), old.size(), fresh)));
    };
    CHECK_THAT(errorWith("0.5,", "-1,"), has("table \"kinds\": \"hero\" has the weight -1"));
    CHECK_THAT(errorWith("0.5,", "\"lots\","), has("entry \"hero\""));
    CHECK_THAT(errorWith("wedge", "ring"), has("one of loose, line"));
}
