// The peer of every path benchmark: Boost.Graph's A*.
#pragma once

#include "costs/cost_field.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>

#include <cmath>
#include <numbers>

namespace waysmith::bench {

/// As Boost's manual sets it up: an adjacency list of the passable cells, the distance over the
/// cheapest ground as the heuristic, and a visitor that throws at the goal. Its arrays
/// are allocated once. No link may be cheaper than that distance.
class BoostSearch {
public:
    explicit BoostSearch(const CostMap& map) : grid_(map.grid()), vertexOf_(grid_.cellCount()) {
        for (int y = 0; y < grid_.height; ++y) {
            for (int x = 0; x < grid_.width; ++x) {
                if (!map.stepCost({x, y})) continue;
                vertexOf_[indexOf({x, y})] = boost::add_vertex(graph_);
                cells_.push_back({x, y});
                cheapest_ = std::min(cheapest_, *map.stepCost({x, y}));
            }
        }
        for (const Cell cell : cells_)
            addEdgesFrom(map, cell);
        parents_.resize(cells_.size());
        costs_.resize(cells_.size());
        ranks_.resize(cells_.size());
        colours_.resize(cells_.size());
    }

    double cost(Cell from, Cell to) {
        const Vertex start = vertexOf_[indexOf(from)];
        const Vertex goal = vertexOf_[indexOf(to)];
        const auto estimate = [&](Vertex vertex) {
            if (grid_.isHex()) return cheapest_ * grid_.distance(cells_[vertex], to);
            const int across = std::abs(cells_[vertex].x - to.x);
            const int down = std::abs(cells_[vertex].y - to.y);
            return cheapest_ *
                   (std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down));
        };
        try {
            boost::astar_search(graph_, start, estimate,
                                boost::predecessor_map(parents_.data())
                                    .distance_map(costs_.data())
                                    .rank_map(ranks_.data())
                                    .color_map(colours_.data())
                                    .visitor(StopAtGoal(goal)));
        } catch (const GoalReached&) {
            path_.clear();
            for (Vertex at = goal; at != start; at = parents_[at])
                path_.push_back(cells_[at]);
            return costs_[goal];
        }
        return 0;
    }

private:
    using Graph =
        boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                              boost::property<boost::edge_weight_t, double>>;
    using Vertex = Graph::vertex_descriptor;

    struct GoalReached : std::exception {};
    struct StopAtGoal : boost::default_astar_visitor {
        explicit StopAtGoal(Vertex wanted) : goal(wanted) {}
        // NOLINTNEXTLINE(readability-identifier-naming): Boost calls it by this name.
        void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
            if (vertex == goal) throw GoalReached();
        }
        Vertex goal;
    };

    [[nodiscard]] std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * grid_.width + cell.x;
    }

    void addEdgesFrom(const CostMap& map, Cell cell) {
        const CostView costs = fieldOf(map).view();
        const Compass compass(grid_.layout);
        for (const LinkEdge& link : fieldOf(map).links().from(costs.indexOf(cell)))
            boost::add_edge(vertexOf_[link.from], vertexOf_[link.to], link.cost, graph_);
        for (Direction direction = 0; direction < compass.directions(); ++direction) {
            if (!costs.allows(cell, direction)) continue;
            const Cell next = compass.beyond(cell, direction);
            const double length = grid_.isHex() ? 1 : std::hypot(next.x - cell.x, next.y - cell.y);
            boost::add_edge(vertexOf_[indexOf(cell)], vertexOf_[indexOf(next)],
                            length * *map.stepCost(next), graph_);
        }
    }

    Grid grid_;
    double cheapest_ = HUGE_VAL;
    Graph graph_;
    std::vector<Vertex> vertexOf_;
    std::vector<Cell> cells_;
    std::vector<Vertex> parents_;
    std::vector<double> costs_;
    std::vector<double> ranks_;
    std::vector<boost::default_color_type> colours_;
    std::vector<Cell> path_;
};

} // namespace waysmith::bench
