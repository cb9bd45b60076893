// A programmer's own A* on squares, written plainly, that logs a Posthoc trace. Faults can be
// planted.
#pragma once

#include <waysmith/level/cost_map.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <sstream>

namespace waysmith::test {

struct OtherPathfinder {
    double unit = 1;
    double diagonal = std::numbers::sqrt2;
    double weight = 1;
    bool cutsCorners = false;
    bool updatesOpenCells = true;
    bool takesOldest = false; ///< Of cells with the same f.

    /// Its estimate is ours only on a map whose cheapest ground is plain.
    [[nodiscard]] std::string trace(const CostMap& map, Cell start, Cell goal) const {
        const auto estimate = [&](Cell cell) {
            const int across = std::abs(cell.x - goal.x);
            const int down = std::abs(cell.y - goal.y);
            return weight *
                   (std::abs(across - down) + std::numbers::sqrt2 * std::min(across, down));
        };
        const auto idOf = [&](Cell cell) { return cell.y * map.grid().width + cell.x; };
        std::ostringstream text;
        const auto log = [&](const char* type, const Node& node) {
            text << "  - {type: " << type << ", id: " << idOf(node.cell) << ", x: " << node.cell.x
                 << ", y: " << node.cell.y << ", pId: " << idOf(node.parent)
                 << ", g: " << unit * node.g << ", f: " << unit * node.f << "}\n";
        };
        text << "version: 1.4.0\nevents:\n";
        log("source", {start});
        log("destination", {goal});
        std::vector<Node> open{{start, start, 0, estimate(start)}};
        std::set<int> closed;
        while (!open.empty()) {
            const Node node = takeBest(open);
            closed.insert(idOf(node.cell));
            log("expanding", node);
            if (node.cell == goal) break;
            for (const Cell next : map.grid().neighbours(node.cell)) {
                const auto cost = costOfStep(map, node.cell, next);
                if (!cost || closed.contains(idOf(next))) continue;
                const Node offer{next, node.cell, node.g + *cost, node.g + *cost + estimate(next)};
                const auto old = std::ranges::find(open, next, &Node::cell);
                if (old == open.end()) {
                    log("generating", open.emplace_back(offer));
                } else if (updatesOpenCells && offer.g < old->g - slack) {
                    log("updating", *old = offer);
                }
            }
            log("closing", node);
        }
        return text.str();
    }

private:
    static constexpr double slack = 1e-9;

    struct Node {
        Cell cell{};
        Cell parent{};
        double g = 0;
        double f = 0;
    };

    Node takeBest(std::vector<Node>& open) const {
        auto best = open.begin();
        for (auto other = open.begin(); other != open.end(); ++other) {
            if (other->f < best->f + (takesOldest ? -slack : slack)) best = other;
        }
        const Node node = *best;
        open.erase(best);
        return node;
    }

    [[nodiscard]] std::optional<double> costOfStep(const CostMap& map, Cell from, Cell to) const {
        const auto ground = map.stepCost(to);
        if (!ground || from.x == to.x || from.y == to.y) return ground;
        const bool isClear = map.stepCost({from.x, to.y}) && map.stepCost({to.x, from.y});
        return isClear || cutsCorners ? std::optional(*ground * diagonal) : std::nullopt;
    }
};

} // namespace waysmith::test
