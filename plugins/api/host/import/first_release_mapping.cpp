#include "host/import/first_release_mapping.hpp"

#include <QRegularExpression>

namespace waysmith {
namespace {

bool hasPattern(const QString& text, const char* pattern) {
    return text.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

/// That release took parts of words too.
std::string releasedTerrainIn(const QString& name) {
    constexpr std::array<std::pair<const char*, const char*>, 6> synonyms{
        {{"water", R"(water|river|lake|ocean|\bsea\b|lava)"},
         {"swamp", R"(swamp|marsh|\bbog|\bmud)"},
         {"forest", R"(forest|tree|\bwoods\b)"},
         {"road", "road|street|bridge"},
         {"grass", "grass|meadow"},
         {"plain", "^plain$"}}};
    if (hasPattern(name, "wall|colli[sd]|solid|block|obstacle|impassable") &&
        !hasPattern(name, "top|deco|shadow|paper|no[nt]?[ _-]?(colli|solid)"))
        return "wall";
    for (const auto& [terrain, pattern] : synonyms) {
        if (hasPattern(name, pattern)) return terrain;
    }
    return {};
}

/// Empty if it made no guess from that name.
std::string releasedGuessFor(const ImportRule& rule) {
    const QString name = QString::fromStdString(rule.name);
    if (rule.match == ImportRule::Match::Layer) return releasedTerrainIn(name);
    if (rule.match != ImportRule::Match::Property) return {};
    const QString key = name.section('=', 0, 0);
    const QString value = name.section('=', 1);
    if (!hasPattern(value, "^(true|1|false|0)$"))
        return hasPattern(key, "^(terrain( set)?|type|class|name|kind|material)$")
                   ? releasedTerrainIn(value)
                   : "";
    const bool isTrue = hasPattern(value, "true|1");
    if (hasPattern(key, "^(is_?)?(walkable|passable)")) return isTrue ? "" : "wall";
    return isTrue ? releasedTerrainIn(key) : "";
}

} // namespace

void tellChoicesFromGuesses(const MapGuesses& guessed, ImportLink& link) {
    std::set<RuleKey> ruled;
    for (ImportRule& rule : link.rules) {
        ruled.insert(keyOf(rule));
        if (rule.basis == ImportRule::Basis::Chosen && !rule.becomes.empty() &&
            rule.becomes == releasedGuessFor(rule))
            rule.basis = ImportRule::Basis::Guessed;
    }
    for (const Guess& guess : guessed.guesses) {
        const ImportRule& rule = guess.rule;
        // It could only speak of tiles, their layers and layers of objects.
        const bool couldSay =
            (rule.match != ImportRule::Match::Layer && rule.match != ImportRule::Match::Property) ||
            guessed.subjectsOfTiles.contains(keyOf(rule));
        if (rule.effect == ImportRule::Effect::Terrain && couldSay && !rule.name.ends_with('=') &&
            !ruled.contains(keyOf(rule)))
            link.rules.push_back({rule.match, rule.name, {}, {}, ImportRule::Effect::None});
    }
    link.guesses = true;
}

} // namespace waysmith
