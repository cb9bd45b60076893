// What a level says about being played: its skills, its tables of chance, and how agents plan.
#pragma once

#include <waysmith/level/unknown_keys.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace waysmith {

/// Whom an aimed action hits. Lengths are in cells.
struct Skill {
    enum class Area : std::uint8_t {
        Circle,    ///< `radius` round the aim.
        Sector,    ///< From the caster towards the aim, `range` long and `angle` wide.
        Rectangle, ///< `length` by `width`, centred on the aim and turned to face it.
        Line,      ///< From the caster towards the aim, `range` long and `width` wide.
        Single,    ///< The unit nearest to the aim, within `radius` of it.
        Chain,     ///< As `Single`, then again from each unit that is hit, never one twice.
    };
    enum class Faction : std::uint8_t { Enemies, Allies, All };
    /// The nearest, the weakest, the most threatening or the highest in priority comes first.
    enum class Order : std::uint8_t { Distance, Health, Threat, Priority };

    std::string name{};
    Area area = Area::Circle;
    double range = 8; ///< An aim further from the caster is pulled in.
    double radius = 3;
    double angle = 60;
    double length = 5;
    double width = 1;
    Faction faction = Faction::Enemies;
    bool skipsDead = true;
    bool skipsInvulnerable = true;
    bool needsSight = true;        ///< From the caster; along a chain, from the unit before.
    Order order = Order::Distance; ///< Not for `Single` and `Chain`.
    int limit = 0;                 ///< The most that it hits; 0 for any number.
    double damage = 25;            ///< Below 0 it heals.
    UnknownKeys unknown{};

    friend bool operator==(const Skill&, const Skill&) = default;
};

struct LootEntry {
    std::string name{};
    double weight = 1; ///< With 0 it is never drawn.
    bool isRare = false;
    UnknownKeys unknown{};

    friend bool operator==(const LootEntry&, const LootEntry&) = default;
};

struct LootTable {
    std::string name{};
    std::vector<LootEntry> entries{};
    /// After this many draws in a row without a rare entry, the next is rare. 0 for no such rule.
    int pity = 0;
    UnknownKeys unknown{};

    friend bool operator==(const LootTable&, const LootTable&) = default;
};

struct PlaySettings {
    int seed = 1;
    int budget = 10'000;      ///< The cells that searches may expand in one tick.
    double replanEvery = 5;   ///< Seconds; 0 for never.
    double coarseBeyond = 96; ///< Further from its goal and every player, an agent plans coarsely.
    int flowFrom = 40;        ///< A group of this many shares a flow field.
    UnknownKeys unknown{};

    friend bool operator==(const PlaySettings&, const PlaySettings&) = default;
};

} // namespace waysmith
