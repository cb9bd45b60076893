// Cheapest routes that were found on one map, kept for as long as no edit can have changed them.
#pragma once

#include "costs/built_cost_field.hpp"
#include "play/route.hpp"

#include <map>

namespace waysmith {

class PathCache {
public:
    /// Null if there is none.
    std::shared_ptr<const Route> find(Cell start, Cell goal);
    /// When it is full, the half that was used longest ago goes.
    void add(std::shared_ptr<const Route> route);
    /// `map` is as the changes left it.
    void invalidate(const CostMap& map, std::span<const CostChange> changes);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    void describe(auto& archive) { archive(entries_, clock_); }

private:
    struct Entry {
        std::shared_ptr<const Route> route;
        std::uint64_t used = 0;

        void describe(auto& archive) { archive(route, used); }
    };

    std::map<std::array<int, 4>, Entry> entries_;
    std::uint64_t clock_ = 0;
};

} // namespace waysmith
