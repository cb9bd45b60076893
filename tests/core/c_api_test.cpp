#include "support/catch.hpp"
#include "support/planted_faults.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/waysmith.h>

#include <cmath>
#include <functional>

namespace waysmith::test {
namespace {

struct OpenedInC {
    OpenedInC() {
        REQUIRE(wsOpenMemory(file.data(), file.size(), &navigation) == WsOk);
        REQUIRE(wsNewFinder(navigation, nullptr, &finder) == WsOk);
    }
    OpenedInC(const OpenedInC&) = delete;
    OpenedInC& operator=(const OpenedInC&) = delete;
    ~OpenedInC() {
        wsClose(navigation);
        wsFreeFinder(finder);
    }

    std::vector<std::byte> file = valueOf(bake(soundLevel()));
    WsNavigation* navigation = nullptr;
    WsFinder* finder = nullptr;
    WsCells cells{};
};

} // namespace

TEST_CASE_METHOD(OpenedInC, "paths, ranges and flows in C follow doors and obstacles", "[c-api]") {
    WsCell vault{};
    REQUIRE(wsMarker(navigation, "vault", &vault) == WsOk);
    CHECK(wsFindPath(finder, {9, 3}, vault, &cells) == WsNoPath);
    CHECK_THAT(wsMessage(), has("sealed off"));
    REQUIRE(wsSetDoor(navigation, "door 2", 1) == WsOk);
    REQUIRE(wsFindPath(finder, {9, 3}, vault, &cells) == WsOk);
    CHECK((cells.count == 6 && cells.cost == 5 && cells.cells[2].y == 5));

    REQUIRE(wsBeginPath(finder, {0, 6}, vault) == WsOk);
    CHECK(wsContinuePath(finder, 1, &cells) == WsSearching);
    CHECK(wsContinuePath(finder, 1000, &cells) == WsOk);

    REQUIRE(wsRange(finder, vault, 2, &cells) == WsOk);
    CHECK(cells.count == 3);
    std::uint32_t obstacle = 0;
    REQUIRE(wsAddObstacle(navigation, {9.5, 6.5, 0}, 0.3, &obstacle) == WsOk);
    WsCell next{};
    double cost = 0;
    REQUIRE(wsFlow(finder, &vault, 1) == WsOk);
    CHECK(wsFlowAt(finder, {9, 5}, &next, &cost) == WsNoPath);
    REQUIRE(wsRemoveObstacle(navigation, obstacle) == WsOk);
    REQUIRE(wsFlow(finder, &vault, 1) == WsOk);
    REQUIRE(wsFlowAt(finder, {9, 5}, &next, &cost) == WsOk);
    CHECK((next.x == 9 && next.y == 6 && cost == 3));
}

TEST_CASE_METHOD(OpenedInC, "sight in C follows doors", "[c-api]") {
    double clarity = 1;
    REQUIRE(wsLineOfSight(finder, {9, 3}, {9, 6}, &clarity) == WsOk);
    CHECK(clarity == 0);
    REQUIRE(wsSetDoor(navigation, "door 2", 1) == WsOk);
    REQUIRE(wsLineOfSight(finder, {9, 3}, {9, 6}, &clarity) == WsOk);
    CHECK(clarity == 1);
    REQUIRE(wsFieldOfView(finder, {2, 2}, 1, 0, 360, &cells) == WsOk);
    CHECK(cells.count == 5);
}

TEST_CASE("a flight in C keeps the level's least opening", "[c-api]") {
    const Octree octree = valueOf(Octree::build(
        {.solids = {Solid3::box({4, 4, 4}, {0.5, 3, 3})}, .limits = Box3{{}, {8, 8, 8}}},
        {.minSize = 0.5}));
    Level level = soundLevel();
    for (const double opening : {0.0, 50.0}) {
        level.volume.minOpening = opening;
        const std::vector<std::byte> file = valueOf(bake(level, &octree));
        WsNavigation* navigation = nullptr;
        WsFinder* finder = nullptr;
        REQUIRE(wsOpenMemory(file.data(), file.size(), &navigation) == WsOk);
        REQUIRE(wsNewFinder(navigation, nullptr, &finder) == WsOk);
        WsPoints flight{};
        CHECK(wsFly(finder, {1, 4, 4}, {7, 4, 4}, &flight) == (opening > 0 ? WsNoPath : WsOk));
        wsFreeFinder(finder);
        wsClose(navigation);
    }
}

TEST_CASE("a flight in C goes round a baked box", "[c-api]") {
    const auto failure = [] { return std::string(wsMessage()); };
    WsNavigation* navigation = nullptr;
    WsFinder* finder = nullptr;
    REQUIRE(wsOpen(WAYSMITH_SOURCE_DIR "/tests/data/version1-volume.wsnav", &navigation) == WsOk);
    REQUIRE(wsNewFinder(navigation, nullptr, &finder) == WsOk);
    const VolumeSettings ends =
        valueOf(loadLevel(WAYSMITH_SOURCE_DIR "/tests/data/version1-volume.wslevel")).volume;
    const auto inC = [](const Point3& at) { return WsPoint{at[0], at[1], at[2]}; };
    WsPoints flight{};
    REQUIRE(wsFly(finder, inC(*ends.start), inC(*ends.goal), &flight) == WsOk);
    CHECK(flight.points[flight.count - 1].x == ends.goal->at(0));
    CHECK(wsFly(finder, {NAN, 0, 0}, inC(*ends.goal), &flight) == WsNoPath);
    CHECK_THAT(failure(), has("start is not in free space"));
    wsFreeFinder(finder);
    wsClose(navigation);
}

TEST_CASE_METHOD(OpenedInC, "each misuse of the C API is a code with a message", "[c-api]") {
    const auto refuses = [](WsStatus status, WsStatus wanted, const std::string& words) {
        CHECK(status == wanted);
        CHECK_THAT(wsMessage(), has(words));
    };
    WsNavigation* other = navigation;
    refuses(wsOpen("absent.wsnav", &other), WsBadFile, "absent.wsnav");
    CHECK(other == nullptr);
    refuses(wsOpenMemory(file.data(), file.size() - 1, &other), WsBadFile, "checksum");
    std::vector<std::byte> shifted(file.size() + 1);
    std::ranges::copy(file, shifted.begin() + 1);
    refuses(wsOpenMemory(&shifted[1], file.size(), &other), WsBadFile, "multiple of 8");
    WsFinder* second = nullptr;
    refuses(wsNewFinder(navigation, "boat", &second), WsBadArgument, "no profile named");
    refuses(wsFindPath(nullptr, {}, {}, &cells), WsBadArgument, "null");
    refuses(wsFindPath(finder, {}, {INT32_MIN, 0}, &cells), WsBadArgument, "outside the map");
    refuses(wsContinuePath(finder, 1, &cells), WsBadArgument, "no path was begun");
    refuses(wsRange(finder, {}, NAN, &cells), WsBadArgument, "budget");
    refuses(wsFieldOfView(finder, {}, 1e9, 0, 90, &cells), WsBadArgument, "range");
    refuses(wsSetDoor(navigation, "hoard", 1), WsBadArgument, "no door named");
    std::uint32_t id = 0;
    refuses(wsAddObstacle(navigation, {1, 1, 0}, -1, &id), WsBadArgument, "radius");
    refuses(wsRemoveObstacle(navigation, 2), WsBadArgument, "no obstacle");
    WsCell cell{};
    refuses(wsFromWorld(navigation, {NAN, 1e300, 0}, &cell), WsBadArgument, "outside the map");
    WsPoints flight{};
    refuses(wsFly(finder, {}, {}, &flight), WsNotBaked, "no octree");
}

TEST_CASE_METHOD(OpenedInC, "a flow or a range from a wall fails, and leaves no answer behind",
                 "[c-api]") {
    const Level level = soundLevel();
    const auto all = cellsOf(level.grid);
    const Cell blocked =
        *std::ranges::find(all, wall, [&](Cell cell) { return level.cells.at(cell); });
    const WsCell inWall{blocked.x, blocked.y};
    const std::array<WsCell, 2> goals{{inWall, {0, 6}}};
    CHECK(wsRange(finder, inWall, 5, &cells) == WsNoPath);
    CHECK_THAT(wsMessage(), has("cannot be entered"));
    const std::array<std::function<WsStatus()>, 6> others{
        [&] { return wsFlow(finder, &inWall, 1); },
        [&] { return wsFlow(finder, goals.data(), 0); },
        [&] { return wsFlow(finder, nullptr, 1); },
        [&] {
            return wsRange(finder, {0, 6}, -1, &cells);
        },
        [&] {
            return wsRange(finder, {0, 6}, 3, nullptr);
        },
        [&] {
            return wsFindPath(finder, inWall, {0, 6}, &cells);
        }};
    for (const auto& other : others) {
        WsCell next{};
        double cost = 0;
        REQUIRE(wsFlow(finder, goals.data(), 2) == WsOk);
        REQUIRE(wsFlowAt(finder, {1, 6}, &next, &cost) == WsOk);
        CHECK(other() != WsOk);
        CHECK(wsFlowAt(finder, {1, 6}, &next, &cost) == WsBadArgument);
        CHECK((next.x == 1 && std::isinf(cost)));
    }
}

} // namespace waysmith::test
