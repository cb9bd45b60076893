// What has changed in a world, for any number of readers who each know how far they have read.
#pragma once

#include <waysmith/base/assert.hpp>

#include <span>
#include <utility>
#include <vector>

namespace waysmith {

template <class Change>
class ChangeLog {
public:
    void add(std::span<const Change> changes) {
        constexpr std::size_t mostKept = 1024;
        if (kept_.size() > 2 * mostKept) {
            forgotten_ += kept_.size() - mostKept;
            kept_.erase(kept_.begin(), kept_.end() - mostKept);
        }
        kept_.insert(kept_.end(), changes.begin(), changes.end());
    }

    [[nodiscard]] std::size_t count() const { return forgotten_ + kept_.size(); }

    /// Moves `read` on to the end. A reader who has fallen far behind gets `everything` instead.
    std::vector<Change> since(std::size_t& read, const Change& everything) const {
        const std::size_t first = std::exchange(read, count());
        WAYSMITH_ASSERT(first <= count());
        if (first < forgotten_) return {everything};
        return {kept_.begin() + static_cast<std::ptrdiff_t>(first - forgotten_), kept_.end()};
    }

    void describe(auto& archive) { archive(kept_, forgotten_); }

private:
    std::vector<Change> kept_;
    std::size_t forgotten_ = 0;
};

} // namespace waysmith
