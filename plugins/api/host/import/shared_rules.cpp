#include "host/import/shared_rules.hpp"

#include "host/atomic_write.hpp"
#include "host/import/map_words.hpp"
#include "host/import/rule_book.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <set>

namespace waysmith {
namespace {

RuleKey inFile(const RuleKey& name) {
    return {name.first,
            name.first == ImportRule::Match::Tile ? plainTileName(name.second) : name.second};
}

/// For each file, the rules that can concern the map's tiles of its tileset.
std::map<QString, std::set<RuleKey>> subjectsByFile(const SourceMap& map) {
    std::map<QString, std::set<RuleKey>> subjects;
    for (const SourceTile& tile : map.tiles) {
        if (tile.tileset.isEmpty()) continue;
        std::set<RuleKey>& own = subjects[tile.tileset + ".wstiles"];
        own.emplace(ImportRule::Match::Tile, tile.name);
        for (const auto& [key, value] : tile.properties)
            own.emplace(ImportRule::Match::Property, propertyText(key, value));
        for (const auto& [place, terrain] : tile.parts)
            own.emplace(ImportRule::Match::Property, propertyText(terrainSetKey, terrain));
    }
    return subjects;
}

Result<Level> loadSharedRules(const QString& path) {
    if (!QFileInfo(path).isFile()) return Level::create({1, 1});
    auto text = readTextFile(path.toStdU16String());
    return text ? parseSharedRules(*std::move(text), path.toStdString()) : text.error();
}

/// Gives `level` the terrain that a rule of `from` needs.
void adoptTerrain(const ImportRule& rule, const Level& from, Level& level) {
    const auto theirs = from.findTerrain(rule.becomes);
    if (!theirs || level.findTerrain(rule.becomes) || level.terrains.size() == maxTerrains) return;
    Terrain terrain = from.terrains[static_cast<std::size_t>(*theirs)];
    if (std::ranges::count(level.terrains, terrain.glyph, &Terrain::glyph) > 0)
        terrain.glyph = unusedGlyph(level);
    level.terrains.push_back(std::move(terrain));
}

std::optional<Error> saveSharedRules(const QString& path, Level shared) {
    shared.import.source = "tileset";
    shared.import.cells = shared.cells;
    shared.import.covered = shared.grid.bounds();
    const auto text = levelText(shared);
    if (!text) return Error{text.error().cause, path.toStdString()};
    // A line for each entry, so that two people's choices merge as text.
    const QJsonObject whole = QJsonDocument::fromJson(QByteArray::fromStdString(*text)).object();
    QByteArray bytes = "{\n  \"waysmith\": 2";
    for (const char* key : {"terrains", "mapping"}) {
        QByteArrayList lines;
        for (const QJsonValue entry : whole[key].toArray())
            lines << "\n    " + QJsonDocument(entry.toObject()).toJson(QJsonDocument::Compact);
        bytes += ",\n  \"" + QByteArray(key) + "\": [" + lines.join(',') + "\n  ]";
    }
    return writeAtomically(path, std::as_bytes(std::span(bytes += "\n}\n")));
}

std::optional<ImportRule> choiceFor(const RuleKey& name, const std::vector<ImportRule>& rules) {
    const auto found = std::ranges::find(rules, name, keyOf);
    if (found == rules.end() || found->basis > ImportRule::Basis::Shared) return std::nullopt;
    ImportRule rule = *found;
    rule.basis = ImportRule::Basis::Chosen;
    return rule;
}

} // namespace

Result<Level> parseSharedRules(std::string text, const std::string& file) {
    // It is a level without its map, so with one it has a level's reader and messages.
    if (const std::size_t start = text.find('{'); start != std::string::npos)
        text.insert(start + 1, R"("rows": [" "], "import": {"source": "tileset"},)");
    auto level = parseLevel(text);
    return level ? level : Error{level.error().cause, file, level.error().line};
}

QStringList sharedRuleFiles(const SourceMap& map) {
    std::set<QString> files;
    for (const SourceTile& tile : map.tiles) {
        if (!tile.tileset.isEmpty()) files.insert(tile.tileset + ".wstiles");
    }
    return {files.begin(), files.end()};
}

Result<Level> withSharedRules(const SourceMap& map, Level level) {
    std::vector<ImportRule>& rules = level.import.rules;
    std::erase_if(rules,
                  [](const ImportRule& rule) { return rule.basis == ImportRule::Basis::Shared; });
    std::set<RuleKey> taken;
    for (const ImportRule& rule : rules) {
        if (rule.basis == ImportRule::Basis::Chosen) taken.insert(keyOf(rule));
    }
    for (const auto& [path, subjects] : subjectsByFile(map)) {
        const auto shared = loadSharedRules(path);
        if (!shared) return shared.error();
        std::map<RuleKey, std::string> namesHere;
        for (const RuleKey& subject : subjects)
            namesHere[inFile(subject)] = subject.second;
        for (ImportRule rule : shared->import.rules) {
            // Another tileset may have a tile of that name.
            if (rule.match == ImportRule::Match::Tile && !namesHere.contains(keyOf(rule))) continue;
            if (rule.match == ImportRule::Match::Tile) rule.name = namesHere[keyOf(rule)];
            if (!taken.insert(keyOf(rule)).second) continue;
            adoptTerrain(rule, *shared, level);
            rule.basis = ImportRule::Basis::Shared;
            rules.push_back(std::move(rule));
        }
    }
    std::erase_if(rules, [&](const ImportRule& rule) {
        return rule.basis > ImportRule::Basis::Shared && taken.contains(keyOf(rule));
    });
    return level;
}

std::optional<Error> shareRules(const SourceMap& map, const std::vector<ImportRule>& before,
                                Level& level) {
    std::set<RuleKey> changed;
    for (const auto* rules : {&before, &std::as_const(level.import.rules)}) {
        for (const ImportRule& rule : *rules) {
            const RuleKey name = keyOf(rule);
            if (rule.basis <= ImportRule::Basis::Shared &&
                choiceFor(name, before) != choiceFor(name, level.import.rules))
                changed.insert(name);
        }
    }
    for (const auto& [path, subjects] : subjectsByFile(map)) {
        std::set<RuleKey> own;
        std::ranges::set_intersection(subjects, changed, std::inserter(own, own.end()));
        if (own.empty()) continue;
        auto shared = loadSharedRules(path);
        if (!shared) return shared.error();
        std::vector<ImportRule>& rules = shared->import.rules;
        for (const RuleKey& name : own) {
            std::erase_if(rules,
                          [&](const ImportRule& rule) { return keyOf(rule) == inFile(name); });
            const auto rule = choiceFor(name, level.import.rules);
            if (!rule) continue;
            rules.emplace_back(*rule).name = inFile(name).second;
            adoptTerrain(*rule, level, *shared);
        }
        std::ranges::sort(rules, {}, keyOf);
        if (auto fault = saveSharedRules(path, *shared)) return fault;
        for (ImportRule& rule : level.import.rules) {
            if (own.contains(keyOf(rule)) && rule.basis == ImportRule::Basis::Chosen)
                rule.basis = ImportRule::Basis::Shared;
        }
    }
    return std::nullopt;
}

} // namespace waysmith
