// The first half of a build: triangles are split in two by the surface area heuristic, over bins,
// until each part fits a leaf.
#pragma once

#include "mesh/mesh_quad.hpp"

#include <waysmith/tools/mesh/mesh_observer.hpp>
#include <waysmith/tools/mesh/mesh_tree.hpp>

namespace waysmith {

struct MeshPart {
    MeshBox bounds{};
    float halfArea = 0;
    std::uint32_t first = 0; ///< In the splitter's order.
    std::uint32_t count = 0;
    std::uint32_t second = 0; ///< Its second half; the first follows it directly. 0 for a leaf.
};

class MeshSplitter {
public:
    MeshSplitter(std::span<const MeshTriangle> triangles, MeshObserver* observer);

    /// Depth first, from the whole mesh.
    [[nodiscard]] const std::vector<MeshPart>& parts() const { return parts_; }
    [[nodiscard]] std::uint32_t triangleAt(std::uint32_t place) const;

private:
    static constexpr int maxBins = 32;

    using Items = std::span<MeshQuadBox>;
    /// Takes a box to its bin on each axis. Centres are kept doubled, which saves halving each.
    struct Ruler {
        MeshQuad start;
        MeshQuad scale;
        int bins;

        [[nodiscard]] MeshQuad place(const MeshQuadBox& item) const {
            return (item.low + item.high - start) * scale;
        }
    };
    struct Bin {
        MeshQuadBox bounds;
        std::uint32_t count;
    };
    struct Cut {
        int axis = 0;
        int bin = 0; ///< The first above it. 0 when there is no cut.
        float cost = meshInfinity;
    };

    static Ruler rulerFor(Items items);
    static std::size_t partition(Items items, const Ruler& ruler, Cut cut);
    static MeshCandidate candidateFor(Cut cut, const Ruler& ruler, float halfArea);

    void addPart(Items items, const MeshQuadBox& bounds, int depth);
    void fillBins(Items items, const Ruler& ruler);
    Cut cheapestCut(const Ruler& ruler, float halfArea);

    MeshObserver* observer_;
    std::vector<MeshQuadBox> items_; ///< Each carries its triangle's index in a spare lane.
    std::vector<MeshPart> parts_;
    std::vector<MeshCandidate> candidates_;
    std::array<std::array<Bin, maxBins>, 3> bins_{};
};

} // namespace waysmith
