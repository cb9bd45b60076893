// Skills and loot.
#include "capi/open_world.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/play/loot.hpp>

namespace waysmith::capi {
namespace {

struct OpenLoot : OwnLock {
    static constexpr std::string_view noun = "loot";
    OpenLoot(Loot made, Random luck) : loot(std::move(made)), random(luck) {}

    Loot loot;
    Random random;
    std::uint32_t table = 0;
    std::size_t entries = 0;
};

template <class Entry>
std::vector<std::string> namesOfEntries(const std::vector<Entry>& entries) {
    std::vector<std::string> names;
    std::ranges::transform(entries, std::back_inserter(names), &Entry::name);
    return names;
}

/// Null if the call fails.
template <class Entry>
const Entry* entryNamed(Call& call, const std::vector<Entry>& entries, std::string_view noun,
                        const char* given) {
    const std::string_view name = call.text(given);
    if (const auto index = findName(namesOfEntries(entries), name)) return &entries[*index];
    call.refuse("there is no " + std::string(noun) + " named " + inQuotes(name));
    return nullptr;
}

Aim readAim(Call& call, const WsAim& aim) {
    return {fromC(call, aim.from), fromC(call, aim.at), std::string(call.text(aim.team))};
}

/// `idOf` gives what the caller knows a target by.
template <class IdOf>
void giveTargets(Call& call, const Targets& found, WsTargeted* targeted, std::uint32_t capacity,
                 std::uint32_t* count, const IdOf& idOf) {
    std::vector<std::size_t> order = found.hits;
    for (const auto& [target, verdict] : found.verdicts) {
        if (verdict != Verdict::Hit) order.push_back(target);
    }
    call.give(order, targeted, capacity, count, [&](std::size_t target) {
        return WsTargeted{0, static_cast<WsVerdict>(found.verdictOn(target)), idOf(target)};
    });
}

WsDrop dropInC(const std::vector<LootTable>& tables, const Drop& drop) {
    WsDrop own{0,
               UINT32_MAX,
               UINT32_MAX,
               inC(drop.byPity),
               static_cast<std::uint32_t>(drop.tick),
               inC(drop.source)};
    const auto table = std::ranges::find(tables, drop.table, &LootTable::name);
    if (table == tables.end()) return own;
    own.table = countInC(table - tables.begin());
    const auto entry = std::ranges::find(table->entries, drop.entry, &LootEntry::name);
    if (entry != table->entries.end()) own.entry = countInC(entry - table->entries.begin());
    return own;
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsSelectTargets(WsNavigation* navigation, const WsAim* aim, const WsTarget* targets,
                         uint32_t targetCount, WsTargeted* targeted, uint32_t capacity,
                         uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, LiveNavigation& live) {
        const WsAim given = call.one(aim);
        const Skill* skill = entryNamed(call, live.level().skills, "skill", given.skill);
        Aim own = readAim(call, given);
        if (given.hasCaster != 0 &&
            call.expect(given.caster < targetCount, "the caster is not among the targets"))
            own.caster = static_cast<std::size_t>(given.caster);
        const auto listed = call.items(targets, targetCount);
        std::vector<Target> all(listed.size());
        for (std::size_t index = 0; index < all.size(); ++index) {
            const WsTarget target = listed[index];
            all[index] = {fromC(call, target.at), target.radius,
                          std::string(call.text(target.team)), readVitals(call, target)};
        }
        const auto targeting = Targeting::create(std::move(all));
        if (!call.accept(targeting)) return;
        const auto sight = skill->needsSight ? live.sight() : nullptr;
        giveTargets(call, targeting->select(*skill, own, sight.get()), targeted, capacity, count,
                    [](std::size_t index) { return index; });
    });
}

WsStatus wsCast(WsSimulation* simulation, const WsAim* aim, WsBool dealsDamage,
                WsTargeted* targeted, uint32_t capacity, uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        Simulation& play = *open.simulation;
        const WsAim given = call.one(aim);
        const Skill* named = entryNamed(call, play.world().level().skills, "skill", given.skill);
        Aim own = readAim(call, given);
        if (const Agent* caster = given.hasCaster != 0 ? open.agent(call, given.caster) : nullptr)
            own.caster = caster - play.agents().data();
        if (call.failed()) return;
        const Skill skill = *named; // A death may change the level.
        giveTargets(
            call, play.targets(skill, own), targeted, capacity, count,
            [&](std::size_t index) { return static_cast<uint64_t>(play.agents()[index].id); });
        if (dealsDamage != 0 && !call.failed()) play.cast(skill, own);
    });
}

WsStatus wsDrops(const WsSimulation* simulation, uint32_t skipped, WsDrop* drops, uint32_t capacity,
                 uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        const auto all = open.simulation->drops();
        const std::vector<LootTable>& tables = open.simulation->world().level().tables;
        call.give(all.subspan(std::min<std::size_t>(skipped, all.size())), drops, capacity, count,
                  [&](const Drop& drop) { return dropInC(tables, drop); });
    });
}

WsStatus wsNewLoot(WsNavigation* navigation, const char* table, uint64_t seed, uint64_t stream,
                   WsLoot** loot) {
    const NewHandle made(loot);
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        const LootTable* named = entryNamed(call, live.level().tables, "table", table);
        if (named == nullptr) return;
        auto own = Loot::create(*named);
        if (!call.accept(own)) return;
        const auto open = std::make_shared<OpenLoot>(*std::move(own), Random(seed, stream));
        open->table = countInC(named - live.level().tables.data());
        open->entries = named->entries.size();
        made.publish(call, open);
    });
}

WsStatus wsDrawLoot(WsLoot* loot, uint32_t count, WsDrop* drops) {
    return with<OpenLoot>(loot, [&](Call& call, OpenLoot& open) {
        const auto room = call.items(drops, count);
        for (std::size_t index = 0; index < room.size(); ++index) {
            const auto [entry, byPity] = open.loot.draw(open.random);
            room.set(index, {0, open.table, countInC(entry), inC(byPity), 0, 0});
        }
    });
}

WsStatus wsLootChances(const WsLoot* loot, double* chances, uint32_t capacity, uint32_t* count) {
    return with<OpenLoot>(loot, [&](Call& call, const OpenLoot& open) {
        const auto room = call.list(open.entries, chances, capacity, count);
        for (std::size_t entry = 0; entry < open.entries; ++entry)
            room.set(entry, open.loot.chance(entry));
    });
}

WsStatus wsLootNames(const WsNavigation* navigation, uint32_t table, char* text, uint32_t capacity,
                     uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        if (call.expect(table < live.level().tables.size(), "the level has no such table"))
            call.giveLines(namesOfEntries(live.level().tables[table].entries), text, capacity,
                           count);
    });
}
