#include "capi/handles.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <cstring>

namespace waysmith::capi {
namespace {

// A fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> latestMessage{};

WsStatus adopt(Result<Navigation> opened, WsNavigation** navigation) {
    *navigation = nullptr;
    if (!opened) return fail(WsBadFile, opened.error().text());
    *navigation = new WsNavigation{std::make_shared<SharedFile>(*std::move(opened))};
    return WsOk;
}

Point positionOf(const Navigation& baked, WsPoint place) {
    return baked.placement().fromWorld(baked.grid(), {place.x, place.y, place.z});
}

} // namespace

WsStatus fail(WsStatus status, std::string_view message) noexcept {
    const std::size_t length = std::min(message.size(), latestMessage.size() - 1);
    std::memcpy(latestMessage.data(), message.data(), length);
    latestMessage[length] = '\0';
    return status;
}

} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

const char* wsMessage() {
    return latestMessage.data();
}

void wsSetAssertHandler(AssertHandler handler) {
    setAssertHandler(handler);
}

WsStatus wsOpen(const char* file, WsNavigation** navigation) {
    return guarded({file, static_cast<void*>(navigation)}, [&] {
        return adopt(Navigation::open(std::u8string(file, file + std::strlen(file))), navigation);
    });
}

WsStatus wsOpenMemory(const void* bytes, size_t size, WsNavigation** navigation) {
    return guarded({bytes, static_cast<void*>(navigation)}, [&] {
        return adopt(Navigation::inPlace({static_cast<const std::byte*>(bytes), size}), navigation);
    });
}

void wsClose(WsNavigation* navigation) {
    delete navigation;
}

WsStatus wsSize(const WsNavigation* navigation, WsCell* size) {
    return guarded({navigation, size}, [&] {
        const Grid floor = navigation->file->baked.grid().oneFloor();
        *size = {floor.width, floor.height};
        return WsOk;
    });
}

WsStatus wsFloorCount(const WsNavigation* navigation, int32_t* count) {
    return guarded({navigation, count}, [&] {
        *count = navigation->file->baked.grid().floors.count;
        return WsOk;
    });
}

WsStatus wsCellOnFloor(const WsNavigation* navigation, WsCell place, int32_t floor, WsCell* cell) {
    return guarded({navigation, cell}, [&] {
        const auto found = navigation->file->baked.grid().cellOn({place.x, place.y}, floor);
        if (!found) return fail(WsBadArgument, "the map has no such cell or floor");
        *cell = {found->x, found->y};
        return WsOk;
    });
}

WsStatus wsFloorOfCell(const WsNavigation* navigation, WsCell cell, WsCell* place, int32_t* floor) {
    return guarded({navigation, place, floor}, [&] {
        const Grid& grid = navigation->file->baked.grid();
        if (!grid.isOnAFloor({cell.x, cell.y}))
            return fail(WsBadArgument, "the cell is outside the map");
        const Cell own = grid.onFloor({cell.x, cell.y}, 0);
        *place = {own.x, own.y};
        *floor = grid.floorOf({cell.x, cell.y});
        return WsOk;
    });
}

WsStatus wsMarker(const WsNavigation* navigation, const char* name, WsCell* cell) {
    return guarded({navigation, name, cell}, [&] {
        const auto found = navigation->file->baked.marker(name);
        if (!found) return fail(WsBadArgument, found.error().cause);
        *cell = {found->x, found->y};
        return WsOk;
    });
}

WsStatus wsToWorld(const WsNavigation* navigation, WsCell cell, WsPoint* place) {
    return guarded({navigation, place}, [&] {
        const Navigation& baked = navigation->file->baked;
        const Cell own{cell.x, cell.y};
        if (!baked.grid().isOnAFloor(own))
            return fail(WsBadArgument, "the cell is outside the map");
        const auto answer = [&](const Point3& found) {
            *place = {found[0], found[1], found[2]};
            return WsOk;
        };
        if (!baked.grid().hasFloors())
            return answer(baked.placement().toWorld(baked.grid(), baked.grid().centre(own)));
        return navigation->file->withLive(
            [&](LiveNavigation& live) { return answer(worldPlaceOf(live.level(), own)); });
    });
}

WsStatus wsFromWorld(const WsNavigation* navigation, WsPoint place, WsCell* cell) {
    return guarded({navigation, cell}, [&] {
        const Navigation& baked = navigation->file->baked;
        const auto answer = [&](std::optional<Cell> found) {
            if (!found) return fail(WsBadArgument, "the place is outside the map");
            *cell = {found->x, found->y};
            return WsOk;
        };
        if (!baked.grid().hasFloors())
            return answer(baked.grid().cellOn(baked.grid().cellAt(positionOf(baked, place)), 0));
        return navigation->file->withLive([&](LiveNavigation& live) {
            return answer(cellAtWorld(live.level(), {place.x, place.y, place.z}));
        });
    });
}

WsStatus wsSetDoor(WsNavigation* navigation, const char* name, int open) {
    return guarded({navigation, name}, [&] {
        return navigation->file->withLive([&](LiveNavigation& live) {
            bool isFound = false;
            for (const LevelObject& object : live.level().objects) {
                if (object.as<Door>() == nullptr || labelOf(object) != name) continue;
                live.setDoor(object.id, open != 0);
                isFound = true;
            }
            return isFound ? WsOk : fail(WsBadArgument, "there is no door named " + inQuotes(name));
        });
    });
}

WsStatus wsAddObstacle(WsNavigation* navigation, WsPoint place, double radius, uint32_t* id) {
    return guarded({navigation, id}, [&] {
        return navigation->file->withLive([&](LiveNavigation& live) {
            const Grid& grid = live.level().grid;
            const auto cell = cellAtWorld(live.level(), {place.x, place.y, place.z});
            if (!cell && grid.hasFloors()) return fail(WsBadArgument, "the place is on no floor");
            const auto added =
                live.addObstacle({Prop::Form::Circle, radius},
                                 grid.movedBetween(positionOf(navigation->file->baked, place), 0,
                                                   grid.floorOf(cell.value_or(Cell()))));
            if (!added) return fail(WsBadArgument, added.error().text());
            *id = static_cast<std::uint32_t>(*added);
            return WsOk;
        });
    });
}

WsStatus wsRemoveObstacle(WsNavigation* navigation, uint32_t id) {
    return guarded({navigation}, [&] {
        return navigation->file->withLive([&](LiveNavigation& live) {
            const auto fault = live.removeObstacle(ObjectId{id});
            return fault ? fail(WsBadArgument, fault->text()) : WsOk;
        });
    });
}
