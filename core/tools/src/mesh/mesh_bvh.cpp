// The second half of a build: the splitter's parts are gathered into branches of eight, so that
// the branches' total area, and with it the number that a ray visits, is the least possible.
#include "mesh/mesh_splitter.hpp"

#include <waysmith/tools/mesh/mesh_bvh.hpp>

#include <cmath>

namespace waysmith {
namespace {

class MeshGatherer {
public:
    MeshGatherer(std::span<const MeshTriangle> triangles, const MeshSplitter& splitter)
        : triangles_(triangles),
          splitter_(splitter),
          parts_(splitter.parts()),
          plans_(parts_.size()) {}

    MeshTree gather() && {
        for (std::size_t part = parts_.size(); part-- > 0;)
            plan(part);
        tree_.triangleCount = static_cast<std::uint32_t>(triangles_.size());
        tree_.leaves.reserve((parts_.size() + 1) / 2);
        addBranch(0);
        tree_.branches.shrink_to_fit();
        return std::move(tree_);
    }

private:
    /// The best way to lay a part out in 1 to 8 lanes of a branch, indexed by lanes - 1.
    struct Plan {
        std::array<float, meshWidth> cost{};
        std::array<std::uint8_t, meshWidth> share{}; ///< Its first half's lanes; 0 to stay whole.
    };
    struct Children {
        std::array<std::uint32_t, meshWidth> parts{};
        int count = 0;
    };

    void plan(std::size_t part) {
        if (parts_[part].second == 0) return;
        const Plan& first = plans_[part + 1];
        const Plan& second = plans_[parts_[part].second];
        Plan& own = plans_[part];
        for (int lanes = 2; lanes <= meshWidth; ++lanes) {
            // An even share stands if the costs overflow.
            int best = lanes / 2;
            float least = meshInfinity;
            for (int share = 1; share < lanes; ++share) {
                const float cost = first.cost[share - 1] + second.cost[lanes - share - 1];
                best = cost < least ? share : best;
                least = std::min(least, cost);
            }
            own.cost[lanes - 1] = least;
            own.share[lanes - 1] = static_cast<std::uint8_t>(best);
        }
        own.cost[0] = parts_[part].halfArea + own.cost.back();
        for (int lanes = 2; lanes < meshWidth; ++lanes) {
            if (own.cost[0] >= own.cost[lanes - 1]) continue;
            own.cost[lanes - 1] = own.cost[0];
            own.share[lanes - 1] = 0;
        }
    }

    /// Recurses no deeper than `lanes`.
    void spread(std::uint32_t part, int lanes, Children& children) const {
        const int share = plans_[part].share[lanes - 1];
        if (share == 0) {
            children.parts[children.count++] = part;
            return;
        }
        spread(part + 1, share, children);
        spread(parts_[part].second, lanes - share, children);
    }

    /// Recurses no deeper than `meshMaxDepth`.
    MeshLink addBranch(std::uint32_t part) {
        Children children;
        if (!parts_.empty()) spread(part, meshWidth, children);
        const auto index = static_cast<std::uint32_t>(tree_.branches.size());
        tree_.branches.emplace_back();
        MeshBranch branch;
        for (int lane = 0; lane < children.count; ++lane) {
            const MeshPart& child = parts_[children.parts[lane]];
            branch.setBox(lane, child.bounds);
            branch.children[lane] =
                child.second == 0 ? addLeaf(child) : addBranch(children.parts[lane]);
        }
        for (int lane = children.count; lane < meshWidth; ++lane)
            branch.setBox(lane, {});
        tree_.branches[index] = branch;
        return MeshLink::toBranch(index);
    }

    MeshLink addLeaf(const MeshPart& part) {
        MeshLeaf& leaf = tree_.leaves.emplace_back();
        for (std::uint32_t lane = 0; lane < part.count; ++lane) {
            leaf.triangles[lane] = splitter_.triangleAt(part.first + lane);
            const MeshTriangle& triangle = triangles_[leaf.triangles[lane]];
            for (int corner = 0; corner < 3; ++corner) {
                for (int axis = 0; axis < 3; ++axis)
                    leaf.corners[axis][corner][lane] = triangle[corner][axis];
            }
        }
        return MeshLink::toLeaf(static_cast<std::uint32_t>(tree_.leaves.size() - 1), part.count);
    }

    std::span<const MeshTriangle> triangles_;
    const MeshSplitter& splitter_;
    const std::vector<MeshPart>& parts_;
    std::vector<Plan> plans_;
    MeshTree tree_;
};

const char* meshTriangleFault(const MeshTriangle& triangle) {
    for (const MeshPoint& corner : triangle) {
        for (const float value : corner) {
            if (std::abs(value) <= MeshBvh::maxCoordinate) continue;
            return std::isfinite(value) ? "is beyond 1e18" : "is not finite";
        }
    }
    return nullptr;
}

} // namespace

Result<MeshBvh> MeshBvh::build(std::span<const MeshTriangle> triangles, MeshObserver* observer) {
    constexpr std::size_t most = std::size_t{1} << meshIndexBits;
    if (triangles.size() > most)
        return Error{"a mesh may have at most " + std::to_string(most) + " triangles"};
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        if (const char* fault = meshTriangleFault(triangles[index]))
            return Error{"triangle " + std::to_string(index) + " has a vertex that " + fault};
    }
    const MeshSplitter splitter(triangles, observer);
    return MeshBvh(MeshGatherer(triangles, splitter).gather());
}

std::size_t MeshBvh::bytes() const {
    return sizeof(*this) + tree_.branches.capacity() * sizeof(MeshBranch) +
           tree_.leaves.capacity() * sizeof(MeshLeaf);
}

std::vector<MeshNode> MeshBvh::nodes() const {
    std::vector<MeshNode> nodes(tree_.branches.size() + tree_.leaves.size());
    // A branch comes after its parent, so its depth is known by its turn.
    for (std::size_t index = 0; index < tree_.branches.size(); ++index) {
        const MeshBranch& branch = tree_.branches[index];
        for (int lane = 0; lane < meshWidth; ++lane) {
            const MeshLink link = branch.children[lane];
            if (!link.isUsed()) continue;
            MeshNode& child = nodes[tree_.numberOf(link)];
            child.bounds = branch.box(lane);
            child.depth = nodes[index].depth + 1;
            for (int place = 0; place < link.count(); ++place)
                child.triangles.push_back(tree_.leaves[link.index()].triangles[place]);
            nodes[index].children.push_back(tree_.numberOf(link));
            nodes[index].bounds = nodes[index].bounds.joinedWith(child.bounds);
        }
    }
    return nodes;
}

} // namespace waysmith
