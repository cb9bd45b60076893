#include "costs/built_cost_field.hpp"
#include "level_file/json_layout.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/limits.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/exchange/plain_export.hpp>

namespace waysmith {
namespace {

/// A line for each row, turned into text at once: an export holds millions of numbers.
template <class T, class Write>
Json rowsOf(std::span<const T> values, const Grid& grid, int floor, const Write& write) {
    const CellRect area = grid.floorBounds(floor);
    Json rows;
    for (int y = area.top; y < area.bottom; ++y) {
        Json row;
        std::ranges::for_each(values.subspan(y * grid.width + area.left, area.width()),
                              [&](T value) { row.push_back(write(value)); });
        rows.push_back(verbatim('\n' + row.dump()));
    }
    return rows;
}

Json profileJson(const Level& level, const std::string& name) {
    const BuiltCostField field(level, *level.findProfile(name));
    const CostView map = field.view();
    const auto cost = [](Factor factor) {
        return factor <= 0 || factor % plainFactor == 0 ? Json(std::max(factor / plainFactor, 0))
                                                        : Json(1.0 * factor / plainFactor);
    };
    Json json{{"name", name}, {"links", Json::array()}};
    for (const LinkEdge& link : field.links().all())
        json["links"].push_back({{"from", jsonOf(map.cellOf(link.from), map.grid)},
                                 {"to", jsonOf(map.cellOf(link.to), map.grid)},
                                 {"cost", link.cost}});
    for (int floor = 0; floor < map.grid.floors.count; ++floor) {
        Json& own = map.grid.hasFloors() ? json["floors"][floor] : json;
        own["costs"] = rowsOf(map.factors, map.grid, floor, cost);
        own["moves"] = rowsOf(map.moves, map.grid, floor, std::identity());
    }
    if (map.size > 1) json["size"] = map.size;
    if (!map.hasSurcharges()) return json;
    const Compass compass(map.grid.layout);
    json["tolls"] = Json::array();
    forEachCell(map.grid.bounds(), [&](Cell cell) {
        for (Direction direction = 0; direction < compass.directions(); ++direction) {
            const double toll = map.allows(cell, direction)
                                    ? map.rules->tollOf(cell, compass.beyond(cell, direction))
                                    : 0;
            if (toll <= 0) continue;
            Json entry = jsonOf(cell, map.grid);
            entry.insert(entry.end(), {direction, toll});
            json["tolls"].push_back(verbatim(entry.dump()));
        }
    });
    return json;
}

} // namespace

Result<std::string> gridJson(const Level& level) {
    if (auto fault = level.fault()) return *fault;
    const Grid& grid = level.grid;
    const std::vector<std::string> names = level.profileNames();
    if (grid.cellCount() * names.size() > maxGridCells)
        return Error{"a plain grid holds at most 100 million cells over all profiles"};
    Json json{{"waysmithGrid", formatVersionOf(level)},
              {"shape", grid.isHex() ? "hex" : "square"},
              {grid.isHex() ? "layout" : "diagonals",
               grid.isHex() ? nameOf(grid.layout) : nameOf(grid.diagonals)},
              {"width", grid.oneFloor().width},
              {"height", grid.oneFloor().height},
              {"cellSize", grid.cellSize},
              {"origin", level.world.origin},
              {"axes", spellingOf(level.world.axes)},
              {"markers", Json::array()}};
    for (const Marker& marker : level.markers)
        json["markers"].push_back({{"name", marker.name}, {"at", jsonOf(marker.at, grid)}});
    for (const Floor& floor : level.floors)
        json["floors"].push_back({{"name", floor.name}, {"elevation", floor.elevation}});
    for (const std::string& name : names)
        json["profiles"].push_back(profileJson(level, name));
    return onOneLine(json) + '\n';
}

Result<std::string> pathGeoJson(const Grid& grid, const Placement& placement, const Path& path,
                                std::span<const Waypoint> points) {
    if (!placement.isAnchored)
        return Error{"the level has no anchor on the Earth; set one under World in Ship mode"};
    std::vector<Point> positions;
    std::ranges::transform(points, std::back_inserter(positions), &Waypoint::at);
    if (points.empty())
        std::ranges::transform(path.cells, std::back_inserter(positions),
                               [&](Cell cell) { return grid.centre(cell); });
    if (positions.empty()) return Error{"there is no path to export"};
    Json places;
    for (const Point position : positions) {
        const auto toAMillimetre = [](double degrees) { return std::round(degrees * 1e8) / 1e8; };
        const GeoPoint point = *placement.toEarth(grid, position);
        places.push_back({toAMillimetre(point.longitude), toAMillimetre(point.latitude)});
    }
    const bool isLine = places.size() > 1;
    const Json geometry{{"type", isLine ? "LineString" : "Point"},
                        {"coordinates", verbatim((isLine ? places : places[0]).dump())}};
    return onOneLine({{"type", "Feature"},
                      {"properties", {{"cost", path.cost}}},
                      {"geometry", geometry}}) +
           '\n';
}

} // namespace waysmith
