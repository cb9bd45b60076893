#include "base/files.hpp"
#include "base/text.hpp"
#include "grid/names.hpp"
#include "level/import_text.hpp"
#include "level/json_values.hpp"
#include "level/level_outline.hpp"
#include "level/level_rules.hpp"
#include "level/object_kinds.hpp"
#include "level/object_reader.hpp"
#include "level/painting.hpp"
#include "level/query_names.hpp"
#include "level/row_reader.hpp"

#include <waysmith/level/level_file.hpp>

#include <charconv>

namespace waysmith {
namespace {

int characterCount(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(
        text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }));
}

class LevelReader {
public:
    LevelReader(std::string_view text, const JsonNode& root)
        : values_(text), root_(root), top_(values_, root, "a level") {}

    /// With a `size`, the rows are not read.
    Result<Level> read(const Grid* size) {
        readVersion();
        if (const JsonNode* grid = top_.optional("grid")) readGrid(*grid);
        readList(&top_.required("terrains"), level_.terrains, &LevelReader::terrain);
        const JsonNode& rows = top_.required("rows");
        measure(rows, size);
        checkRules();
        readList(top_.optional("profiles"), level_.profiles, &LevelReader::profile);
        checkRules();
        readList(top_.optional("markers"), level_.markers, &LevelReader::marker);
        readList(top_.optional("links"), level_.links, &LevelReader::link);
        readList(top_.optional("barriers"), level_.barriers, &LevelReader::barrier);
        readList(top_.optional("searches"), level_.searches, &LevelReader::search);
        readObjectsAndSight();
        if (const JsonNode* volume = top_.optional("volume"))
            readVolumeSettings(values_, *volume, level_.volume);
        readList(top_.optional("obstacles"), level_.obstacles, readObstacle);
        readList(top_.optional("skills"), level_.skills, readSkill);
        readList(top_.optional("tables"), level_.tables, readTable);
        readSettings(values_, top_, level_);
        readList(top_.optional("checks"), level_.checks, readCheck);
        for (Check& check : level_.checks)
            check.profile = profileNamed(check.profile);
        if (const JsonNode* cost = top_.optional("nearWalls")) readWallCost(*cost);
        if (const JsonNode* art = top_.optional("art")) readArt(values_, *art, level_.art);
        checkRules();
        if (!values_.fault() && size == nullptr) readGlyphRows(values_, rows, level_);
        if (const JsonNode* heights = top_.optional("heights"))
            readNumberRows(values_, *heights, "height", level_.heights);
        if (const JsonNode* penalties = top_.optional("extraPenalties"))
            readNumberRows(values_, *penalties, "extra penalty", level_.penalties);
        readImportLink(values_, top_, level_);
        if (const auto broken = checkImportLink(level_)) values_.fail(root_, broken->cause);
        if (const auto& fault = values_.fault()) return *fault;
        level_.unknown = top_.unknown(true);
        return std::move(level_);
    }

private:
    void readVersion() {
        const JsonNode* node = top_.optional("waysmith");
        if (node == nullptr) {
            values_.fail(root_, "this is not a Waysmith level: it has no \"waysmith\" key");
        } else if (const int version = values_.whole(*node); version > levelFormatVersion) {
            values_.fail(*node, "the level has format version " + node->text +
                                    ", but this Waysmith reads up to version " +
                                    std::to_string(levelFormatVersion) + "; use a newer one");
        } else {
            values_.expect(version >= 1, *node, "a format version from 1");
        }
    }

    void readGrid(const JsonNode& node) {
        Members members(values_, node, "the grid");
        Grid& grid = level_.grid;
        const JsonNode* shape = members.optional("shape");
        const JsonNode* layout = members.optional("layout");
        const bool hex = shape != nullptr && equalsIgnoringCase(values_.string(*shape), "hex");
        if (hex) {
            grid.layout = values_.choice(members.required("layout"), parseHexLayout);
        } else {
            if (shape != nullptr) {
                values_.expect(equalsIgnoringCase(shape->text, "square"), *shape, "square or hex");
            }
            if (layout != nullptr) values_.fail(*layout, R"(a "layout" needs "shape": "hex")");
            if (const JsonNode* rule = members.optional("diagonals")) {
                grid.diagonals = values_.choice(*rule, parseDiagonals);
            }
        }
        if (const JsonNode* size = members.optional("cellSize")) {
            grid.cellSize = values_.number(*size);
            values_.expect(grid.cellSize > 0, *size, "above 0");
        }
        level_.unknownInGrid = members.unknown();
    }

    void readWallCost(const JsonNode& node) {
        Members members(values_, node, "the cost near walls");
        level_.wallCost.penalty = values_.whole(members.required("penalty"));
        if (const JsonNode* reach = members.optional("reach"))
            level_.wallCost.reach = values_.number(*reach);
        level_.wallCost.unknown = members.unknown();
    }

