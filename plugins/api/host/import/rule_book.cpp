#include "host/import/rule_book.hpp"

#include "host/import/map_words.hpp"

#include <waysmith/base/text.hpp>

#include <QCoreApplication>

namespace waysmith {
namespace {

bool isChosen(const Ruling* ruling) {
    return ruling != nullptr && ruling->rule->basis <= ImportRule::Basis::Shared;
}

bool isGuessed(const Ruling* ruling) {
    return ruling != nullptr && ruling->rule->basis == ImportRule::Basis::Guessed;
}

bool letsPass(const Ruling& ruling) {
    return ruling.rule->effect == ImportRule::Effect::Passable ||
           ruling.rule->effect == ImportRule::Effect::Opens;
}

unsigned sideBits(const std::vector<std::string>& sides) {
    unsigned bits = 0;
    for (const std::string& side : sides)
        bits |= 1U << findName(sideNames(), side).value_or(4);
    return bits & 15U;
}

/// Chosen before stated before guessed, and then the nearer. Of equals, a ladder or an opening is a
/// way through what is solid, but "solid=false" only denies one way of blocking.
int weightOf(const Ruling& ruling) {
    std::string_view name = ruling.rule->name;
    int nearness = 100;
    for (; ruling.rule->match == ImportRule::Match::Property &&
           (name.starts_with("group.") || name.starts_with("tileset."));
         --nearness)
        name.remove_prefix(name.find('.') + 1);
    const bool isAWay =
        ruling.rule->effect == ImportRule::Effect::Opens || Words(name).speakOfAWayThrough();
    const int kind = isAWay ? 2 : 0;
    return (isChosen(&ruling) ? 2000 : 0) + (isGuessed(&ruling) ? 0 : 1000) + 3 * nearness +
           (ruling.blocks ? 1 : kind);
}

void addSides(Verdict& verdict, const Ruling& ruling) {
    if ((ruling.noEntry | ruling.noExit) == 0) return;
    verdict.noEntry |= ruling.noEntry;
    verdict.noExit |= ruling.noExit;
    verdict.sides = &ruling;
}

} // namespace

/// What several rules say about one thing.
struct RuleBook::Claims {
    const Ruling* decider = nullptr; ///< Of those that block or let pass.
    const Ruling* ground = nullptr;  ///< Of those that give a terrain to walk on.
    const Ruling* blocker = nullptr; ///< That which says best what blocks: water before wall.
    Verdict sides{};

    void add(const Ruling* ruling) {
        if (ruling == nullptr) return;
        addSides(sides, *ruling);
        if (ruling->blocks && (blocker == nullptr || (blocker->isWall && !isChosen(blocker))))
            blocker = ruling;
        if (ruling->blocks || letsPass(*ruling)) {
            if (decider == nullptr || ruling->weight > decider->weight) decider = ruling;
        } else if (ruling->terrain && (ground == nullptr || ruling->weight > ground->weight)) {
            ground = ruling;
        }
    }

    /// A layer can switch off all that blocks in it, say what kind of thing blocks, and be a wall
    /// by the designer's choice.
    void yieldTo(const Verdict& layer) {
        if (layer.passes != nullptr) decider = layer.passes;
        if (!layer.blocks() || decider == nullptr || isChosen(decider)) return;
        if (decider->blocks && blocker->isWall && !layer.whole->isWall) blocker = layer.whole;
        if (!decider->blocks && isChosen(layer.whole)) decider = nullptr;
    }

    [[nodiscard]] Verdict verdict() const {
        Verdict made = sides;
        made.whole = ground;
        if (decider == nullptr || (isChosen(ground) && !isChosen(decider))) return made;
        if (decider->blocks) {
            made.whole = isChosen(decider) ? decider : blocker;
            made.isFirm = made.whole->isWall || decider->isWall;
        } else {
            made.passes = decider;
            made.opens = decider->rule->effect == ImportRule::Effect::Opens;
        }
        return made;
    }

    [[nodiscard]] bool blocks() const { return verdict().blocks(); }

