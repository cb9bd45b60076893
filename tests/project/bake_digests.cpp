// Bakes seeded levels, queries each from several threads while its doors swing, and compares a
// digest of the bytes and the paths with the one that every compiler must give.
#include "support/doors.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/waysmith.h>

#include <cinttypes>
#include <cmath>
#include <cstdio>

namespace waysmith::test {
namespace {

/// It changes with the format, or with which of several cheapest paths is taken.
constexpr std::uint64_t expectedDigest = 0x9d53'3fca'2bb3'4995;

std::uint64_t mixed(std::uint64_t digest, std::span<const std::byte> bytes) {
    for (const std::byte byte : bytes)
        digest = (digest ^ static_cast<std::uint64_t>(byte)) * 0x100'0000'01b3;
    return digest;
}

std::uint64_t digestOfQueries(WsNavigation* navigation, const Grid& grid, std::size_t seed,
                              bool countsCells) {
    Dice dice(seed);
    WsFinder* finder = nullptr;
    std::uint64_t digest = wsNewFinder(navigation, nullptr, &finder);
    for (int query = 0; query < 40; ++query) {
        const Cell start = dice.cellIn(grid);
        const Cell goal = dice.cellIn(grid);
        WsCells cells{};
        wsFindPath(finder, {start.x, start.y}, {goal.x, goal.y}, &cells);
        digest = digest * 31 + static_cast<std::uint64_t>(std::llround(cells.cost * 1000));
        if (countsCells) digest = mixed(digest, std::as_bytes(std::span(cells.cells, cells.count)));
        wsFieldOfView(finder, {start.x, start.y}, 6, 0, 360, &cells);
        digest = mixed(digest, std::as_bytes(std::span(cells.cells, cells.count)));
    }
    wsFreeFinder(finder);
    return digest;
}

std::uint64_t digestOfLevel(const Level& level, Executor& threads) {
    const std::vector<std::byte> file = *bake(level, nullptr, {&threads});
    WsNavigation* navigation = nullptr;
    std::array<std::uint64_t, 4> digests{};
    const WsStatus status = wsOpenMemory(file.data(), file.size(), &navigation);
    threads.run(digests.size(), [&](std::size_t index) {
        digests.at(index) = digestOfQueries(navigation, level.grid, index, true);
    });
    threads.run(digests.size(), [&](std::size_t index) {
        for (int swing = 0; index == 0 && swing < 51; ++swing)
            wsSetDoor(navigation, "door", swing % 2);
        digestOfQueries(navigation, level.grid, index, false);
    });
    // Which of several cheapest paths is taken now depends on how far the threads got the repair.
    threads.run(digests.size(), [&](std::size_t index) {
        digests.at(index) ^= 3 * digestOfQueries(navigation, level.grid, index, false);
    });
    wsClose(navigation);
    return mixed(mixed(status, file), std::as_bytes(std::span(digests)));
}

} // namespace
} // namespace waysmith::test

int main() { // NOLINT(bugprone-exception-escape)
    using namespace waysmith::test;
    waysmith::ThreadExecutor threads(4);
    Dice dice(1);
    std::uint64_t digest = 0;
    for (std::size_t trial = 0; trial < 11; ++trial) {
        const waysmith::Grid grid = sized(gridKinds.at(trial < 8 ? trial : 0), 110, 64);
        waysmith::Level level = trial % 2 == 0 && trial < 8
                                    ? randomLevel(dice, grid)
                                    : roomyLevel(dice, grid, trial < 8 ? water : wall);
        level.profiles.push_back({.name = "wide", .radius = 1.2});
        addRandomDoors(dice, level, 6);
        digest = digest * 31 + digestOfLevel(level, threads);
    }
    std::printf("0x%016" PRIx64 ", and 0x%016" PRIx64 " is expected\n", digest, expectedDigest);
    return digest == expectedDigest ? 0 : 1;
}
