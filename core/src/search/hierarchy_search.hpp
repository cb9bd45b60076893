// A query on a hierarchy. Both ends join their nearest subgoals and search upwards, and the path is
// where they meet most cheaply. Arcs only lead up, so nodes go by rank and there is no open list.
#pragma once

#include "search/hierarchy.hpp"

#include <waysmith/search/observer.hpp>
#include <waysmith/search/path.hpp>

namespace waysmith {

class HierarchySearch {
public:
    /// Both ends are open in the hierarchy's map, every open cell of which has this factor.
    void begin(const Hierarchy& hierarchy, Factor factor, const Query& query,
               SearchObserver* observer);
    /// `Searching`, `Found` or `Exhausted`.
    Outcome run(std::size_t expansions);
    /// Fills in the cells, the subgoals and the cost of what was found.
    void extract(Path& path);

    [[nodiscard]] std::size_t expanded() const { return expanded_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    /// Forward, then backward.
    template <class T>
    using BothWays = std::array<T, 2>;
    enum class Pending : bool { No, Yes };
    struct Stretch {
        NodeId lower = 0;
        std::uint32_t arc = 0;
        bool isUpward = true;
    };
    struct Turn {
        Cell at{};
        bool isDiagonalFirst = true; ///< On the way to it.
    };

    [[nodiscard]] std::uint64_t flagsOfWord() const;
    void forgetPending();
    void joinEnd(std::size_t way);
    template <bool isWatched>
    void searchUpwards(std::size_t expansions);
    template <bool isWatched>
    void expand(NodeId node, std::size_t way);
    template <bool isWatched>
    void offer(NodeId node, std::size_t way, Leg leg);
    void report(SearchEvent::Kind kind, Cell cell, NodeId from, Cost length, std::size_t way) const;
    void addTurnsOf(NodeId lower, NodeId higher, bool isUpward);

    const Hierarchy* hierarchy_ = nullptr;
    SearchObserver* observer_ = nullptr;
    Factor factor_ = plainFactor;
    BothWays<Cell> ends_{};
    std::size_t endsJoined_ = 0;
    std::size_t expanded_ = 0;
    Leg best_; ///< Through its node, or straight from end to end.

    /// The way to each node so far, and from which. Wiped as the node is expanded.
    std::vector<BothWays<Leg>> labels_;
    std::vector<BothWays<NodeId>> parents_;
    /// Whether each has a label. Bytes are set faster than bits, and are read a word at a time.
    std::vector<Pending> pending_;
    std::size_t word_ = 0; ///< None before it has any.
    std::size_t wordCount_ = 0;

    std::vector<NodeId> chain_;
    std::vector<Stretch> stretches_;
    std::vector<Turn> turns_;
};

} // namespace waysmith
