#include "search/hierarchy_search.hpp"

#include <waysmith/base/hints.hpp>

namespace waysmith {

std::uint64_t HierarchySearch::flagsOfWord() const {
    std::uint64_t flags = 0;
    std::memcpy(&flags, &pending_[word_ * sizeof flags], sizeof flags);
    return flags;
}

void HierarchySearch::forgetPending() {
    for (std::size_t node = word_ * 8; node < wordCount_ * 8; ++node) {
        if (std::exchange(pending_[node], Pending::No) == Pending::Yes) labels_[node] = {};
    }
}

void HierarchySearch::begin(const Hierarchy& hierarchy, Factor factor, const Query& query,
                            SearchObserver* observer) {
    forgetPending();
    word_ = wordCount_ = hierarchy.size() / 8 + 1;
    if (wordCount_ * 8 > pending_.size()) {
        pending_.resize(wordCount_ * 8);
        labels_.resize(wordCount_ * 8);
        parents_.resize(wordCount_ * 8);
    }
    hierarchy_ = &hierarchy;
    observer_ = observer;
    factor_ = factor;
    ends_ = {query.start, query.goal};
    endsJoined_ = expanded_ = 0;
    best_ = {};
    for (const std::size_t way : {0U, 1U})
        report(SearchEvent::Kind::Opened, ends_[way], Leg::nowhere, 0, way);
}

void HierarchySearch::report(SearchEvent::Kind kind, Cell cell, NodeId from, Cost length,
                             std::size_t way) const {
    if (observer_ == nullptr) return;
    observer_->onEvent({kind, cell, from == Leg::nowhere ? ends_[way] : hierarchy_->cellOf(from),
                        inCells(length * factor_), 0, static_cast<Sweep>(way)});
}

template <bool isWatched>
void HierarchySearch::offer(NodeId node, std::size_t way, Leg leg) {
    Leg& label = labels_[node][way];
    if constexpr (isWatched) {
        using Kind = SearchEvent::Kind;
        const Kind change = label.bits == Leg().bits ? Kind::Opened : Kind::Improved;
        report(leg.bits < label.bits ? change : Kind::Rejected, hierarchy_->cellOf(node),
               leg.node(), leg.length(), way);
    }
    label.bits = std::min(label.bits, leg.bits);
    pending_[node] = Pending::Yes;
}

void HierarchySearch::joinEnd(std::size_t way) {
    const SubgoalMap& map = hierarchy_->map();
    const Cell end = ends_[way];
    const bool isDirect = way == 0 && map.isOpenBetween(end, ends_[1]);
    if (!isDirect && map.isSubgoal(end)) {
        word_ = std::min<std::size_t>(word_, map.numberOf(end) / 8);
        offer<false>(map.numberOf(end), way, Leg::of(0, Leg::nowhere));
        return;
    }
    ++expanded_;
    report(SearchEvent::Kind::Expanded, end, Leg::nowhere, 0, way);
    if (isDirect) {
        best_ = Leg::of(Dogleg(end, ends_[1]).length(), Leg::nowhere);
        endsJoined_ = ends_.size();
        return;
    }
    map.forEachNear(end, [&](Cell subgoal) {
        const Leg leg = Leg::of(Dogleg(end, subgoal).length(), Leg::nowhere);
        report(SearchEvent::Kind::Opened, subgoal, leg.node(), leg.length(), way);
        const NodeId node = map.numberOf(subgoal);
        word_ = std::min<std::size_t>(word_, node / 8);
        detail::prefetchEntry(hierarchy_->arcsOf(node), 0);
        offer<false>(node, way, leg);
    });
}

template <bool isWatched>
void HierarchySearch::expand(NodeId node, std::size_t way) {
    const Leg own = std::exchange(labels_[node][way], {});
    const Cost length = own.length();
    parents_[node][way] = own.node();
    ++expanded_;
    if constexpr (isWatched)
        report(SearchEvent::Kind::Expanded, hierarchy_->cellOf(node), own.node(), length, way);
    if (length >= std::min(best_.length(), Leg::longest)) return;
    const std::span<const Leg> arcs = hierarchy_->arcsOf(node);
    // If the way down from a higher node is shorter, no cheapest path rises through here.
    for (const Leg arc : arcs) {
        if (labels_[arc.node()][way].length() + arc.length() < length) return;
    }
    for (const Leg arc : arcs)
        offer<isWatched>(arc.node(), way, Leg::of(length + arc.length(), node));
}

template <bool isWatched>
WAYSMITH_FLATTEN void HierarchySearch::searchUpwards(std::size_t expansions) {
    constexpr Cost unreached = 2 * Leg::longest + 1;
    for (; word_ < wordCount_; ++word_) {
        while (const std::uint64_t flags = flagsOfWord()) {
            if (expansions-- == 0) return;
            const auto node = static_cast<NodeId>(word_ * 8 + std::countr_zero(flags) / 8);
            const Cost forward = labels_[node][0].length();
            const Cost backward = labels_[node][1].length();
            if (forward + backward < best_.length()) best_ = Leg::of(forward + backward, node);
            // One that both ends have reached stays for a second step.
            if (std::max(forward, backward) == unreached) pending_[node] = Pending::No;
            expand<isWatched>(node, static_cast<std::size_t>(forward == unreached));
        }
    }
}

Outcome HierarchySearch::run(std::size_t expansions) {
    const std::size_t before = expanded_;
    while (endsJoined_ < ends_.size() && expanded_ - before < expansions)
        joinEnd(endsJoined_++);
    if (endsJoined_ < ends_.size()) return Outcome::Searching;
    expansions -= expanded_ - before;
    if (observer_ != nullptr) {
        searchUpwards<true>(expansions);
    } else {
        searchUpwards<false>(expansions);
    }
    if (word_ < wordCount_) return Outcome::Searching;
    return best_.length() <= Leg::longest ? Outcome::Found : Outcome::Exhausted;
}

void HierarchySearch::addTurnsOf(NodeId lower, NodeId higher, bool isUpward) {
    const Hierarchy::Lists& lists = hierarchy_->lists();
    std::uint32_t arc = lists.firstArc[lower];
    while (lists.arcs[arc].node() != higher)
        ++arc;
    for (Stretch at{lower, arc, isUpward};;) {
        if (const Halves halves = lists.halves[at.arc]; halves.skipped != Leg::nowhere) {
            const std::uint32_t first = lists.firstArc[halves.skipped];
            stretches_.push_back(
                {halves.skipped, first + (at.isUpward ? halves.toHigher : halves.toLower), true});
            at = {halves.skipped, first + (at.isUpward ? halves.toLower : halves.toHigher), false};
            continue;
        }
        turns_.push_back(
            {hierarchy_->cellOf(at.isUpward ? lists.arcs[at.arc].node() : at.lower), at.isUpward});
        if (stretches_.empty()) return;
        at = stretches_.back();
        stretches_.pop_back();
    }
}

void HierarchySearch::extract(Path& path) {
    turns_.clear();
    chain_.clear();
    for (NodeId node = best_.node(); node != Leg::nowhere; node = parents_[node][0])
        chain_.push_back(node);
    if (!chain_.empty()) {
        turns_.push_back({hierarchy_->cellOf(chain_.back())});
        for (std::size_t index = chain_.size() - 1; index > 0; --index)
            addTurnsOf(chain_[index], chain_[index - 1], true);
        for (NodeId node = best_.node(); parents_[node][1] != Leg::nowhere;
             node = parents_[node][1])
            addTurnsOf(parents_[node][1], node, false);
    }
    turns_.push_back({ends_[1], chain_.empty()});

    std::size_t count = 1;
    path.coarse.assign({ends_[0]});
    for (const Turn& turn : turns_) {
        const Cell gap = turn.at - path.coarse.back();
        count += static_cast<std::size_t>(std::max(std::abs(gap.x), std::abs(gap.y)));
        if (gap != Cell{}) path.coarse.push_back(turn.at);
    }
    path.cells.resize(count);
    Cell* next = path.cells.data();
    Cell at = *next++ = ends_[0];
    const auto walk = [&](Cell step, int steps) {
        for (; steps > 0; --steps)
            *next++ = at = at + step;
    };
    for (const Turn& turn : turns_) {
        const Dogleg way(at, turn.at);
        walk(way.diagonal, turn.isDiagonalFirst ? way.diagonals : 0);
        walk(way.straight, way.straights);
        walk(way.diagonal, turn.isDiagonalFirst ? 0 : way.diagonals);
    }
    path.cost = inCells(best_.length() * factor_);
}

std::size_t HierarchySearch::bytes() const {
    return std::span(labels_).size_bytes() + std::span(parents_).size_bytes() +
           std::span(pending_).size_bytes();
}

} // namespace waysmith
