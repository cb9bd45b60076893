#include "host/import/map_guess.hpp"

#include "host/import/first_release_mapping.hpp"
#include "host/import/guess_report.hpp"
#include "host/import/map_words.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/limits.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QRegularExpression>

#include <set>

namespace waysmith {
namespace {

using Match = ImportRule::Match;
using Basis = ImportRule::Basis;
using Effect = ImportRule::Effect;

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
Guess guessOfValue(const std::string& value, const Level& level) {
    const auto glyph = std::ranges::find(
        level.terrains, value, [](const Terrain& terrain) { return utf8(terrain.glyph); });
    std::string terrain = value == "1" || value == "x" ? "wall" : terrainNamedIn(value, level);
    if (glyph != level.terrains.end()) terrain = glyph->name;
    const bool isUnknown = terrain.empty() && value != "outside";
    return {{Match::Tile, value, isUnknown ? "plain" : terrain}, isUnknown && value != "0"};
}

/// All that has one property, or that lies in the layers of one name.
struct Bearers {
    bool someSolid = false; ///< By their shapes or by what they state.
    bool someNotSolid = false;
    bool inCollisionLayer = false;
    bool isOfObject = true;
    bool isOfTile = false;
    std::optional<bool> isOnlyDrawn{};
    std::set<std::string> tiles{}; ///< The first few.

    void add(bool isSolid) { (isSolid ? someSolid : someNotSolid) = true; }
};

class Guesser {
public:
    Guesser(const SourceMap& map, const Level& level) : map_(map), level_(level) {
        std::vector<TileUse> uses;
        uses.reserve(map.tiles.size());
        for (const SourceTile& tile : map.tiles)
            uses.push_back({tile.collides || statesWall(tile.properties)});
        for (const SourceLayer& layer : map.layers) {
            hasDrawnLayer_ = hasDrawnLayer_ || layer.isDrawnByRules;
            if (!layer.isDrawnByRules) noteTilesOf(layer, uses);
        }
        for (std::size_t index = 0; index < map.tiles.size(); ++index)
            noteTile(map.tiles[index], uses[index]);
        for (const SourceObject& object : map.objects)
            noteObject(object);
    }

    MapGuesses guess() && {
        guessLayers();
        if (hasShapes_)
            guesses_.push_back(
                {{Match::Collision, {}, "wall", {}, Effect::Terrain, Basis::Stated}});
        for (const auto& [property, bearers] : properties_)
            guessProperty(property.first, property.second, bearers);
        if (isPlainGrid(map_)) guessPlainGrid();
        for (const std::string& layer : objectLayers_)
            guesses_.push_back(
                {{Match::Objects, layer, "auto", {}, Effect::Terrain, Basis::Guessed}});
        if (!map_.carried.empty()) guesses_.push_back({{Match::Empty}});
        for (Guess& guess : guesses_)
            guess.rule.basis = std::max(guess.rule.basis, Basis::Stated);
        MapGuesses all{std::move(guesses_), std::move(heldBack_)};
        for (const std::string& layer : tileLayers_)
            all.subjectsOfTiles.emplace(Match::Layer, layer);
        for (const std::string& property : tileProperties_)
            all.subjectsOfTiles.emplace(Match::Property, property);
        for (const auto& [layer, bearers] : layers_)
            all.tilesInLayers[layer] = {bearers.tiles.begin(), bearers.tiles.end()};
        for (const auto& [property, bearers] : properties_) {
            if (bearers.isOfTile)
                all.tileProperties[property.first].push_back(
                    propertyText(property.first, property.second));
        }
        return all;
    }

private:
    using Key = std::pair<std::string, std::string>;

    struct TileUse {
        bool isSolid = false;
        bool inCollisionLayer = false;
        const SourceLayer* lastLayer = nullptr; ///< Of those that no rules draw.
    };

    void noteTilesOf(const SourceLayer& layer, std::vector<TileUse>& uses) {
        const bool collides = noteLayer(layer.name, layer.groups, layer.properties);
        tileLayers_.insert(layer.name);
        const bool isOfWalls = collides || Words(layer.name).speakOfWalls();
        for (const std::uint32_t entry : layer.tiles) {
            if (entry == 0 || std::exchange(uses[entry - 1].lastLayer, &layer) == &layer) continue;
            TileUse& use = uses[entry - 1];
            const SourceTile& tile = map_.tiles[entry - 1];
            use.inCollisionLayer = use.inCollisionLayer || collides;
            if (isOfWalls) noteWayThrough(tile);
            noteInLayer(layer.name, layer.groups, use.isSolid, collides,
                        tile.properties.contains("name") ? "" : tile.name);
        }
    }

