// JSON Schema (draft 7) for the values that a level file is made of.
#pragma once

#include <waysmith/level/properties.hpp>

#include <nlohmann/json.hpp>

namespace waysmith::schema {

using Json = nlohmann::ordered_json;

Json ofType(const char* type);
Json number(double lowest, double highest);
Json whole(double lowest, double highest);
Json text();
Json filledText();
Json oneOf(std::span<const std::string> names);
Json listOf(Json item);
Json listOf(Json item, std::size_t fewest, std::size_t most);
/// An object whose keys are the user's own.
Json mapOf(Json value);
/// An x and a y, and perhaps a floor.
Json place(const Json& coordinate);
Json objectId();

/// An object with these properties, whose present values are its defaults.
Json record(const Properties& properties);
void require(Json& object, std::string_view key, Json value);
/// As the reader does, it takes null for a key that is left out.
void allow(Json& object, std::string_view key, Json value);
/// Holds for an object that has the key, with such a value.
Json has(std::string_view key, Json value);
void addCase(Json& object, Json condition, Json then, Json otherwise = Json::object());

} // namespace waysmith::schema
