// A query on a hierarchy. Both ends join their nearest subgoals, and the path is through whichever
// hub those share most cheaply. It needs no open list.
#pragma once

#include "search/hierarchy.hpp"

#include <waysmith/search/observer.hpp>
#include <waysmith/search/path.hpp>

#include <map>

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

    /// How much more than the extracted cost its links may truly cost.
    [[nodiscard]] double rounding() const { return inCells(factor_ * links_); }
    [[nodiscard]] std::size_t expanded() const { return expanded_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    /// Forward, then backward.
    template <class T>
    using BothWays = std::array<T, 2>;
    /// A subgoal near an end.
    struct Near {
        Leg leg{};
        Cost least = 0; ///< Of any path through it.
    };
    struct Stretch {
        NodeId lower = 0;
        std::uint32_t arc = 0;
        bool isUpward = true;
    };
    struct Turn {
        Cell at{};
        bool isDiagonalFirst = true; ///< On the way to it.
        bool isByLink = false;
    };

    void joinEnd(std::size_t way);
    /// The start's side offers each hub of a near subgoal, and the goal's side looks for those.
    void expand(std::size_t way, std::size_t number);
    void offerHubsOf(std::size_t number);
    void meetHubsOf(const Near& nearby);
    void tell(const Near& nearby, std::size_t way);
    void report(SearchEvent::Kind kind, Cell cell, NodeId from, Cost length, std::size_t way) const;
    void addTurnsOf(Stretch stretch);
    /// Lists the arcs from a subgoal up to the best hub.
    void riseFrom(NodeId subgoal, bool isUpward);

    const Hierarchy* hierarchy_ = nullptr;
    SearchObserver* observer_ = nullptr;
    Factor factor_ = plainFactor;
    BothWays<Cell> ends_{};
    std::size_t endsJoined_ = 0;
    std::size_t expanded_ = 0;
    Leg best_; ///< Through its node, or straight from end to end.

    BothWays<std::vector<Near>> nears_; ///< The most promising first.
    BothWays<std::size_t> next_{};
    NodeId lastSubgoal_ = 0; ///< On the best way.
    /// For each hub: the way to it from the start so far, and by which of the near subgoals.
    std::vector<Leg> labels_;
    std::vector<NodeId> labelled_;
    std::size_t labelCount_ = 0;
    std::map<std::pair<std::size_t, NodeId>, Cost> told_; ///< What an observer knows.

    std::vector<Stretch> chain_;
    std::vector<Stretch> stretches_;
    std::vector<Turn> turns_;
    Cost links_ = 0;
};

} // namespace waysmith
