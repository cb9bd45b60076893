// What an edit costs on small and large maps, and how agents fare while the map changes.
#include "support/levels.hpp"

#include <waysmith/play/simulation.hpp>
#include <waysmith/search/path_finder.hpp>

#include <malloc.h>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <deque>

namespace waysmith::bench {
namespace {

using test::Dice, test::plain, test::wall;

/// Of the processor, for this thread.
template <class Work>
double microsecondsOf(const Work& work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
    };
    const double began = now();
    work();
    return now() - began;
}

bool holds(bool isMet) {
    std::printf("%s\n", isMet ? "" : "  MISSED");
    return isMet;
}

/// One cell in ten is a wall.
Level rubble(int side, bool isPainted = false) {
    Level level = *Level::create({side, side});
    Dice dice(1);
    forEachCell(level.grid.bounds(), [&](Cell cell) {
        const bool isGrass = isPainted && (cell.x / 16 + cell.y / 16) % 3 == 0;
        const TerrainId ground = isGrass ? test::grass : plain;
        level.cells.set(cell, dice.chance(10) ? wall : ground);
    });
    return level;
}

/// Flips a cell at random, and finds a path of 20 cells past it. Each flip is undone some time
/// later.
class Builder {
public:
    explicit Builder(const Level& level)
        : world(*LiveNavigation::create(level)), side_(level.grid.width) {}

    void flipAndAsk() {
        Cell cell{dice_.between(10, side_ - 11), dice_.between(0, side_ - 1)};
        if (flipped_.size() < 100) {
            flipped_.push_back(cell);
        } else {
            cell = flipped_.front();
            flipped_.pop_front();
        }
        world.edit(SetTerrain{cell, world.level().cells.at(cell) == wall ? plain : wall});
        finder_.find(*world.costMap(), {cell - Cell{10, 0}, cell + Cell{10, 0}});
    }

    double microsecondsEach(int count) {
        return microsecondsOf([&] {
                   for (int done = 0; done < count; ++done)
                       flipAndAsk();
               }) /
               count;
    }

