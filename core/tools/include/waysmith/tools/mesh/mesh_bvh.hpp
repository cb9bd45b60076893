// A bounding volume hierarchy over a mesh's triangles, for rays and boxes.
//
// Queries allocate nothing, and any number of threads may make them at once.
#pragma once

#include <waysmith/tools/mesh/mesh_observer.hpp>
#include <waysmith/tools/mesh/mesh_tree.hpp>

namespace waysmith {

/// Both give the same answers, to the bit.
enum class MeshPath : std::uint8_t { Fastest, Portable };

/// A node as an inspector shows it. It has children or triangles, never both.
struct MeshNode {
    MeshBox bounds{};
    int depth = 0;
    std::vector<std::uint32_t> children{};
    std::vector<std::uint32_t> triangles{};
};

class MeshBvh {
public:
    /// Areas of larger boxes would not fit a float.
    static constexpr float maxCoordinate = 1e18F;

    /// Copies the triangles, in O(n log n). Refuses a vertex that is not finite or is out of range.
    static Result<MeshBvh> build(std::span<const MeshTriangle> triangles,
                                 MeshObserver* observer = nullptr);

    /// Whether `MeshPath::Fastest` means AVX2 on this processor.
    static bool hasAvx2();

    /// Either side of a triangle is hit, and so are its edges. A tie goes to the lowest index.
    [[nodiscard]] std::optional<MeshHit> firstHit(const MeshRay& ray,
                                                  MeshPath path = MeshPath::Fastest) const;
    [[nodiscard]] std::optional<MeshHit> firstHit(const MeshRay& ray, MeshObserver& observer) const;

    /// Stops at the first triangle that it finds.
    [[nodiscard]] bool anyHit(const MeshRay& ray, MeshPath path = MeshPath::Fastest) const;
    [[nodiscard]] bool anyHit(const MeshRay& ray, MeshObserver& observer) const;

    /// Calls `visit(index)` once for each triangle whose box touches `box`, in the tree's order.
    template <class Visit>
    void forEachTouching(const MeshBox& box, Visit&& visit) const {
        visitTouching(MeshLink::toBranch(0), box, visit);
    }

    [[nodiscard]] std::size_t triangleCount() const { return tree_.triangleCount; }
    [[nodiscard]] std::size_t bytes() const;

    /// The root comes first. Bounds are a few millionths wider than the triangles in them.
    [[nodiscard]] std::vector<MeshNode> nodes() const;
    [[nodiscard]] const MeshTree& tree() const { return tree_; }
    /// The first fault, if there is one.
    [[nodiscard]] std::optional<Error> validate() const { return tree_.validate(); }

private:
    explicit MeshBvh(MeshTree tree) : tree_(std::move(tree)) {}

    /// Recurses no deeper than `meshMaxDepth`.
    template <class Visit>
    void visitTouching(MeshLink link, const MeshBox& box, Visit& visit) const {
        if (link.isLeaf()) {
            const MeshLeaf& leaf = tree_.leaves[link.index()];
            for (int lane = 0; lane < link.count(); ++lane) {
                if (boxAround(leaf.triangle(lane)).overlaps(box)) visit(leaf.triangles[lane]);
            }
            return;
        }
        const MeshBranch& branch = tree_.branches[link.index()];
        for (int lane = 0; lane < meshWidth; ++lane) {
            if (branch.children[lane].isUsed() && branch.box(lane).overlaps(box))
                visitTouching(branch.children[lane], box, visit);
        }
    }

    MeshTree tree_;
};

} // namespace waysmith
