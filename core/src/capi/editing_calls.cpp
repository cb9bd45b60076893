// Editing a world, and reading its cells and lists back.
#include "capi/description.hpp"
#include "capi/open_world.hpp"
#include "level_file/level_outline.hpp"
#include "world/world.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::capi {
namespace {

std::uint8_t valueInLayer(const Level& level, WsLayer layer, Cell cell) {
    if (layer == WsLayerTerrain) return static_cast<std::uint8_t>(level.cells.at(cell));
    return (layer == WsLayerHeight ? level.heights : level.penalties).at(cell);
}

WorldEdit editOfLayer(WsLayer layer, Cell cell, std::uint8_t value) {
    if (layer == WsLayerTerrain) return SetTerrain{cell, TerrainId{value}};
    if (layer == WsLayerHeight) return SetHeight{cell, value};
    return SetPenalty{cell, value};
}

void setBlock(Call& call, OpenWorld& world, WsLayer layer, CellRect area,
              std::span<const std::uint8_t> values) {
    const auto isUnknown = [&](std::uint8_t terrain) {
        return terrain != WS_OUTSIDE && terrain >= world.live()->level().terrains.size();
    };
    call.expect(std::ssize(values) == area.width() * area.height(),
                "there must be a value for each cell of the block");
    if (const auto bad = std::ranges::find_if(values, isUnknown);
        layer == WsLayerTerrain && bad != values.end())
        call.refuse("the level has no terrain " + std::to_string(*bad));
    if (call.failed()) return;
    // In batches, as an edit takes far more memory than a cell.
    constexpr std::size_t batch = 1U << 16U;
    std::vector<WorldEdit> edits;
    auto value = values.begin();
    forEachCell(area, [&](Cell cell) {
        if (*value != valueInLayer(world.live()->level(), layer, cell))
            edits.push_back(editOfLayer(layer, cell, *value));
        ++value;
        if (edits.size() == batch) world.edit(call, std::exchange(edits, {}));
    });
    world.edit(call, edits);
}

/// Calls `visit` with the list, which for profiles is only the level's own.
template <class AnyLevel, class Visit>
void visitList(Call& call, AnyLevel& level, WsList list, const Visit& visit) {
    switch (call.choice(list, "list", WsListAirObstacles)) {
    case WsListTerrains: visit(level.terrains); break;
    case WsListProfiles: visit(level.profiles); break;
    case WsListFloors: visit(level.floors); break;
    case WsListMarkers: visit(level.markers); break;
    case WsListObjects: visit(level.objects); break;
    case WsListSkills: visit(level.skills); break;
    case WsListTables: visit(level.tables); break;
    case WsListAirObstacles: visit(level.obstacles); break;
    }
}

std::vector<std::string> namesInList(Call& call, OpenWorld& world, WsList list) {
    if (list == WsListProfiles) return world.profileNames();
    std::vector<std::string> names;
    if (world.live(call) == nullptr) return names;
    visitList(call, world.live()->level(), list, [&]<class Entry>(const std::vector<Entry>& all) {
        for (const Entry& entry : all) {
            if constexpr (std::is_same_v<Entry, LevelObject>) {
                names.push_back(labelOf(entry));
            } else {
                names.push_back(entry.name);
            }
        }
    });
    return names;
}

void takeOver(Call& call, OpenWorld& world, const Level& level) {
    if (!call.failed() && call.accept(world.live()->update(level))) world.noteChange();
}

WsEdit connectionInC(WsEditKind kind, Cell from, Cell to, bool isOneWay = false, double cost = 0) {
    WsEdit edit{};
    edit.kind = kind;
    edit.at = inC(from);
    edit.to = inC(to);
    edit.isOneWay = inC(isOneWay);
    edit.cost = cost;
    return edit;
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsEdit(WsNavigation* navigation, const WsEdit* edits, uint32_t count, uint32_t* added) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const std::vector<WorldEdit> all = readEdits(call, edits, count);
        std::vector<ObjectId> ids;
        world.edit(call, all, &ids);
        if (call.failed() || added == nullptr) return;
        auto next = ids.begin();
        std::ranges::transform(all, added, [&](const WorldEdit& edit) {
            return std::holds_alternative<AddObstacle>(edit) ? inC(*next++) : 0;
        });
    });
}

WsStatus wsSetBlock(WsNavigation* navigation, WsLayer layer, const WsRect* block,
                    const uint8_t* values, uint32_t count) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, LiveNavigation& /*live*/) {
        call.choice(layer, "layer", WsLayerPenalty);
        const CellRect area = blockOnMap(call, world.grid(), block);
        setBlock(call, world, layer, area, call.span(values, count));
    });
}

WsStatus wsGetBlock(const WsNavigation* navigation, WsLayer layer, const WsRect* block,
                    uint8_t* values, uint32_t capacity, uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, const LiveNavigation& live) {
        call.choice(layer, "layer", WsLayerPenalty);
        const CellRect area = blockOnMap(call, world.grid(), block);
        const auto room = call.list(area.width() * area.height(), values, capacity, count);
        std::size_t index = 0;
        forEachCell(area,
                    [&](Cell cell) { room.set(index++, valueInLayer(live.level(), layer, cell)); });
    });
}

