// Draws from a level's tables in play, and writes each one down.
#pragma once

#include <waysmith/base/text.hpp>
#include <waysmith/play/loot.hpp>
#include <waysmith/play/simulation.hpp>

namespace waysmith {

/// Each table has its own stream of the level's seed, and one count of misses for all who use it.
class DropLog {
public:
    explicit DropLog(const Level& level)
        : tables_(std::make_shared<std::vector<LootTable>>(level.tables)),
          seed_(static_cast<std::uint64_t>(level.play.seed)) {
        for (const LootTable& table : level.tables)
            names_.push_back(table.name);
    }

    /// The entry's name; empty, with nothing written down, if there is no such table.
    std::string draw(const std::string& tableName, ObjectId source, int tick) {
        const auto index = findName(names_, tableName);
        if (!index) return {};
        const LootTable& table = (*tables_)[*index];
        if (!luck_.contains(*index))
            luck_.emplace(*index, std::pair(*Loot::create(table), Random(seed_, *index)));
        auto& [loot, random] = luck_.at(*index);
        const auto [entry, byPity] = loot.draw(random);
        drops_.push_back({tick, source, table.name, table.entries[entry].name, byPity});
        return drops_.back().entry;
    }

    [[nodiscard]] std::span<const Drop> drops() const { return drops_; }
    /// It was made from the same level. Drawing it all again brings each table's luck back.
    void describe(auto& archive) {
        std::vector<Drop> drops = drops_;
        archive(drops);
        for (const Drop& drop : archive.isLoading() ? drops : std::span<const Drop>())
            draw(drop.table, drop.source, drop.tick);
    }

private:
    std::shared_ptr<const std::vector<LootTable>> tables_;
    std::vector<std::string> names_;
    std::uint64_t seed_;
    std::map<std::size_t, std::pair<Loot, Random>> luck_;
    std::vector<Drop> drops_;
};

} // namespace waysmith
