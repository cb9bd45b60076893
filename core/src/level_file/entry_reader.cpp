#include "level_file/entry_reader.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <charconv>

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
    void operator()(std::vector<std::string>* value) const {
        for (const JsonNode& entry : values.list(node))
            value->push_back(values.string(entry));
    }
    void operator()(Cell* value) const { *value = values.cell(node); }
    void operator()(Point* value) const { *value = values.position(node); }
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

template <class Value, class Read>
void readNamedValues(ValueReader& values, const JsonNode* node, std::map<std::string, Value>& named,
                     const Read& read) {
    if (node == nullptr) return;
    for (const JsonNode& member : values.object(*node)) {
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

} // namespace

void readProperties(ValueReader& values, Members& members, const Properties& properties) {
    for (const Property& property : properties) {
        const JsonNode* node =
            property.isRequired ? &members.required(property.key) : members.optional(property.key);
        if (node != nullptr) std::visit(PropertyReader{values, *node, property}, property.value);
    }
}

void EntryReader::readFirst(Members& members, Terrain& terrain) {
    const JsonNode& glyph = members.required("glyph");
    if (!values_.expect(characterCount(values_.string(glyph)) == 1, glyph, "one character")) return;
    std::string_view text = glyph.text;
    terrain.glyph = takeCharacter(text);
}

void EntryReader::readRest(Members& members, Terrain& terrain) {
    const JsonNode* node = members.optional("colour");
    if (node == nullptr) return;
    const std::string text = values_.string(*node);
    const char* end = text.data() + text.size();
    unsigned value = 0;
    const bool valid = text.size() == 7 && text.front() == '#' &&
                       std::from_chars(text.data() + 1, end, value, 16).ptr == end;
    values_.expect(valid, *node, "like \"#4f8a5b\"");
    terrain.colour = {static_cast<std::uint8_t>(value >> 16U),
                      static_cast<std::uint8_t>(value >> 8U), static_cast<std::uint8_t>(value)};
}

void EntryReader::readFirst(Members& members, Floor& floor) {
    const std::size_t number = level_.floors.size() - 1;
    floor.name = "floor " + std::to_string(number);
    if (number > 0) floor.elevation = level_.floors[number - 1].elevation + usualStorey;
    for (const std::string_view layer : {"rows", "heights", "extraPenalties"})
        members.optional(layer); // Read with the level's cells.
}

void EntryReader::readRest(Members& members, Profile& profile) {
    const JsonNode* penalties = members.optional("penalties");
    // Too many profiles are refused afterwards; looking up their terrains would only delay it.
    if (penalties == nullptr || level_.profiles.size() > maxProfiles) return;
    for (const JsonNode& node : values_.object(*penalties)) {
        const auto id = level_.findTerrain(node.key);
        if (!id)
            values_.fail(node, "profile " + inQuotes(profile.name) + " names the terrain " +
                                   inQuotes(node.key) + ", which the level does not have");
        const bool blocked = equalsIgnoringCase(node.text, "blocked");
        values_.expect(blocked || node.type == JsonType::Number, node, "a penalty or \"blocked\"");
        if (values_.fault()) return;
        if (!profile.overrides.emplace(*id, Passage{blocked ? 0 : values_.whole(node), blocked})
                 .second)
            values_.fail(node, inQuotes(node.key) + " is given twice");
    }
}

void EntryReader::readRest(Members& members, Link& link) {
    const JsonNode* names = members.optional("profiles");
    if (names == nullptr) return;
    for (const JsonNode& name : values_.list(*names))
        link.profiles.push_back(profileNamed(values_.string(name)));
    if (link.profiles.empty())
        values_.fail(
            *names, "a link's \"profiles\" is empty; name some, or leave the key out to allow all");
}

void EntryReader::readRest(Members& members, Barrier& barrier) {
    const JsonNode* kind = members.optional("kind");
    if (kind != nullptr && values_.isSecondOf("wall", "ledge", *kind))
        barrier.kind = Barrier::Kind::Ledge;
}

void EntryReader::readRest(Members& members, SavedSearch& search) {
    Query& query = search.query;
    search.profile = profileNamed(search.profile);
    if (const auto* key = members.optional("algorithm")) {
        const auto builtIn = parseChoice<Algorithm>(values_.string(*key));
        query.algorithm = builtIn ? *builtIn : Algorithm::Auto;
        if (!builtIn) search.pluginAlgorithm = key->text;
    }
    if (const auto* key = members.optional("heuristic"))
        query.heuristic = values_.choice(*key, parseChoice<Heuristic>);
    if (const auto* key = members.optional("tieBreak"))
        query.tieBreak = values_.choice(*key, parseChoice<TieBreak>);
    if (const auto* key = members.optional("limit"))
        query.maxExpansions = static_cast<std::size_t>(values_.whole(*key));
    readProperties(values_, members, {{"weight", &query.weight}, {"closest", &query.orClosest}});
}

void EntryReader::readFirst(Members& members, LevelObject& object) {
    object = blankObject(values_.choice(members.required("kind"), parseChoice<ObjectKind>));
    readProperties(values_, members, {{"id", &object.id}});
    if (kindOf(object) == ObjectKind::Npc) readGuardType(members, std::get<Unit>(object.body));
}

void EntryReader::readGuardType(Members& members, Unit& unit) {
    const JsonNode* name = members.optional("guardType");
    const GuardType* type =
        name != nullptr ? findGuardType(level_, guardTypeNamed(name->text)) : nullptr;
    if (type == nullptr) return;
    followType(unit, *type);
    for (const Property& property : typedPropertiesOf(unit)) {
        if (members.optional(property.key) != nullptr) unit.ownValues.emplace(property.key);
    }
}

void EntryReader::readRest(Members& /*members*/, GuardType& type) {
    type.unit.patrol.profile = profileNamed(type.unit.patrol.profile);
}

void EntryReader::readRest(Members& members, LevelObject& object) {
    if (std::string* profile = profileOf(object)) *profile = profileNamed(*profile);
    if (std::vector<Point>* corners = cornersOf(object)) {
        for (const JsonNode& corner : values_.list(members.required("corners")))
            corners->push_back(values_.offset(corner));
    }
    if (auto* unit = std::get_if<Unit>(&object.body)) {
        unit->guardType = guardTypeNamed(unit->guardType);
        readList(members.optional("patrol"), "a patrol's stop", unit->patrol.stops);
    }
    readNamedValues(values_, members.optional("properties"), object.properties,
                    [&](const JsonNode& value) { return customValue(values_, value); });
}

void EntryReader::readFirst(Members& members, SightEvent& event) {
    event.kind = values_.choice(members.required("kind"), parseChoice<SightEvent::Kind>);
}

void EntryReader::readRest(Members& members, ProviderSetting& provider) {
    readNamedValues(values_, members.optional("parameters"), provider.parameters,
                    [&](const JsonNode& value) { return values_.number(value); });
}

void EntryReader::readFirst(Members& members, Obstacle& obstacle) {
    obstacle.isSphere = values_.isSecondOf("box", "sphere", members.required("kind"));
}

void EntryReader::readFirst(Members& members, VolumeSettings& settings) {
    if (members.optional("start") != nullptr) settings.start.emplace();
    if (members.optional("goal") != nullptr) settings.goal.emplace();
}

void EntryReader::readRest(Members& members, LootTable& table) {
    for (const JsonNode& entry : values_.list(members.required("entries"))) {
        ValueReader own = values_;
        EntryReader(own, level_).read(entry, "a table's entry", table.entries.emplace_back());
        if (own.fault())
            values_.fail(entry, "table " + inQuotes(table.name) + ", entry " +
                                    inQuotes(table.entries.back().name) + ": " +
                                    own.fault()->cause);
    }
}

void EntryReader::readFirst(Members& members, Check& check) {
    if (const JsonNode* kind = members.optional("kind"))
        check.kind = values_.choice(*kind, parseChoice<Check::Kind>);
}

void EntryReader::readRest(Members& /*members*/, Check& check) {
    check.profile = profileNamed(check.profile);
}

void EntryReader::readFirst(Members& members, ImportRule& rule) {
    rule.match = values_.choice(members.required("match"), parseChoice<ImportRule::Match>);
}

std::string EntryReader::guardTypeNamed(const std::string& name) {
    if (guardTypeNames_.empty())
        std::ranges::transform(level_.guardTypes, std::back_inserter(guardTypeNames_),
                               &GuardType::name);
    const auto index = findName(guardTypeNames_, name);
    return index ? guardTypeNames_[*index] : name;
}

std::string EntryReader::profileNamed(const std::string& name) {
    if (profileNames_.empty()) profileNames_ = level_.profileNames();
    const auto index = findName(profileNames_, name);
    return index ? profileNames_[*index] : name;
}

} // namespace waysmith
