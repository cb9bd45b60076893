#include "base/files.hpp"
#include "base/text.hpp"
#include "grid/names.hpp"
#include "level/import_text.hpp"
#include "level/json_tree.hpp"
#include "level/level_outline.hpp"
#include "level/level_rules.hpp"
#include "level/object_text.hpp"
#include "level/object_writer.hpp"
#include "level/query_names.hpp"

#include <waysmith/level/level_file.hpp>

#include <array>
#include <cmath>

namespace waysmith {
namespace {

std::string colourText(Colour colour) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const unsigned channel : {colour.red, colour.green, colour.blue}) {
        text += {digits[channel >> 4U], digits[channel & 15U]};
    }
    return jsonString(text);
}

std::string gridText(const Level& level) {
    const Grid& grid = level.grid;
    return ObjectText()
        .add("shape", jsonString(grid.isHex() ? "hex" : "square"))
        .addIf(grid.isHex(), "layout", jsonString(nameOf(grid.layout)))
        .add("cellSize", jsonNumber(grid.cellSize))
        .addIf(!grid.isHex(), "diagonals", jsonString(nameOf(grid.diagonals)))
        .close(level.unknownInGrid);
}

std::string entryText(const Level& /*level*/, const Terrain& terrain) {
    return ObjectText()
        .add("glyph", jsonString(utf8(terrain.glyph)))
        .add("name", jsonString(terrain.name))
        .addIf(terrain.penalty != 0, "penalty", std::to_string(terrain.penalty))
        .addIf(terrain.blocksMovement, "blocksMovement", "true")
        .addIf(terrain.blocksSight, "blocksSight", "true")
        .addIf(terrain.cover != 0, "cover", jsonNumber(terrain.cover))
        .addIf(terrain.height.has_value(), "height", jsonNumber(terrain.height.value_or(0)))
        .addIf(terrain.colour.has_value(), "colour", colourText(terrain.colour.value_or(Colour{})))
        .close(terrain.unknown);
}

std::string entryText(const Level& level, const Profile& profile) {
    // By name, so that reordering the terrains does not touch the profiles.
    std::map<std::string_view, Passage> byName;
    for (const auto& [terrain, passage] : profile.overrides) {
        byName[level.terrains[static_cast<std::size_t>(terrain)].name] = passage;
    }
    ObjectText penalties;
    for (const auto& [name, passage] : byName) {
        penalties.add(name, passage.blocked ? "\"blocked\"" : std::to_string(passage.penalty));
    }
    return ObjectText()
        .add("name", jsonString(profile.name))
        .addIf(profile.radius != 0, "radius", jsonNumber(profile.radius))
        .addIf(!byName.empty(), "penalties", penalties.close({}))
        .close(profile.unknown);
}

std::string entryText(const Level& /*level*/, const Marker& marker) {
    return ObjectText()
        .add("name", jsonString(marker.name))
        .add("at", cellText(marker.at))
        .close(marker.unknown);
}

std::string entryText(const Level& /*level*/, const Link& link) {
    std::vector<std::string> profiles;
    std::ranges::transform(link.profiles, std::back_inserter(profiles), jsonString);
    const bool whole = std::trunc(link.cost) == link.cost;
    return ObjectText()
        .add("from", cellText(link.from))
        .add("to", cellText(link.to))
        .add("cost", whole ? std::to_string(static_cast<int>(link.cost)) : jsonNumber(link.cost))
        .addIf(link.oneWay, "oneWay", "true")
        .addIf(!profiles.empty(), "profiles", "[" + joined(profiles, ", ") + "]")
        .close(link.unknown);
}

std::string entryText(const Level& /*level*/, const Barrier& barrier) {
    return ObjectText()
        .add("from", cellText(barrier.from))
        .add("to", cellText(barrier.to))
        .add("kind", jsonString(barrier.kind == Barrier::Kind::Wall ? "wall" : "ledge"))
        .close(barrier.unknown);
}

std::string entryText(const Level& /*level*/, const SavedSearch& search) {
    const Query& query = search.query;
    const Query usual;
    return ObjectText()
        .add("name", jsonString(search.name))
        .add("from", cellText(query.start))
        .add("to", cellText(query.goal))
        .addIf(search.profile != defaultProfile, "profile", jsonString(search.profile))
        .add("algorithm", jsonString(search.pluginAlgorithm.empty() ? spellingOf(query.algorithm)
                                                                    : search.pluginAlgorithm))
        .addIf(query.heuristic != usual.heuristic, "heuristic",
               jsonString(spellingOf(query.heuristic)))
        .addIf(query.tieBreak != usual.tieBreak, "tieBreak", jsonString(spellingOf(query.tieBreak)))
        .addIf(query.weight != usual.weight, "weight", jsonNumber(query.weight))
        .addIf(query.maxExpansions != 0, "limit", std::to_string(query.maxExpansions))
        .addIf(query.orClosest, "closest", "true")
        .close(search.unknown);
}

