#include "capi/values.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/limits.hpp>

namespace waysmith::capi {
namespace {

AddObstacle readObstacle(Call& call, const WsEdit& edit) {
    Prop prop{call.choice(edit.form, "form", Prop::Form::Polygon)};
    if (prop.form == Prop::Form::Circle) {
        prop.radius = edit.radius;
    } else if (prop.form == Prop::Form::Box) {
        prop.length = edit.length;
        prop.width = edit.width;
    } else {
        for (const WsPosition corner : call.span(edit.corners, edit.cornerCount))
            prop.corners.push_back(fromC(call, corner));
    }
    prop.solidity = {edit.allowsMovement == 0, edit.allowsSight == 0, std::nullopt, edit.layer};
    if (edit.height != 0) prop.solidity.height = edit.height;
    return {std::move(prop), fromC(call, edit.position),
            std::fmod(readFinite(call, edit.facing, "facing"), 360)};
}

WorldEdit readEdit(Call& call, const WsEdit& edit) {
    const Cell at = fromC(edit.at);
    const Cell to = fromC(edit.to);
    const auto value = [&] {
        return static_cast<std::uint8_t>(call.number(edit.value, "value", 0, UINT8_MAX));
    };
    switch (call.choice(edit.kind, "kind", WsEditRemoveJoin)) {
    case WsEditSetTerrain: return SetTerrain{at, TerrainId{value()}};
    case WsEditSetHeight: return SetHeight{at, value()};
    case WsEditSetPenalty: return SetPenalty{at, value()};
    case WsEditAddLink:
        return AddLink{{at, to, orUsual(edit.cost, Link().cost), edit.isOneWay != 0,
                        call.names(edit.profiles)}};
    case WsEditRemoveLinks: return RemoveLinks{at, to};
    case WsEditAddBarrier:
        return AddBarrier{
            {at, to, edit.isOneWay != 0 ? Barrier::Kind::Ledge : Barrier::Kind::Wall}};
    case WsEditRemoveBarrier: return RemoveBarrier{at, to};
    case WsEditSetDoor: return SetDoor{ObjectId{edit.object}, edit.value != 0};
    case WsEditAddObstacle: return readObstacle(call, edit);
    case WsEditRemoveObstacle: return RemoveObstacle{ObjectId{edit.object}};
    case WsEditAddJoin: return AddJoin{{at, to}};
    case WsEditRemoveJoin: break;
    }
    return RemoveJoin{at, to};
}

} // namespace

Cell cellOnMap(Call& call, const Grid& grid, WsCell cell) {
    if (grid.isOnAFloor(fromC(cell))) return fromC(cell);
    call.refuse("cell " + nameOf(fromC(cell)) + " is outside the map");
    return {};
}

CellRect blockOnMap(Call& call, const Grid& grid, const WsRect* block) {
    const auto [x, y, width, height, floor] = call.one(block);
    const Grid own = grid.oneFloor();
    const bool fits = std::min({x, y, width, height, floor}) >= 0 && floor < grid.floors.count &&
                      width <= own.width - x && height <= own.height - y;
    if (!fits) call.refuse("the block must lie within a floor of the " + sizeOf(grid) + " map");
    if (call.failed()) return {};
    const CellRect bounds = grid.floorBounds(floor);
    return CellRect{x, y, x + width, y + height}.shiftedBy({bounds.left, bounds.top});
}

void readCells(Call& call, const WsCell* cells, std::size_t count, std::vector<Cell>& read) {
    read.clear();
    for (const WsCell cell : call.span(cells, count))
        read.push_back(fromC(cell));
}

std::vector<WorldEdit> readEdits(Call& call, const WsEdit* edits, std::uint32_t count) {
    const auto given = call.items(edits, count);
    std::vector<WorldEdit> read;
    for (std::size_t index = 0; index < given.size() && !call.failed(); ++index)
        read.push_back(readEdit(call, given[index]));
    return read;
}

double readEyeHeight(Call& call, double height) {
    return call.number(orUsualOrZero(height, usualEyeHeight), "height", 0, maxHeight);
}

Cone readCone(Call& call, double range, double facing, double angle) {
    return {call.number(range, "range", 0, maxSightRange),
            std::fmod(readFinite(call, facing, "facing"), 360),
            call.number(angle, "angle", 0, 360)};
}

ViewQuery readView(Call& call, const Grid& grid, const WsView& view) {
    return {grid.cellAt(fromC(call, view.at)),
            readCone(call, view.range, view.facing, orUsual(view.angle, 360.0)),
            readEyeHeight(call, view.eyeHeight), readEyeHeight(call, view.targetHeight),
            allLayersBut(view.ignoredLayers)};
}

} // namespace waysmith::capi
