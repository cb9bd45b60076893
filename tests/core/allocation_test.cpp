// A program of its own, because it replaces `operator new` to count its calls.
#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/search/path_finder.hpp>

#include <cstdlib>

namespace {
std::size_t allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace waysmith::test {
namespace {

TEST_CASE("after its first search, a finder allocates nothing") {
    Dice dice(14);
    for (const Grid& kind : gridKinds) {
        Level level = randomLevel(dice, sized(kind, 200, 200));
        for (const Cell cell : cellsOf(level.grid)) {
            if (dice.chance(60) || cell.y == 0) level.cells.set(cell, plain);
        }
        const CostMap map = valueOf(CostMap::build(level));
        const std::size_t cold = allocations;
        PathFinder finder;
        finder.find(map, {{0, 0}, {1, 0}, Algorithm::AStar});
        const std::size_t warm = allocations;
        std::size_t expanded = 0;
        for (int query = 0; query < 50; ++query) {
            expanded +=
                finder.find(map, {dice.cellIn(level.grid), dice.cellIn(level.grid)}).expanded;
        }
        const std::size_t afterwards = allocations;
        CHECK(warm > cold);
        CHECK(afterwards == warm);
        CHECK(expanded > 10'000);
    }
}

TEST_CASE("once warm, no algorithm allocates") {
    Dice dice(15);
    const CostMap map = valueOf(CostMap::build(roomyLevel(dice, {120, 120}, wall)));
    PathFinder finder;
    for (int algorithm = 0; algorithm <= static_cast<int>(Algorithm::Hierarchical); ++algorithm) {
        const Query query{{0, 0}, {119, 110}, static_cast<Algorithm>(algorithm)};
        REQUIRE(finder.find(map, query).found());
        const std::size_t warm = allocations;
        finder.find(map, query);
        const std::size_t afterwards = allocations;
        CHECK(afterwards == warm);
    }
}

} // namespace
} // namespace waysmith::test