    bool statesWall(const SourceProperties& properties) {
        return std::ranges::any_of(properties, [this](const auto& property) {
            const auto [place, isNew] = isWall_.try_emplace(property);
            if (const auto guess =
                    isNew ? guessOfProperty(property.first, property.second, level_, true)
                          : std::nullopt)
                place->second = guess->rule.basis == Basis::Stated && guess->rule.becomes == "wall";
            return place->second;
        });
    }

    bool isCollisionName(const std::string& name) {
        const auto [place, isNew] = isCollision_.try_emplace(name);
        if (isNew) {
            layerOrder_.push_back(name);
            place->second = Words(name).speakOfCollision() && !Words(name).speakOfAWayThrough();
        }
        return place->second;
    }

    /// Returns whether the map says that all in it is solid.
    bool noteLayer(const std::string& name, const std::vector<std::string>& groups,
                   const SourceProperties& properties) {
        noteProperties(properties, false, true);
        bool collides = isCollisionName(name) || statesWall(properties);
        for (const std::string& group : groups)
            collides = isCollisionName(group) || collides;
        return collides;
    }

    void noteInLayer(const std::string& name, const std::vector<std::string>& groups, bool isSolid,
                     bool collides, const std::string& tile) {
        hasCollisionLayer_ = hasCollisionLayer_ || collides;
        layers_[name].add(isSolid);
        layers_[name].inCollisionLayer = layers_[name].inCollisionLayer || collides;
        if (!isSolid && !tile.empty() && layers_[name].tiles.size() < 100)
            layers_[name].tiles.insert(tile);
        // A group's name speaks only of collision, since "Water" may hold the bridges too.
        for (const std::string& group : groups) {
            if (isCollisionName(group)) layers_[group].add(isSolid);
        }
    }

    void noteProperties(const SourceProperties& properties, bool isSolid, bool inCollisionLayer,
                        bool isOfObject = false) {
        for (const auto& property : properties) {
            Bearers& bearers = properties_[property];
            bearers.add(isSolid);
            bearers.inCollisionLayer = bearers.inCollisionLayer || inCollisionLayer;
            bearers.isOfObject = bearers.isOfObject && isOfObject;
            bearers.isOfTile = bearers.isOfTile || !isOfObject;
        }
    }

    /// In a layer of walls, a value may be named as what is not one.
    void noteWayThrough(const SourceTile& tile) {
        const auto name = tile.properties.find("name");
        if (name != tile.properties.end() && Words(name->second)
                                                 .has("platform|stair|door|doorway|rope|vine|floor|"
                                                      "empty|air|none|path|exit|spawn|start"))
            waysThrough_.insert(name->second);
    }

    void noteShapes(const std::vector<SourceShape>& shapes) {
        hasShapes_ = hasShapes_ || !shapes.empty();
        for (const SourceShape& shape : shapes)
            noteProperties(shape.properties, true, false);
    }

    void noteTile(const SourceTile& tile, const TileUse& use) {
        hasShapes_ = hasShapes_ || tile.collides;
        noteProperties(tile.properties, use.isSolid, use.inCollisionLayer);
        for (const auto& [place, terrain] : tile.parts) {
            if (!terrain.empty())
                noteProperties({{terrainSetKey, terrain}}, use.isSolid, use.inCollisionLayer);
        }
        for (const auto& [key, value] : tile.properties) {
            if (key == ownPartOf(key)) tileProperties_.insert(propertyText(key, value));
        }
        // A tile that only rules draw is a picture of something else.
        for (const auto& property : tile.properties)
            properties_[property].isOnlyDrawn =
                use.lastLayer == nullptr && properties_[property].isOnlyDrawn.value_or(true);
        noteShapes(tile.shapes);
    }

    void noteObject(const SourceObject& object) {
        const bool collides = noteLayer(object.layer, object.groups, object.layerProperties);
        if (!object.isScenery) objectLayers_.insert(object.layer);
        if (object.form == SourceForm::Point && object.shapes.empty()) return;
        const SourceProperties all = allPropertiesOf(object, map_);
        const bool isSolid = !object.shapes.empty() || statesWall(all);
        noteInLayer(object.layer, object.groups, isSolid, collides, {});
        noteProperties(all, isSolid, collides, true);
        noteShapes(object.shapes);
    }