template <class Entry>
std::vector<std::string> entryTexts(const Level& level, const std::vector<Entry>& entries) {
    std::vector<std::string> texts;
    texts.reserve(entries.size());
    for (const Entry& entry : entries)
        texts.push_back(entryText(level, entry));
    return texts;
}

void appendRows(std::string& text, const Level& level) {
    std::array<std::string, maxTerrains + 1> glyphs;
    glyphs.fill(" ");
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const std::string quoted = jsonString(utf8(level.terrains[index].glyph));
        glyphs[index] = quoted.substr(1, quoted.size() - 2);
    }
    constexpr std::size_t punctuationPerRow = 16;
    text.reserve(text.size() + level.grid.cellCount() + punctuationPerRow * level.grid.height);
    std::vector<TerrainId> row(static_cast<std::size_t>(level.grid.width));
    for (int y = 0; y < level.grid.height; ++y) {
        level.cells.readRow({0, y}, row);
        text += "    \"";
        for (const TerrainId terrain : row) {
            for (const char byte : glyphs[static_cast<std::size_t>(terrain)])
                text += byte;
        }
        text += y + 1 < level.grid.height ? "\",\n" : "\"\n";
    }
}

std::string keyLine(std::string_view key, const std::string& json) {
    return "  " + jsonString(key) + ": " + json + ",\n";
}

/// All that comes before the layers of cells.
std::string headOf(const Level& level) {
    std::string text = "{\n";
    const auto addKey = [&](std::string_view key, const std::string& json) {
        text += keyLine(key, json);
    };
    const auto addList = [&](std::string_view key, const auto& entries) {
        if (!entries.empty()) addKey(key, jsonList(key, entryTexts(level, entries)));
    };
    addKey("waysmith", std::to_string(levelFormatVersion));
    addKey("grid", gridText(level));
    addKey("terrains", jsonLines(entryTexts(level, level.terrains)));
    addList("profiles", level.profiles);
    addList("markers", level.markers);
    addList("links", level.links);
    addList("barriers", level.barriers);
    addList("searches", level.searches);
    addList("objects", level.objects);
    addList("events", level.events);
    if (const std::string sight = sightText(level.sight); sight != "{}") addKey("sight", sight);
    if (level.sight.providers != SightSettings().providers)
        addKey("providers", jsonList("providers", entryTexts(level, level.sight.providers)));
    if (level.volume != VolumeSettings()) addKey("volume", volumeText(level.volume));
    addList("obstacles", level.obstacles);
    addList("skills", level.skills);
    addList("tables", level.tables);
    for (const auto& [key, json] : settingsText(level))
        addKey(key, json);
    addList("checks", level.checks);
    if (const WallCost& cost = level.wallCost; cost != WallCost())
        addKey("nearWalls", ObjectText()
                                .add("penalty", std::to_string(cost.penalty))
                                .add("reach", jsonNumber(cost.reach))
                                .close(cost.unknown));
    for (const auto& [key, json] : importLinkText(level))
        addKey(key, json);
    for (const UnknownKey& key : level.unknown)
        addKey(key.name, key.json);
    return text;
}

Error wouldNotOpen(const std::string& cause) {
    return {"the level would not open again once written: " + cause};
}

constexpr std::string_view noRows = "  \"rows\": []\n}\n";

} // namespace

Result<std::string> outlineText(const Level& level) {
    std::string text = headOf(level).append(noRows);
    // Writing spells out what a file may leave unsaid, so a level that was read may pass a limit.
    if (const auto read = parseOutline(text, level.grid); !read)
        return wouldNotOpen(read.error().cause);
    return text;
}

Result<std::string> levelText(const Level& level) {
    if (auto fault = level.fault()) return *fault;
    auto outline = outlineText(level);
    if (!outline) return outline;
    std::string text = *std::move(outline);
    text.resize(text.size() - noRows.size());
    if (const auto rows = numberRows(level.heights); !rows.empty())
        text += keyLine("heights", jsonLines(rows));
    if (const auto rows = numberRows(level.penalties); !rows.empty())
        text += keyLine("extraPenalties", jsonLines(rows));
    text += "  \"rows\": [\n";
    appendRows(text, level);
    text += "  ]\n}\n";
    if (text.size() > maxTextFileBytes) return wouldNotOpen("it passes the limit of 512 MB");
    if (const auto passed = jsonLimitPassed(text)) return wouldNotOpen(passed->cause);
    return text;
}

} // namespace waysmith
