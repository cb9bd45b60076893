// Fog that the game keeps up, and that of a sight or a simulation.
#include "capi/open_world.hpp"

#include <waysmith/base/text.hpp>

namespace waysmith::capi {
namespace {

/// Calls `work(call, handle, fog)` if the fog is the game's to change.
template <class Work>
WsStatus changingFog(WsFog* fog, const Work& work) {
    return with<OpenFog>(fog, [&](Call& call, OpenFog& open) {
        if (call.expect(open.own.has_value(), "this fog can only be read"))
            work(call, open, *open.own);
    });
}

/// A copy, as it may be of another world, and no call holds two worlds' locks.
std::optional<Fog> copyOfFog(Call& call, const WsFog* fog) {
    const auto open = lookUp<OpenFog>(call, fog);
    if (!open) return std::nullopt;
    const std::scoped_lock lock(open->mutex());
    return open->fog();
}

void publishOthersFog(Call& call, const NewHandle<WsFog>& made, OpenWorld& world,
                      std::function<const Fog&()> fog) {
    const auto open = std::make_shared<OpenFog>(world);
    open->others = std::move(fog);
    made.publish(call, open);
}

void markFogCell(Fog& fog, WsFogMark mark, Cell cell) {
    switch (mark) {
    case WsFogMarkSee: fog.see(cell, {}); break;
    case WsFogMarkLeave: fog.leave(cell); break;
    case WsFogMarkTell: fog.tell(cell, FogSource::Told); break;
    case WsFogMarkWithdraw: fog.withdraw(cell); break;
    }
}

constexpr std::string_view unlikeFog = "the fog is of a map of another size";

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsNewFog(WsNavigation* navigation, const uint8_t* bytes, uint32_t count, WsFog** fog) {
    const NewHandle made(fog);
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        auto own = count == 0
                       ? Result(Fog(world.grid()))
                       : Fog::fromBytes(std::as_bytes(call.span(bytes, count)), world.grid());
        if (!call.accept(own, WsBadFile)) return;
        const auto open = std::make_shared<OpenFog>(world);
        open->own = *std::move(own);
        open->mayBeVisible = open->own->touched();
        made.publish(call, open);
    });
}

WsStatus wsTrackFog(WsSight* sight, const char* team, uint32_t unit, const WsFog* remembered,
                    WsFog** fog) {
    const NewHandle made(fog);
    return guarded([&](Call& call) {
        const auto open = lookUp<OpenSight>(call, sight);
        const auto old = remembered != nullptr ? copyOfFog(call, remembered) : std::nullopt;
        if (!call.needs({static_cast<const void*>(fog)})) return;
        const std::scoped_lock lock(open->mutex());
        const FogOwner owner = team != nullptr ? FogOwner(std::string(call.text(team)))
                                               : FogOwner(open->unit(call, unit));
        if (!call.expect(!old || old->bounds() == open->world->grid().bounds(), unlikeFog)) return;
        const Fog* tracked = &open->sight.trackFog(owner, old ? &*old : nullptr);
        publishOthersFog(call, made, *open->world,
                         [keeper = open, tracked]() -> const Fog& { return *tracked; });
    });
}

WsStatus wsScoutedFog(WsSimulation* simulation, const char* team, WsFog** fog) {
    const NewHandle made(fog);
    return with<OpenSimulation>(simulation, [&](Call& call, OpenSimulation& open) {
        const std::string name(call.text(team));
        if (open.simulation->fogOf(name) == nullptr) {
            call.refuse("the team " + inQuotes(name) + " has no scout");
            return;
        }
        publishOthersFog(call, made, *open.world,
                         [keeper = open.shared_from_this(), name]() -> const Fog& {
                             return *keeper->simulation->fogOf(name);
                         });
    });
}

WsStatus wsRevealFog(WsFog* fog, double time, const WsView* views, uint32_t count) {
    return changingFog(fog, [&](Call& call, OpenFog& open, Fog& own) {
        call.number(time, "time", 0, hugeAmount);
        const auto sight = sightOf(call, *open.world);
        const auto given = call.items(views, count);
        std::vector<ViewQuery> queries(given.size());
        for (std::size_t index = 0; index < given.size(); ++index)
            queries[index] = readView(call, open.world->grid(), given[index]);
        if (call.failed()) return;
        own.advanceTo(time);
        forEachCell(std::exchange(open.mayBeVisible, {}), [&](Cell cell) { own.leave(cell); });
        for (const Cell cell : open.revealed)
            own.leave(cell);
        open.revealed.clear();
        for (const ViewQuery& query : queries) {
            open.view.compute(*sight, query);
            std::ranges::copy(open.view.cells(), std::back_inserter(open.revealed));
        }
        for (const Cell cell : open.revealed)
            own.see(cell, {});
    });
}

WsStatus wsMarkFog(WsFog* fog, WsFogMark mark, const WsCell* cells, uint32_t count) {
    return changingFog(fog, [&](Call& call, OpenFog& open, Fog& own) {
        call.choice(mark, "mark", WsFogMarkWithdraw);
        for (const WsCell cell : call.span(cells, count))
            markFogCell(own, mark, fromC(cell));
        if (mark == WsFogMarkSee) open.mayBeVisible = own.touched();
    });
}

WsStatus wsMergeFog(WsFog* fog, const WsFog* other) {
    std::optional<Fog> copy;
    const WsStatus status = guarded([&](Call& call) { copy = copyOfFog(call, other); });
    if (status != WsOk) return status;
    return changingFog(fog, [&](Call& call, OpenFog& open, Fog& own) {
        if (call.expect(own.merge(*copy), unlikeFog)) open.mayBeVisible = own.touched();
    });
}

WsStatus wsGetFogBlock(const WsFog* fog, const WsRect* block, uint8_t* states, uint32_t capacity,
                       uint32_t* count) {
    return with<OpenFog>(fog, [&](Call& call, const OpenFog& open) {
        const Fog& own = open.fog();
        const CellRect area = blockOnMap(call, open.world->grid(), block);
        const auto room = call.list(area.width() * area.height(), states, capacity, count);
        std::size_t index = 0;
        forEachCell(area, [&](Cell cell) {
            room.set(index++, static_cast<std::uint8_t>(own.stateAt(cell)));
        });
    });
}

WsStatus wsInspectFog(const WsFog* fog, const WsCell* cells, uint32_t count, WsFogCell* infos) {
    return with<OpenFog>(fog, [&](Call& call, const OpenFog& open) {
        const Fog& own = open.fog();
        call.answerEach(cells, count, infos, [&](WsCell cell) {
            const auto [state, source, age] = own.at(fromC(cell));
            return WsFogCell{static_cast<WsFogState>(state), static_cast<int32_t>(source), age};
        });
    });
}

WsStatus wsSaveFog(const WsFog* fog, WsBlob** blob) {
    const NewHandle made(blob);
    return with<OpenFog>(fog, [&](Call& call, const OpenFog& open) {
        publishBlob(call, made, open.fog().toBytes());
    });
}
