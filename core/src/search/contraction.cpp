#include "search/contraction.hpp"

#include <atomic>
#include <numeric>

namespace waysmith {
namespace {

struct Arc {
    Cost length = 0;
    NodeId to = 0;
    NodeId skipped = Leg::nowhere;
    std::int32_t doglegs = 1;
    bool isLink = false;
};

struct Shortcut {
    NodeId from = 0;
    Arc arc{};
};

struct Vertex {
    static constexpr std::uint32_t noTurn = ~std::uint32_t{0};

    std::vector<Arc> arcs{}; ///< Once it is out, those that lead up.
    std::int64_t price = 0;  ///< Of taking it out, as last worked out.
    std::int64_t depth = 0;
    std::size_t neighboursLost = 0; ///< Since then.
};

/// Finds the shortcuts that taking a vertex out needs: those for which no other way is as short.
class WitnessSearch {
public:
    WitnessSearch(std::span<const Vertex> vertices, std::span<const std::uint32_t> turns)
        : vertices_(vertices),
          turns_(turns),
          lengths_(vertices.size(), infiniteCost),
          needed_(vertices.size(), 0) {}

    void findShortcuts(NodeId vertex, std::size_t patience, std::vector<Shortcut>& shortcuts) {
        shortcuts.clear();
        const std::span<const Arc> arcs = vertices_[vertex].arcs;
        for (std::size_t first = 0; first + 1 < arcs.size(); ++first) {
            const Arc& in = arcs[first];
            const auto others = arcs.subspan(first + 1);
            spread(vertex, in, others, patience);
            for (const Arc& out : others) {
                if (std::exchange(needed_[out.to], 0) == 0) continue;
                shortcuts.push_back(
                    {in.to, {in.length + out.length, out.to, vertex, in.doglegs + out.doglegs}});
            }
        }
    }

    std::size_t steps = 0;

private:
    /// Dijkstra's, round the vertex and those that go out before it in this round. It leaves in
    /// `needed_` the targets that it found no way to.
    void spread(NodeId vertex, const Arc& in, std::span<const Arc> targets, std::size_t patience) {
        Cost bound = 0;
        for (const Arc& out : targets) {
            needed_[out.to] = in.length + out.length;
            bound = std::max(bound, in.length + out.length);
        }
        for (const NodeId node : touched_)
            lengths_[node] = infiniteCost;
        touched_.assign({vertex, in.to});
        lengths_[vertex] = lengths_[in.to] = 0;
        heap_.assign({Leg::of(0, in.to).bits});
        const std::uint32_t turn = turns_[vertex] == Vertex::noTurn ? 0 : turns_[vertex];
        for (std::size_t left = targets.size(); left > 0 && patience > 0 && !heap_.empty();) {
            std::ranges::pop_heap(heap_, std::greater());
            const Leg at{heap_.back()};
            heap_.pop_back();
            if (at.length() > lengths_[at.node()] || turns_[at.node()] < turn) continue;
            --patience;
            steps += vertices_[at.node()].arcs.size();
            left -= relax(at, bound);
        }
    }

    /// Returns how many targets it found a way to.
    std::size_t relax(Leg at, Cost bound) {
        std::size_t found = 0;
        for (const Arc& arc : vertices_[at.node()].arcs) {
            const Cost length = at.length() + arc.length;
            if (length > bound || length >= lengths_[arc.to]) continue;
            lengths_[arc.to] = length;
            touched_.push_back(arc.to);
            heap_.push_back(Leg::of(length, arc.to).bits);
            std::ranges::push_heap(heap_, std::greater());
            if (length > needed_[arc.to]) continue;
            needed_[arc.to] = 0;
            ++found;
        }
        return found;
    }

