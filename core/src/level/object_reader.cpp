#include "level/object_reader.hpp"

#include "level/object_kinds.hpp"
#include "level/properties.hpp"

namespace waysmith {
namespace {

struct PropertyReader {
    ValueReader& values;
    const JsonNode& node;
    const Property& property;

    void operator()(double* value) const { *value = values.number(node); }
    void operator()(std::optional<double>* value) const { *value = values.number(node); }
    void operator()(int* value) const { *value = values.whole(node); }
    void operator()(bool* value) const { *value = values.flag(node); }
    void operator()(std::string* value) const { *value = values.string(node); }
    void operator()(Cell* value) const { *value = values.cell(node); }
    void operator()(Point* value) const { *value = values.point(node); }
    void operator()(Point3* value) const {
        if (values.expect(node.type == JsonType::Array && node.children.size() == 3, node,
                          "three numbers, such as [1, 2.5, 3]"))
            *value = {values.number(node.children[0]), values.number(node.children[1]),
                      values.number(node.children[2])};
    }
    void operator()(ObjectId* value) const {
        const int id = values.whole(node);
        if (values.expect(id >= 1, node, "an id from 1")) *value = static_cast<ObjectId>(id);
    }
    void operator()(std::byte* value) const {
        const auto index = findName(property.choices, values.string(node));
        if (values.expect(index.has_value(), node, "one of " + joined(property.choices, ", ")))
            *value = static_cast<std::byte>(*index);
    }
    void operator()(LayerMask* value) const {
        std::uint32_t bits = 0;
        for (const JsonNode& entry : values.list(node)) {
            const int layer = values.whole(entry);
            if (values.expect(layer >= 0 && layer <= lastLayer, entry, "a layer from 0 to 31"))
                bits |= 1U << static_cast<unsigned>(layer);
        }
        *value = LayerMask{bits};
    }
};

void readProperties(ValueReader& values, Members& members, const Properties& properties) {
    for (const Property& property : properties) {
        const JsonNode* node =
            property.isRequired ? &members.required(property.key) : members.optional(property.key);
        if (node != nullptr) std::visit(PropertyReader{values, *node, property}, property.value);
    }
}

template <class Value, class Read>
void readNamedValues(ValueReader& values, const JsonNode* node, std::map<std::string, Value>& named,
                     const Read& read) {
    if (node == nullptr ||
        !values.expect(node->type == JsonType::Object, *node, "an object in { }"))
        return;
    for (const JsonNode& member : node->children) {
        if (!named.emplace(member.key, read(member)).second)
            values.fail(member, inQuotes(member.key) + " is given twice");
    }
}

CustomValue customValue(ValueReader& values, const JsonNode& node) {
    if (node.type == JsonType::Boolean) return values.flag(node);
    if (node.type == JsonType::Number) return node.number;
    values.expect(node.type == JsonType::String, node, "text, a number, true or false");
    return node.text;
}

/// For what has no kind and no list. `what` names it in errors.
template <class Entry>
Entry readPlain(ValueReader& values, const JsonNode& node, std::string_view what) {
    Members members(values, node, what);
    Entry entry;
    readProperties(values, members, propertiesOf(entry));
    entry.unknown = members.unknown();
    return entry;
}

} // namespace

LevelObject readObject(ValueReader& values, const JsonNode& node) {
    Members members(values, node, "an object");
    LevelObject object =
        blankObject(values.choice(members.required("kind"), parseChoice<ObjectKind>));
    readProperties(values, members, {{"id", &object.id}});
    readProperties(values, members, propertiesOf(object));
    if (kindOf(object) == ObjectKind::Polygon) {
        for (const JsonNode& corner : values.list(members.required("corners")))
            std::get<Prop>(object.body).corners.push_back(values.point(corner));
    }
    auto* unit = std::get_if<Unit>(&object.body);
    if (const JsonNode* stops = unit != nullptr ? members.optional("patrol") : nullptr) {
        for (const JsonNode& stop : values.list(*stops))
            unit->patrol.stops.push_back(readPlain<PatrolStop>(values, stop, "a patrol's stop"));
    }
    readNamedValues(values, members.optional("properties"), object.properties,
                    [&](const JsonNode& value) { return customValue(values, value); });
    object.unknown = members.unknown();
    return object;
}

SightEvent readEvent(ValueReader& values, const JsonNode& node) {
    Members members(values, node, "an event");
    SightEvent event{.kind =
                         values.choice(members.required("kind"), parseChoice<SightEvent::Kind>)};
    readProperties(values, members, propertiesOf(event));
    event.unknown = members.unknown();
    return event;
}

ProviderSetting readProvider(ValueReader& values, const JsonNode& node) {
    Members members(values, node, "a provider");
    ProviderSetting provider;
    readProperties(values, members, propertiesOf(provider));
    readNamedValues(values, members.optional("parameters"), provider.parameters,
                    [&](const JsonNode& value) { return values.number(value); });
    provider.unknown = members.unknown();
    return provider;
}

void readSightSettings(ValueReader& values, const JsonNode& node, SightSettings& settings) {
    Members members(values, node, "the sight settings");
    readProperties(values, members, propertiesOf(settings));
    settings.unknown = members.unknown();
}

Obstacle readObstacle(ValueReader& values, const JsonNode& node) {
    Members members(values, node, "an obstacle");
    const JsonNode& kind = members.required("kind");
    Obstacle obstacle{.isSphere = equalsIgnoringCase(kind.text, "sphere")};
    values.expect(obstacle.isSphere || equalsIgnoringCase(kind.text, "box"), kind, "box or sphere");
    readProperties(values, members, propertiesOf(obstacle));
    obstacle.unknown = members.unknown();
    return obstacle;
}

void readVolumeSettings(ValueReader& values, const JsonNode& node, VolumeSettings& settings) {
    Members members(values, node, "the volume settings");
    if (members.optional("start") != nullptr) settings.start.emplace();
    if (members.optional("goal") != nullptr) settings.goal.emplace();
    readProperties(values, members, propertiesOf(settings));
    settings.unknown = members.unknown();
}

Skill readSkill(ValueReader& values, const JsonNode& node) {
    return readPlain<Skill>(values, node, "a skill");
}

LootTable readTable(ValueReader& values, const JsonNode& node) {
    Members members(values, node, "a table");
    LootTable table;
    readProperties(values, members, propertiesOf(table));
    for (const JsonNode& entry : values.list(members.required("entries"))) {
        ValueReader own = values;
        table.entries.push_back(readPlain<LootEntry>(own, entry, "a table's entry"));
        if (own.fault())
            values.fail(entry, "table " + inQuotes(table.name) + ", entry " +
                                   inQuotes(table.entries.back().name) + ": " + own.fault()->cause);
    }
    table.unknown = members.unknown();
    return table;
}

Check readCheck(ValueReader& values, const JsonNode& node) {
    Members members(values, node, "a check");
    Check check;
    if (const JsonNode* kind = members.optional("kind"))
        check.kind = values.choice(*kind, parseChoice<Check::Kind>);
    readProperties(values, members, propertiesOf(check));
    check.unknown = members.unknown();
    return check;
}

void readSettings(ValueReader& values, Members& top, Level& level) {
    const auto read = [&]<class Settings>(std::string_view key, std::string_view what,
                                          Settings& settings) {
        if (const JsonNode* node = top.optional(key))
            settings = readPlain<Settings>(values, *node, what);
    };
    read("play", "the play settings", level.play);
    read("bake", "the bake settings", level.bake);
    read("world", "the world placement", level.world);
    read("builtInChecks", "the built-in checks", level.builtInChecks);
}

} // namespace waysmith