    template <class Entry, class Read>
    void readList(const JsonNode* list, std::vector<Entry>& entries, Read readEntry) {
        if (list == nullptr) return;
        entries.clear();
        for (const JsonNode& node : values_.list(*list)) {
            if (values_.fault()) return;
            if constexpr (std::is_member_pointer_v<Read>) {
                entries.push_back((this->*readEntry)(node));
            } else {
                entries.push_back(readEntry(values_, node));
            }
        }
    }

    void readObjectsAndSight() {
        readList(top_.optional("objects"), level_.objects, readObject);
        auto unused = static_cast<std::uint32_t>(unusedObjectId(level_));
        for (LevelObject& object : level_.objects) {
            if (object.id == ObjectId::None) object.id = ObjectId{unused++};
            if (std::string* profile = profileOf(object)) *profile = profileNamed(*profile);
        }
        readList(top_.optional("events"), level_.events, readEvent);
        if (const JsonNode* sight = top_.optional("sight"))
            readSightSettings(values_, *sight, level_.sight);
        readList(top_.optional("providers"), level_.sight.providers, readProvider);
    }

    Terrain terrain(const JsonNode& node) {
        Members members(values_, node, "a terrain");
        Terrain entry;
        const JsonNode& glyph = members.required("glyph");
        if (values_.expect(characterCount(values_.string(glyph)) == 1, glyph, "one character")) {
            std::string_view text = glyph.text;
            entry.glyph = takeCharacter(text);
        }
        entry.name = values_.string(members.required("name"));
        if (const auto* key = members.optional("penalty")) entry.penalty = values_.whole(*key);
        if (const auto* key = members.optional("blocksMovement")) {
            entry.blocksMovement = values_.flag(*key);
        }
        if (const auto* key = members.optional("blocksSight")) {
            entry.blocksSight = values_.flag(*key);
        }
        if (const auto* key = members.optional("colour")) entry.colour = colour(*key);
        if (const auto* key = members.optional("cover")) entry.cover = values_.number(*key);
        if (const auto* key = members.optional("height")) entry.height = values_.number(*key);
        entry.unknown = members.unknown();
        return entry;
    }

