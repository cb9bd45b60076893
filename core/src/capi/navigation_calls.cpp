#include "capi/handles.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/base/text.hpp>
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
        *size = {navigation->file->baked.grid().width, navigation->file->baked.grid().height};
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
        if (!baked.grid().contains({cell.x, cell.y}))
            return fail(WsBadArgument, "the cell is outside the map");
        const auto [x, y, z] =
            baked.placement().toWorld(baked.grid(), baked.grid().centre({cell.x, cell.y}));
        *place = {x, y, z};
        return WsOk;
    });
}

WsStatus wsFromWorld(const WsNavigation* navigation, WsPoint place, WsCell* cell) {
    return guarded({navigation, cell}, [&] {
        const Navigation& baked = navigation->file->baked;
        const Cell found = baked.grid().cellAt(positionOf(baked, place));
        if (!baked.grid().contains(found))
            return fail(WsBadArgument, "the place is outside the map");
        *cell = {found.x, found.y};
        return WsOk;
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
            const auto added = live.addObstacle({Prop::Form::Circle, radius},
                                                positionOf(navigation->file->baked, place));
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
