#include "play/path_cache.hpp"

#include "play/concern.hpp"

namespace waysmith {
namespace {

constexpr std::size_t cacheCapacity = 2048;

} // namespace

std::shared_ptr<const Route> PathCache::find(Cell start, Cell goal) {
    const auto found = entries_.find({start.x, start.y, goal.x, goal.y});
    if (found == entries_.end()) return nullptr;
    found->second.used = ++clock_;
    return found->second.route;
}

void PathCache::add(std::shared_ptr<const Route> route) {
    if (entries_.size() >= cacheCapacity) {
        std::vector<std::uint64_t> uses;
        uses.reserve(entries_.size());
        for (const auto& [ends, entry] : entries_)
            uses.push_back(entry.used);
        std::ranges::sort(uses);
        std::erase_if(entries_,
                      [&](const auto& entry) { return entry.second.used < uses[uses.size() / 2]; });
    }
    WAYSMITH_ASSERT(entries_.size() < cacheCapacity);
    const Cell start = route->cells.front();
    const Cell goal = route->cells.back();
    entries_[{start.x, start.y, goal.x, goal.y}] = {std::move(route), ++clock_};
}

void PathCache::invalidate(const CostMap& map, std::span<const CostChange> changes) {
    std::erase_if(entries_, [&](const auto& entry) {
        const Route& route = *entry.second.route;
        return mayBeBeaten(route, map, changes) || !isIntact(route, map, changes);
    });
}

} // namespace waysmith
