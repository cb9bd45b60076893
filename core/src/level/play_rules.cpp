#include "level/play_rules.hpp"

#include "base/text.hpp"
#include "level/property_rules.hpp"

namespace waysmith {
namespace {

Cause entriesFault(const LootTable& table) {
    if (table.entries.size() > maxTableEntries) return "it has over 10000 entries";
    NameList names("table row");
    for (const LootEntry& entry : table.entries) {
        if (Cause cause = names.add(entry.name)) return cause;
    }
    if (const auto built = WeightedTable::build(weightsOf(table)); !built)
        return built.error().cause;
    for (LootEntry entry : table.entries) {
        if (Cause cause = firstPropertyFault({}, propertiesOf(entry)))
            return "entry " + inQuotes(entry.name) + ": " + *cause;
    }
    LootTable settings{.name = table.name, .pity = table.pity};
    return firstPropertyFault({}, propertiesOf(settings));
}

} // namespace

std::vector<Weight> weightsOf(const LootTable& table, bool onlyRare) {
    std::vector<Weight> weights;
    weights.reserve(table.entries.size());
    for (const LootEntry& entry : table.entries)
        weights.push_back({entry.name, entry.isRare || !onlyRare ? entry.weight : 0});
    return weights;
}

Cause tableFault(const LootTable& table) {
    const Cause cause = entriesFault(table);
    return cause ? "table " + inQuotes(table.name) + ": " + *cause : cause;
}

std::optional<BrokenRule> checkPlay(const Level& level) {
    PlaySettings settings = level.play;
    if (Cause cause = firstPropertyFault(level, propertiesOf(settings)))
        return BrokenRule{*cause, "play"};
    NameList skills("skill");
    if (auto broken = checkList(level.skills, "skills", maxSkills, [&](const Skill& listed) {
            if (Cause cause = skills.add(listed.name)) return cause;
            Skill skill = listed;
            const Cause cause = firstPropertyFault(level, propertiesOf(skill));
            return cause ? "skill " + inQuotes(skill.name) + ": " + *cause : cause;
        }))
        return broken;
    NameList tables("table");
    return checkList(level.tables, "tables", maxTables, [&](const LootTable& table) {
        const Cause cause = tables.add(table.name);
        return cause ? cause : tableFault(table);
    });
}

} // namespace waysmith
