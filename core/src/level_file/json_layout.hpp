// The one layout of a level file's JSON: an entry to a line, so that edits merge as text.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <nlohmann/json.hpp>

namespace waysmith {

using Json = nlohmann::ordered_json;

/// A value that is written as this very text.
Json verbatim(std::string_view json);
/// Unlike `[]`, it takes the same time however many keys there are.
void addKey(Json& object, std::string_view key, Json value);

inline Json jsonOf(Cell cell) {
    return {cell.x, cell.y};
}

/// With its floor, if the grid has several.
inline Json jsonOf(Cell cell, const Grid& grid) {
    Json json = jsonOf(grid.onFloor(cell, 0));
    if (grid.hasFloors()) json.push_back(grid.floorOf(cell));
    return json;
}

std::string onOneLine(const Json& value);
/// A list as the value of a top-level key, with a line for each entry.
std::string onLines(const Json& list);
/// The value of a top-level key: on the key's line, unless it is a list that does not fit there.
std::string topLevelText(std::string_view key, const Json& value);

} // namespace waysmith
