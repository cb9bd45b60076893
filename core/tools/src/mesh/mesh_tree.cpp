// Checks everything that a query takes on trust.
#include "mesh/mesh_quad.hpp"

#include <waysmith/tools/mesh/mesh_tree.hpp>

namespace waysmith {
namespace {

class MeshAudit {
public:
    explicit MeshAudit(const MeshTree& tree)
        : tree_(tree),
          reached_(tree.branches.size() + tree.leaves.size()),
          held_(tree.triangleCount) {}

    std::optional<Error> run() {
        if (auto fault = checkNode(MeshLink::toBranch(0), MeshBox::everything(), 0)) return fault;
        for (std::size_t node = 0; node < reached_.size(); ++node) {
            if (!reached_[node]) return faultOf("node", node, "has no parent");
        }
        for (std::size_t triangle = 0; triangle < held_.size(); ++triangle) {
            if (!held_[triangle]) return faultOf("triangle", triangle, "is in no leaf");
        }
        return std::nullopt;
    }

private:
    static Error faultOf(const std::string& kind, std::size_t number, const char* fault) {
        return {kind + " " + std::to_string(number) + " " + fault};
    }

    static bool holds(const MeshBox& outer, const MeshBox& inner) {
        const auto spans = [&](int axis) {
            return outer.low[axis] <= inner.low[axis] && inner.high[axis] <= outer.high[axis];
        };
        return spans(0) && spans(1) && spans(2);
    }

    /// Recurses no deeper than `meshMaxDepth`.
    std::optional<Error> checkNode(MeshLink link, const MeshBox& bounds, int depth) {
        const std::uint32_t node = tree_.numberOf(link);
        if (link.index() >= (link.isLeaf() ? tree_.leaves.size() : tree_.branches.size()))
            return faultOf("node", node, "does not exist");
        if (reached_[node]) return faultOf("node", node, "has two parents");
        reached_[node] = true;
        if (link.isLeaf()) return checkLeaf(link, bounds);
        if (depth >= meshMaxDepth) return faultOf("node", node, "is too deep");

        const MeshBranch& branch = tree_.branches[link.index()];
        for (int lane = 0; lane < meshWidth; ++lane) {
            const MeshBox box = branch.box(lane);
            if (!branch.children[lane].isUsed()) {
                if (box != MeshBox()) return faultOf("node", node, "has a box with no child");
                continue;
            }
            if (!holds(bounds, box)) return faultOf("node", node, "has a child outside its box");
            if (auto fault = checkNode(branch.children[lane], box, depth + 1)) return fault;
        }
        return std::nullopt;
    }

    std::optional<Error> checkLeaf(MeshLink link, const MeshBox& bounds) {
        if (link.count() > meshWidth) return faultOf("node", tree_.numberOf(link), "is overfull");
        const MeshLeaf& leaf = tree_.leaves[link.index()];
        for (int lane = 0; lane < link.count(); ++lane) {
            const std::uint32_t triangle = leaf.triangles[lane];
            if (triangle >= held_.size()) return faultOf("triangle", triangle, "does not exist");
            if (held_[triangle]) return faultOf("triangle", triangle, "is held twice");
            held_[triangle] = true;
            if (!holds(bounds, MeshQuadBox::padded(leaf.triangle(lane)).box()))
                return faultOf("triangle", triangle, "is outside its leaf's box");
        }
        return std::nullopt;
    }

    const MeshTree& tree_;
    std::vector<bool> reached_;
    std::vector<bool> held_;
};

} // namespace

std::optional<Error> MeshTree::validate() const {
    return MeshAudit(*this).run();
}

} // namespace waysmith
