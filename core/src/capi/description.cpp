#include "capi/description.hpp"

#include "level_file/entry_reader.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::capi {
namespace {

template <class Entry>
bool replacesEntry(const Entry& given, const Entry& old) {
    if constexpr (requires { given.id; }) {
        return given.id == old.id;
    } else if constexpr (requires { given.name; }) {
        return !given.name.empty() && given.name == old.name;
    } else {
        return false;
    }
}

class DescriptionReader {
public:
    DescriptionReader(std::string_view text, const JsonNode& root, Level& level)
        : values_(text), top_(values_, root, "a description"), level_(level) {
        values_.useFloorsOf(level.grid);
    }

    /// In the order of a level file, as each may refer to those before it.
    std::optional<Error> readAll() {
        readGrid();
        readList("terrains", level_.terrains);
        readFloors();
        readList("profiles", level_.profiles);
        readList("markers", level_.markers);
        keepOwnValues(level_);
        readList("guardTypes", level_.guardTypes);
        applyGuardTypes(level_);
        readList("objects", level_.objects);
        readList("events", level_.events);
        readList("providers", level_.sight.providers);
        readList("obstacles", level_.obstacles);
        readList("skills", level_.skills);
        readList("tables", level_.tables);
        readSettings("sight", level_.sight);
        readSettings("volume", level_.volume);
        readSettings("play", level_.play);
        readSettings("bake", level_.bake);
        readSettings("world", level_.world);
        readSettings("nearWalls", level_.wallCost);
        refuse(top_.unknown());
        if (values_.fault()) return values_.fault();
        return stray_;
    }

private:
    void refuse(const UnknownKeys& keys) {
        if (keys.empty() || stray_) return;
        stray_ = {"the key " + inQuotes(keys[0].name) + " is unknown here; the nearest is " +
                      inQuotes(keys[0].nearest),
                  {},
                  keys[0].line};
    }

    template <class Entry>
    void read(const JsonNode& node, std::string_view noun, Entry& entry) {
        EntryReader(values_, level_).read(node, noun, entry);
        refuse(entry.unknown);
    }

    template <class Settings>
    void readSettings(std::string_view key, Settings& settings) {
        const JsonNode* node = top_.optional(key);
        if (node == nullptr) return;
        const UnknownKeys kept = settings.unknown;
        read(*node, inQuotes(key), settings);
        settings.unknown = kept;
    }

    template <class Entry>
    void readList(std::string_view key, std::vector<Entry>& entries) {
        const JsonNode* list = top_.optional(key);
        if (list == nullptr) return;
        for (const JsonNode& node : values_.list(*list)) {
            Entry entry;
            read(completed(node, entry), "an entry of " + inQuotes(key), entry);
            if (values_.fault()) return;
            const auto old = std::ranges::find_if(
                entries, [&](const Entry& own) { return replacesEntry(entry, own); });
            Entry& place = old != entries.end() ? *old : entries.emplace_back();
            place = std::move(entry);
            settle(place);
        }
    }

    static JsonNode completed(JsonNode node, const auto& /*entry*/) { return node; }
    /// A game has no use for glyphs, so a terrain that lacks one gets one that is free.
    JsonNode completed(JsonNode node, const Terrain& /*entry*/) {
        char32_t glyph = 0x100;
        while (std::ranges::count(level_.terrains, glyph, &Terrain::glyph) > 0)
            ++glyph;
        if (Members(values_, node, "a terrain").optional("glyph") == nullptr)
            node.children.push_back({JsonType::String, node.offset, "glyph", utf8(glyph)});
        return node;
    }

    static void settle(const auto& /*entry*/) {}
    void settle(LevelObject& object) {
        if (object.id == ObjectId::None) object.id = unusedObjectId(level_);
        if (const Unit* unit = object.as<Unit>()) {
            for (const PatrolStop& stop : unit->patrol.stops)
                refuse(stop.unknown);
        }
    }
    void settle(LootTable& table) {
        for (const LootEntry& entry : table.entries)
            refuse(entry.unknown);
    }

    void readGrid() {
        const JsonNode* node = top_.optional("grid");
        if (node == nullptr) return;
        Members members(values_, *node, "the grid");
        if (const JsonNode* rule = members.optional("diagonals");
            rule != nullptr && !level_.grid.isHex())
            level_.grid.diagonals = values_.choice(*rule, parseDiagonals);
        readProperties(values_, members, {{"cellSize", &level_.grid.cellSize}});
        refuse(members.unknown());
    }

    void readFloors() {
        const JsonNode* list = top_.optional("floors");
        if (list == nullptr) return;
        const auto nodes = values_.list(*list);
        if (!values_.expect(std::ssize(nodes) == level_.grid.floors.count, *list,
                            "one entry for each floor"))
            return;
        level_.floors.resize(nodes.size(), {"floor 0"});
        for (std::size_t floor = 0; floor < nodes.size(); ++floor) {
            Members members(values_, nodes[floor], "a floor");
            readProperties(values_, members, propertiesOf(level_.floors[floor]));
            refuse(members.unknown());
        }
    }

    ValueReader values_;
    Members top_;
    Level& level_;
    std::optional<Error> stray_;
};

} // namespace

Result<Level> withDescription(Level level, std::string_view text) {
    const auto root = parseJson(text);
    if (!root) return root.error();
    if (auto fault = DescriptionReader(text, *root, level).readAll()) return *fault;
    return level;
}

} // namespace waysmith::capi
