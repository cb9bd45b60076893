#include "bake/plain_export.hpp"

#include "grid/names.hpp"
#include "level/built_cost_field.hpp"
#include "level/object_kinds.hpp"
#include "level/object_text.hpp"

namespace waysmith {
namespace {

/// Without spaces, as an export holds millions of numbers.
template <class Range, class Write>
std::string jsonArray(const Range& entries, const Write& write) {
    return listText(entries, write, ",");
}

template <class T, class Write>
std::string jsonRows(std::span<const T> values, const Grid& grid, const Write& write) {
    std::vector<std::string> rows;
    const auto width = static_cast<std::size_t>(grid.width);
    for (std::size_t first = 0; first < values.size(); first += width)
        rows.push_back(jsonArray(values.subspan(first, width), write));
    return "[\n" + joined(rows, ",\n") + "]";
}

std::string profileJson(const Level& level, const std::string& name) {
    const BuiltCostField field(level, *level.findProfile(name));
    const CostView map = field.view();
    const auto cost = [](Factor factor) {
        if (factor <= 0) return std::string("0");
        const std::string whole = std::to_string(factor / plainFactor);
        return factor % plainFactor == 0 ? whole
                                         : whole + '.' + std::to_string(factor % plainFactor);
    };
    const auto linkJson = [&](const LinkEdge& link) {
        return ObjectText()
            .add("from", cellText(map.cellOf(link.from)))
            .add("to", cellText(map.cellOf(link.to)))
            .add("cost", jsonNumber(link.cost))
            .close({});
    };
    return ObjectText()
        .add("name", jsonString(name))
        .add("links", jsonArray(field.links().all(), linkJson))
        .add("costs", jsonRows(map.factors, map.grid, cost))
        .add("moves",
             jsonRows(map.moves, map.grid, [](MoveMask mask) { return std::to_string(mask); }))
        .close({});
}

} // namespace

Result<std::string> gridJson(const Level& level) {
    if (auto fault = level.fault()) return *fault;
    const Grid& grid = level.grid;
    const std::vector<std::string> names = level.profileNames();
    if (grid.cellCount() * names.size() > maxGridCells)
        return Error{"a plain grid holds at most 100 million cells over all profiles"};
    const auto marker = [](const Marker& own) {
        return ObjectText().add("name", jsonString(own.name)).add("at", cellText(own.at)).close({});
    };
    return ObjectText()
               .add("waysmithGrid", "1")
               .add("shape", jsonString(grid.isHex() ? "hex" : "square"))
               .addIf(grid.isHex(), "layout", jsonString(nameOf(grid.layout)))
               .addIf(!grid.isHex(), "diagonals", jsonString(nameOf(grid.diagonals)))
               .add("width", std::to_string(grid.width))
               .add("height", std::to_string(grid.height))
               .add("cellSize", jsonNumber(grid.cellSize))
               .add("origin", jsonArray(level.world.origin, jsonNumber))
               .add("axes", jsonString(spellingOf(level.world.axes)))
               .add("markers", jsonArray(level.markers, marker))
               .add("profiles",
                    jsonArray(names, [&](const auto& name) { return profileJson(level, name); }))
               .close({}) +
           '\n';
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
    const auto place = [&](Point position) {
        const GeoPoint point = *placement.toEarth(grid, position);
        const auto toAMillimetre = [](double degrees) {
            return jsonNumber(std::round(degrees * 1e8) / 1e8);
        };
        return jsonArray(std::array{point.longitude, point.latitude}, toAMillimetre);
    };
    const bool isLine = positions.size() > 1;
    const std::string geometry =
        ObjectText()
            .add("type", jsonString(isLine ? "LineString" : "Point"))
            .add("coordinates", isLine ? jsonArray(positions, place) : place(positions.front()))
            .close({});
    return ObjectText()
               .add("type", jsonString("Feature"))
               .add("properties", ObjectText().add("cost", jsonNumber(path.cost)).close({}))
               .add("geometry", geometry)
               .close({}) +
           '\n';
}

} // namespace waysmith
