// The conformance script's level, opened through the C API, and ways to read that API's results.
#pragma once

#include "support/catch.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/waysmith.h>

namespace waysmith::test {

template <class Struct>
Struct sized() {
    Struct value{};
    if constexpr (requires { value.size; }) value.size = sizeof(Struct);
    return value;
}

template <class Item>
std::uint32_t sizeOf(const std::vector<Item>& items) {
    return static_cast<std::uint32_t>(items.size());
}

template <class Handle>
class Owned {
public:
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { wsRelease(handle_); }

    operator Handle*() const { return handle_; }
    /// For a new one, in place of any that it has.
    Handle** place() {
        wsRelease(std::exchange(handle_, nullptr));
        return &handle_;
    }

private:
    Handle* handle_ = nullptr;
};

/// Asks how long the list is, and then for the list.
template <class Item>
std::vector<Item> listOf(const auto& function, const auto&... arguments) {
    std::uint32_t count = 0;
    const WsStatus status = function(arguments..., nullptr, 0, &count);
    INFO(wsMessage());
    REQUIRE(status == (count > 0 ? WsTooSmall : WsOk));
    std::vector<Item> items(count, sized<Item>());
    REQUIRE(function(arguments..., items.data(), count, &count) == WsOk);
    return items;
}

std::string textOf(const auto& function, const auto&... arguments) {
    return listOf<char>(function, arguments...).data();
}

inline void refuses(WsStatus status, const std::string& words) {
    CHECK(status == WsBadArgument);
    CHECK_THAT(wsMessage(), has(words));
}

inline WsQuery pathQuery(WsCell start, WsCell goal) {
    auto query = sized<WsQuery>();
    query.start = start;
    query.goal = goal;
    return query;
}

inline WsShape ballAt(WsPoint centre, double radius) {
    auto shape = sized<WsShape>();
    shape.centre = centre;
    shape.radius = radius;
    return shape;
}

inline std::vector<Cell> cellsIn(const std::vector<WsCell>& all, const WsAnswer& answer) {
    std::vector<Cell> cells;
    for (const WsCell cell : std::span(all).subspan(answer.firstCell, answer.cellCount))
        cells.push_back({cell.x, cell.y});
    return cells;
}

inline std::uint64_t addAgent(WsSimulation* simulation, WsPosition at) {
    auto setup = sized<WsAgentSetup>();
    setup.at = at;
    setup.name = "Ada";
    std::uint64_t id = 0;
    REQUIRE(wsAddAgents(simulation, &setup, 1, &id) == WsOk);
    return id;
}

struct WorldInC {
    WorldInC() {
        REQUIRE(wsParseLevel(text.c_str(), world.place()) == WsOk);
        REQUIRE(wsNewFinder(world, nullptr, finder.place()) == WsOk);
    }

    [[nodiscard]] WsAnswer ask(const WsQuery& query) const {
        auto answer = sized<WsAnswer>();
        REQUIRE(wsAsk(finder, &query, 1, &answer) == WsOk);
        return answer;
    }
    [[nodiscard]] Level savedLevel() const {
        Owned<WsBlob> blob;
        REQUIRE(wsSaveLevel(world, blob.place()) == WsOk);
        const auto bytes = listOf<std::uint8_t>(wsReadBlob, blob);
        return valueOf(parseLevel(std::string(bytes.begin(), bytes.end())));
    }

    std::string text = valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/conformance/keep.wslevel"));
    Level level = valueOf(parseLevel(text));
    Owned<WsNavigation> world;
    Owned<WsFinder> finder;
};

} // namespace waysmith::test
