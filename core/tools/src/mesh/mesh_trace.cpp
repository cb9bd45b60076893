// A ray's walk through the tree, written once for every kind of lanes, goal and observer.
#include "mesh/mesh_lanes.hpp"

#include <waysmith/tools/mesh/mesh_bvh.hpp>

#include <bit>

namespace waysmith {
namespace {

enum class MeshGoal : std::uint8_t { First, Any };

constexpr std::uint32_t meshNoTriangle = ~0U;

struct MeshWaiting {
    MeshLink link;
    float entry;
};

/// Each branch on the way down leaves at most seven children waiting, and the last holds eight.
using MeshStack = std::array<MeshWaiting, (meshWidth - 1) * meshMaxDepth + 1>;

template <class Lanes, MeshGoal goal, bool isWatched>
class MeshWalk {
public:
    MeshWalk(const MeshTree& tree, const MeshRay& ray, MeshStack& stack, MeshObserver* observer)
        : tree_(tree),
          aim_(ray),
          best_{meshNoTriangle, std::min(ray.maxDistance, std::numeric_limits<float>::max())},
          bottom_(stack.data()),
          top_(bottom_),
          observer_(observer) {}

    MeshHit run() {
        MeshLink link = MeshLink::toBranch(0);
        for (;;) {
            if constexpr (isWatched) observer_->visited(tree_.numberOf(link));
            if (!link.isLeaf()) {
                if (descend(link)) continue;
            } else if (testLeaf(link)) {
                break;
            }
            if (!resume(link)) break;
        }
        return best_;
    }

private:
    static int takeLane(unsigned& lanes) {
        const int lane = std::countr_zero(lanes);
        lanes &= lanes - 1;
        return lane;
    }

    /// Moves to the nearest child that the ray enters, and leaves the others waiting in order.
    bool descend(MeshLink& link) {
        const MeshBranch& branch = tree_.branches[link.index()];
        MeshRow entries;
        unsigned lanes = Lanes::entered(branch, aim_, best_.distance, entries);
        if constexpr (isWatched) reportMissed(branch, lanes);
        if (lanes == 0) return false;
        const auto next = [&] {
            const int lane = takeLane(lanes);
            return MeshWaiting{branch.children[lane], entries[lane]};
        };
        MeshWaiting nearest = next();
        MeshWaiting* const first = top_;
        while (lanes != 0) { // NOLINT(bugprone-infinite-loop): next() takes a lane
            MeshWaiting other = next();
            if (other.entry < nearest.entry) std::swap(other, nearest);
            MeshWaiting* place = top_++;
            for (; goal == MeshGoal::First && place != first && place[-1].entry < other.entry;
                 --place)
                *place = place[-1];
            *place = other;
        }
        link = nearest.link;
        return true;
    }

    /// Moves to the next waiting node that could still hold a better hit, or an equal one.
    bool resume(MeshLink& link) {
        while (top_ != bottom_) {
            --top_;
            link = top_->link;
            if (top_->entry <= best_.distance) return true;
            if constexpr (isWatched) observer_->pruned(tree_.numberOf(link));
        }
        return false;
    }

    /// Returns whether the walk is over.
    bool testLeaf(MeshLink link) {
        const MeshLeaf& leaf = tree_.leaves[link.index()];
        if constexpr (isWatched) {
            for (int lane = 0; lane < link.count(); ++lane)
                observer_->tested(leaf.triangles[lane]);
        }
        unsigned lanes = Lanes::crossed(leaf, aim_) & ((1U << link.count()) - 1);
        while (lanes != 0) {
            const int lane = takeLane(lanes);
            const float distance = aim_.distanceTo(
                [&](int corner, int axis) { return leaf.corners[axis][corner][lane]; });
            if (distance > best_.distance) continue;
            if (distance == best_.distance && leaf.triangles[lane] > best_.triangle) continue;
            best_ = {leaf.triangles[lane], distance};
            if constexpr (isWatched) observer_->hit(best_);
            if (goal == MeshGoal::Any) return true;
        }
        return false;
    }

    void reportMissed(const MeshBranch& branch, unsigned entered) const {
        for (int lane = 0; lane < meshWidth; ++lane) {
            if (branch.children[lane].isUsed() && (entered >> lane & 1U) == 0)
                observer_->pruned(tree_.numberOf(branch.children[lane]));
        }
    }

    const MeshTree& tree_;
    MeshAim aim_;
    MeshHit best_;
    MeshWaiting* bottom_;
    MeshWaiting* top_;
    MeshObserver* observer_;
};

template <class Lanes, MeshGoal goal, bool isWatched = false>
MeshHit meshWalk(const MeshTree& tree, const MeshRay& ray, MeshObserver* observer = nullptr) {
    if (!MeshAim::accepts(ray)) return {meshNoTriangle, 0};
    MeshStack stack;
    return MeshWalk<Lanes, goal, isWatched>(tree, ray, stack, observer).run();
}

#ifdef WAYSMITH_MESH_X86
/// Flattening compiles the whole walk for AVX2 here, and nowhere else.
template <MeshGoal goal>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] MeshHit meshWalkAvx2(const MeshTree& tree,
                                                                    const MeshRay& ray) {
    return meshWalk<MeshAvx2Lanes, goal>(tree, ray);
}
#endif

template <MeshGoal goal>
MeshHit meshWalkBy([[maybe_unused]] MeshPath path, const MeshTree& tree, const MeshRay& ray) {
#ifdef WAYSMITH_MESH_X86
    if (path == MeshPath::Fastest && MeshBvh::hasAvx2()) return meshWalkAvx2<goal>(tree, ray);
#endif
    return meshWalk<MeshPortableLanes, goal>(tree, ray);
}

std::optional<MeshHit> meshHitIfAny(MeshHit hit) {
    if (hit.triangle == meshNoTriangle) return std::nullopt;
    return hit;
}

} // namespace

bool MeshBvh::hasAvx2() {
#ifdef WAYSMITH_MESH_X86
    static const bool has = [] {
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2");
    }();
    return has;
#else
    return false;
#endif
}

std::optional<MeshHit> MeshBvh::firstHit(const MeshRay& ray, MeshPath path) const {
    return meshHitIfAny(meshWalkBy<MeshGoal::First>(path, tree_, ray));
}

std::optional<MeshHit> MeshBvh::firstHit(const MeshRay& ray, MeshObserver& observer) const {
    return meshHitIfAny(meshWalk<MeshPortableLanes, MeshGoal::First, true>(tree_, ray, &observer));
}

bool MeshBvh::anyHit(const MeshRay& ray, MeshPath path) const {
    return meshWalkBy<MeshGoal::Any>(path, tree_, ray).triangle != meshNoTriangle;
}

bool MeshBvh::anyHit(const MeshRay& ray, MeshObserver& observer) const {
    return meshWalk<MeshPortableLanes, MeshGoal::Any, true>(tree_, ray, &observer).triangle !=
           meshNoTriangle;
}

} // namespace waysmith