    LiveNavigation world;

private:
    int side_;
    Dice dice_{2};
    PathFinder finder_;
    std::deque<Cell> flipped_;
};

bool timeEdits(bool isPainted) {
    std::printf("%s: microseconds for a one-cell edit and a 20-cell path, at random places\n",
                isPainted ? "Painted" : "One cost");
    std::map<int, double> each;
    double rebuild = HUGE_VAL;
    for (const int side : {256, 2048, 4096}) {
        const Level level = rubble(side, isPainted);
        Builder builder(level);
        builder.microsecondsEach(200'000); // Until the finder's scratch is paged in.
        each[side] = std::min({builder.microsecondsEach(20'000), builder.microsecondsEach(20'000),
                               builder.microsecondsEach(20'000)});
        double slowest = 0;
        for (int done = 0; done < 20'000; ++done)
            slowest = std::max(slowest, builder.microsecondsEach(1));
        std::printf("  %4d: mean %.1f, slowest %.0f\n", side, each[side], slowest);
        for (int round = 0; round < 3 && side == 2048; ++round)
            rebuild =
                std::min(rebuild, microsecondsOf([&] { std::ignore = CostMap::build(level); }));
    }
    std::printf("  4096 over 256: %.2f (at most 2)", each[4096] / each[256]);
    const bool scales = holds(each[4096] <= 2 * each[256]);
    std::printf("  a rebuild at 2048, %.0f ms, over an edit: %.0f (at least 1000)", rebuild / 1000,
                rebuild / each[2048]);
    return holds(rebuild >= 1000 * each[2048]) && scales;
}

void timeSplit() {
    std::printf("The last cell of a wall that splits the map in half, in microseconds:");
    for (const int side : {256, 2048, 4096}) {
        Level level = rubble(side);
        forEachCell({side / 2, 0, side / 2 + 1, side},
                    [&](Cell cell) { level.cells.set(cell, wall); });
        const Cell gap{side / 2, side / 3};
        level.cells.fillRow(gap - Cell{8, 0}, 17, plain);
        LiveNavigation world = *LiveNavigation::create(level);
        double slowest = 0;
        std::ignore = world.costMap();
        for (int round = 0; round < 20; ++round) {
            slowest = std::max(slowest, microsecondsOf([&] {
                                   world.edit(SetTerrain{gap, round % 2 == 0 ? wall : plain});
                                   if (world.costMap()->inSameRegion(
                                           gap - Cell{8, 0}, gap + Cell{8, 0}) == (round % 2 == 0))
                                       std::abort();
                               }));
        }
        std::printf("  %d: %.0f", side, slowest);
    }
    std::printf("\n");
}

bool weighEdits() {
    const auto megabytes = [] {
        return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
    };
    Builder builder(rubble(1024));
    std::optional<CostMap> held;
    const auto edit = [&](int count) {
        for (int done = 0; done < count; ++done) {
            builder.flipAndAsk();
            if (done % 50 == 0) held = *builder.world.costMap();
        }
    };
    edit(50'000);
    const double before = megabytes();
    edit(1'000'000);
    std::printf("A million edits on 1024, under a reader: from %.1f MB to %.1f (at most 2%% more)",
                before, megabytes());
    return holds(megabytes() <= before * 1.02);
}

std::vector<AgentId> addColumns(Simulation& crowd, int count) {
    std::vector<AgentId> ids(count);
    for (int index = 0; index < count; ++index)
        ids[index] = *crowd.add({.at = {2.5 + index % 2 * 2, 6.5 + std::floor(index / 2.0)}});
    return ids;
}

/// The sides are clear, for the agents to start and end on.
Level arena(bool isPainted) {
    Level level = rubble(512, isPainted);
    for (int y = 0; y < 512; ++y) {
        level.cells.fillRow({0, y}, 8, plain);
        level.cells.fillRow({504, y}, 8, plain);
    }
    return level;
}

void sendAcross(Simulation& crowd, std::span<const AgentId> ids) {
    for (int index = 0; index < std::ssize(ids); ++index)
        crowd.order(ids.subspan(index, 1), {507 + index % 2 * 2, 505 - index / 2});
}

bool crossWhileBuilding() {
    Simulation crowd = *Simulation::create(arena(false));
    sendAcross(crowd, addColumns(crowd, 1000));
    const auto arrived = [&] {
        return std::ranges::count(crowd.agents(), Agent::State::Arrived, &Agent::state);
    };
    Dice dice(3);
    std::deque<Cell> walls;
    int inWalls = 0;
    double total = 0;
    while (arrived() < 1000 && crowd.ticks() < 600 * ticksPerSecond) {
        const bool builds = std::ssize(walls) < dice.between(500, 1500);
        const Cell cell = builds
                              ? walls.emplace_back(Cell{dice.between(8, 503), dice.between(0, 511)})
                              : walls.front();
        if (!builds) walls.pop_front();
        total += microsecondsOf([&] {
            crowd.edit(SetTerrain{cell, builds ? wall : plain});
            crowd.tick();
        });
        const Level& level = crowd.world().level();
        for (const Agent& agent : crowd.agents())
            inWalls += level.cells.at(level.grid.cellAt(agent.at)) == wall ? 1 : 0;
    }
    std::printf("1,000 agents on 512, an edit on every tick: %td arrive in %d s, %d times in a "
                "wall, %.2f ms a tick",
                arrived(), crowd.ticks() / ticksPerSecond, inWalls, total / 1000 / crowd.ticks());
    return holds(arrived() == 1000 && inWalls == 0);
}

bool keepToBudget(bool isPainted, int milliseconds) {
    Simulation crowd = *Simulation::create(arena(isPainted));
    crowd.setTimeBudget(std::chrono::milliseconds(milliseconds));
    sendAcross(crowd, addColumns(crowd, 500));
    double slowest = 0;
    while (std::ranges::count(crowd.agents(), Agent::State::Waiting, &Agent::state) > 0)
        slowest = std::max(slowest, microsecondsOf([&] { crowd.tick(); }));
    const double share = slowest / 1000 / milliseconds;
    std::printf(
        "500 orders, %s, budget %d ms: served in %d ticks, the slowest %.2f of it (at most 1.5)",
        isPainted ? "painted" : "one cost", milliseconds, crowd.ticks(), share);
    return holds(share <= 1.5);
}

bool runAll() {
    bool isMet = timeEdits(false);
    isMet = timeEdits(true) && isMet;
    timeSplit();
    isMet = weighEdits() && isMet;
    isMet = crossWhileBuilding() && isMet;
    for (const bool isPainted : {false, true}) {
        for (const int milliseconds : {2, 8})
            isMet = keepToBudget(isPainted, milliseconds) && isMet;
    }
    std::printf("The targets are %s\n", isMet ? "met" : "MISSED");
    return isMet;
}

} // namespace
} // namespace waysmith::bench

int main() {
    try {
        return waysmith::bench::runAll() ? 0 : 1;
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 2;
    }
}
