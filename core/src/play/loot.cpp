#include "level/level_rules.hpp"

#include <waysmith/play/loot.hpp>

namespace waysmith {

Result<Loot> Loot::create(const LootTable& table) {
    if (Cause cause = tableFault(table)) return Error{*cause};
    Loot loot(*WeightedTable::build(weightsOf(table)));
    auto rare = WeightedTable::build(weightsOf(table, true));
    if (table.pity == 0 || !rare) return loot;
    loot.rare_ = *std::move(rare);
    loot.pity_ = table.pity;
    double miss = 0;
    for (std::size_t entry = 0; entry < table.entries.size(); ++entry) {
        loot.isRare_.push_back(table.entries[entry].isRare);
        if (!table.entries[entry].isRare) miss += loot.baseChance(entry);
    }
    // A run of draws ends with a rare one. It gets past k misses with the chance missᵏ.
    double reached = 1;
    double meanRun = 1;
    for (int misses = 0; misses < table.pity; ++misses) {
        reached *= miss;
        meanRun += reached;
    }
    loot.forcedShare_ = reached / meanRun;
    return loot;
}

LootDraw Loot::draw(Random& random) {
    if (!rare_) return {all_.draw(random)};
    const bool byPity = misses_ >= pity_;
    const std::size_t entry = (byPity ? *rare_ : all_).draw(random);
    misses_ = isRare_[entry] ? 0 : misses_ + 1;
    return {entry, byPity};
}

double Loot::chance(std::size_t entry) const {
    return baseChance(entry) * (1 - forcedShare_) +
           (rare_ ? rare_->chance(entry) * forcedShare_ : 0);
}

} // namespace waysmith
