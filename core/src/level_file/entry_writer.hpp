// One entry of a level's lists, or one group of its settings, as JSON.
#pragma once

#include "level_file/json_layout.hpp"

#include <waysmith/level/properties.hpp>

namespace waysmith {

/// Leaves out those that hold what a reader would assume, as the `assumed` ones do.
void addProperties(Json& object, const Properties& properties, const Properties& assumed,
                   const Grid& grid);
void addUnknownKeys(Json& object, const UnknownKeys& keys);

/// An entry is its properties. A type that has more overloads what is written before or after them.
class EntryWriter {
public:
    explicit EntryWriter(const Level& level) : level_(level) {}

    template <class Entry>
    [[nodiscard]] Json write(Entry entry) const {
        Json object = Json::object();
        Entry blank;
        writeFirst(object, entry, blank);
        addProperties(object, propertiesOf(entry), propertiesOf(blank), level_.grid);
        writeRest(object, entry);
        addUnknownKeys(object, entry.unknown);
        return object;
    }

    template <class Entry>
    [[nodiscard]] Json write(const std::vector<Entry>& entries) const {
        Json list = Json::array();
        for (const Entry& entry : entries)
            list.push_back(write(entry));
        return list;
    }

private:
    /// `blank` is to be what a reader has before it reads the properties.
    static void writeFirst(Json& /*json*/, const auto& /*entry*/, const auto& /*blank*/) {}
    static void writeFirst(Json& json, const Terrain& terrain, Terrain& blank);
    void writeFirst(Json& json, const LevelObject& object, LevelObject& blank) const;
    static void writeFirst(Json& json, const SightEvent& event, SightEvent& blank);
    static void writeFirst(Json& json, const Obstacle& obstacle, Obstacle& blank);
    static void writeFirst(Json& json, const Check& check, Check& blank);
    static void writeFirst(Json& json, const ImportRule& rule, ImportRule& blank);

    static void writeRest(Json& /*json*/, const auto& /*entry*/) {}
    static void writeRest(Json& json, const Terrain& terrain);
    void writeRest(Json& json, const Profile& profile) const;
    static void writeRest(Json& json, const Link& link);
    static void writeRest(Json& json, const Barrier& barrier);
    static void writeRest(Json& json, const SavedSearch& search);
    void writeRest(Json& json, const LevelObject& object) const;
    static void writeRest(Json& json, const ProviderSetting& provider);
    void writeRest(Json& json, const LootTable& table) const;

    const Level& level_;
};

} // namespace waysmith
