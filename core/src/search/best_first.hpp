// The one search engine: best-first, resumable, and generic over a graph and an observer.
//
// A graph provides
//     Cost estimate(NodeId) const;
//     void forEachEdge(Reached, offer) const;   // offer(next, from, g, estimateOfNext)
// and the members of `LowestFFirst`, which it may inherit. `from` is the node being expanded,
// unless the graph knows a better parent. An observer is called as observer(Kind, node, from, g,
// estimate). Estimates are passed as functions, so that each is worked out only when it is needed.
#pragma once

#include "search/node_table.hpp"
#include "search/open_list.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/base/hints.hpp>
#include <waysmith/search/observer.hpp>

namespace waysmith {

inline constexpr NodeId noNode = ~NodeId{0};

struct Reached {
    NodeId node = 0;
    Cost g = 0;
};

/// With this observer the engine compiles to the bare loop.
struct Unobserved {
    void operator()(const auto&... /*event*/) const {}
};

struct LowestFFirst {
    static void enqueue(OpenList& open, Reached reached, Cost h) {
        open.push(reached.g + h, reached.node);
    }
    /// Whether a closed node takes a cheaper route, and is expanded again.
    static bool reopens() { return true; }
};

class BestFirst {
public:
    enum class State : std::uint8_t { Searching, Found, Exhausted };

    /// With `noNode` as the goal, a search goes on until it is exhausted.
    void reset(std::size_t nodeCount, NodeId goal) {
        WAYSMITH_ASSERT(goal == noNode || goal < nodeCount);
        nodes_.reset(nodeCount);
        open_.clear();
        goal_ = goal;
        expanded_ = 0;
    }

    template <class Graph, class Observer = Unobserved>
    void addStart(const Graph& graph, NodeId start, const Observer& observer = {}) {
        if (nodes_.isReached(start)) return;
        const Cost h = graph.estimate(start);
        nodes_.open(start, 0, start);
        graph.enqueue(open_, {start, 0}, h);
        observer(Kind::Opened, start, start, Cost{0}, [h] { return h; });
    }

    template <class Graph, class Observer = Unobserved>
    WAYSMITH_FLATTEN State run(const Graph& graph, std::size_t expansions,
                               const Observer& observer = {}) {
        return runCompactly(graph, expansions, observer);
    }

    /// For an observer that makes a call at each event anyway. It is far quicker to compile.
    template <class Graph, class Observer>
    State runCompactly(const Graph& graph, std::size_t expansions, const Observer& observer) {
        const auto offer = [&](NodeId next, NodeId from, Cost g, const auto& estimateOfNext) {
            if (!nodes_.improves(next, g) || (!graph.reopens() && nodes_.isClosed(next))) {
                observer(Kind::Rejected, next, from, g, estimateOfNext);
                return;
            }
            WAYSMITH_ASSERT(g >= 0 && nodes_.isReached(from));
            const Kind kind = kindOfChange(next);
            const Cost h = estimateOfNext();
            WAYSMITH_ASSERT(h >= 0);
            nodes_.open(next, g, from);
            graph.enqueue(open_, {next, g}, h);
            observer(kind, next, from, g, [h] { return h; });
        };
        for (; expansions > 0; --expansions) {
            NodeId current = 0;
            do {
                if (!open_.pop(current)) return State::Exhausted;
            } while (nodes_.isClosed(current));

            WAYSMITH_ASSERT(nodes_.isReached(current));
            const Cost g = nodes_.g(current);
            nodes_.close(current);
            ++expanded_;
            observer(Kind::Expanded, current, nodes_.parent(current), g,
                     [&] { return graph.estimate(current); });
            if constexpr (requires { graph.isGoal(current); }) {
                if (graph.isGoal(current)) goal_ = current;
            }
            if (current == goal_) return State::Found;
            graph.forEachEdge(Reached{current, g}, offer);
        }
        return State::Searching;
    }

    /// A whole search that nobody watches.
    template <class Graph>
    State search(const Graph& graph, std::size_t nodeCount, NodeId start, NodeId goal) {
        reset(nodeCount, goal);
        addStart(graph, start);
        return run(graph, ~std::size_t{0});
    }

    /// Calls `visit` for a reached node, its parent, and so on back to a start.
    template <class Visit>
    void traceBack(NodeId node, const Visit& visit) const {
        WAYSMITH_ASSERT(nodes_.isReached(node));
        for (visit(node); nodes_.parent(node) != node; visit(node))
            node = nodes_.parent(node);
    }

    /// A graph with `isGoal(node)` may name it as the search goes.
    [[nodiscard]] NodeId goal() const { return goal_; }
    [[nodiscard]] const NodeTable& nodes() const { return nodes_; }
    [[nodiscard]] std::size_t expanded() const { return expanded_; }
    [[nodiscard]] std::size_t bytes() const { return nodes_.bytes() + open_.bytes(); }

private:
    using Kind = SearchEvent::Kind;

    [[nodiscard]] Kind kindOfChange(NodeId node) const {
        // A table, because a branch here would be mispredicted about once an expansion.
        static constexpr std::array kinds{Kind::Opened, Kind::Improved, Kind::Reopened};
        return kinds[static_cast<std::size_t>(nodes_.isReached(node)) +
                     static_cast<std::size_t>(nodes_.isClosed(node))];
    }

    NodeTable nodes_;
    OpenList open_;
    NodeId goal_ = 0;
    std::size_t expanded_ = 0;
};

} // namespace waysmith