    [[nodiscard]] bool blocks(const std::string& terrain) const {
        const auto id = level_.findTerrain(terrain);
        return id ? level_.passage(*id, {}).blocked : terrain == "wall" || terrain == "water";
    }

    /// Where the map says what is solid, a name may only say what kind of thing that is.
    [[nodiscard]] bool mayBlockByName(const Bearers& bearers) const {
        if (bearers.someSolid) return !bearers.someNotSolid;
        if (bearers.isOnlyDrawn == true && hasDrawnLayer_) return false;
        return bearers.inCollisionLayer || !(hasCollisionLayer_ || map_.hasPhysics);
    }

    bool isHeldBack(const ImportRule& rule, const Bearers& bearers) {
        if (!blocks(rule.becomes) || mayBlockByName(bearers)) return false;
        heldBack_.emplace_back(rule.match, rule.name);
        return true;
    }

    void guessLayers() {
        bool isOverWater = false;
        for (const std::string& name : layerOrder_) {
            if (!layers_.contains(name)) continue;
            const Words words(name);
            const Bearers& bearers = layers_[name];
            ImportRule rule{Match::Layer,    name,          terrainNamedIn(name, level_), {},
                            Effect::Terrain, Basis::Guessed};
            if (isCollision_[name] && !map_.hasPhysics) {
                rule.basis = Basis::Stated;
            } else if (words.speakOfAWayThrough() && !map_.hasPhysics &&
                       (bearers.someSolid || bearers.inCollisionLayer)) {
                rule = {Match::Layer,
                        name,
                        {},
                        {},
                        Effect::Passable,
                        bearers.inCollisionLayer ? Basis::Stated : Basis::Guessed};
            } else if (rule.becomes.empty() && isOverWater &&
                       words.has("ground|floor|land|island|sand|dirt|terrain|path|dock")) {
                rule.becomes = "plain";
            } else if (rule.becomes.empty() || isHeldBack(rule, bearers)) {
                continue;
            }
            isOverWater = isOverWater || rule.becomes == "water";
            guesses_.push_back({rule, rule.becomes != "wall" || bearers.someNotSolid});
        }
    }

    void guessProperty(const std::string& key, const std::string& value, const Bearers& bearers) {
        auto guess = guessOfProperty(key, value, level_, bearers.isOfObject);
        if (!guess && key == "name" && waysThrough_.contains(value))
            guess = Guess{{Match::Property,
                           propertyText(key, value),
                           {},
                           {},
                           Effect::Passable,
                           Basis::Guessed},
                          true};
        if (!guess) return;
        const ImportRule& rule = guess->rule;
        if (rule.basis == Basis::Guessed && isHeldBack(rule, bearers)) return;
        // That an object which nothing makes solid is not solid needs no rule.
        if (rule.effect == Effect::Passable && bearers.isOfObject && guess->isFromAName &&
            !bearers.someSolid && !bearers.inCollisionLayer)
            return;
        guesses_.push_back(*std::move(guess));
    }

    void guessPlainGrid() {
        guesses_.push_back({{Match::Empty}});
        if (map_.tiles.size() > 8 && map_.carried.empty() && isAllGrey(map_)) {
            guesses_.push_back({{Match::Layer, {}, "plain"}});
            guesses_.push_back(
                {{Match::Grey, {}, "penalty", {}, Effect::Terrain, Basis::Guessed}, true});
            return;
        }
        for (const SourceTile& tile : map_.tiles) {
            if (!tile.properties.empty()) continue;
            Guess guess = tile.colour
                              ? Guess{{Match::Tile, tile.name, terrainOfColour(*tile.colour)}, true}
                              : guessOfValue(tile.name, level_);
            if (guess.isFromAName) guess.rule.basis = Basis::Guessed;
            guesses_.push_back(std::move(guess));
        }
    }

