#include "support/catch.hpp"
#include "support/reference_sight.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/sight/provider.hpp>
#include <waysmith/tools/replay/fog_replay.hpp>

namespace waysmith::test {
namespace {

using EventKind = SightEvent::Kind;
using FogRows = std::vector<std::string>;

/// ? unknown, k known, e explored, V visible.
FogRows statesOf(const Fog& fog) {
    FogRows rows(fog.bounds().height());
    for (const Cell cell : cellsOf({fog.bounds().width(), fog.bounds().height()}))
        rows[cell.y] += std::string_view("?keV")[static_cast<std::size_t>(fog.stateAt(cell))];
    return rows;
}

Fog sampleFog() {
    Fog fog({4, 2});
    fog.see({0, 0}, FogSource{1});
    fog.see({1, 0}, FogSource{2});
    fog.advanceTo(2.5);
    fog.leave({1, 0});
    fog.tell({3, 1}, FogSource::Told);
    fog.advanceTo(4);
    return fog;
}

Level busyLevel(Dice& dice, const Grid& grid) {
    Level level = randomScenery(dice, grid, Scenery::Everything);
    level.sight.conditions.daylight = dice.chance(50) ? 0.1 : 1;
    level.sight.providers.push_back(
        {"area-scan", true, dice.between(0, 40), dice.chance(50), "red", {{"steps", 3}}});
    for (int count = 0; count < 6; ++count) {
        const Vision vision{dice.between(4, 12) / 2.0, dice.between(1, 6) * 60.0,
                            dice.between(0, 1) * 1.0};
        place(level, {.at = randomPoint(dice, grid),
                      .body = Unit{.team = count % 2 == 0 ? "red" : "blue", .vision = vision}});
        place(level,
              {.at = randomPoint(dice, grid), .facing = count * 35.0, .body = Door{.width = 3}});
        if (count < 3) place(level, {.at = randomPoint(dice, grid), .body = Light{.range = 9}});
    }
    return level;
}

SightEvent randomEvent(Dice& dice, const Level& level, double time) {
    const auto kind = static_cast<EventKind>(dice.chance(40) ? 2 : dice.between(0, 6));
    for (;;) {
        const LevelObject& object =
            level.objects[dice.between(0, static_cast<int>(level.objects.size()) - 1)];
        if (kind == EventKind::Door ? object.as<Door>() == nullptr : object.as<Unit>() == nullptr)
            continue;
        return {time,
                kind,
                object.id,
                randomPoint(dice, level.grid),
                dice.between(0, 7) * 45.0,
                dice.between(1, 3) * 1.0,
                dice.between(1, 4) * 1.0,
                dice.between(1, 10) / 10.0,
                dice.chance(50)};
    }
}

/// Writes an event into the level, so that a new world starts from its result.
void bakeIn(Level& level, const SightEvent& event) {
    LevelObject& object = *std::ranges::find(level.objects, event.object, &LevelObject::id);
    if (event.kind == EventKind::Move)
        std::tie(object.at, object.facing) = std::pair(event.at, event.facing);
    if (event.kind == EventKind::Door) std::get<Door>(object.body).open = event.open;
    if (event.kind == EventKind::Weather) level.sight.conditions.visibility = event.amount;
    if (event.kind == EventKind::Daylight) level.sight.conditions.daylight = event.amount;
    if (event.kind == EventKind::Skill) level.events.push_back(event);
}

struct Corridor {
    explicit Corridor(const FogRows& rows) : level(levelFrom(rows)) {}

    SightWorld start(double range) {
        scout = place(level, {.at = {0.5, 0.5}, .body = Unit{.vision = {range, 360}}});
        return valueOf(SightWorld::create(level));
    }