WsStatus wsDescribe(WsNavigation* navigation, const char* text) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, const LiveNavigation& live) {
        if (!call.needs({text})) return;
        const Level before = worldOf(live).ownLevel();
        const auto level = withDescription(before, text);
        if (!call.accept(level)) return;
        for (const LevelObject& object : std::span(level->objects).subspan(before.objects.size()))
            call.expect(live.level().findObject(object.id) == nullptr,
                        "an object has the id of an obstacle that was added");
        takeOver(call, world, *level);
    });
}

WsStatus wsDescription(const WsNavigation* navigation, char* text, uint32_t capacity,
                       uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        const auto outline = outlineText(live.level());
        if (call.accept(outline)) call.giveText(*outline, text, capacity, count);
    });
}

WsStatus wsRemoveEntry(WsNavigation* navigation, WsList list, uint32_t index) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, const LiveNavigation& live) {
        if (!call.expect(list < 0 || list > WsListFloors, "terrains, profiles and floors stay"))
            return;
        Level level = worldOf(live).ownLevel();
        const std::vector<LevelObject>& objects = live.level().objects;
        if (list == WsListObjects && index >= level.objects.size() && index < objects.size()) {
            world.edit(call, std::array<WorldEdit, 1>{RemoveObstacle{objects[index].id}});
            return;
        }
        visitList(call, level, list, [&](auto& entries) {
            if (call.expect(index < entries.size(), "the list has no such entry"))
                entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(index));
        });
        takeOver(call, world, level);
    });
}

WsStatus wsNames(const WsNavigation* navigation, WsList list, char* text, uint32_t capacity,
                 uint32_t* count) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        call.giveLines(namesInList(call, world, list), text, capacity, count);
    });
}

WsStatus wsFindEntry(const WsNavigation* navigation, WsList list, const char* name,
                     uint32_t* index) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const auto found = findName(namesInList(call, world, list), call.text(name));
        if (!call.needs({name, index})) return;
        if (!found) call.refuse("the list has nothing named " + inQuotes(name));
        *index = countInC(found.value_or(UINT32_MAX));
    });
}

WsStatus wsReset(WsNavigation* navigation) {
    return withLive(navigation, [&](Call& /*call*/, OpenWorld& world, LiveNavigation& live) {
        live.reset();
        world.noteChange();
    });
}

WsStatus wsBuildSpeedUp(WsNavigation* navigation, const char* profile, WsProgress progress,
                        void* context) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, LiveNavigation& live) {
        const std::string_view name = call.text(profile);
        if (!call.failed())
            call.accept(live.buildSpeedUp(name.empty() ? defaultProfile : name,
                                          LongWork(progress, context).options));
    });
}

WsStatus wsRepairSpeedUps(WsNavigation* navigation, uint32_t expansions) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, LiveNavigation& live) {
        call.goesOnIf(!live.repairSpeedUps(expansions));
    });
}

WsStatus wsObjects(const WsNavigation* navigation, WsObject* objects, uint32_t capacity,
                   uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, const LiveNavigation& live) {
        call.give(live.level().objects, objects, capacity, count, [&](const LevelObject& object) {
            return world.objectInC(object, object.at, live.isOpen(object.id));
        });
    });
}

WsStatus wsObjectOutline(const WsNavigation* navigation, uint32_t object, WsPosition* corners,
                         uint32_t capacity, uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        const LevelObject* found = live.level().findObject(ObjectId{object});
        if (found == nullptr) {
            call.refuse("no object has the id " + std::to_string(object));
            return;
        }
        const bool hasOutline = solidityOf(*found) != nullptr || found->as<Mover>() != nullptr ||
                                found->as<Area>() != nullptr;
        Figure figure = hasOutline ? figureOf(*found) : Figure();
        const int sides = hasOutline && figure.isCircle() ? 24 : 0;
        for (int side = 0; side < sides; ++side)
            figure.corners.push_back(figure.centre + headingOf(side * 15) * figure.radius);
        call.give(figure.corners, corners, capacity, count, [](Point own) { return inC(own); });
    });
}

WsStatus wsConnections(const WsNavigation* navigation, WsEdit* edits, uint32_t capacity,
                       uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        std::vector<WsEdit> all;
        for (const Link& link : live.level().links)
            all.push_back(connectionInC(WsEditAddLink, link.from, link.to, link.oneWay, link.cost));
        for (const Barrier& barrier : live.level().barriers)
            all.push_back(connectionInC(WsEditAddBarrier, barrier.from, barrier.to,
                                        barrier.kind == Barrier::Kind::Ledge));
        for (const Join& join : live.level().joins)
            all.push_back(connectionInC(WsEditAddJoin, join.from, join.to));
        call.give(all, edits, capacity, count, std::identity());
    });
}
