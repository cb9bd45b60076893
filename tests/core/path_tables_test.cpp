#include "search/dissection_search.hpp"
#include "search/even_ground.hpp"
#include "search/line_walk.hpp"
#include "search/tile_search.hpp"
#include "support/floors.hpp"
#include "support/random_edits.hpp"
#include "support/table_checks.hpp"
#include "world/world.hpp"

#include <waysmith/play/simulation.hpp>

namespace waysmith::test {
namespace {

PathTables::Pointer tablesFor(const CostMap& map, const TableLimits& limits,
                              const PathTables::Pointer& old = nullptr,
                              std::vector<CellRect> changes = {}) {
    TableBuilder builder(detail::Inside<CostMap>::field(map), limits, old, std::move(changes));
    while (!builder.isDone())
        builder.advance(500);
    return builder.result();
}

/// Without the first try by A* or the last, so that the tables alone answer.
void checkTables(const PathTables& tables, const CostMap& map, const Level& level,
                 const std::string& profile, Dice& dice) {
    const Cell start = openCellIn(dice, map);
    if (!map.stepCost(start)) return;
    const ReferenceSearch reference(level, profile);
    const std::vector<double> costs = reference.costsFrom(start);
    DissectionSearch dissection;
    TileSearch tiles;
    TableSearch& search = tables.dissection ? static_cast<TableSearch&>(dissection) : tiles;
    for (int goals = 0; goals < 16; ++goals) {
        const Cell goal = goals == 0 ? start : openCellIn(dice, map);
        if (!map.stepCost(goal)) continue;
        CAPTURE(start, goal);
        search.begin(fieldOf(map), tables, {start, goal}, nullptr);
        while (!search.run(37)) {
        }
        Path path;
        const double best = costs[goal.y * map.grid().width + goal.x];
        REQUIRE(search.extract(path) == std::isfinite(best));
        if (!std::isfinite(best)) continue;
        REQUIRE((path.cells.front() == start && path.cells.back() == goal));
        REQUIRE(path.cost == Approx(best).epsilon(1e-6));
        REQUIRE(reference.costAlong(path.cells) == Approx(best).epsilon(1e-6));
    }
}

Level mixedLevel(Dice& dice, int trial, int side) {
    const Grid grid =
        sized(gridKinds[trial % 8], dice.between(side / 2, side), dice.between(side / 2, side));
    if (trial % 3 == 0)
        return randomFloors(dice, sized(grid, grid.width * 3 / 4, grid.height * 3 / 4),
                            dice.between(2, 3));
    Level level = levelWithRules(dice, grid);
    addRandomBarriers(dice, level, 60);
    for (int links = dice.between(0, 12); links > 0; --links)
        level.links.push_back(
            {dice.cellIn(grid), dice.cellIn(grid), dice.between(1, 900) / 97.0, dice.chance(40)});
    return level;
}

/// The reference does not know how a radius or a size reaches over a join.
std::string anyProfileOf(const Level& level, Dice& dice) {
    const std::vector<std::string> names = level.profileNames();
    return names[dice.between(0, level.grid.hasFloors() ? 1 : static_cast<int>(names.size()) - 1)];
}

/// One that is refused, such as between floors, is left out.
void editAtRandom(LiveNavigation& world, Dice& dice, int count) {
    for (; count > 0; --count) {
        const Level& level = world.level();
        const bool joins = level.grid.hasFloors() && dice.chance(15);
        std::ignore =
            world.edit(joins ? AddJoin{randomJoin(dice, level.grid)} : randomEdit(dice, level));
    }
}

} // namespace

TEST_CASE("each build of the tables' loops gives the least sums", "[tables]") {
    Dice dice(190);
    const auto anyLength = [&] {
        return dice.chance(20) ? unreached : static_cast<Length>(dice.between(0, 2'000'000'000));
    };
    for (int trial = 0; trial < 200; ++trial) {
        const auto width = static_cast<std::size_t>(trial % 2 == 0 ? dice.between(1, 100)
                                                                   : 8 * dice.between(1, 32));
        std::vector table(dice.between(0, 20), std::vector<Length>(width));
        std::vector<Length> least(width, unreached);
        const std::array everyBlock{static_cast<Length>((std::uint64_t{1} << width / 8) - 1)};
        std::vector<TableRow> rows;
        std::vector<SparseRow> sparse;
        for (std::vector<Length>& row : table) {
            std::ranges::generate(row, anyLength);
            rows.push_back({row.data(), anyLength()});
            sparse.push_back({everyBlock.data(), row.data(), rows.back().before});
            for (std::size_t index = 0; index < width; ++index)
                least[index] = std::min(least[index], row[index] + rows.back().before);
        }
        for (const MinPlus& build : minPlusBuilds()) {
            std::vector<Length> lengths(width, unreached);
            build.relax(lengths, rows);
            REQUIRE(lengths == least);
            if (width % 8 != 0) continue;
            lengths.assign(width, unreached);
            build.relaxSparse(lengths, sparse);
            REQUIRE(lengths == least);
        }
    }
    Spread spread{5,
                  std::vector<Spread::Lengths>(25),
                  std::vector<Spread::Entrances>(25),
                  {6, 7, 8, 11, 13, 16, 17, 18},
                  std::vector<std::uint8_t>(25, 1)};
    for (std::size_t cell = 0; cell < 25; ++cell) {
        std::ranges::generate(spread.lengths[cell], anyLength);
        std::ranges::generate(spread.entrances[cell], anyLength);
    }
    Spread fastest = spread;
    CHECK(minPlusBuilds().front().sweep(spread, false));
    CHECK(minPlus().sweep(fastest, false));
    CHECK(fastest.lengths == spread.lengths);
}

TEST_CASE("tables agree with Dijkstra, and repaired ones are just those of a fresh build",
          "[tables]") {
    Dice dice(191);
    std::set<int> grains;
    for (int trial = 0; trial < 40; ++trial) {
        const bool isTiled = trial % 5 == 4;
        const int side = isTiled ? 140 : 60;
        const TableLimits limits{1'000'000'000, 0, std::size_t{400} >> trial / 2 % 4, 0,
                                 isTiled ? 0 : 28};
        auto world = valueOf(LiveNavigation::create(mixedLevel(dice, trial, trial < 3 ? 6 : side)));
        const std::string profile = anyProfileOf(world.level(), dice);
        World& inside = worldOf(world);
        const std::size_t number = valueOf(inside.mapNumber(profile));
        std::size_t read = inside.changesOf(number).count();
        CostMap map = inside.map(number);
        PathTables::Pointer tables = tablesFor(map, limits);
        for (int round = 0; round < (isTiled ? 2 : 4); ++round) {
            CAPTURE(trial, kindName(map.grid()), profile, round, tables->grain);
            grains.insert(tables->grain);
            checkTables(*tables, map, world.level(), profile, dice);
            editAtRandom(world, dice, dice.between(1, 12));
            std::vector<CellRect> changes;
            for (const CostChange& change :
                 inside.changesOf(number).since(read, {map.grid().bounds()}))
                changes.push_back(change.cells);
            const CostMap before = std::exchange(map, inside.map(number));
            addEndsOfUnlikeLinks(fieldOf(before).links().all(), fieldOf(map), changes);
            tables = tablesFor(map, limits, tables, changes);
            REQUIRE((wordsOf(*tables) == wordsOf(*tablesFor(map, limits))));
        }
    }
    CHECK(grains.contains(0));
    CHECK(grains.size() >= 3);
}

TEST_CASE("a world's paths equal Dijkstra's before, during and after repairs", "[tables]") {
    Dice dice(192);
    int sped = 0;
    int spedWhileStale = 0;
    for (int trial = 0; trial < 10; ++trial) {
        const Level level = mixedLevel(dice, trial, 130);
        const std::string profile = anyProfileOf(level, dice);
        CAPTURE(trial, kindName(level.grid));
        auto world = valueOf(trial % 4 == 1 ? LiveNavigation::create(navigationOf(level))
                                            : LiveNavigation::create(level));
        const auto check = [&](const Situation& situation = {}) {
            const CostMap map = valueOf(world.costMap(profile));
            return checkPathsOn(situation.blocked.empty() ? map : map.with(situation),
                                world.level(), profile, dice, 12, situation);
        };
        world.repairSpeedUps(0);
        sped += check();
        world.repairSpeedUps(5000);
        editAtRandom(world, dice, 5);
        sped += check();
        REQUIRE(world.repairSpeedUps(SIZE_MAX));
        sped +=
            check({.blocked = {cellOnAFloor(dice, level.grid), cellOnAFloor(dice, level.grid)}});
        for (int walls = 0; walls < 40; ++walls)
            REQUIRE_FALSE(world.edit(SetTerrain{cellOnAFloor(dice, level.grid), wall}));
        world.repairSpeedUps(300);
        spedWhileStale += check();
        editAtRandom(world, dice, 20);
        while (!world.repairSpeedUps(20'000)) {
        }
        sped += check();
    }
    CHECK(sped > 20);
    CHECK(spedWhileStale > 5);
}

TEST_CASE("long searches earn a world its speed-up and its repairs, and short ones cost it nothing",
          "[tables]") {
    const Level level = windingLevel(swamp);
    auto world = valueOf(LiveNavigation::create(level));
    PathFinder finder;
    const auto ask = [&](const Query& query) {
        return finder.find(valueOf(world.costMap()), query).algorithm;
    };
    for (int asked = 0; asked < 500; ++asked)
        REQUIRE(ask({{1, 1}, {5, 9}}) == Algorithm::AStar);
    CHECK(speedUpOf(valueOf(world.costMap()))->isEmpty());
    int asked = 0;
    while (ask(acrossOf(level)) != Algorithm::Baked)
        REQUIRE(++asked < 20);
    CHECK(finder.path().cells ==
          PathFinder().find(valueOf(navigationOf(level).costMap()), acrossOf(level)).cells);
    CHECK(ask({{1, 1}, {5, 9}}) == Algorithm::AStar);
    for (int more = 0; more < 20; ++more)
        ask(acrossOf(level));
    REQUIRE_FALSE(world.edit(SetTerrain{{70, 30}, road}));
    CHECK(ask(acrossOf(level)) == Algorithm::Baked);

    world.repairSpeedUps(0);
    REQUIRE_FALSE(world.edit(SetTerrain{{71, 30}, road}));
    for (int more = 0; more < 20; ++more)
        CHECK(ask(acrossOf(level)) == Algorithm::AStar);
}

TEST_CASE("a path that costs more than tables can hold is still the cheapest", "[tables]") {
    Level level = windingLevel(swamp);
    for (int y = 0; y < level.grid.height; ++y)
        level.cells.set({70, y}, wall);
    level.links = {{{69, 5}, {71, 5}, 200'000}, {{69, 50}, {71, 50}, 100'000}};
    const CostMap map = valueOf(navigationOf(level).costMap());
    REQUIRE(speedUpOf(map)->tables);
    const Query query = acrossOf(level);
    CHECK(PathFinder().find(map, query).cost ==
          Approx(pathOn(level, query.start, query.goal).cost).epsilon(1e-9));
}

TEST_CASE("the memory allowed decides between a dissection, tiles and none", "[tables]") {
    Level level = valueOf(Level::create({200, 200}));
    level.cells.set({9, 9}, swamp);
    const auto tablesWithin = [&](int megabytes) {
        level.bake.megabytes = megabytes;
        const CostMap map = valueOf(navigationOf(level).costMap());
        auto tables = speedUpOf(map) != nullptr ? speedUpOf(map)->tables : nullptr;
        CHECK((tables ? tables->bytes() : 0) <= static_cast<std::size_t>(megabytes) * 1'000'000);
        return tables;
    };
    CHECK(tablesWithin(50)->dissection);
    CHECK_FALSE(tablesWithin(2)->tiles.empty());
    CHECK_FALSE(tablesWithin(1));
    auto world = valueOf(LiveNavigation::create(navigationOf(level)));
    REQUIRE_FALSE(world.buildSpeedUp());
    CHECK(speedUpOf(valueOf(world.costMap()))->isEmpty());
}

TEST_CASE("agents use tables that ticks make and repair, and a save goes on exactly", "[tables]") {
    const bool isBaked = GENERATE(false, true);
    Level level = windingLevel(swamp);
    level.play.budget = 1500;
    const Navigation baked = navigationOf(level);
    const auto start = [&] {
        auto world =
            valueOf(isBaked ? LiveNavigation::create(baked) : LiveNavigation::create(level));
        Simulation crowd = valueOf(Simulation::create(world));
        for (int agent = 0; agent < 6; ++agent)
            valueOf(crowd.add({.at = {2.5 + 2 * agent, 1.5}}));
        return crowd;
    };
    std::array crowds{start(), start()};
    Dice dice(193);
    for (int tick = 0; tick < 330; ++tick) {
        const SetTerrain edit{dice.cellIn(level.grid), tick % 2 == 0 ? road : forest};
        const Cell goal{dice.between(141, 148), dice.between(1, 58)};
        for (Simulation& crowd : crowds) {
            if (tick % 45 == 44) REQUIRE_FALSE(crowd.edit(edit));
            if (tick % 11 == 0) crowd.order(std::array{crowd.agents()[tick % 6].id}, goal);
            crowd.tick();
        }
        if (tick % 44 != 0) continue;
        CAPTURE(isBaked, tick);
        const std::vector<std::byte> saved = valueOf(crowds[1].save());
        REQUIRE((saved == valueOf(crowds[0].save())));
        crowds[1] = valueOf(Simulation::load(saved, tick % 88 == 0 ? &baked : nullptr));
    }
    for (int tick = 0; tick < 300; ++tick)
        crowds[0].tick();
    crowds[0].order(std::array{valueOf(crowds[0].add({.at = {148.5, 58.5}}))}, {1, 1});
    // A* alone would need several ticks' budget for this.
    const TickReport& report = crowds[0].tick();
    CHECK((report.searches > 0 && report.waiting == 0));
}

TEST_CASE("a line that skips even ground costs what one that walks it does", "[tables]") {
    Dice dice(194);
    for (const Grid kind : gridKinds) {
        auto world = valueOf(LiveNavigation::create(valueOf(Level::create(sized(kind, 170, 131)))));
        for (int round = 0; round < 6; ++round) {
            const CostMap map = valueOf(world.costMap());
            const LineWalk skipping(fieldOf(map), &fieldOf(map).derived<EvenGround>());
            const LineWalk walking(fieldOf(map));
            for (int line = 0; line < 300; ++line) {
                const Cell first = dice.cellIn(map.grid());
                const int side = std::min(169 - first.x, 130 - first.y);
                const Cell last = line % 4 == 0 ? first + Cell{side, line % 8 == 0 ? side : 0}
                                                : dice.cellIn(map.grid());
                CAPTURE(kindName(kind), round, first, last);
                const auto costBy = [&](const LineWalk& lines) {
                    return std::min(1e9,
                                    lines.cost(map.grid().centre(first), map.grid().centre(last)));
                };
                REQUIRE(costBy(skipping) == Approx(costBy(walking)).epsilon(1e-7));
            }
            editAtRandom(world, dice, 12);
        }
    }
}

TEST_CASE("a line from the edge between two hexes costs its length", "[tables]") {
    Dice dice(195);
    for (const Grid kind : std::span(gridKinds).last(4)) {
        const CostMap map = mapOf(valueOf(Level::create(sized(kind, 40, 40))));
        const Grid& grid = map.grid();
        const LineWalk lines(fieldOf(map));
        for (int line = 0; line < 100; ++line) {
            const Cell first = Cell{5, 5} + dice.cellIn({30, 30});
            const Point from =
                (grid.centre(first) + grid.centre(Compass(grid.layout).beyond(first, line % 6))) *
                0.5;
            const Point to = grid.centre(Cell{5, 5} + dice.cellIn({30, 30}));
            REQUIRE(lines.cost(from, to) == Approx(distanceBetween(from, to)));
        }
    }
}

} // namespace waysmith::test
