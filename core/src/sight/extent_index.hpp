// Finds which of many fixed extents overlap another.
#pragma once

#include "geometry/figure.hpp"

#include <tuple>

namespace waysmith {

class ExtentIndex {
public:
    ExtentIndex() = default;
    explicit ExtentIndex(std::vector<Extent> extents) : extents_(std::move(extents)) {
        for (std::size_t item = 0; item < extents_.size(); ++item) {
            const CellRect tiles = tilesOf(extents_[item]);
            for (int y = tiles.top; y < tiles.bottom; ++y) {
                for (int x = tiles.left; x < tiles.right; ++x)
                    entries_.push_back({y, x, item});
            }
        }
        std::ranges::sort(entries_, std::less());
    }

    /// Calls `visit(index)` once for each.
    template <class Visit>
    void forEachOverlapping(const Extent& wanted, const Visit& visit) const {
        if (entries_.empty()) return;
        const CellRect tiles = tilesOf(wanted);
        for (int y = tiles.top; y < tiles.bottom; ++y) {
            auto entry = std::lower_bound(entries_.begin(), entries_.end(), Entry{y, tiles.left});
            for (; entry != entries_.end() && *entry < Entry{y, tiles.right}; ++entry) {
                if (!extents_[entry->item].overlaps(wanted)) continue;
                const CellRect shared = tilesOf(extents_[entry->item]).clippedTo(tiles);
                if (shared.left == entry->x && shared.top == y) visit(entry->item);
            }
        }
    }

private:
    struct Entry {
        int y = 0;
        int x = 0;
        std::size_t item = 0;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    static CellRect tilesOf(const Extent& extent) {
        constexpr Grid tiles{.cellSize = 16};
        const Cell first = tiles.fromWorld(extent.low);
        const Cell last = tiles.fromWorld(extent.high);
        return {first.x, first.y, last.x + 1, last.y + 1};
    }

    std::vector<Extent> extents_;
    std::vector<Entry> entries_;
};

} // namespace waysmith
