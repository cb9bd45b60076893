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
        if (kept_.size() > mostKept) forgotten_ += std::exchange(kept_, {}).size();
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

private:
    std::vector<Change> kept_;
    std::size_t forgotten_ = 0;
};

} // namespace waysmith
