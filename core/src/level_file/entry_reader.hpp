// Reading one entry of a level's lists, or one group of its settings.
#pragma once

#include "level_file/json_values.hpp"

#include <waysmith/level/properties.hpp>

namespace waysmith {

void readProperties(ValueReader& values, Members& members, const Properties& properties);

/// An entry is its properties. A type that has more overloads what is read before or after them.
class EntryReader {
public:
    /// The level holds all that comes before the entries in `forEachMember`.
    EntryReader(ValueReader& values, const Level& level) : values_(values), level_(level) {}

    /// `noun` names it in errors.
    template <class Entry>
    void read(const JsonNode& node, std::string_view noun, Entry& entry) {
        Members members(values_, node, noun);
        readFirst(members, entry);
        readProperties(values_, members, propertiesOf(entry));
        readRest(members, entry);
        entry.unknown = members.unknown();
    }

    /// Leaves the entries as they are if there is no list.
    template <class Entry>
    void readList(const JsonNode* list, std::string_view noun, std::vector<Entry>& entries) {
        if (list == nullptr) return;
        entries.clear();
        for (const JsonNode& node : values_.list(*list)) {
            if (!values_.fault()) read(node, noun, entries.emplace_back());
        }
    }

private:
    static void readFirst(Members& /*members*/, const auto& /*entry*/) {}
    void readFirst(Members& members, Terrain& terrain);
    void readFirst(Members& members, Floor& floor);
    void readFirst(Members& members, LevelObject& object);
    void readGuardType(Members& members, Unit& unit);
    void readFirst(Members& members, SightEvent& event);
    void readFirst(Members& members, Obstacle& obstacle);
    static void readFirst(Members& members, VolumeSettings& settings);
    void readFirst(Members& members, Check& check);
    void readFirst(Members& members, ImportRule& rule);

    static void readRest(Members& /*members*/, const auto& /*entry*/) {}
    void readRest(Members& members, Terrain& terrain);
    void readRest(Members& members, Profile& profile);
    void readRest(Members& members, Link& link);
    void readRest(Members& members, Barrier& barrier);
    void readRest(Members& members, SavedSearch& search);
    void readRest(Members& members, GuardType& type);
    void readRest(Members& members, LevelObject& object);
    void readRest(Members& members, ProviderSetting& provider);
    void readRest(Members& members, LootTable& table);
    void readRest(Members& members, Check& check);

    /// As the level spells it.
    std::string profileNamed(const std::string& name);
    std::string guardTypeNamed(const std::string& name);

    ValueReader& values_;
    const Level& level_;
    std::vector<std::string> profileNames_;
    std::vector<std::string> guardTypeNames_;
};

} // namespace waysmith