    const SourceMap& map_;
    const Level& level_;
    std::map<Key, bool> isWall_;
    std::map<std::string, bool> isCollision_;
    std::map<Key, Bearers> properties_;
    std::map<std::string, Bearers> layers_;
    std::vector<RuleKey> heldBack_;
    std::set<std::string> tileLayers_;
    std::set<std::string> tileProperties_;
    std::set<std::string> waysThrough_;
    std::vector<std::string> layerOrder_;
    std::set<std::string> objectLayers_;
    bool hasCollisionLayer_ = false;
    bool hasDrawnLayer_ = false;
    bool hasShapes_ = false;
    std::vector<Guess> guesses_;
};

/// A level may have renamed or deleted the usual terrains. False if none will do.
bool fitToLevel(ImportRule& rule, const Level& level) {
    if (rule.match >= Match::Grey || rule.becomes.empty() || level.findTerrain(rule.becomes))
        return true;
    const auto other = std::ranges::find_if(level.terrains, [&](const Terrain& terrain) {
        return terrain.blocksMovement == (rule.becomes != "plain");
    });
    if (other == level.terrains.end() ||
        (rule.becomes != "wall" && rule.becomes != "water" && rule.becomes != "plain"))
        return false;
    rule.becomes = other->name;
    return true;
}

ImportRule withBasis(ImportRule rule, Basis basis) {
    rule.basis = basis;
    return rule;
}

} // namespace

bool isAllGrey(const SourceMap& map) {
    return !map.tiles.empty() && std::ranges::all_of(map.tiles, [](const SourceTile& tile) {
        return tile.colour && tile.colour->red == tile.colour->green &&
               tile.colour->red == tile.colour->blue;
    });
}

void addNamedTerrains(const SourceMap& map, Level& level) {
    if (!isPlainGrid(map)) return;
    static const QRegularExpression word("\\p{L}{2}");
    for (const SourceTile& tile : map.tiles) {
        const bool isNew = !tile.colour && tile.name != "outside" &&
                           QString::fromStdString(tile.name).contains(word) &&
                           !level.findTerrain(tile.name);
        if (!isNew || level.terrains.size() == maxTerrains) continue;
        const auto like = level.findTerrain(terrainNamedIn(tile.name, level));
        Terrain terrain = like ? level.terrains[static_cast<std::size_t>(*like)] : Terrain();
        terrain.glyph = unusedGlyph(level);
        terrain.name = tile.name;
        level.terrains.push_back(terrain);
    }
}

void renewGuesses(const SourceMap& map, Level& level, QStringList& warnings) {
    MapGuesses guessed = Guesser(map, level).guess();
    if (!level.import.guesses) tellChoicesFromGuesses(guessed, level.import);
    const bool isGuessing = *level.import.guesses;
    std::vector<ImportRule>& rules = level.import.rules;
    std::map<RuleKey, ImportRule> earlier;
    std::set<RuleKey> ruled;
    std::erase_if(rules, [&](const ImportRule& rule) {
        const bool isRenewed = isGuessing && rule.basis > Basis::Shared;
        if (isRenewed)
            earlier[{rule.match, rule.name}] = rule;
        else
            ruled.emplace(rule.match, rule.name);
        return isRenewed;
    });
    GuessReport report;
    for (Guess& guess : guessed.guesses) {
        ImportRule& rule = guess.rule;
        const RuleKey key(rule.match, rule.name);
        if (ruled.contains(key)) continue;
        if (!isGuessing && rule.basis == Basis::Stated && rule.becomes == "wall")
            report.noteUnused(rule);
        // One that still holds stays as it is, since its terrain may have been renamed or edited.
        if (earlier.contains(key)) rule = withBasis(earlier[key], rule.basis);
        if (!isGuessing || !fitToLevel(rule, level) || rules.size() == maxImportRules) continue;
        if (guess.isFromAName) report.noteInEffect(rule);
        ruled.insert(key);
        rules.push_back(std::move(rule));
    }
    if (map.carried.empty()) report.addTo(warnings, guessed, ruled);
}

Result<std::vector<ImportRule>> wallsMapping(const SourceMap& map,
                                             const std::vector<std::string>& layers) {
    std::vector<std::string> names;
    std::set<std::string> listed;
    const auto list = [&](const std::string& name, const std::vector<std::string>& groups) {
        for (const std::string& group : groups) {
            if (listed.insert(group).second) names.push_back(group);
        }
        if (listed.insert(name).second) names.push_back(name);
    };
    for (const SourceLayer& layer : map.layers)
        list(layer.name, layer.groups);
    for (const SourceObject& object : map.objects)
        list(object.layer, object.groups);
    std::vector<ImportRule> rules;
    for (const std::string& layer : layers) {
        const auto index = findName(names, layer);
        if (!index) {
            std::ranges::transform(names, names.begin(),
                                   [](const std::string& name) { return inQuotes(name); });
            return Error{
                "there is no layer named " + inQuotes(layer) +
                (names.empty() ? ", nor any other" : "; the layers are " + joined(names, ", "))};
        }
        rules.push_back({Match::Layer, names[*index], "wall"});
    }
    return rules;
}

} // namespace waysmith
