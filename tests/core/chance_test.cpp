#include "support/catch.hpp"

#include <waysmith/play/loot.hpp>

#include <cmath>
#include <map>

using namespace waysmith;
using namespace waysmith::test;

namespace {

/// Whether the counts fit the chances, at the 0.1% level.
bool passesChiSquared(const std::vector<int>& counts, const std::vector<double>& chances) {
    double total = 0;
    for (const int count : counts)
        total += count;
    double sum = 0;
    double freedom = -1;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const double expected = total * chances[index];
        if (expected == 0 && counts[index] > 0) return false;
        if (expected == 0) continue;
        sum += std::pow(counts[index] - expected, 2) / expected;
        ++freedom;
    }
    // The Wilson-Hilferty approximation of the critical value.
    const double spread = 2 / (9 * freedom);
    return sum < freedom * std::pow(1 - spread + 3.09 * std::sqrt(spread), 3);
}

template <class Order>
bool ordersAreEven(const Order& nextOrder) {
    std::map<std::vector<std::size_t>, int> seen;
    for (int round = 0; round < 48'000; ++round)
        ++seen[nextOrder()];
    std::vector<int> counts;
    counts.reserve(seen.size());
    for (const auto& [order, count] : seen)
        counts.push_back(count);
    return counts.size() == 24 && passesChiSquared(counts, std::vector(24, 1.0 / 24));
}

} // namespace

TEST_CASE("shuffles and bags give all 24 orders of four equally often", "[chance]") {
    Random random(GENERATE(1, 2, 3));
    CHECK(ordersAreEven([&] {
        std::vector<std::size_t> items{0, 1, 2, 3};
        random.shuffle(items);
        return items;
    }));
    ShuffleBag bag(4);
    CHECK(ordersAreEven([&] {
        return std::vector{bag.draw(random), bag.draw(random), bag.draw(random), bag.draw(random)};
    }));
    CHECK_FALSE(ordersAreEven([&] {
        std::vector<std::size_t> items{0, 1, 2, 3};
        for (std::size_t& item : items)
            std::swap(item, items[random.below(4)]);
        return items;
    }));
}

TEST_CASE("a range that does not divide the bits is still even", "[chance]") {
    Random random(1);
    constexpr std::uint64_t third = std::uint64_t{1} << 62U;
    std::vector<int> counts(3);
    for (int draw = 0; draw < 30'000; ++draw)
        ++counts.at(random.below(3 * third) / third);
    CHECK(passesChiSquared(counts, std::vector(3, 1.0 / 3)));
    // The published first output of SplitMix64 from a state of 0.
    CHECK(Random(0).bits() == 0xe220'a839'7b1d'cdaf);
}

TEST_CASE("draws follow the weights, and a weight of 0 is never drawn", "[chance]") {
    const std::vector<Weight> weights{{"a", 0}, {"b", 4}, {"c", 0}, {"d", 3}, {"e", 1}, {"f", 0}};
    const WeightedTable table = valueOf(WeightedTable::build(weights));
    Random random(GENERATE(1, 2, 3));
    std::vector<int> counts(6);
    for (int draw = 0; draw < 50'000; ++draw)
        ++counts[table.draw(random)];
    CHECK(passesChiSquared(counts, {0, 0.5, 0, 0.375, 0.125, 0}));
    CHECK(table.at(0) == 1);
    CHECK(table.at(0.5) == 3);
    CHECK(table.at(1) == 4);
    CHECK(
        valueOf(WeightedTable::build(std::vector<Weight>{{"a", 1e308}, {"b", 1e308}})).chance(1) ==
        0.5);
}

TEST_CASE("pity guarantees a rare drop, and the stated chances allow for it", "[chance]") {
    const int pity = GENERATE(1, 4, 20);
    Loot loot = valueOf(Loot::create(
        {"chest", {{"coin", 80}, {"herb", 15}, {"gem", 4, true}, {"crown", 1, true}}, pity}));
    Random random(static_cast<std::uint64_t>(pity));
    std::vector<int> counts(4);
    int misses = 0;
    int longest = 0;
    for (int draw = 0; draw < 100'000; ++draw) {
        const auto [entry, byPity] = loot.draw(random);
        if (byPity != (misses == pity)) FAIL("pity came after " << misses << " misses");
        ++counts[entry];
        misses = entry >= 2 ? 0 : misses + 1;
        longest = std::max(longest, misses);
    }
    CHECK(longest == pity);
    CHECK(loot.chance(2) + loot.chance(3) == Approx(0.05 / (1 - std::pow(0.95, pity + 1))));
    CHECK(
        passesChiSquared(counts, {loot.chance(0), loot.chance(1), loot.chance(2), loot.chance(3)}));
    CHECK_FALSE(passesChiSquared(counts, {0.8, 0.15, 0.04, 0.01}));
}

TEST_CASE("bad weights are refused with the entry's name", "[chance]") {
    for (const double weight : {-1.0, std::nan(""), HUGE_VAL})
        CHECK_THAT(errorOf(Loot::create({"chest", {{"coin"}, {"gem", weight}}})), has("\"gem\""));
    CHECK_THAT(errorOf(Loot::create({"chest", {{"coin", 0}, {"gem", 0}}})),
               has("\"coin\" has the weight 0"));
    CHECK_THAT(errorOf(Loot::create({"chest"})), has("no entries"));
}
