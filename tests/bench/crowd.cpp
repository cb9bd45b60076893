// The cost of a tick of large crowds, and how closely the request queue keeps to a time budget.
#include "play/path_queue.hpp"
#include "play/placing.hpp"
#include "support/levels.hpp"

#include <waysmith/play/simulation.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <cmath>
#include <cstdio>

namespace waysmith::bench {
namespace {

using Clock = std::chrono::steady_clock;

double millisecondsSince(Clock::time_point began) {
    return std::chrono::duration<double, std::milli>(Clock::now() - began).count();
}

double percentile(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values.at((values.size() - 1) * percent / 100);
}

/// A pillar of 2×2 cells in every block of 10×10.
Level pillaredHall(Layout layout, int side) {
    Level level = *Level::create({side, side, layout});
    for (const Cell cell : test::cellsOf(level.grid)) {
        if (cell.x % 10 / 2 == 2 && cell.y % 10 / 2 == 2) level.cells.set(cell, test::wall);
    }
    return level;
}

/// One agent to four cells. A quarter make for each corner, so that they cross everywhere.
Simulation crossingCrowds(Layout layout, std::size_t count) {
    const int side = static_cast<int>(std::lround(std::sqrt(4.0 * static_cast<double>(count))));
    const Level level = pillaredHall(layout, side);
    Simulation simulation = *Simulation::create(level);
    Random random(1);
    std::array<std::vector<AgentId>, 4> parties;
    for (const Cell cell : *randomStarts(*CostMap::build(level), {}, count, random, level))
        parties.at(random.below(4)).push_back(*simulation.add({.at = level.grid.centre(cell)}));
    for (int corner = 0; corner < 4; ++corner)
        simulation.order(parties.at(corner), {corner % 2 * (side - 1), corner / 2 * (side - 1)});
    return simulation;
}

/// The same ticks are played in each round, and each counts at its fastest.
struct TickTimes {
    Simulation start;
    std::vector<double> milliseconds = std::vector(150, HUGE_VAL);

    void playRound() {
        Simulation simulation = start;
        for (double& best : milliseconds) {
            const auto began = Clock::now();
            simulation.tick();
            best = std::min(best, millisecondsSince(began));
        }
    }
};

const char* verdict(bool isMet, bool& allMet) {
    allMet = allMet && isMet;
    return isMet ? "" : "  MISSED";
}

void timeTicks(Layout layout, bool& allMet) {
    TickTimes few{crossingCrowds(layout, 1000)};
    TickTimes many{crossingCrowds(layout, 10'000)};
    for (int round = 0; round < 5; ++round) {
        few.playRound();
        many.playRound();
    }
    const double median = percentile(many.milliseconds, 50);
    const double worst = percentile(many.milliseconds, 100);
    const double growth = median / percentile(few.milliseconds, 50);
    std::printf("%-8s 1,000: %.3f ms   10,000: %.2f ms, worst %.2f (at most 16.67)%s   %.1fx (at "
                "most 12)%s\n",
                layout == Layout::Square ? "squares" : "hexes", percentile(few.milliseconds, 50),
                median, worst, verdict(worst <= 1000.0 / 60, allMet), growth,
                verdict(growth <= 12, allMet));
}

void timeQueue(const char* name, const Level& level, std::chrono::microseconds budget,
               bool& allMet) {
    const std::array maps{*CostMap::build(level)};
    test::Dice dice(1);
    PathQueue queue;
    std::vector<double> shares;
    std::uint32_t asked = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        while (queue.size() < 1000)
            queue.submit(Ticket{asked++}, {0, {dice.cellIn(level.grid), dice.cellIn(level.grid)}});
        const auto began = Clock::now();
        const auto answers = queue.run(maps, budget);
        shares.push_back(1000 * millisecondsSince(began) / static_cast<double>(budget.count()));
    }
    const double worst = percentile(shares, 100);
    std::printf(
        "%-9s budget %.0f ms, %u answered: used median %.1f%%, 99th percentile %.1f%%, worst "
        "%.1f%% (at most 110%%)%s\n",
        name, static_cast<double>(budget.count()) / 1000, asked - 1000,
        100 * percentile(shares, 50), 100 * percentile(shares, 99), 100 * worst,
        verdict(worst <= 1.1, allMet));
}

bool run() {
    bool allMet = true;
    std::puts("A tick on one thread, searches included; median of the first five seconds");
    timeTicks(Layout::Square, allMet);
    timeTicks(Layout::OddR, allMet);

    std::puts("\n1,000 frames with 1,000 requests waiting, on 512x512 cells");
    const Level uniform = pillaredHall(Layout::Square, 512);
    Level weighted = uniform;
    test::Dice dice(2);
    for (int stroke = 0; stroke < 4000; ++stroke)
        weighted.cells.fillRow({dice.between(0, 480), dice.between(0, 511)}, 24, test::forest);
    for (const auto budget : {std::chrono::milliseconds(2), std::chrono::milliseconds(8)}) {
        timeQueue("one cost", uniform, budget, allMet);
        timeQueue("weighted", weighted, budget, allMet);
    }
    return allMet;
}

} // namespace
} // namespace waysmith::bench

int main() { // NOLINT(bugprone-exception-escape)
    return waysmith::bench::run() ? 0 : 1;
}
