// Seeded chance that gives the same draws with every compiler and standard library.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/grid/grid.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace waysmith {

/// SplitMix64. A copy goes on to give the same numbers.
class Random {
public:
    /// Streams of one seed are unrelated, so drawing from one never shifts another.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

    /// All 64 are random.
    std::uint64_t bits();
    /// Each number below `count` equally often. 0 if `count` is 0.
    std::uint64_t below(std::uint64_t count);
    /// From 0 up to 1.
    double fraction();

    /// Each order equally often.
    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[static_cast<std::size_t>(below(left))]);
    }

private:
    std::uint64_t state_;
};

/// Hands out each number below `count` once, in a random order, and then starts again.
class ShuffleBag {
public:
    explicit ShuffleBag(std::size_t count);
    /// 0 from a bag of nothing.
    std::size_t draw(Random& random);

private:
    std::vector<std::size_t> items_;
    std::size_t left_ = 0;
};

struct Weight {
    std::string name{}; ///< For errors.
    double value = 1;
};

/// Draws in logarithmic time.
class WeightedTable {
public:
    /// Refuses a weight that is negative or not finite, and weights that are all 0.
    static Result<WeightedTable> build(std::span<const Weight> weights);

    /// An index into the weights; never that of a 0.
    std::size_t draw(Random& random) const { return at(random.fraction()); }
    /// The entry that owns a place from 0 to 1, both included.
    [[nodiscard]] std::size_t at(double fraction) const;
    /// The entry's share of the draws, from 0 to 1.
    [[nodiscard]] double chance(std::size_t entry) const;

private:
    WeightedTable() = default;

    std::vector<double> sums_; ///< Of the weights up to each entry, with the largest as 1.
};

/// A random cell: each equally often, whether or not it can be entered.
inline Cell anyCell(const Grid& grid, Random& random) {
    const auto index = static_cast<int>(random.below(grid.cellCount()));
    return {index % grid.width, index / grid.width};
}

} // namespace waysmith