    Colour colour(const JsonNode& node) {
        const std::string text = values_.string(node);
        const char* end = text.data() + text.size();
        unsigned value = 0;
        const bool valid = text.size() == 7 && text.front() == '#' &&
                           std::from_chars(text.data() + 1, end, value, 16).ptr == end;
        values_.expect(valid, node, "like \"#4f8a5b\"");
        return {static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 8U),
                static_cast<std::uint8_t>(value)};
    }

    Profile profile(const JsonNode& node) {
        Members members(values_, node, "a profile");
        Profile entry{.name = values_.string(members.required("name"))};
        if (const auto* key = members.optional("radius")) entry.radius = values_.number(*key);
        const JsonNode* penalties = members.optional("penalties");
        // Too many profiles are refused afterwards; looking up their terrains would only delay it.
        if (penalties != nullptr && level_.profiles.size() < maxProfiles &&
            values_.expect(penalties->type == JsonType::Object, *penalties, "an object in { }")) {
            for (const JsonNode& penalty : penalties->children) {
                if (!values_.fault()) addOverride(entry, penalty);
            }
        }
        entry.unknown = members.unknown();
        return entry;
    }

    void addOverride(Profile& owner, const JsonNode& node) {
        const auto id = level_.findTerrain(node.key);
        if (!id) {
            values_.fail(node, "profile " + inQuotes(owner.name) + " names the terrain " +
                                   inQuotes(node.key) + ", which the level does not have");
            return;
        }
        const bool blocked = equalsIgnoringCase(node.text, "blocked");
        values_.expect(blocked || node.type == JsonType::Number, node, "a penalty or \"blocked\"");
        const Passage passage{blocked ? 0 : values_.whole(node), blocked};
        if (!owner.overrides.emplace(*id, passage).second) {
            values_.fail(node, inQuotes(node.key) + " is given twice");
        }
    }

    Marker marker(const JsonNode& node) {
        Members members(values_, node, "a marker");
        return {values_.string(members.required("name")), values_.cell(members.required("at")),
                members.unknown()};
    }

    Link link(const JsonNode& node) {
        Members members(values_, node, "a link");
        Link entry{values_.cell(members.required("from")), values_.cell(members.required("to")),
                   values_.number(members.required("cost"))};
        if (const auto* key = members.optional("oneWay")) entry.oneWay = values_.flag(*key);
        if (const auto* key = members.optional("profiles")) {
            for (const JsonNode& name : values_.list(*key))
                entry.profiles.push_back(profileName(name));
            if (entry.profiles.empty())
                values_.fail(
                    *key,
                    "a link's \"profiles\" is empty; name some, or leave the key out to allow all");
        }
        entry.unknown = members.unknown();
        return entry;
    }

    /// As the level spells it.
    std::string profileNamed(const std::string& name) {
        if (profileNames_.empty()) profileNames_ = level_.profileNames();
        const auto index = findName(profileNames_, name);
        return index ? profileNames_[*index] : name;
    }
    std::string profileName(const JsonNode& node) { return profileNamed(values_.string(node)); }

    Barrier barrier(const JsonNode& node) {
        Members members(values_, node, "a barrier");
        Barrier entry{values_.cell(members.required("from")), values_.cell(members.required("to"))};
        if (const auto* kind = members.optional("kind")) {
            const bool isLedge = equalsIgnoringCase(kind->text, "ledge");
            values_.expect(isLedge || equalsIgnoringCase(kind->text, "wall"), *kind,
                           "wall or ledge");
            if (isLedge) entry.kind = Barrier::Kind::Ledge;
        }
        entry.unknown = members.unknown();
        return entry;
    }

    SavedSearch search(const JsonNode& node) {
        Members members(values_, node, "a search");
        SavedSearch entry{values_.string(members.required("name"))};
        Query& query = entry.query;
        query.start = values_.cell(members.required("from"));
        query.goal = values_.cell(members.required("to"));
        if (const auto* key = members.optional("profile")) entry.profile = profileName(*key);
        if (const auto* key = members.optional("algorithm")) {
            const auto builtIn = parseChoice<Algorithm>(values_.string(*key));
            query.algorithm = builtIn ? *builtIn : Algorithm::Auto;
            if (!builtIn) entry.pluginAlgorithm = key->text;
        }
        if (const auto* key = members.optional("heuristic"))
            query.heuristic = values_.choice(*key, parseChoice<Heuristic>);
        if (const auto* key = members.optional("tieBreak"))
            query.tieBreak = values_.choice(*key, parseChoice<TieBreak>);
        if (const auto* key = members.optional("weight")) query.weight = values_.number(*key);
        if (const auto* key = members.optional("limit"))
            query.maxExpansions = static_cast<std::size_t>(values_.whole(*key));
        if (const auto* key = members.optional("closest")) query.orClosest = values_.flag(*key);
        entry.unknown = members.unknown();
        return entry;
    }

    void measure(const JsonNode& rows, const Grid* size) {
        Grid& grid = level_.grid;
        grid.height = static_cast<int>(values_.list(rows).size());
        const JsonNode* widest = &rows;
        for (const JsonNode& row : values_.list(rows)) {
            values_.expect(row.type == JsonType::String, row, "a row of glyphs in quotes");
            if (const int width = characterCount(row.text); width > grid.width) {
                grid.width = width;
                widest = &row;
            }
        }
        if (size != nullptr)
            std::tie(grid.width, grid.height) = std::tie(size->width, size->height);
        if (auto cause = gridFault(grid)) {
            values_.fail(grid.width > maxGridSide ? *widest : rows, *cause);
        } else {
            level_.cells = Layer(grid.width, grid.height, TerrainId{0});
            level_.heights = Layer(grid.width, grid.height, HeightSteps{0});
            level_.penalties = Layer(grid.width, grid.height, ExtraPenalty{0});
        }
    }

    void checkRules() {
        if (values_.fault()) return;
        const auto broken = firstBrokenRule(level_);
        if (!broken) return;
        const JsonNode* list = top_.optional(broken->list);
        const JsonNode& part = list != nullptr ? *list : root_;
        const bool hasEntry = part.type == JsonType::Array && broken->index < part.children.size();
        values_.fail(hasEntry ? part.children[broken->index] : part, broken->cause);
    }

    ValueReader values_;
    const JsonNode& root_;
    Members top_;
    Level level_;
    std::vector<std::string> profileNames_;
};

std::optional<Error> conflictMarkerIn(std::string_view text) {
    std::size_t first = text.starts_with("<<<<<<<") ? 0 : std::string_view::npos;
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>", "|||||||"}) {
        for (const char lineEnd : {'\n', '\r'}) {
            if (const std::size_t at = text.find(lineEnd + std::string(marker)); at < first)
                first = at + 1;
        }
    }
    if (first == std::string_view::npos) return std::nullopt;
    return Error{
        "a merge left conflict markers here; keep one side of each, or merge with waysmith merge",
        {},
        lineAt(text, first)};
}

Result<Level> levelFromText(std::string_view text, const Grid* size = nullptr) {
    const auto root = parseJson(text);
    if (!root) return conflictMarkerIn(text).value_or(root.error());
    if (root->type != JsonType::Object) {
        return Error{"this is not a Waysmith level: it must be an object in { }", {}, 1};
    }
    return LevelReader(text, *root).read(size);
}

} // namespace

Result<Level> parseOutline(std::string_view text, const Grid& grid) {
    return levelFromText(text, &grid);
}

Result<Level> parseLevel(std::string_view text, const std::string& fileName) {
    return inFile(levelFromText(text), fileName);
}

Result<Level> loadLevel(const std::filesystem::path& file) {
    const auto text = readTextFile(file);
    if (!text) return text.error();
    return parseLevel(*text, displayName(file));
}

} // namespace waysmith
