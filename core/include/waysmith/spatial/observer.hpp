// Watching an index build and answer, and looking at its nodes. None of it changes an answer.
#pragma once

#include <waysmith/spatial/bounds.hpp>

namespace waysmith::spatial {

/// Tells a node from the others of its structure.
enum class NodeKey : std::uint32_t { None = 0xffff'ffff };

/// The two structures of an index.
enum class Part : std::uint8_t { Moving, Fixed };

template <int N>
struct QueryEvent {
    enum class Kind : std::uint8_t {
        Visited,       ///< A node that the query may reach.
        Pruned,        ///< A node that it cannot, or that is beyond the best hits so far.
        Missed,        ///< A body whose box it cannot reach, or that is on other layers.
        FalsePositive, ///< A candidate that failed the exact test.
        Hit,
    };

    Kind kind = Kind::Visited;
    Part part = Part::Moving;
    Bounds<N> box{};
    NodeKey node = NodeKey::None;
    BodyId body{};
};

template <int N>
struct BuildStep {
    enum class Kind : std::uint8_t {
        Split,  ///< `box` is cut into `parts`.
        Merge,  ///< `parts` get a parent, `box`.
        Insert, ///< `parts` are a body and the sibling chosen for it, and `box` is their parent.
        Fill,   ///< Bodies are filed under `box`: a cell, or a run of a sorted list.
    };
    /// A plane across an axis for a split; otherwise a partner's box.
    struct Candidate {
        float cost = 0;
        int axis = 0;
        float position = 0;
        std::optional<Bounds<N>> partner{};
    };

    Kind kind = Kind::Fill;
    Bounds<N> box{};
    std::size_t bodies = 0;
    int depth = 0;
    std::vector<Bounds<N>> parts{};
    std::vector<Candidate> candidates{}; ///< The cheapest is taken.
};

template <int N>
class IndexObserver {
public:
    virtual ~IndexObserver() = default;
    // NOLINTNEXTLINE(performance-unnecessary-value-param): an observer may keep it
    virtual void onBuild(BuildStep<N> /*step*/) {}
    virtual void onQuery(const QueryEvent<N>& /*event*/) {}
};

inline constexpr std::size_t noParent = ~std::size_t{0};

/// Parents come before their children. A grid, a hash or a sweep is a root over its cells or runs.
template <int N>
struct NodeInfo {
    NodeKey key = NodeKey::None;
    std::size_t parent = noParent;
    Bounds<N> bounds{}; ///< What a query tests.
    Bounds<N> cell{};   ///< Smaller where bodies may reach out of it.
    std::vector<BodyId> bodies{};
};

} // namespace waysmith::spatial
