#include "level/unknown_key_reports.hpp"

#include "base/text.hpp"

namespace waysmith {
namespace {

std::vector<const UnknownKey*> unknownKeysIn(const Level& level) {
    std::vector<const UnknownKey*> keys;
    const auto add = [&](const UnknownKeys& own) {
        for (const UnknownKey& key : own)
            keys.push_back(&key);
    };
    const auto addParts = [&](const auto&... part) { (add(part.unknown), ...); };
    const auto addLists = [&](const auto&... list) {
        (std::ranges::for_each(list, addParts), ...);
    };
    add(level.unknownInGrid);
    addParts(level, level.sight, level.volume, level.play, level.bake, level.world,
             level.builtInChecks, level.wallCost, level.import, level.art);
    addLists(level.terrains, level.profiles, level.markers, level.links, level.barriers,
             level.searches, level.objects, level.events, level.sight.providers, level.obstacles,
             level.skills, level.tables, level.checks, level.import.rules);
    for (const LootTable& table : level.tables)
        addLists(table.entries);
    for (const LevelObject& object : level.objects) {
        if (const auto* unit = object.as<Unit>()) addLists(unit->patrol.stops);
    }
    std::ranges::stable_sort(keys, {}, &UnknownKey::line);
    return keys;
}

std::string reportOn(const UnknownKey& key, std::span<const int> lines) {
    constexpr std::size_t mostLines = 10;
    std::vector<std::string> listed;
    for (const int line : lines.first(std::min(lines.size(), mostLines)))
        listed.push_back(std::to_string(line));
    std::string report = "unknown key " + inQuotes(key.name);
    if (key.line > 0)
        report += (lines.size() > 1 ? " on lines " : " on line ") + joined(listed, ", ");
    if (lines.size() > mostLines)
        report += " and " + std::to_string(lines.size() - mostLines) + " more";
    report += " has no effect";
    return key.nearest.empty() ? report
                               : report + "; the nearest known key is " + inQuotes(key.nearest);
}

} // namespace

std::vector<std::string> unknownKeyReports(const Level& level) {
    if (!level.builtInChecks.unknownKeys) return {};
    constexpr std::size_t mostReports = 100;
    std::vector<const UnknownKey*> firsts;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<int>> lines;
    for (const UnknownKey* key : unknownKeysIn(level)) {
        std::vector<int>& own = lines[{key->name, key->nearest}];
        if (own.empty()) firsts.push_back(key);
        if (own.empty() || own.back() != key->line) own.push_back(key->line);
    }
    std::vector<std::string> reports;
    for (const UnknownKey* key : std::span(firsts).first(std::min(firsts.size(), mostReports)))
        reports.push_back(reportOn(*key, lines[{key->name, key->nearest}]));
    if (firsts.size() > mostReports)
        reports.push_back("and " + std::to_string(firsts.size() - mostReports) +
                          " more unknown keys");
    return reports;
}

} // namespace waysmith
