#include "support/reference_search.hpp"

#include <cmath>
#include <queue>

namespace waysmith::test {

ReferenceSearch::ReferenceSearch(const Level& level, std::string_view profile)
    : level_(level), profile_(*level.findProfile(profile)) {}

std::optional<double> ReferenceSearch::factorAt(Cell cell) const {
    const Terrain* terrain = level_.terrainAt(cell);
    if (terrain == nullptr) return std::nullopt;
    const auto own = profile_.overrides.find(level_.cells.at(cell));
    const bool overridden = own != profile_.overrides.end();
    if (overridden ? own->second.blocked : terrain->blocksMovement) return std::nullopt;
    return (10 + (overridden ? own->second.penalty : terrain->penalty)) / 10.0;
}

bool ReferenceSearch::allowsDiagonal(Cell from, Cell to) const {
    const int openSides = (factorAt({from.x, to.y}) ? 1 : 0) + (factorAt({to.x, from.y}) ? 1 : 0);
    switch (level_.grid.diagonals) {
    case Diagonals::NoCorners: return openSides == 2;
    case Diagonals::OneCorner: return openSides >= 1;
    case Diagonals::Always: return true;
    default: return false;
    }
}

std::vector<ReferenceSearch::Edge> ReferenceSearch::edgesFrom(Cell cell) const {
    std::vector<Edge> edges;
    if (!factorAt(cell)) return edges;
    const Point here = level_.grid.centre(cell);
    // Neighbours come from the distances between centres, not from the core's direction tables.
    for (int around = 0; around < 9; ++around) {
        const Cell next{cell.x + around % 3 - 1, cell.y + around / 3 - 1};
        const Point there = level_.grid.centre(next);
        const double length = std::hypot(there.x - here.x, there.y - here.y);
        const auto factor = factorAt(next);
        if (!factor || next == cell) continue;
        if (length < 1.001 || (!level_.grid.isHex() && allowsDiagonal(cell, next))) {
            edges.push_back({next, length * *factor});
        }
    }
    for (const Link& link : level_.links) {
        if (link.from == cell && factorAt(link.to)) edges.push_back({link.to, link.cost});
        if (link.to == cell && !link.oneWay && factorAt(link.from)) {
            edges.push_back({link.from, link.cost});
        }
    }
    return edges;
}

std::vector<double> ReferenceSearch::costsFrom(Cell start) const {
    const int width = level_.grid.width;
    std::vector<double> costs(level_.grid.cellCount(), HUGE_VAL);
    using Candidate = std::pair<double, int>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
    if (factorAt(start)) queue.emplace(0, start.y * width + start.x);
    while (!queue.empty()) {
        const auto [cost, index] = queue.top();
        queue.pop();
        if (cost >= costs[index]) continue;
        costs[index] = cost;
        for (const Edge& edge : edgesFrom({index % width, index / width})) {
            queue.emplace(cost + edge.cost, edge.to.y * width + edge.to.x);
        }
    }
    return costs;
}

double ReferenceSearch::costAlong(std::span<const Cell> cells) const {
    double total = 0;
    for (std::size_t step = 1; step < cells.size(); ++step) {
        double cheapest = HUGE_VAL;
        for (const Edge& edge : edgesFrom(cells[step - 1])) {
            if (edge.to == cells[step]) cheapest = std::min(cheapest, edge.cost);
        }
        total += cheapest;
    }
    return total;
}

} // namespace waysmith::test
