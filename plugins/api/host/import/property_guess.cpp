#include "host/import/property_guess.hpp"

#include "host/import/map_words.hpp"

namespace waysmith {
namespace {

Guess stated(ImportRule::Effect effect, bool isFromAName = false) {
    return {{.effect = effect, .basis = ImportRule::Basis::Stated}, isFromAName};
}

Guess statedWall(bool isFromAName = false) {
    return {{.becomes = "wall", .basis = ImportRule::Basis::Stated}, isFromAName};
}

std::optional<Guess> guessed(const std::string& terrain) {
    if (terrain.empty()) return std::nullopt;
    return Guess{{.becomes = terrain, .basis = ImportRule::Basis::Guessed}, true};
}

std::vector<std::string> sidesIn(unsigned bits) {
    std::vector<std::string> sides;
    for (std::size_t side = 0; side < sideNames().size(); ++side) {
        if ((bits >> side & 1U) != 0) sides.push_back(sideNames()[side]);
    }
    return sides;
}

/// "enter_from=left,up", "collide_top=true" or "blocked=left".
std::optional<Guess> guessOfSides(const Words& key, const std::string& value) {
    const unsigned listed = Words(value).sides();
    const bool isEntry = key.is("(enter|entry)( from)?");
    if (isEntry || key.is("(exit|leave) (from|to|by)")) {
        if (listed == 0)
            return isEntry && (value.empty() || truthOf(value) == false)
                       ? std::optional(statedWall())
                       : std::nullopt;
        Guess guess = stated(ImportRule::Effect::Opens);
        (isEntry ? guess.rule.noEntry : guess.rule.noExit) = sidesIn(~listed);
        return guess;
    }
    const bool closes =
        (key.speakOfCollision() || key.has("block")) &&
        key.is("\\w+( (from )?(left|right|up|down|top|bottom|north|south|east|west))?");
    if (!closes || (key.sides() | listed) == 0) return std::nullopt;
    Guess guess = stated(ImportRule::Effect::None);
    guess.rule.noEntry = guess.rule.noExit = sidesIn(truthOf(value) == true ? key.sides() : listed);
    return guess;
}

std::optional<Guess> guessOfFlag(const Words& key, bool isTrue) {
    if (key.speakOfAWayThrough())
        return isTrue ? std::optional(stated(ImportRule::Effect::Passable, true)) : std::nullopt;
    if (key.speakOfCollision() || key.is("wall|obstacle|block"))
        return isTrue ? statedWall() : stated(ImportRule::Effect::Passable);
    if (key.speakOfPassing()) {
        if (isTrue) return stated(ImportRule::Effect::Passable);
        return key.has("no|non|ignore|disabled?") ? std::nullopt : std::optional(statedWall());
    }
    return isTrue ? guessed(key.has("no|non|not|ignore|disable") ? "" : key.terrain())
                  : std::nullopt;
}

std::optional<Guess> guessOfKind(const std::string& value, const Level& level, bool isOfObject) {
    const Words kind(value);
    if (kind.speakOfAWayThrough() || (kind.speakOfPassing() && !kind.is("walk|pass")))
        return stated(ImportRule::Effect::Passable, true);
    if (kind.speakOfCollision()) return statedWall(true);
    // Such an object becomes a prop.
    if (isOfObject && kind.has("obstacle")) return std::nullopt;
    return guessed(isOfObject ? kind.last().terrain() : terrainNamedIn(value, level));
}

std::optional<Guess> unnamedGuess(const std::string& key, const std::string& value,
                                  const Level& level, bool isOfObject) {
    const Words words = Words(ownPartOf(key)).bare();
    if (const auto own = words.is("terrain") ? level.findTerrain(value) : std::nullopt)
        return Guess{{.becomes = level.terrains[static_cast<std::size_t>(*own)].name,
                      .basis = ImportRule::Basis::Stated}};
    if (auto sides = guessOfSides(words, value)) return sides;
    if (words.is("name") && isOfObject)
        return Words(value).is("wall|collision|collider|solid") ? guessed("wall") : std::nullopt;
    if (words.is("terrain( set| type)?|type|class|name|kind|material|group|data"))
        return guessOfKind(value, level, isOfObject);
    // With more words, as in "damageOnCollision" or "boat_passable", it says something else.
    if (!words.is("((no|non|not|ignore|disable) )?\\w+|blocks? (move|movement|walk|path)|one way( "
                  "collision)?|(jump|pass|drop) through|semi solid"))
        return std::nullopt;
    if (const auto truth = truthOf(value)) return guessOfFlag(words, *truth);
    if (!words.speakOfCollision()) return std::nullopt;
    const auto kind = guessOfKind(value, level, false);
    return kind && (kind->rule.becomes.empty() || kind->rule.becomes == "water") ? kind
                                                                                 : statedWall(true);
}

} // namespace

std::string terrainNamedIn(const std::string& text, const Level& level) {
    const auto exact = level.findTerrain(text);
    return exact ? level.terrains[static_cast<std::size_t>(*exact)].name : Words(text).terrain();
}

std::optional<Guess> guessOfProperty(const std::string& key, const std::string& value,
                                     const Level& level, bool isOfObject) {
    auto guess = unnamedGuess(key, value, level, isOfObject);
    if (!guess) return guess;
    guess->rule.match = ImportRule::Match::Property;
    guess->rule.name = propertyText(key, value);
    return guess;
}

} // namespace waysmith
