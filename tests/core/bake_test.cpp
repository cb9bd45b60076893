#include "bake/envelope.hpp"
#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/search/path_finder.hpp>

#include <wsnav_generated.h>

namespace waysmith::test {
namespace {

using Bytes = std::vector<std::byte>;

Bytes sampleBake() {
    return valueOf(bake(valueOf(loadLevel(WAYSMITH_SOURCE_DIR "/tests/data/version1.wslevel"))));
}

TEST_CASE("a bake answers exactly as its level does, for every profile", "[bake]") {
    Dice dice(15);
    PathFinder fromLevel;
    PathFinder fromBake;
    for (int trial = 0; trial < 48; ++trial) {
        const Grid grid = sized(gridKinds[trial % 8], dice.between(1, 140), dice.between(1, 90));
        const Level level = randomLevel(dice, grid);
        const Navigation navigation = valueOf(Navigation::fromBytes(valueOf(bake(level))));
        REQUIRE(navigation.grid() == grid);
        REQUIRE(navigation.profileNames() == std::vector<std::string>{"default", "scout"});
        for (const std::string& profile : navigation.profileNames()) {
            const CostMap built = valueOf(CostMap::build(level, profile));
            const CostMap baked = valueOf(navigation.costMap(profile));
            for (int each = 0; each < 15; ++each) {
                const Query query{dice.cellIn(grid), dice.cellIn(grid), Algorithm::AStar};
                const Path& expected = fromLevel.find(built, query);
                const Path& path = fromBake.find(baked, query);
                REQUIRE(
                    std::tie(path.outcome, path.cells, path.cost, path.expanded) ==
                    std::tie(expected.outcome, expected.cells, expected.cost, expected.expanded));
            }
        }
    }
}

TEST_CASE("the sample of bake format version 1 opens whole", "[bake]") {
    const Navigation navigation =
        valueOf(Navigation::open(WAYSMITH_SOURCE_DIR "/tests/data/version1.wsnav"));
    CHECK(navigation.grid() == Grid{6, 4, Layout::Square, Diagonals::OneCorner, 0.5});
    CHECK(navigation.markers() == std::vector<Marker>{{"mill", {0, 0}}, {"ford", {5, 2}}});
    CHECK(*navigation.marker("Ford") == Cell{5, 2});
    CHECK(navigation.marker("inn").error().cause == "there is no marker named \"inn\"");
    const CostMap cart = valueOf(navigation.costMap("cart"));
    CHECK(PathFinder().find(cart, {{0, 2}, {5, 2}}).cost == Approx(2.0));
    CHECK(PathFinder().find(cart, {{0, 3}, {5, 0}}).cost == 2.5);
    CHECK_FALSE(cart.stepCost({2, 0}));
    CHECK_FALSE(cart.isOnMap({2, 3}));
    CHECK_THAT(errorOf(navigation.costMap("boat")), has(R"(no profile named "boat")"));
}

TEST_CASE("a cost map outlives the file that it came from", "[bake]") {
    const CostMap map = valueOf(valueOf(Navigation::fromBytes(sampleBake())).costMap());
    CHECK(PathFinder().find(map, {{0, 2}, {5, 2}}).cost == Approx(3.0));
}

TEST_CASE("equal levels give equal bytes, however they were edited", "[bake]") {
    Dice dice(16);
    const Level level = randomLevel(dice, {100, 100});
    CHECK((valueOf(bake(level)) == valueOf(bake(valueOf(parseLevel(valueOf(levelText(level))))))));
}

TEST_CASE("a bake that is cut, padded or has any byte changed is refused", "[bake]") {
    const Bytes good = sampleBake();
    for (std::size_t at = 0; at < good.size(); ++at) {
        Bytes changed = good;
        changed[at] ^= std::byte{1} << (at % 8);
        REQUIRE_THAT(errorOf(Navigation::fromBytes(changed, "a")), has("a: byte "));
        REQUIRE_THAT(errorOf(Navigation::fromBytes({good.data(), good.data() + at}, "a")),
                     has("a: byte "));
    }
    Bytes padded = good;
    padded.push_back({});
    CHECK_THAT(errorOf(Navigation::fromBytes(padded)), has("checksum"));
}

TEST_CASE("a bake of a newer version is refused by name", "[bake]") {
    flatbuffers::FlatBufferBuilder builder;
    wsnav::FinishNavigationBuffer(builder, wsnav::CreateNavigation(builder, 7));
    const auto contents = std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize()));
    Bytes file(contents.size() + checksumBytes);
    std::ranges::copy(contents, file.begin());
    writeChecksum(file);
    CHECK_THAT(errorOf(Navigation::fromBytes(file, "a")),
               has("a: header: the file has format version 7"));
}

TEST_CASE("a damaged bake with a correct checksum is refused or searched safely", "[bake]") {
    Dice dice(17);
    const Bytes good = sampleBake();
    PathFinder finder;
    int refused = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        Bytes file = good;
        for (int changes = dice.between(1, 3); changes > 0; --changes) {
            file[dice.between(0, static_cast<int>(file.size()) - 1)] =
                static_cast<std::byte>(dice.between(0, dice.chance(50) ? 255 : 8));
        }
        writeChecksum(file);
        const auto navigation = Navigation::fromBytes(file);
        if (!navigation) {
            ++refused;
            continue;
        }
        for (const std::string& profile : navigation->profileNames()) {
            const Grid& grid = navigation->grid();
            const Path& path =
                finder.find(*navigation->costMap(profile), {dice.cellIn(grid), dice.cellIn(grid)});
            if (path.expanded > grid.cellCount()) FAIL("a cell was expanded twice");
        }
    }
    CHECK((refused > 1000 && refused < 19'000));
}

TEST_CASE("a level too large to bake is refused before any work", "[bake]") {
    Level level = valueOf(Level::create({10'000, 10'000}));
    for (const char* name : {"a", "b", "c", "d", "e", "f", "g"})
        level.profiles.push_back({name});
    CHECK_THAT(errorOf(bake(level)), has("limit of 2000 MB"));
}

} // namespace
} // namespace waysmith::test
