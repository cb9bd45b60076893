// The one search engine: best-first, resumable, and generic over a graph and an observer.
//
// A graph provides
//     Cost estimate(NodeId) const;
//     void forEachEdge(NodeId, visit) const;   // visit(NodeId next, Cost step, estimateOfNext)
// where the last argument is a function, so that an estimate is worked out only when it is needed.
// An observer is called as observer(Kind, NodeId node, NodeId from, Cost g).
#pragma once

#include "search/node_table.hpp"
#include "search/open_list.hpp"

#include <waysmith/search/observer.hpp>

namespace waysmith {

/// With this observer the engine compiles to the bare loop.
struct Unobserved {
    void operator()(SearchEvent::Kind /*kind*/, NodeId /*node*/, NodeId /*from*/,
                    Cost /*g*/) const {}
};

class BestFirst {
public:
    enum class State : std::uint8_t { Searching, Found, Exhausted };

    template <class Graph, class Observer>
    void begin(const Graph& graph, std::size_t nodeCount, NodeId start, NodeId goal,
               const Observer& observer) {
        nodes_.reset(nodeCount);
        open_.clear();
        goal_ = goal;
        expanded_ = 0;
        nodes_.open(start, 0, start);
        open_.push(graph.estimate(start), start);
        observer(Kind::Opened, start, start, 0);
    }

    template <class Graph, class Observer>
    State run(const Graph& graph, std::size_t expansions, const Observer& observer) {
        for (; expansions > 0; --expansions) {
            NodeId current = 0;
            do {
                if (!open_.pop(current)) return State::Exhausted;
            } while (nodes_.isClosed(current));

            const Cost g = nodes_.g(current);
            nodes_.close(current);
            ++expanded_;
            observer(Kind::Expanded, current, nodes_.parent(current), g);
            if (current == goal_) return State::Found;

            graph.forEachEdge(current, [&](NodeId next, Cost step, const auto& estimateOfNext) {
                const Cost nextG = g + step;
                if (!nodes_.improves(next, nextG)) {
                    observer(Kind::Rejected, next, current, nextG);
                    return;
                }
                const Kind kind = nodes_.isReached(next) ? Kind::Improved : Kind::Opened;
                nodes_.open(next, nextG, current);
                open_.push(nextG + estimateOfNext(), next);
                observer(kind, next, current, nextG);
            });
        }
        return State::Searching;
    }

    [[nodiscard]] const NodeTable& nodes() const { return nodes_; }
    [[nodiscard]] std::size_t expanded() const { return expanded_; }
    [[nodiscard]] std::size_t bytes() const { return nodes_.bytes() + open_.bytes(); }

private:
    using Kind = SearchEvent::Kind;

    NodeTable nodes_;
    OpenList open_;
    NodeId goal_ = 0;
    std::size_t expanded_ = 0;
};

} // namespace waysmith
