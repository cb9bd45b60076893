// level-schema OUT writes the JSON Schema of `.wslevel`. It follows `forEachMember` and
// `propertiesOf`, so only what the reader takes by hand is named here.
#include "schema/value_schemas.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <fstream>
#include <iostream>

namespace waysmith::schema {
namespace {

constexpr double largestWhole = 999'999'999;

Json& keyOf(Json& object, const char* key) {
    return object.at("properties").at(key);
}

template <class Choice>
Json spellingsBetween(Choice first, Choice last) {
    std::vector<std::string> names;
    for (auto own = static_cast<int>(first); own <= static_cast<int>(last); ++own)
        names.emplace_back(nameOf(static_cast<Choice>(own)));
    return oneOf(names);
}

/// An entry whose `kind` decides its other keys. `recordOf` takes the kind's index.
template <class RecordOf>
Json byKind(const std::vector<std::string>& kinds, const RecordOf& recordOf) {
    Json entry = ofType("object");
    require(entry, "kind", oneOf(kinds));
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
        addCase(entry, has("kind", {{"const", kinds[kind]}}), recordOf(kind));
    return entry;
}

Json customValues(Json value) {
    Json values = mapOf(std::move(value));
    values["maxProperties"] = maxCustomProperties;
    values["propertyNames"] = filledText();
    return values;
}

Json glyphRows() {
    return listOf({{"type", "string"}, {"maxLength", maxGridSide}}, 0, maxGridSide);
}

Json numberRows() {
    return listOf({{"type", "string"},
                   {"pattern", "^[ \t,;]*(0*(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])([ \t,;]+|$))*$"}});
}

template <class Entry>
Json schemaOf(Entry entry) {
    return record(propertiesOf(entry));
}

Json schemaOf(const Grid& /*grid*/) {
    Json grid = ofType("object");
    allow(grid, "shape", {{"enum", Json::array({"square", "hex"})}, {"default", "square"}});
    allow(grid, "cellSize", {{"type", "number"}, {"exclusiveMinimum", 0}, {"default", 1}});
    Json squares = Json::object();
    allow(squares, "diagonals", spellingsBetween(Diagonals::NoCorners, Diagonals::Never));
    squares["properties"]["layout"] = ofType("null");
    addCase(grid, has("shape", {{"const", "hex"}}),
            has("layout", spellingsBetween(Layout::OddR, Layout::EvenQ)), squares);
    return grid;
}

Json schemaOf(Terrain blank) {
    Json terrain = record(propertiesOf(blank));
    require(terrain, "glyph",
            {{"type", "string"}, {"maxLength", 1}, {"pattern", R"([^\u0000- ])"}});
    allow(terrain, "colour", {{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}});
    return terrain;
}

Json schemaOf(Floor blank) {
    Json floor = record(propertiesOf(blank));
    keyOf(floor, "elevation").erase("default"); // It depends on the floor before.
    require(floor, "rows", glyphRows());
    allow(floor, "heights", numberRows());
    allow(floor, "extraPenalties", numberRows());
    return floor;
}

Json schemaOf(Profile blank) {
    Json profile = record(propertiesOf(blank));
    const Json blocked{{"const", "blocked"}};
    allow(profile, "penalties",
          mapOf({{"anyOf", Json::array({whole(minPenalty, maxPenalty), blocked})}}));
    return profile;
}

Json schemaOf(Link blank) {
    Json link = record(propertiesOf(blank));
    keyOf(link, "cost")["exclusiveMinimum"] = 0;
    allow(link, "profiles", listOf(filledText()));
    keyOf(link, "profiles")["minItems"] = 1;
    return link;
}

Json schemaOf(Barrier blank) {
    Json barrier = record(propertiesOf(blank));
    allow(barrier, "kind", {{"enum", Json::array({"wall", "ledge"})}, {"default", "wall"}});
    return barrier;
}

Json schemaOf(SavedSearch blank) {
    Properties properties = propertiesOf(blank);
    properties.push_back({"weight", &blank.query.weight, 1, maxWeight});
    properties.push_back({"closest", &blank.query.orClosest});
    Json search = record(properties);
    // Any other name is that of a plugin's.
    allow(search, "algorithm", {{"type", "string"}, {"examples", namesOf<Algorithm>()}});
    allow(search, "heuristic", oneOf(namesOf<Heuristic>()));
    allow(search, "tieBreak", oneOf(namesOf<TieBreak>()));
    allow(search, "limit", whole(0, maxSavedExpansions));
    return search;
}

Json schemaOf(const LevelObject& /*object*/) {
    Json object = byKind(namesOf<ObjectKind>(), [](std::size_t kind) {
        LevelObject blank = blankObject(static_cast<ObjectKind>(kind));
        Json own = record(propertiesOf(blank));
        if (blank.as<Unit>() != nullptr)
            allow(own, "patrol", listOf(schemaOf(PatrolStop()), 0, maxPatrolStops));
        if (blank.as<DoorKey>() != nullptr) keyOf(own, "key")["minLength"] = 1;
        if (cornersOf(blank) != nullptr) {
            const double reach = blank.as<Area>() != nullptr ? 2.0 * maxGridSide : maxObjectSize;
            const Json corner = listOf(number(-reach, reach), 2, 2);
            require(own, "corners", listOf(corner, 3, maxPolygonCorners));
        }
        return own;
    });
    allow(object, "id", objectId());
    allow(object, "properties",
          customValues({{"type", Json::array({"string", "number", "boolean"})},
                        {"maxLength", maxNameBytes}}));
    return object;
}

Json schemaOf(SightEvent blank) {
    return byKind(namesOf<SightEvent::Kind>(), [&](std::size_t kind) {
        blank.kind = static_cast<SightEvent::Kind>(kind);
        return record(propertiesOf(blank));
    });
}

Json schemaOf(ProviderSetting blank) {
    Json provider = record(propertiesOf(blank));
    keyOf(provider, "id")["minLength"] = 1;
    allow(provider, "parameters", customValues(ofType("number")));
    return provider;
}

Json schemaOf(VolumeSettings blank) {
    blank.start.emplace();
    blank.goal.emplace();
    Properties properties = propertiesOf(blank);
    for (Property& property : properties)
        property.isRequired = false;
    return record(properties);
}

Json schemaOf(Obstacle blank) {
    return byKind({"box", "sphere"}, [&](std::size_t kind) {
        blank.isSphere = kind == 1;
        return record(propertiesOf(blank));
    });
}

Json schemaOf(LootTable blank) {
    Json table = record(propertiesOf(blank));
    Json entry = schemaOf(LootEntry());
    keyOf(entry, "name")["minLength"] = 1;
    Json entries = listOf(entry, 1, maxTableEntries);
    entries["contains"] = has("weight", {{"exclusiveMinimum", 0}});
    require(table, "entries", entries);
    return table;
}

Json schemaOf(BakeSettings blank) {
    Json bake = record(propertiesOf(blank));
    keyOf(bake, "file")["pattern"] = R"(^$|\.wsnav$)";
    return bake;
}

Json schemaOf(Check blank) {
    const std::vector<std::string>& kinds = namesOf<Check::Kind>();
    const Json usual = record(propertiesOf(blank));
    Json check = byKind(kinds, [&](std::size_t kind) {
        blank.kind = static_cast<Check::Kind>(kind);
        return record(propertiesOf(blank));
    });
    check.erase("required");
    allow(check, "kind", oneOf(kinds));
    addCase(check, {{"not", has("kind", ofType("string"))}}, usual);
    return check;
}

Json schemaOf(Art blank) {
    Json art = record(propertiesOf(blank));
    keyOf(art, "image").erase("maxLength");
    return art;
}

Json schemaOf(ImportRule blank) {
    Json rule = record(propertiesOf(blank));
    require(rule, "match", oneOf(namesOf<ImportRule::Match>()));
    for (const char* key : {"name", "becomes"})
        keyOf(rule, key).erase("maxLength");
    for (const char* key : {"noEntry", "noExit"})
        allow(rule, key, listOf(oneOf(sideNames())));
    return rule;
}

Json schemaOf(const ImportLink& /*link*/) {
    Json cell = place(whole(-largestWhole, largestWhole));
    cell["items"][2] = whole(0, 0); // The source has no floors.
    const Json twoCells = listOf(cell, 2, 2);
    Json link = ofType("object");
    require(link, "source", {{"type", "string"}, {"minLength", 1}});
    allow(link, "level", ofType("string"));
    allow(link, "origin", cell);
    allow(link, "covered", twoCells);
    allow(link, "subdivide", whole(1, maxSubdivision));
    for (const char* key : {"guesses", "placed"})
        allow(link, key, ofType("boolean"));
    for (const char* key : {"markers", "objects", "located"})
        allow(link, key, mapOf(ofType("string")));
    for (const char* key : {"walls", "ledges"})
        allow(link, key, listOf(twoCells, 0, maxBarriers));
    return link;
}

template <class Settings>
Json schemaOfMember(const Member<Settings>& /*member*/) {
    return schemaOf(Settings());
}

template <class Entry>
Json schemaOfMember(const Member<std::vector<Entry>>& member) {
    Json entry = schemaOf(Entry());
    if ((member.traits & HasNames) != 0) keyOf(entry, "name")["minLength"] = 1;
    return listOf(entry, member.key == "terrains" || member.key == "floors" ? 1 : 0, member.most);
}

Json schemaOfMember(const Member<Layer<TerrainId>>& /*member*/) {
    Json rows = glyphRows();
    rows["contains"] = {{"minLength", 1}};
    return rows;
}

Json schemaOfMember(const Member<Layer<std::uint8_t>>& /*member*/) {
    return numberRows();
}

Json schemaOfMember(const Member<UnknownKeys>& /*member*/) {
    return {};
}

/// Beside `rows`, the keys of floors are a studio's own, so they go in `withFloors`.
void addMembers(Json& level, Json& withFloors) {
    forEachMember([&](const auto& member) {
        if (member.key.empty()) return;
        const bool isOfFloors = member.key == "floors" || member.key == "joins";
        const auto add = member.key == "terrains" || member.key == "floors" ? require : allow;
        add(isOfFloors ? withFloors : level, member.key, schemaOfMember(member));
    });
}

Json levelSchema() {
    Json level{{"$schema", "http://json-schema.org/draft-07/schema#"},
               {"title", "A Waysmith level"},
               {"type", "object"}};
    require(level, "waysmith", whole(1, levelFormatVersion));
    Json withFloors = Json::object();
    addMembers(level, withFloors);
    allow(level, "providers", listOf(schemaOf(ProviderSetting()), 0, maxProviders));

    Json importedFloor = Json::object();
    allow(importedFloor, "floor", whole(0, maxFloors - 1));
    addCase(withFloors, has("floors", {{"minItems", 2}}),
            {{"properties", {{"import", importedFloor}}}});

    Json withRows = Json::object();
    const Json floorsWithRows{
        {"type", "array"},
        {"minItems", 1},
        {"items", Json::array({{{"type", "object"}, {"required", Json::array({"rows"})}}})}};
    addCase(withRows, has("waysmith", {{"minimum", 2}}), {{"not", has("floors", floorsWithRows)}});
    addCase(level, has("rows", ofType("array")), withRows, withFloors);

    Json imported = Json::object();
    allow(imported, "mapping", listOf(schemaOf(ImportRule()), 0, maxImportRules));
    allow(imported, "repainted", listOf(ofType("string")));
    addCase(level, has("import", ofType("object")), imported);
    return level;
}

} // namespace
} // namespace waysmith::schema

int main(int argc, char** argv) {
    try {
        if (argc == 2 && std::ofstream(argv[1]) << waysmith::schema::levelSchema().dump(2) << '\n'
                                                << std::flush)
            return 0;
        std::cerr << "usage: level-schema OUT, where OUT can be written\n";
    } catch (const std::exception& fault) {
        std::cerr << "level-schema: " << fault.what() << '\n';
    }
    return 1;
}