    Level level;
    ObjectId scout{};
};

} // namespace

TEST_CASE("after any events, cached fog equals a world made afresh", "[fog]") {
    std::size_t views = 0;
    for (int seed = 0; seed < 16; ++seed) {
        Dice dice(seed);
        Level now = busyLevel(dice, sized(gridKinds[seed % gridKinds.size()], 26, 20));
        SightWorld world = valueOf(SightWorld::create(now));
        const Fog& cached = world.trackFog("red");
        Fog before(now.grid);
        for (int second = 0; second < 40; ++second) {
            std::vector<SightEvent> news;
            for (int count = dice.between(0, 2); count > 0; --count) {
                const SightEvent event = randomEvent(dice, now, second);
                REQUIRE_FALSE(world.apply(event));
                bakeIn(now, event);
                if (event.kind >= EventKind::Tell) news.push_back(event);
            }
            views += world.update(second).views;

            SightWorld fresh = valueOf(SightWorld::create(now));
            const Fog& wanted = fresh.trackFog("red", &before);
            news.insert(news.end(), now.events.begin(), now.events.end());
            for (const SightEvent& event : news)
                REQUIRE_FALSE(fresh.apply(event));
            fresh.update(second);
            CAPTURE(seed, second);
            REQUIRE(statesOf(cached) == statesOf(wanted));
            REQUIRE(std::ranges::all_of(cellsOf(now.grid), [&](Cell cell) {
                return cached.at(cell).source == wanted.at(cell).source;
            }));
            before = wanted;
        }
    }
    CHECK(views < 16 * 40 * 3 / 2); // Under half of what a full recompute works out.
}

TEST_CASE("only watchers whose range holds a change look again, and areas can be subscribed to",
          "[fog]") {
    Level level = valueOf(Level::create({60, 5}));
    const ObjectId near = place(level, {.at = {2.5, 2.5}, .body = Unit{}});
    place(level, {.at = {50.5, 2.5}, .body = Unit{}});
    const ObjectId door = place(level, {.at = {6.5, 2.5}, .body = Door{}});
    SightWorld world = valueOf(SightWorld::create(level));
    const Fog& fog = world.trackFog("guards");
    std::vector<std::pair<EventKind, std::size_t>> heard;
    const Subscription subscription =
        world.subscribe({0, 0, 5, 5}, [&](const SightEvent& event, std::size_t watchers) {
            heard.emplace_back(event.kind, watchers);
        });
    const auto viewsAfter = [&](const SightEvent& event) {
        REQUIRE_FALSE(world.apply(event));
        return world.update(1).views;
    };
    CHECK(world.update(0).views == 2);
    CHECK(fog.stateAt({8, 2}) == FogState::Unknown);
    CHECK(viewsAfter({.kind = EventKind::Door, .object = door}) == 1);
    CHECK(fog.stateAt({8, 2}) == FogState::Visible);
    CHECK(viewsAfter({.kind = EventKind::Door, .object = door}) == 0);
    CHECK(viewsAfter({.object = near, .at = {2.9, 2.5}}) == 0);
    CHECK(viewsAfter({.object = near, .at = {20.5, 2.5}}) == 1);
    CHECK(viewsAfter({.object = near, .at = {21.5, 2.5}}) == 1);
    CHECK(viewsAfter({.kind = EventKind::Weather, .amount = 0.5}) == 2);
    world.unsubscribe(subscription);
    CHECK(viewsAfter({.kind = EventKind::Daylight, .amount = 0}) == 2);
    CHECK(heard ==
          decltype(heard){{EventKind::Move, 0}, {EventKind::Move, 1}, {EventKind::Weather, 2}});
    CHECK_THAT(world.apply({.object = door})->cause, has("no unit has the id 3"));
    CHECK_THAT(world.apply({.object = near, .at = {NAN, 1}})->cause,
               has("must be on the 60 x 5 map"));
}

TEST_CASE("explored is permanent, and what was told can be withdrawn", "[fog]") {
    Corridor corridor({".........."});
    SightWorld world = corridor.start(1);
    const Fog& fog = world.trackFog(corridor.scout);
    const auto after = [&](SightEvent event) {
        event.object = corridor.scout;
        REQUIRE_FALSE(world.apply(event));
        world.update(event.time);
        return statesOf(fog)[0];
    };
    CHECK(after({0, EventKind::Tell, {}, {3.5, 0.5}, 0, 2}) == "VVkkkk????");
    CHECK(after({2, EventKind::Move, {}, {2.5, 0.5}}) == "eVVVkk????");
    CHECK(after({3, EventKind::Skill, {}, {8.5, 0.5}, 0, 1, 2}) == "eVVVkk?VVV");
    CHECK(fog.at({8, 0}) == FogCell{FogState::Visible, FogSource{1}});
    CHECK(after({5, EventKind::Withdraw, {}, {0.5, 0.5}, 0, 4}) == "eVVV?k?eee");
    CHECK(fog.at({0, 0}) == FogCell{FogState::Explored, FogSource{0}, 3});
    CHECK(fog.at({5, 0}) == FogCell{FogState::Known, FogSource::Told, 5});
    CHECK(nearestUnexplored(fog, valueOf(CostMap::build(corridor.level)), {8, 0}) == Cell{6, 0});
}

TEST_CASE("an area scan spreads round corners, and priority settles who has a cell", "[fog]") {
    Corridor corridor({"....", "###.", "....", "...."});
    const int priority = GENERATE(0, 99);
    corridor.level.sight.providers.push_back(
        {"Area-Scan", true, priority, true, {}, {{"STEPS", 6}}});
    SightWorld world = corridor.start(9);
    const Fog& fog = world.trackFog("guards");
    world.update(0);
    CHECK(statesOf(fog) == (priority == 0 ? FogRows{"VVVV", "VVVk", "??kk", "???k"}
                                          : FogRows{"kkkk", "kkkk", "??kk", "???k"}));
}

TEST_CASE("in the dark, only what is near or lit is seen", "[fog]") {
    Corridor corridor({".......#"});
    corridor.level.sight.conditions.daylight = 0;
    place(corridor.level, {.at = {6.5, 0.5}, .body = Light{.range = 2}});
    SightWorld world = corridor.start(9);
    const Fog& fog = world.trackFog("guards");
    world.update(0);
    CHECK(statesOf(fog)[0] == "V????VVV");
}

TEST_CASE("the nearest unexplored cell is the nearest by path", "[fog]") {
    const Level level = levelFrom({".#.", ".#.", "..."});
    const CostMap map = valueOf(CostMap::build(level));
    Fog fog(level.grid);
    for (const Cell cell : {Cell{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}})
        fog.see(cell, {});
    CHECK(nearestUnexplored(fog, map, {0, 0}) == Cell{2, 1});
    for (const Cell cell : {Cell{2, 1}, {2, 0}})
        fog.see(cell, {});
    CHECK_FALSE(nearestUnexplored(fog, map, {0, 0}));
    CHECK_FALSE(nearestUnexplored(fog, map, {9, 9}));
}

TEST_CASE("ages stay within their stated error however long the game is", "[fog]") {
    Fog fog({300, 1});
    const auto timeOf = [](int x) { return std::pow(1.05, x); };
    for (int x = 0; x < 300; ++x) {
        fog.advanceTo(timeOf(x));
        fog.tell({x, 0}, FogSource::Told);
        for (int earlier = 0; earlier <= x; earlier += 7)
            REQUIRE(
                fog.at({earlier, 0}).age ==
                Approx(fog.time() - timeOf(earlier)).margin(std::max(1.0 / 16, fog.time() / 512)));
    }
    CHECK(fog.bytes() == 600);
}

TEST_CASE("merged fog has the better state, and of equal ones the fresher", "[fog]") {
    Fog other({4, 2});
    other.advanceTo(3);
    for (const Cell cell : {Cell{0, 0}, {1, 0}, {3, 1}}) {
        other.see(cell, FogSource{5});
        other.leave(cell);
    }
    Fog merged = sampleFog();
    REQUIRE(merged.merge(other));
    CHECK(statesOf(merged) == FogRows{"Ve??", "???e"});
    CHECK(merged.at({1, 0}) == FogCell{FogState::Explored, FogSource{5}, 1});
    CHECK_FALSE(merged.merge(Fog({2, 4})));
}

TEST_CASE("fog saves and loads, and a damaged file is refused", "[fog]") {
    const Grid grid{4, 2};
    const std::vector<std::byte> saved =
        valueOf(readBinaryFile(WAYSMITH_SOURCE_DIR "/tests/data/version1.wsfog", megabyte));
    CHECK(sampleFog().toBytes() == saved);
    CHECK(valueOf(Fog::fromBytes(saved, grid)) == sampleFog());
    CHECK_THAT(errorOf(Fog::fromBytes(saved, {2, 4}, "a.wsfog")),
               has("a.wsfog: byte 8: the fog is for a 4 x 2 map"));
    for (std::size_t at = 0; at < saved.size(); ++at) {
        std::vector<std::byte> damaged = saved;
        damaged[at] ^= std::byte{0x10};
        REQUIRE_FALSE(Fog::fromBytes(damaged, grid));
        REQUIRE_FALSE(Fog::fromBytes(std::span(saved).first(at), grid));
    }
    Fog large({400, 400});
    large.tell({399, 399}, FogSource::Told);
    CHECK(valueOf(Fog::fromBytes(large.toBytes(), {400, 400})) == large);
}

} // namespace waysmith::test