    std::span<const Vertex> vertices_;
    std::span<const std::uint32_t> turns_;
    std::vector<Cost> lengths_;
    std::vector<Cost> needed_;
    std::vector<NodeId> touched_;
    std::vector<std::uint64_t> heap_;
};

/// Each round takes out the vertices that are cheaper than all their neighbours.
class Contraction {
public:
    Contraction(const CostField& field, const Subgoals& found, BakeWork& work)
        : work_(work), vertices_(found.cells.size()), turns_(found.cells.size(), Vertex::noTurn) {
        const CostView map = field.view();
        const SubgoalMap subgoals(map.grid, found.open, found.cells);
        std::size_t pairs = 0;
        for (NodeId node = 0; node < vertices_.size(); ++node) {
            // Each pair of a subgoal's arcs takes some 20 steps in the end.
            isHopeless_ = 20 * pairs > mostSteps || (node % 1024 == 0 && !work.reach(0));
            if (isHopeless_) return;
            const Cell cell = map.cellOf(found.cells[node]);
            vertices_[node].neighboursLost = vertices_.size();
            left_.push_back(node);
            if (!subgoals.isOpen(cell)) continue;
            subgoals.forEachNear(cell, [&](Cell neighbour) {
                vertices_[node].arcs.push_back(
                    {Dogleg(cell, neighbour).length(), subgoals.numberOf(neighbour)});
            });
            pairs += vertices_[node].arcs.size() * vertices_[node].arcs.size();
        }
        for (const CellIndex index : found.nearWalls) {
            const Cell cell = map.cellOf(index);
            for (Direction direction = 0; direction < maxDirections; ++direction) {
                const Cell next = cell + squareSteps[direction];
                if (map.allows(cell, direction) && subgoals.isSubgoal(next))
                    joinBoth(subgoals.numberOf(cell),
                             {Dogleg(cell, next).length(), subgoals.numberOf(next)});
            }
        }
        for (const LinkEdge& link : field.links().all()) {
            if (link.from == link.to) continue;
            join(subgoals.numberOf(map.cellOf(link.from)),
                 {.length = Hierarchy::lengthOf(link, field.factorRange().cheapest),
                  .to = subgoals.numberOf(map.cellOf(link.to)),
                  .isLink = true});
        }
        for (const Vertex& vertex : vertices_)
            arcCount_ += vertex.arcs.size();
        arcCount_ /= 2;
    }

    bool run(std::uint64_t mostArcs) {
        if (isHopeless_) return false;
        while (!left_.empty()) {
            const double share = 1 - std::sqrt(static_cast<double>(left_.size()) /
                                               static_cast<double>(vertices_.size()));
            if (arcCount_ > mostArcs || steps_ > mostSteps || !work_.reach(share)) return false;
            repriceStale();
            takeOutCheapest();
        }
        return arcCount_ <= mostArcs && work_.reach(1);
    }

    [[nodiscard]] std::span<const NodeId> order() const { return order_; }
    [[nodiscard]] std::vector<Arc>& arcsOf(NodeId vertex) { return vertices_[vertex].arcs; }

private:
    /// Calls `task(search, index)` for each index below `count`, on the executor's threads.
    template <class Task>
    void inParallel(std::size_t count, const Task& task) {
        const std::size_t batch = count / 256 + 1;
        work_.run((count + batch - 1) / batch, [&](std::size_t number) {
            if (!work_.reach(0)) return;
            std::unique_lock lock(mutex_);
            if (idle_.empty()) idle_.push_back(std::make_unique<WitnessSearch>(vertices_, turns_));
            auto search = std::move(idle_.back());
            idle_.pop_back();
            lock.unlock();
            for (auto index = number * batch; index < std::min(count, (number + 1) * batch);
                 ++index)
                task(*search, index);
            lock.lock();
            steps_ += std::exchange(search->steps, 0);
            idle_.push_back(std::move(search));
        });
    }

    static void reprice(Vertex& vertex, std::span<const Shortcut> shortcuts) {
        std::int64_t added = 0;
        std::int64_t removed = 1;
        for (const Shortcut& shortcut : shortcuts)
            added += shortcut.arc.doglegs;
        for (const Arc& arc : vertex.arcs)
            removed += arc.doglegs;
        vertex.price = 4 * unit * std::ssize(shortcuts) / (std::ssize(vertex.arcs) + 1) +
                       unit * added / removed;
        vertex.neighboursLost = 0;
    }

    void repriceStale() {
        constexpr std::size_t patience = 4;
        std::vector<NodeId> stale;
        std::ranges::copy_if(left_, std::back_inserter(stale), [&](NodeId node) {
            return vertices_[node].neighboursLost * 3 > vertices_[node].arcs.size();
        });
        inParallel(stale.size(), [&](WitnessSearch& search, std::size_t index) {
            std::vector<Shortcut> shortcuts;
            search.findShortcuts(stale[index], patience, shortcuts);
            reprice(vertices_[stale[index]], shortcuts);
        });
    }

