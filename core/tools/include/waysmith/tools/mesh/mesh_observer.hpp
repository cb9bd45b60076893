// What the build and a ray query of a triangle BVH report to whoever watches them.
#pragma once

#include <waysmith/tools/mesh/mesh_shapes.hpp>

#include <optional>
#include <span>

namespace waysmith {

/// A plane that parts triangles by the centres of their boxes.
struct MeshCandidate {
    int axis = 0;
    float position = 0;
    float cost = 0; ///< How many leaves a ray through the parent's box is expected to test.
};

/// The build splits in two, depth first, and then gathers the parts into nodes of eight.
struct MeshSplit {
    MeshBox bounds{};
    int depth = 0;           ///< In splits, from 0.
    std::uint32_t below = 0; ///< Triangles in the first part.
    std::uint32_t above = 0;
    std::span<const MeshCandidate> candidates{}; ///< Valid only during the report.
    /// Absent when the list was halved: no plane parts it, or the tree has grown too deep.
    std::optional<MeshCandidate> chosen{};
};

/// Nodes are numbered as `MeshBvh::nodes` lists them.
class MeshObserver {
public:
    virtual ~MeshObserver() = default;

    virtual void split(const MeshSplit& /*split*/) {}

    virtual void visited(std::uint32_t /*node*/) {}
    /// The ray misses its box, or enters it beyond the nearest hit so far.
    virtual void pruned(std::uint32_t /*node*/) {}
    virtual void tested(std::uint32_t /*triangle*/) {}
    /// Each is better than the last.
    virtual void hit(MeshHit /*hit*/) {}
};

} // namespace waysmith
