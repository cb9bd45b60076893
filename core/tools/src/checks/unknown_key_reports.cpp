#include <waysmith/base/text.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/tools/checks/checks.hpp>

namespace waysmith {
namespace {

template <class Part>
void addUnknownKeys(const Part& part, std::vector<const UnknownKey*>& keys) {
    if constexpr (std::is_same_v<Part, UnknownKey>) keys.push_back(&part);
    if constexpr (requires { part.unknown; }) addUnknownKeys(part.unknown, keys);
    if constexpr (std::ranges::range<Part>) {
        for (const auto& entry : part)
            addUnknownKeys(entry, keys);
    }
    // The lists within a member.
    if constexpr (requires { part.providers; }) addUnknownKeys(part.providers, keys);
    if constexpr (requires { part.rules; }) addUnknownKeys(part.rules, keys);
    if constexpr (requires { part.entries; }) addUnknownKeys(part.entries, keys);
    if constexpr (requires { part.body; }) {
        if (const auto* unit = std::get_if<Unit>(&part.body))
            addUnknownKeys(unit->patrol.stops, keys);
    }
}

std::vector<const UnknownKey*> unknownKeysIn(const Level& level) {
    std::vector<const UnknownKey*> keys;
    forEachMember([&](const auto& member) { addUnknownKeys(level.*member.part, keys); });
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