    [[nodiscard]] Verdict verdictIn(const Verdict& layer) const {
        Verdict made = verdict();
        if (layer.sides != nullptr) addSides(made, *layer.sides);
        if (!layer.blocks()) {
            if (made.whole == nullptr) made.whole = layer.whole;
            return made;
        }
        // A guess at its ground, such as forest for a tree, does not undo what the map states.
        const bool yields = ground == nullptr || (isGuessed(ground) && !isGuessed(layer.whole));
        if (made.passes == nullptr && !made.blocks() && yields) made.whole = layer.whole;
        made.isFirm = made.isFirm || (layer.isFirm && made.blocks());
        return made;
    }
};

SourceProperties allPropertiesOf(const SourceObject& object, const SourceMap& map) {
    SourceProperties all = object.properties;
    if (!object.type.empty()) all.emplace("class", object.type);
    if (!object.name.empty()) all.emplace("name", object.name);
    if (object.tile != 0)
        all.insert(map.tiles[object.tile - 1].properties.begin(),
                   map.tiles[object.tile - 1].properties.end());
    return all;
}

RuleBook::RuleBook(const Level& level, QStringList& warnings) {
    for (const ImportRule& rule : level.import.rules) {
        if (rule.match >= ImportRule::Match::Grey) continue;
        Ruling ruling{
            .rule = &rule, .noEntry = sideBits(rule.noEntry), .noExit = sideBits(rule.noExit)};
        if (rule.effect == ImportRule::Effect::Terrain) {
            ruling.terrain =
                rule.becomes.empty() ? TerrainId::Outside : level.findTerrain(rule.becomes);
            if (!ruling.terrain) {
                warnings << QCoreApplication::translate(
                                "RuleBook",
                                "the mapping names the terrain %1, which the level does not have")
                                .arg(QString::fromStdString(inQuotes(rule.becomes)));
                continue;
            }
            const Passage passage = level.passage(*ruling.terrain, {});
            ruling.blocks = passage.blocked;
            ruling.penalty = passage.penalty;
            ruling.isWall = passage.blocked && !rule.becomes.empty() &&
                            level.terrains[static_cast<std::size_t>(*ruling.terrain)].blocksSight;
        }
        ruling.weight = weightOf(ruling);
        rulings_[{rule.match, rule.name}] = ruling;
    }
}

const Ruling* RuleBook::find(ImportRule::Match match, const std::string& name) const {
    const auto found = rulings_.find({match, name});
    return found != rulings_.end() ? &found->second : nullptr;
}

RuleBook::Claims RuleBook::claimsOf(const SourceProperties& properties) const {
    Claims claims;
    if (const auto named = properties.find("terrain"); named != properties.end())
        claims.add(find(ImportRule::Match::Property, propertyText(named->first, named->second)));
    for (const auto& [key, value] : properties)
        claims.add(find(ImportRule::Match::Property, propertyText(key, value)));
    return claims;
}

Verdict RuleBook::ofLayer(const std::string& name, const std::vector<std::string>& groups,
                          const SourceProperties& properties) const {
    Claims claims = claimsOf(properties);
    const bool isStated = claims.decider != nullptr;
    for (std::size_t depth = groups.size() + 1; depth-- > 0;) {
        const Ruling* named =
            find(ImportRule::Match::Layer, depth == groups.size() ? name : groups[depth]);
        const bool isDecisive = isChosen(named) && named->rule->effect != ImportRule::Effect::None;
        // A group's ground lies under what its layers say.
        if (isDecisive && (depth == groups.size() || named->blocks || letsPass(*named))) {
            claims = {};
            claims.add(named);
            break;
        }
        const bool isOutranked = isDecisive ? claims.decider != nullptr || claims.ground != nullptr
                                            : named != nullptr && isStated && named->blocks;
        if (!isOutranked) claims.add(named);
    }
    return claims.verdict();
}

Verdict RuleBook::of(const std::string& tile, const SourceProperties& properties, bool hasShapes,
                     const Verdict& layer, const SourceProperties& foremost) const {
    const Ruling* own = tile.empty() ? nullptr : find(ImportRule::Match::Tile, tile);
    if (own == nullptr && !tile.empty()) own = find(ImportRule::Match::Tile, plainTileName(tile));
    const bool isOwn = own != nullptr && own->rule->effect != ImportRule::Effect::None;
    Claims claims = claimsOf(properties);
    if (const Ruling* first = claimsOf(foremost).decider; first != nullptr && !isGuessed(first))
        claims.decider = first;
    if (isOwn) claims = {.ground = own->terrain ? nullptr : claims.ground};
    claims.add(own);
    if (!isOwn) claims.yieldTo(layer);
    Verdict verdict = claims.verdictIn(layer);
    verdict.opens = verdict.opens || (isOwn && own->terrain && !own->blocks);
    const bool isSettled =
        verdict.passes != nullptr || isChosen(claims.blocks() ? claims.decider : claims.ground);
    return hasShapes && !isSettled ? withShapes(verdict, claims.ground) : verdict;
}

Verdict RuleBook::withShapes(Verdict verdict, const Ruling* ground) const {
    const Ruling* collision = find(ImportRule::Match::Collision);
    if (collision == nullptr || !collision->terrain) return verdict;
    verdict.shapes = collision;
    verdict.isFirm = true;
    // The shapes then give the form of what blocks.
    if (verdict.whole != nullptr && verdict.whole->blocks && !isChosen(verdict.whole)) {
        if (!verdict.whole->isWall) verdict.shapes = verdict.whole;
        verdict.whole = ground;
    }
    return verdict;
}

Verdict RuleBook::ofShape(const SourceShape& shape, const Verdict& owner) const {
    Verdict verdict = claimsOf(shape.properties).verdict();
    if (verdict.passes == nullptr && verdict.sides == nullptr &&
        (verdict.whole == nullptr || (isGuessed(verdict.whole) && !verdict.whole->blocks)))
        verdict.whole = owner.shapes;
    verdict.isFirm = true;
    return verdict;
}

std::string RuleBook::partAt(const SourceTile& tile, Point place) const {
    const auto distanceOf = [&](const std::pair<Point, std::string>& part) {
        return std::max(std::abs(part.first.x - place.x), std::abs(part.first.y - place.y));
    };
    const double nearest = distanceOf(*std::ranges::min_element(tile.parts, {}, distanceOf));
    struct Votes {
        int count = 0;
        const Ruling* ruling = nullptr;
        std::string name{};
    };
    std::map<TerrainId, Votes> votes;
    for (const auto& part : tile.parts) {
        if (distanceOf(part) > nearest + 1e-6) continue;
        const Ruling* ruling =
            find(ImportRule::Match::Property, propertyText(terrainSetKey, part.second));
        if (ruling != nullptr && !ruling->terrain) ruling = nullptr;
        Votes& own = votes[ruling != nullptr ? *ruling->terrain : TerrainId{0}];
        ++own.count;
        if (own.ruling == nullptr) own = {own.count, ruling, part.second};
    }
    return std::ranges::max_element(votes, {},
                                    [](const auto& entry) {
                                        const Ruling ruling = entry.second.ruling != nullptr
                                                                  ? *entry.second.ruling
                                                                  : Ruling();
                                        return std::tuple(entry.second.count,
                                                          entry.first != TerrainId{0},
                                                          ruling.blocks, ruling.penalty);
                                    })
        ->second.name;
}

} // namespace waysmith
