// Drawing from a level's tables, under their pity rules.
#pragma once

#include <waysmith/chance/random.hpp>
#include <waysmith/level/play_settings.hpp>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace waysmith {

struct LootDraw {
    std::size_t entry = 0;
    bool byPity = false; ///< Whether the pity rule made it rare.
};

/// Counts its own misses: keep one for each player or place that has its own luck.
class Loot {
public:
    /// A bad weight is refused with its entry's name. Pity needs a rare entry that can be drawn.
    static Result<Loot> create(const LootTable& table);

    LootDraw draw(Random& random);
    /// The entry's share of many draws, pity included.
    [[nodiscard]] double chance(std::size_t entry) const;
    /// The same without pity.
    [[nodiscard]] double baseChance(std::size_t entry) const { return all_.chance(entry); }

private:
    explicit Loot(WeightedTable all) : all_(std::move(all)) {}

    WeightedTable all_;
    std::optional<WeightedTable> rare_;
    std::vector<bool> isRare_;
    double forcedShare_ = 0; ///< Of many draws, those that pity decides.
    int pity_ = 0;
    int misses_ = 0;
};

} // namespace waysmith
