// Making and saving a world.
#include "capi/open_world.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/level_file.hpp>

namespace waysmith::capi {
namespace {

template <class Source>
void publishWorld(Call& call, const NewHandle<WsNavigation>& made, Result<Source> source,
                  WsStatus fault = WsBadFile) {
    if (call.accept(source, fault))
        made.publish(call, std::make_shared<OpenWorld>(*std::move(source)));
}

Grid readGrid(Call& call, const WsWorldSetup& setup) {
    const Grid floor{setup.width, setup.height, call.choice(setup.layout, "layout", Layout::EvenQ),
                     call.choice(setup.diagonals, "diagonals", Diagonals::Never),
                     orUsual(setup.cellSize, 1.0)};
    call.number(setup.floors, "floors", 0, maxFloors);
    if (const auto cause = gridFault(floor)) call.refuse(*cause);
    if (call.failed()) return {};
    const Grid grid = floor.withFloors(setup.floors);
    if (const auto cause = gridFault(grid)) call.refuse(*cause);
    return grid;
}

std::vector<Terrain> readTerrains(Call& call, const WsWorldSetup& setup) {
    if (setup.terrainCount == 0) return Level::create({1, 1})->terrains;
    call.number(setup.terrainCount, "terrainCount", 0, maxTerrains);
    const auto given = call.items(setup.terrains, setup.terrainCount);
    std::vector<Terrain> terrains(given.size());
    for (std::size_t index = 0; index < given.size(); ++index) {
        const WsTerrain own = given[index];
        terrains[index] = {.name = std::string(call.text(own.name)),
                           .penalty = own.penalty,
                           .blocksMovement = own.blocksMovement != 0,
                           .blocksSight = own.blocksSight != 0,
                           .cover = own.cover};
        if (terrains[index].name.empty()) terrains[index].name = "terrain " + std::to_string(index);
        if (own.height != 0) terrains[index].height = own.height;
    }
    return terrains;
}

/// From one floor after another to the floors side by side.
std::vector<std::uint8_t> readLayer(Call& call, const Grid& grid, const std::uint8_t* values,
                                    std::size_t count) {
    const std::size_t wanted = grid.oneFloor().cellCount() * grid.floors.count;
    if (values != nullptr && count != wanted)
        call.refuse("\"cellCount\" must be " + std::to_string(wanted) + ", not " +
                    std::to_string(count));
    if (call.failed()) return {};
    std::vector<std::uint8_t> layer(grid.cellCount());
    for (int floor = 0; floor < grid.floors.count && values != nullptr; ++floor) {
        const CellRect own = grid.floorBounds(floor);
        for (int y = own.top; y < own.bottom; ++y, values += own.width())
            std::copy_n(values, own.width(), &layer[y * grid.width + own.left]);
    }
    return layer;
}

void makeWorld(Call& call, const NewHandle<WsNavigation>& made, const WsWorldSetup& setup) {
    const Grid grid = readGrid(call, setup);
    const Placement placement{fromC(call, setup.origin),
                              call.choice(setup.axes, "axes", Placement::Axes::Blender)};
    const auto cells = readLayer(call, grid, setup.cells, setup.cellCount);
    const auto heights = readLayer(call, grid, setup.heights, setup.cellCount);
    const auto penalties = readLayer(call, grid, setup.penalties, setup.cellCount);
    const WorldArrays arrays{grid, readTerrains(call, setup), cells, heights, penalties};
    if (call.failed()) return;
    const auto unplaced = LiveNavigation::create(arrays);
    if (!call.accept(unplaced)) return;
    Level level = unplaced->level();
    level.world = placement;
    publishWorld(call, made, LiveNavigation::create(level), WsBadArgument);
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsOpen(const char* file, WsNavigation** navigation) {
    const NewHandle made(navigation);
    return guarded([&](Call& call) {
        if (call.needs({file}))
            publishWorld(call, made,
                         Navigation::open(std::u8string(file, file + std::strlen(file))));
    });
}

WsStatus wsOpenMemory(const void* bytes, size_t size, WsNavigation** navigation) {
    const NewHandle made(navigation);
    return guarded([&](Call& call) {
        if (call.needs({bytes}))
            publishWorld(call, made,
                         Navigation::inPlace({static_cast<const std::byte*>(bytes), size}));
    });
}

WsStatus wsOpenCopy(const uint8_t* bytes, uint32_t count, WsNavigation** navigation) {
    const NewHandle made(navigation);
    return guarded([&](Call& call) {
        const auto given = std::as_bytes(call.span(bytes, count));
        publishWorld(call, made, Navigation::fromBytes({given.begin(), given.end()}));
    });
}

WsStatus wsParseLevel(const char* text, WsNavigation** navigation) {
    const NewHandle made(navigation);
    return guarded([&](Call& call) {
        if (!call.needs({text})) return;
        const auto level = parseLevel(toUtf8(text));
        if (call.accept(level, WsBadFile)) publishWorld(call, made, LiveNavigation::create(*level));
    });
}

WsStatus wsNewWorld(const WsWorldSetup* setup, WsNavigation** navigation) {
    const NewHandle made(navigation);
    return guarded([&](Call& call) { makeWorld(call, made, call.one(setup)); });
}

WsStatus wsLoad(const uint8_t* bytes, uint32_t count, const WsNavigation* baked,
                WsNavigation** navigation) {
    const NewHandle made(navigation);
    return guarded([&](Call& call) {
        const auto saved = std::as_bytes(call.span(bytes, count));
        const auto file = bakeOf(call, baked);
        if (!call.failed())
            publishWorld(call, made, LiveNavigation::load(saved, file ? &*file : nullptr));
    });
}

WsStatus wsSave(const WsNavigation* navigation, WsBlob** blob) {
    const NewHandle made(blob);
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        publishBlob(call, made, live.save());
    });
}

WsStatus wsSaveLevel(const WsNavigation* navigation, WsBlob** blob) {
    const NewHandle made(blob);
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        const auto text = levelText(live.level());
        if (!call.accept(text)) return;
        const auto bytes = std::as_bytes(std::span(*text));
        publishBlob(call, made, std::vector(bytes.begin(), bytes.end()));
    });
}

WsStatus wsBake(const WsNavigation* navigation, WsProgress progress, void* context, WsBlob** blob) {
    const NewHandle made(blob);
    return guarded([&](Call& call) {
        const auto world = lookUp<OpenWorld>(call, navigation);
        if (!call.needs({static_cast<const void*>(blob)})) return;
        std::unique_lock lock(world->mutex());
        if (world->live(call) == nullptr) return;
        const Level level = world->live()->level();
        std::optional<Octree> octree;
        if (level.volume.isBaked || (world->baked && world->baked->octree())) {
            const auto own = world->octree();
            if (!call.accept(own, WsNotBaked)) return;
            octree = *own;
        }
        lock.unlock(); // The game goes on meanwhile.
        const LongWork work(progress, context);
        publishBlob(call, made, bake(level, octree ? &*octree : nullptr, work.options));
    });
}
