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
Json rowsOf(std::span<const T> values, const Grid& grid, const Write& write) {
    Json rows;
    for (std::size_t first = 0; first < values.size(); first += grid.width) {
        Json row;
        std::ranges::for_each(values.subspan(first, grid.width),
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
        json["links"].push_back({{"from", jsonOf(map.cellOf(link.from))},
                                 {"to", jsonOf(map.cellOf(link.to))},
                                 {"cost", link.cost}});
    json["costs"] = rowsOf(map.factors, map.grid, cost);
    json["moves"] = rowsOf(map.moves, map.grid, std::identity());
    if (map.size > 1) json["size"] = map.size;
    if (!map.hasSurcharges()) return json;
    const Compass compass(map.grid.layout);
    json["tolls"] = Json::array();
    forEachCell(map.grid.bounds(), [&](Cell cell) {
        for (Direction direction = 0; direction < compass.directions(); ++direction) {
            const double toll = map.allows(cell, direction)
                                    ? map.rules->tollOf(cell, compass.beyond(cell, direction))
                                    : 0;
            if (toll > 0)
                json["tolls"].push_back(verbatim(Json{cell.x, cell.y, direction, toll}.dump()));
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
              {"width", grid.width},
              {"height", grid.height},
              {"cellSize", grid.cellSize},
              {"origin", level.world.origin},
              {"axes", spellingOf(level.world.axes)},
              {"markers", Json::array()}};
    for (const Marker& marker : level.markers)
        json["markers"].push_back({{"name", marker.name}, {"at", jsonOf(marker.at)}});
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
