#include <waysmith/base/text.hpp>
#include <waysmith/chance/random.hpp>

#include <cmath>
#include <numeric>

namespace waysmith {
namespace {

std::uint64_t mixed(std::uint64_t value) {
    value = (value ^ value >> 30U) * 0xbf58'476d'1ce4'e5b9;
    value = (value ^ value >> 27U) * 0x94d0'49bb'1331'11eb;
    return value ^ value >> 31U;
}

} // namespace

Random::Random(std::uint64_t seed, std::uint64_t stream) : state_(mixed(mixed(seed) + stream)) {}

std::uint64_t Random::bits() {
    state_ += 0x9e37'79b9'7f4a'7c15;
    return mixed(state_);
}

std::uint64_t Random::below(std::uint64_t count) {
    if (count == 0) return 0;
    // Without these lowest values, the rest are a whole number of rounds of `count`.
    const std::uint64_t spare = (0 - count) % count;
    std::uint64_t value = bits();
    while (value < spare)
        value = bits();
    return value % count;
}

double Random::fraction() {
    return static_cast<double>(bits() >> 11U) * 0x1p-53;
}

ShuffleBag::ShuffleBag(std::size_t count) : items_(std::max<std::size_t>(count, 1)) {
    std::iota(items_.begin(), items_.end(), 0);
}

std::size_t ShuffleBag::draw(Random& random) {
    if (left_ == 0) left_ = items_.size();
    const auto chosen = static_cast<std::size_t>(random.below(left_--));
    std::swap(items_[chosen], items_[left_]);
    return items_[left_];
}

Result<WeightedTable> WeightedTable::build(std::span<const Weight> weights) {
    double largest = 0;
    for (const auto& [name, value] : weights) {
        if (!std::isfinite(value) || value < 0)
            return Error{inQuotes(name) + " has the weight " + shortNumber(value) +
                         "; a weight is a finite number from 0"};
        largest = std::max(largest, value);
    }
    if (weights.empty()) return Error{"there are no entries to draw from"};
    if (largest == 0)
        return Error{inQuotes(weights.front().name) +
                     " has the weight 0, and no other entry has more; one must be above 0"};
    WeightedTable table;
    double sum = 0;
    for (const Weight& weight : weights) {
        sum += weight.value / largest;
        table.sums_.push_back(sum);
    }
    return table;
}

std::size_t WeightedTable::at(double fraction) const {
    const double place = fraction > 0 ? fraction * sums_.back() : 0;
    const auto owner = place < sums_.back() ? std::ranges::upper_bound(sums_, place)
                                            : std::ranges::lower_bound(sums_, sums_.back());
    return static_cast<std::size_t>(owner - sums_.begin());
}

double WeightedTable::chance(std::size_t entry) const {
    if (entry >= sums_.size()) return 0;
    return (sums_[entry] - (entry > 0 ? sums_[entry - 1] : 0)) / sums_.back();
}

} // namespace waysmith
