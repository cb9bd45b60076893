#include "search/hierarchy_search.hpp"

namespace waysmith {

void HierarchySearch::begin(const Hierarchy& hierarchy, Factor factor, const Query& query,
                            SearchObserver* observer) {
    for (const NodeId hub : std::span(labelled_).first(std::exchange(labelCount_, 0)))
        labels_[hub] = {};
    if (labels_.size() < hierarchy.size()) {
        labels_.resize(hierarchy.size());
        labelled_.resize(hierarchy.size() + 1);
    }
    nears_[0].clear();
    nears_[1].clear();
    told_.clear();
    next_ = {};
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

void HierarchySearch::joinEnd(std::size_t way) {
    const SubgoalMap& map = hierarchy_->map();
    const Cell end = ends_[way];
    if (way == 0 && map.isOpen(end) && map.isOpenBetween(end, ends_[1])) {
        best_ = Leg::of(Dogleg(end, ends_[1]).length(), Leg::nowhere);
        if (!hierarchy_->hasShortLinks()) endsJoined_ = ends_.size();
    }
    const bool isOver = way == 0 && endsJoined_ == ends_.size();
    const auto add = [&](Cell subgoal) {
        const Cost length = Dogleg(end, subgoal).length();
        const Cost rest =
            hierarchy_->hasShortLinks() ? 0 : Dogleg(subgoal, ends_[1 - way]).length();
        std::vector<Near>& nears = nears_[way];
        nears.push_back({Leg::of(length, map.numberOf(subgoal)), length + rest});
        if (nears.back().least < nears.front().least) std::swap(nears.front(), nears.back());
    };
    if (!isOver && map.isSubgoal(end)) {
        add(end);
        return;
    }
    ++expanded_;
    report(SearchEvent::Kind::Expanded, end, Leg::nowhere, 0, way);
    if (isOver) return;
    map.forEachNear(end, add);
    if (observer_ == nullptr) return;
    for (const Near& nearby : nears_[way]) {
        told_[{way, nearby.leg.node()}] = 0;
        report(SearchEvent::Kind::Opened, hierarchy_->cellOf(nearby.leg.node()), Leg::nowhere,
               nearby.leg.length(), way);
    }
}

void HierarchySearch::tell(const Near& nearby, std::size_t way) {
    using Kind = SearchEvent::Kind;
    const NodeId node = nearby.leg.node();
    report(Kind::Expanded, hierarchy_->cellOf(node), Leg::nowhere, nearby.leg.length(), way);
    for (const Leg hub : hierarchy_->hubsOf(node).subspan(1)) {
        const Cost length = nearby.leg.length() + hub.length();
        const auto [known, isNew] = told_.try_emplace({way, hub.node()}, length);
        const Kind change = length < known->second ? Kind::Improved : Kind::Rejected;
        known->second = std::min(known->second, length);
        report(isNew ? Kind::Opened : change, hierarchy_->cellOf(hub.node()), node, length, way);
    }
}

void HierarchySearch::offerHubsOf(std::size_t number) {
    const Leg nearby = nears_[0][number].leg;
    Leg* const labels = labels_.data();
    NodeId* const labelled = labelled_.data();
    std::size_t count = labelCount_;
    const std::uint64_t start = Leg::of(nearby.length(), static_cast<NodeId>(number)).bits;
    for (const Leg hub : hierarchy_->hubsOf(nearby.node())) {
        const NodeId node = hub.node();
        const std::uint64_t known = labels[node].bits;
        labelled[count] = node;
        count += known == Leg().bits ? 1 : 0;
        labels[node].bits = std::min(known, start + hub.bits - node);
    }
    labelCount_ = count;
}

void HierarchySearch::meetHubsOf(const Near& nearby) {
    Cost left = best_.length() - nearby.leg.length();
    for (const Leg hub : hierarchy_->hubsOf(nearby.leg.node())) {
        const Cost length = labels_[hub.node()].length() + hub.length();
        if (length >= left) continue;
        left = length;
        best_ = Leg::of(length + nearby.leg.length(), hub.node());
        lastSubgoal_ = nearby.leg.node();
    }
}

void HierarchySearch::expand(std::size_t way, std::size_t number) {
    ++expanded_;
    if (observer_ != nullptr) tell(nears_[way][number], way);
    if (way == 1) {
        meetHubsOf(nears_[way][number]);
        return;
    }
    offerHubsOf(number);
    // The two most promising give a path at once, and so spare most of the others.
    if (number == 0 && !nears_[1].empty()) meetHubsOf(nears_[1].front());
}

Outcome HierarchySearch::run(std::size_t expansions) {
    const std::size_t before = expanded_;
    while (endsJoined_ < ends_.size() && expanded_ - before < expansions)
        joinEnd(endsJoined_++);
    if (endsJoined_ < ends_.size()) return Outcome::Searching;
    for (const std::size_t way : {0U, 1U}) {
        for (std::size_t& next = next_[way]; next < nears_[way].size(); ++next) {
            if (nears_[way][next].least >= best_.length()) continue;
            if (expanded_ - before == expansions) return Outcome::Searching;
            expand(way, next);
        }
    }
    return best_.length() <= Leg::longest ? Outcome::Found : Outcome::Exhausted;
}

void HierarchySearch::riseFrom(NodeId subgoal, bool isUpward) {
    const Hierarchy::Lists& lists = hierarchy_->lists();
    const std::span<const Leg> hubs = hierarchy_->hubsOf(subgoal);
    auto place =
        static_cast<std::size_t>(std::ranges::find(hubs, best_.node(), &Leg::node) - hubs.begin());
    chain_.clear();
    for (NodeId node = subgoal; node != best_.node(); node = lists.arcs[chain_.back().arc].node()) {
        const Hop hop = lists.hops[hierarchy_->firstHubOf(node) + place];
        chain_.push_back({node, lists.firstArc[node] + hop.arc, isUpward});
        place = hop.hub;
    }
}

void HierarchySearch::addTurnsOf(Stretch stretch) {
    const Hierarchy::Lists& lists = hierarchy_->lists();
    for (Stretch at = stretch;;) {
        if (const Halves halves = lists.halves[at.arc]; halves.skipped != Leg::nowhere) {
            const std::uint32_t first = lists.firstArc[halves.skipped];
            stretches_.push_back(
                {halves.skipped, first + (at.isUpward ? halves.toHigher : halves.toLower), true});
            at = {halves.skipped, first + (at.isUpward ? halves.toLower : halves.toHigher), false};
            continue;
        }
        turns_.push_back({hierarchy_->cellOf(at.isUpward ? lists.arcs[at.arc].node() : at.lower),
                          at.isUpward, lists.halves[at.arc].isLink()});
        if (stretches_.empty()) return;
        at = stretches_.back();
        stretches_.pop_back();
    }
}

void HierarchySearch::extract(Path& path) {
    turns_.clear();
    const bool isDirect = best_.node() == Leg::nowhere;
    if (!isDirect) {
        const NodeId first = nears_[0][labels_[best_.node()].node()].leg.node();
        turns_.push_back({hierarchy_->cellOf(first)});
        riseFrom(first, true);
        for (const Stretch& stretch : chain_)
            addTurnsOf(stretch);
        riseFrom(lastSubgoal_, false);
        std::for_each(chain_.rbegin(), chain_.rend(),
                      [this](const Stretch& stretch) { addTurnsOf(stretch); });
    }
    turns_.push_back({ends_[1], isDirect});

    std::size_t count = 1;
    path.coarse.assign({ends_[0]});
    for (const Turn& turn : turns_) {
        const Cell gap = turn.at - path.coarse.back();
        count += turn.isByLink
                     ? 1
                     : static_cast<std::size_t>(std::max(std::abs(gap.x), std::abs(gap.y)));
        if (gap != Cell{}) path.coarse.push_back(turn.at);
    }
    path.cells.resize(count);
    Cell* next = path.cells.data();
    Cell at = *next++ = ends_[0];
    const auto walk = [&](Cell step, int steps) {
        for (; steps > 0; --steps)
            *next++ = at = at + step;
    };
    links_ = 0;
    for (const Turn& turn : turns_) {
        if (turn.isByLink) {
            *next++ = at = turn.at;
            ++links_;
            continue;
        }
        const Dogleg way(at, turn.at);
        walk(way.diagonal, turn.isDiagonalFirst ? way.diagonals : 0);
        walk(way.straight, way.straights);
        walk(way.diagonal, turn.isDiagonalFirst ? 0 : way.diagonals);
    }
    path.cost = inCells(best_.length() * factor_);
}

std::size_t HierarchySearch::bytes() const {
    return std::span(labels_).size_bytes() + std::span(labelled_).size_bytes();
}

} // namespace waysmith
