#include "level_file/entry_writer.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {

namespace {

struct ValueJson {
    Property property{};
    Grid grid{};

    Json operator()(const auto& value) const { return value; }
    Json operator()(std::byte choice) const {
        return property.choices[static_cast<std::size_t>(choice)];
    }
    Json operator()(double value) const {
        const bool isWhole = std::trunc(value) == value && std::abs(value) < 1e15;
        return isWhole && !property.keepsPoint ? Json(static_cast<long long>(value)) : Json(value);
    }
    Json operator()(const std::optional<double>& value) const { return (*this)(value.value_or(0)); }
    Json operator()(Cell cell) const { return jsonOf(cell, grid); }
    Json operator()(Point point) const {
        if (!grid.hasFloors()) return {(*this)(point.x), (*this)(point.y)};
        const int floor = grid.floorAt(point);
        const Point exact = grid.movedBetween(point, floor, 0);
        // As it was typed, where that reads back the same.
        const Point typed{std::round(exact.x * 1e9) / 1e9, std::round(exact.y * 1e9) / 1e9};
        const Point back = grid.movedBetween(typed, 0, floor);
        return {(*this)(back.x == point.x ? typed.x : exact.x),
                (*this)(back.y == point.y ? typed.y : exact.y), floor};
    }
    Json operator()(const Point3& point) const {
        return {(*this)(point[0]), (*this)(point[1]), (*this)(point[2])};
    }
    Json operator()(LayerMask mask) const {
        Json layers = Json::array();
        for (int layer = 0; layer <= lastLayer; ++layer) {
            if (holdsLayer(mask, layer)) layers.push_back(layer);
        }
        return layers;
    }
    Json operator()(const CustomValue& value) const { return std::visit(*this, value); }
};

} // namespace

void addProperties(Json& object, const Properties& properties, const Properties& assumed,
                   const Grid& grid) {
    WAYSMITH_ASSERT(std::ranges::count(properties, false, &Property::isRequired) <=
                    std::ssize(assumed));
    for (std::size_t index = 0; index < properties.size(); ++index) {
        const Property& own = properties[index];
        if (own.isRequired || own.isAlwaysSaved || !holdSame(own, assumed[index]))
            addKey(object, own.key,
                   std::visit(
                       [&](const auto* value) {
                           return ValueJson{own, grid}(*value);
                       },
                       own.value));
    }
}

void addUnknownKeys(Json& object, const UnknownKeys& keys) {
    for (const UnknownKey& key : keys)
        addKey(object, key.name, verbatim(key.json));
}

void EntryWriter::writeFirst(Json& json, const Terrain& terrain, Terrain& /*blank*/) {
    json["glyph"] = utf8(terrain.glyph);
}

void EntryWriter::writeRest(Json& json, const Terrain& terrain) {
    if (!terrain.colour) return;
    std::array<char, 8> text{};
    std::snprintf(text.data(), text.size(), "#%02x%02x%02x", terrain.colour->red,
                  terrain.colour->green, terrain.colour->blue);
    json["colour"] = text.data();
}

void EntryWriter::writeRest(Json& json, const Profile& profile) const {
    // By name, so that reordering the terrains does not touch the profiles.
    std::map<std::string, Json> byName;
    for (const auto& [terrain, passage] : profile.overrides)
        byName[level_.terrains[static_cast<std::size_t>(terrain)].name] =
            passage.blocked ? Json("blocked") : Json(passage.penalty);
    if (!byName.empty()) json["penalties"] = byName;
}

void EntryWriter::writeRest(Json& json, const Link& link) {
    if (!link.profiles.empty()) json["profiles"] = link.profiles;
}

void EntryWriter::writeRest(Json& json, const Barrier& barrier) {
    json["kind"] = barrier.kind == Barrier::Kind::Wall ? "wall" : "ledge";
}

void EntryWriter::writeRest(Json& json, const SavedSearch& search) {
    const Query& query = search.query;
    const Query usual;
    json["algorithm"] =
        search.pluginAlgorithm.empty() ? spellingOf(query.algorithm) : search.pluginAlgorithm;
    if (query.heuristic != usual.heuristic) json["heuristic"] = spellingOf(query.heuristic);
    if (query.tieBreak != usual.tieBreak) json["tieBreak"] = spellingOf(query.tieBreak);
    if (query.weight != usual.weight) json["weight"] = query.weight;
    if (query.maxExpansions != 0) json["limit"] = query.maxExpansions;
    if (query.orClosest) json["closest"] = true;
}

void EntryWriter::writeFirst(Json& json, const LevelObject& object, LevelObject& blank) const {
    json["id"] = object.id;
    json["kind"] = spellingOf(kindOf(object));
    blank = blankObject(kindOf(object));
    const auto* unit = object.as<Unit>();
    if (const GuardType* type =
            unit != nullptr ? findGuardType(level_, unit->guardType) : nullptr) {
        Unit& assumed = std::get<Unit>(blank.body);
        followType(assumed, *type);
        assumed.guardType.clear();
    }
}

void EntryWriter::writeRest(Json& json, const LevelObject& object) const {
    if (const std::vector<Point>* corners = cornersOf(object)) {
        for (const Point corner : *corners)
            json["corners"].push_back(ValueJson()(corner));
    }
    if (const auto* unit = object.as<Unit>(); unit != nullptr && !unit->patrol.stops.empty())
        json["patrol"] = write(unit->patrol.stops);
    for (const auto& [name, value] : object.properties)
        json["properties"][name] = ValueJson()(value);
}

void EntryWriter::writeFirst(Json& json, const SightEvent& event, SightEvent& blank) {
    json["kind"] = spellingOf(blank.kind = event.kind);
}

void EntryWriter::writeRest(Json& json, const ProviderSetting& provider) {
    for (const auto& [name, value] : provider.parameters)
        json["parameters"][name] = ValueJson()(value);
}

void EntryWriter::writeFirst(Json& json, const Obstacle& obstacle, Obstacle& /*blank*/) {
    json["kind"] = obstacle.isSphere ? "sphere" : "box";
}

void EntryWriter::writeRest(Json& json, const LootTable& table) const {
    json["entries"] = write(table.entries);
}

void EntryWriter::writeFirst(Json& json, const Check& check, Check& blank) {
    if (check.kind != blank.kind) json["kind"] = spellingOf(blank.kind = check.kind);
}

void EntryWriter::writeFirst(Json& json, const ImportRule& rule, ImportRule& /*blank*/) {
    json["match"] = spellingOf(rule.match);
}

} // namespace waysmith
