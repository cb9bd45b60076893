#include "host/map_guess.hpp"

#include "host/map_objects.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QRegularExpression>

#include <set>

namespace waysmith {
namespace {

using Match = ImportRule::Match;

/// `words` is a literal.
bool mentions(std::string_view text, const char* words) {
    thread_local std::map<const char*, QRegularExpression> compiled;
    return QString::fromUtf8(text).contains(
        compiled.try_emplace(words, words, QRegularExpression::CaseInsensitiveOption)
            .first->second);
}

/// A terrain's name, or nothing.
std::string terrainNamedIn(std::string_view text, const Level& level) {
    static const std::array<std::pair<const char*, const char*>, 6> synonyms{
        {{"water", "water|river|lake|ocean|\\bsea\\b|lava"},
         {"swamp", "swamp|marsh|\\bbog|\\bmud"},
         {"forest", "forest|tree|\\bwoods\\b"},
         {"road", "road|street|bridge"},
         {"grass", "grass|meadow"},
         {"plain", "^plain$"}}};
    if (const auto exact = level.findTerrain(text))
        return level.terrains[static_cast<std::size_t>(*exact)].name;
    if (suggestsWall(text)) return "wall";
    const auto* found = std::ranges::find_if(
        synonyms, [&](const auto& entry) { return mentions(text, entry.second); });
    return found != synonyms.end() ? found->first : "";
}

std::string terrainOfProperty(const std::string& key, const std::string& value,
                              const Level& level) {
    const bool isTrue = equalsIgnoringCase(value, "true") || value == "1";
    if (isTrue || equalsIgnoringCase(value, "false") || value == "0") {
        if (mentions(key, "^(is_?)?(walkable|passable)")) return isTrue ? "" : "wall";
        return isTrue ? terrainNamedIn(key, level) : "";
    }
    return mentions(key, "^(terrain( set)?|type|class|name|kind|material)$")
               ? terrainNamedIn(value, level)
               : "";
}

std::string terrainOfColour(Colour colour) {
    const QColor shade(colour.red, colour.green, colour.blue);
    if (shade.hsvSaturation() < 60 || shade.value() < 50)
        return shade.value() < 128 ? "wall" : "plain";
    const int hue = shade.hsvHue();
    if (hue >= 170 && hue < 260) return "water";
    if (hue >= 65 && hue < 170) return shade.value() < 165 ? "forest" : "grass";
    if (hue >= 20 && hue < 65) return shade.value() < 140 ? "swamp" : "road";
    return "wall";
}

/// For the values of a grid of text, which have neither properties nor colours.
std::string terrainOfValue(const std::string& value, const Level& level) {
    const auto glyph = std::ranges::find(
        level.terrains, value, [](const Terrain& terrain) { return utf8(terrain.glyph); });
    if (glyph != level.terrains.end()) return glyph->name;
    return value == "1" || value == "x" ? "wall" : terrainNamedIn(value, level);
}

/// An image or a grid of text is one layer with no name.
bool isPlainGrid(const SourceMap& map) {
    return map.layers.size() == 1 && map.layers[0].name.empty();
}

void guessTiles(const SourceMap& map, const Level& level, std::vector<ImportRule>& rules) {
    std::set<std::string> seen;
    for (const SourceTile& tile : map.tiles) {
        for (const auto& [key, value] : tile.properties) {
            const std::string name = propertyText(key, value);
            const std::string terrain =
                seen.insert(name).second ? terrainOfProperty(key, value, level) : "";
            if (!terrain.empty()) rules.push_back({Match::Property, name, terrain});
        }
    }
    if (!isPlainGrid(map)) return;
    rules.push_back({Match::Empty, {}, ""});
    if (map.tiles.size() > 8 && map.carried.empty() && isAllGrey(map)) {
        rules.insert(rules.end(), {{Match::Layer, {}, "plain"}, {Match::Grey, {}, "penalty"}});
        return;
    }
    for (const SourceTile& tile : map.tiles) {
        if (!tile.properties.empty()) continue;
        const std::string terrain =
            tile.colour ? terrainOfColour(*tile.colour) : terrainOfValue(tile.name, level);
        rules.push_back({Match::Tile, tile.name,
                         terrain.empty() && tile.name != "outside" ? "plain" : terrain});
    }
}

} // namespace

bool suggestsWall(std::string_view name) {
    return mentions(name, "wall|colli[sd]|solid|block|obstacle|impassable") &&
           !mentions(name, "top|deco|shadow|paper|no[nt]?[ _-]?(colli|solid)");
}

bool isAllGrey(const SourceMap& map) {
    return !map.tiles.empty() && std::ranges::all_of(map.tiles, [](const SourceTile& tile) {
        return tile.colour && tile.colour->red == tile.colour->green &&
               tile.colour->red == tile.colour->blue;
    });
}

void addNamedTerrains(const SourceMap& map, Level& level) {
    if (!isPlainGrid(map)) return;
    for (const SourceTile& tile : map.tiles) {
        const bool isNew = !tile.colour && tile.name != "outside" &&
                           mentions(tile.name, "\\p{L}{2}") && !level.findTerrain(tile.name);
        if (!isNew || level.terrains.size() == maxTerrains) continue;
        const auto like = level.findTerrain(terrainNamedIn(tile.name, level));
        Terrain terrain = like ? level.terrains[static_cast<std::size_t>(*like)] : Terrain();
        terrain.glyph = unusedGlyph(level);
        terrain.name = tile.name;
        level.terrains.push_back(terrain);
    }
}

std::vector<ImportRule> guessMapping(const SourceMap& map, const Level& level) {
    std::vector<ImportRule> rules;
    for (const SourceLayer& layer : map.layers) {
        const std::string terrain = terrainNamedIn(layer.name, level);
        if (!terrain.empty()) rules.push_back({Match::Layer, layer.name, terrain});
    }
    if (std::ranges::any_of(map.tiles, &SourceTile::collides))
        rules.push_back({Match::Collision, {}, "wall"});
    guessTiles(map, level, rules);
    std::set<std::string> layers;
    for (const SourceObject& object : map.objects) {
        if (layers.insert(object.layer).second)
            rules.push_back(
                {Match::Objects, object.layer, suggestsWall(object.layer) ? "props" : "auto"});
    }
    return rules;
}

Result<std::vector<ImportRule>> wallsMapping(const SourceMap& map, const std::string& layer) {
    std::vector<std::string> names;
    std::vector<std::string> shown;
    for (const SourceLayer& each : map.layers) {
        names.push_back(each.name);
        shown.push_back(inQuotes(each.name));
    }
    if (const auto index = findName(names, layer))
        return std::vector<ImportRule>{{Match::Layer, names[*index], "wall"}};
    return Error{"there is no layer of tiles named " + inQuotes(layer) +
                 (names.empty() ? ", nor any other" : "; the layers are " + joined(shown, ", "))};
}

} // namespace waysmith