    [[nodiscard]] bool isCheapestAround(NodeId node) const {
        // Ties go by a scrambled number, or a row of equals would go out one a round.
        const auto keyOf = [&](NodeId of) {
            return std::pair(vertices_[of].price + unit * vertices_[of].depth, of * 2'654'435'761U);
        };
        return std::ranges::all_of(vertices_[node].arcs, [&, own = keyOf(node)](const Arc& arc) {
            return own < keyOf(arc.to);
        });
    }

    void takeOutCheapest() {
        constexpr std::size_t patience = 400;
        std::vector<NodeId> chosen;
        for (const NodeId node : left_) {
            if (!isCheapestAround(node)) continue;
            turns_[node] = static_cast<std::uint32_t>(chosen.size());
            chosen.push_back(node);
        }
        std::vector<std::vector<Shortcut>> shortcuts(chosen.size());
        inParallel(chosen.size(), [&](WitnessSearch& search, std::size_t index) {
            search.findShortcuts(chosen[index], patience, shortcuts[index]);
        });
        for (std::size_t index = 0; index < chosen.size(); ++index)
            takeOut(chosen[index], shortcuts[index]);
        std::erase_if(left_, [&](NodeId node) { return turns_[node] != Vertex::noTurn; });
    }

    void takeOut(NodeId node, std::span<const Shortcut> shortcuts) {
        order_.push_back(node);
        for (const Arc& arc : vertices_[node].arcs) {
            Vertex& neighbour = vertices_[arc.to];
            std::erase_if(neighbour.arcs, [node](const Arc& back) { return back.to == node; });
            neighbour.depth = std::max(neighbour.depth, vertices_[node].depth + 1);
            ++neighbour.neighboursLost;
        }
        for (const auto& [from, arc] : shortcuts)
            arcCount_ += static_cast<std::size_t>(joinBoth(from, arc));
    }

    bool joinBoth(NodeId from, const Arc& arc) {
        join(arc.to, {arc.length, from, arc.skipped, arc.doglegs});
        return join(from, arc);
    }

    /// Whether the two had no arc before.
    bool join(NodeId from, const Arc& arc) {
        std::vector<Arc>& arcs = vertices_[from].arcs;
        const auto old = std::ranges::find(arcs, arc.to, &Arc::to);
        if (old == arcs.end()) {
            arcs.push_back(arc);
            return true;
        }
        if (arc.length < old->length) *old = arc;
        return false;
    }

    static constexpr std::int64_t unit = 1000;
    static constexpr std::size_t mostSteps = 700'000'000; ///< Some five seconds on one thread.

    BakeWork& work_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> turns_; ///< Within the round in which each goes out.
    std::vector<NodeId> left_;
    std::vector<NodeId> order_;
    std::size_t arcCount_ = 0;
    std::size_t steps_ = 0;
    bool isHopeless_ = false;
    std::mutex mutex_;
    std::vector<std::unique_ptr<WitnessSearch>> idle_;
};

/// False if an arc does not fit its bits.
bool fillInRankOrder(Contraction& done, std::span<const CellIndex> cells,
                     HierarchyLists<OwnList>& lists) {
    std::vector<NodeId> ranks(cells.size());
    for (NodeId rank = 0; rank < cells.size(); ++rank)
        ranks[done.order()[rank]] = rank;
    lists.firstArc.push_back(0);
    for (const NodeId vertex : done.order()) {
        std::vector<Arc>& arcs = done.arcsOf(vertex);
        if (arcs.size() > UINT16_MAX) return false;
        std::ranges::sort(arcs, {}, [&](const Arc& arc) { return ranks[arc.to]; });
        for (const Arc& arc : arcs) {
            if (arc.length > Leg::longest) return false;
            lists.arcs.push_back(Leg::of(arc.length, ranks[arc.to]));
            Halves& halves = lists.halves.emplace_back();
            halves.toLower = arc.isLink ? 1 : 0;
            if (arc.skipped == Leg::nowhere) continue;
            const std::vector<Arc>& parts = done.arcsOf(arc.skipped);
            const auto placeOf = [&](NodeId end) {
                return static_cast<std::uint16_t>(std::ranges::find(parts, end, &Arc::to) -
                                                  parts.begin());
            };
            halves = {ranks[arc.skipped], placeOf(vertex), placeOf(arc.to)};
        }
        lists.cells.push_back(cells[vertex]);
        lists.firstArc.push_back(static_cast<std::uint32_t>(lists.arcs.size()));
    }
    return true;
}

} // namespace

std::shared_ptr<const Hierarchy> buildHierarchy(const CostField& field, std::uint64_t mostBytes,
                                                BakeWork& work) {
    const auto subgoals = Subgoals::of(field);
    if (!subgoals || subgoals->cells.size() >= Leg::nowhere) return nullptr;
    const std::vector<CellIndex>& cells = subgoals->cells;
    const auto lists = std::make_shared<HierarchyLists<OwnList>>();
    lists->open = subgoals->open;
    constexpr std::size_t bytesEach = sizeof(Leg) + sizeof(Halves);
    // No map has fewer arcs than this for each subgoal, unless it is mostly corridors.
    constexpr std::size_t usualArcs = 6;
    if (cells.size() * usualArcs * bytesEach > mostBytes / 4) return nullptr;
    Contraction contraction(field, *subgoals, work);
    if (!contraction.run(mostBytes / 4 / bytesEach - cells.size()) ||
        !fillInRankOrder(contraction, cells, *lists) ||
        !findHubs(lists->firstArc, lists->arcs, mostBytes * 3 / 4 / (sizeof(Leg) + sizeof(Hop)),
                  *lists))
        return nullptr;
    return std::make_shared<const Hierarchy>(
        field,
        Hierarchy::Lists{lists->open, lists->cells, lists->firstArc, lists->arcs, lists->halves,
                         lists->endOfHubs, lists->hubs, lists->hops},
        lists);
}

} // namespace waysmith
