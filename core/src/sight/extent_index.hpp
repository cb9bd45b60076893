// Finds which of many fixed extents overlap another, through a BVH.
#pragma once

#include "spatial/structure.hpp"

#include <waysmith/geometry/figure.hpp>

namespace waysmith {

class ExtentIndex {
public:
    ExtentIndex() = default;
    explicit ExtentIndex(std::span<const Extent> extents) {
        if (extents.empty()) return;
        std::vector<spatial::Entry<2>> entries;
        entries.reserve(extents.size());
        for (const Extent& extent : extents)
            entries.push_back({boundsOf(extent), static_cast<spatial::BodyId>(entries.size())});
        tree_ = spatial::makeBvh<2>({.build = spatial::BvhBuild::Median});
        tree_->rebuild(entries, spatial::Structure<2>::Change::Membership, nullptr);
    }

    /// Calls `visit(index)` once for each, and perhaps for some that miss it by a rounding.
    template <class Visit>
    void forEachOverlapping(const Extent& wanted, const Visit& visit) const {
        struct Caller final : spatial::Probe<2> {
            explicit Caller(const Visit& called) : onEach(called) {}
            EventKind test(spatial::BodyId body) override {
                onEach(spatial::indexOf(body));
                return EventKind::Hit;
            }
            const Visit& onEach;
        };
        if (!tree_) return;
        Caller caller(visit);
        caller.bounds = boundsOf(wanted);
        tree_->visit(caller);
    }

private:
    static spatial::Bounds<2> boundsOf(const Extent& extent) {
        const Point half = (extent.high - extent.low) * 0.5;
        return spatial::Bounds<2>::around({extent.low.x + half.x, extent.low.y + half.y},
                                          {half.x, half.y});
    }

    spatial::StructurePtr<2> tree_;
};

} // namespace waysmith
