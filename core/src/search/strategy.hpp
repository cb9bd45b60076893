// How one algorithm uses the engine: which graph it searches, and how it reads off the path.
#pragma once

#include "search/best_first.hpp"
#include "search/estimate.hpp"

#include <waysmith/search/path.hpp>
#include <waysmith/search/recording.hpp>

namespace waysmith {

/// What the strategies of one finder share. Nodes are cell indexes in every graph.
struct SearchState {
    BestFirst engine{};
    const CostField* field = nullptr; ///< Null once the search has ended.
    Numbering numbering;
    Query query{};
    Estimate estimate{};
    Sweep sweep = Sweep::Forward;
    SearchObserver* observer = nullptr;

    [[nodiscard]] auto reporter() const {
        return [this](SearchEvent::Kind kind, NodeId node, NodeId from, Cost g, const auto& h) {
            observer->onEvent({kind, numbering.cellOf(node), numbering.cellOf(from), inCells(g),
                               inCells(h()), sweep});
        };
    }

    template <class Graph>
    void addStart(const Graph& graph, Cell start) {
        if (observer == nullptr) {
            engine.addStart(graph, numbering.nodeOf(start));
        } else {
            engine.addStart(graph, numbering.nodeOf(start), reporter());
        }
    }

    /// Picks the engine's instantiation once for a whole slice.
    template <class Graph>
    BestFirst::State run(const Graph& graph, std::size_t expansions) {
        if (observer == nullptr) return engine.run(graph, expansions);
        Recording* recording = detail::Inside<SearchObserver>::asRecording(*observer);
        if (recording == nullptr) return engine.runCompactly(graph, expansions, reporter());
        const auto record = [recording, way = sweep](SearchEvent::Kind kind, NodeId node,
                                                     NodeId from, Cost g, const auto& h) {
            if (kind == SearchEvent::Kind::Rejected) {
                recording->addRejected(node, g, way);
            } else {
                recording->addChange(kind, node, from, g, h(), way);
            }
        };
        constexpr std::size_t betweenChecks = 256;
        while (expansions > 0 && !recording->isFull()) {
            const std::size_t slice = std::min(expansions, betweenChecks);
            const auto state = engine.run(graph, slice, record);
            if (state != BestFirst::State::Searching) return state;
            expansions -= slice;
        }
        return engine.run(graph, expansions);
    }

    /// The nodes from the search's start to `end`.
    void trace(NodeId end, std::vector<Cell>& cells) const {
        engine.traceBack(end, [&](NodeId node) { cells.push_back(numbering.cellOf(node)); });
        std::ranges::reverse(cells);
    }
};

class Strategy {
public:
    virtual ~Strategy() = default;

    /// Sets the state's estimate and opens the start. The engine has been reset.
    virtual void begin(SearchState& state) = 0;
    virtual BestFirst::State run(SearchState& state, std::size_t expansions) = 0;
    /// Fills in the cells and the cost of the route to a closed node.
    virtual void extract(const SearchState& state, NodeId end, Path& path) = 0;
    /// Whether a search that found no way can have left the closest cell unvisited, and so must
    /// be followed by a flood.
    [[nodiscard]] virtual bool needsFloodForClosest() const { return false; }
};

/// The cell of the start's region that is nearest to the goal, then nearest to the start.
Cell closestInRegion(const CostField& field, Cell start, Cell goal);

/// The closed node that is nearest to the goal, then cheapest. At least one must be closed.
NodeId closestClosed(const SearchState& state, Cell goal);

/// The one that is furthest from its nearest threat, then cheapest.
NodeId furthestClosed(const SearchState& state, std::span<const Cell> threats);

} // namespace waysmith
