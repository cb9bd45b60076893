#include "spatial/structure.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class PairProbe final : public Probe<N> {
public:
    PairProbe(std::vector<BodyPair>& pairs, bool isOwn) : pairs_(pairs), isOwn_(isOwn) {}

    void ask(const Structure<N>& structure, const Entry<N>& asker) {
        asker_ = asker.body;
        this->bounds = asker.box;
        structure.visit(*this);
    }

private:
    typename Probe<N>::EventKind test(BodyId body) override {
        if (!isOwn_ || asker_ < body) pairs_.push_back({asker_, body});
        return Probe<N>::EventKind::Hit;
    }

    std::vector<BodyPair>& pairs_;
    bool isOwn_;
    BodyId asker_{};
};

std::string bodyName(BodyId body) {
    return "body " + std::to_string(indexOf(body));
}

} // namespace

template <int N>
void Structure<N>::pairUp(Entries askers, std::optional<std::size_t> ownOffset,
                          Candidates& found) const {
    PairProbe<N> probe(found.pairs, ownOffset.has_value());
    for (const Entry<N>& asker : askers)
        probe.ask(*this, asker);
    found.tests += probe.tests;
}

template <int N>
std::optional<std::string> Structure<N>::fault(Entries expected) const {
    if (auto own = ownFault()) return own;
    const std::vector<NodeInfo<N>> all = nodes();
    for (const NodeInfo<N>& node : all) {
        if (node.parent != noParent && !all[node.parent].bounds.holds(node.bounds))
            return "a node reaches out of its parent";
    }
    std::vector<Entry<N>> scratch;
    const Entries inOrder = ordered(scratch);
    std::array<std::vector<Entry<N>>, 2> lists{
        {{inOrder.begin(), inOrder.end()}, {expected.begin(), expected.end()}}};
    for (auto& list : lists)
        std::ranges::sort(list, {}, &Entry<N>::body);
    const auto [held, wanted] = std::ranges::mismatch(lists[0], lists[1]);
    if (wanted != lists[1].end()) return bodyName(wanted->body) + " is missing, or has a stale box";
    if (held != lists[0].end()) return bodyName(held->body) + " should not be there";

    std::vector<BodyPair> reached;
    PairProbe<N> probe(reached, false);
    for (const Entry<N>& entry : expected) {
        for (const auto& corner : {entry.box.low, entry.box.high}) {
            reached.clear();
            probe.ask(*this, {{corner, corner}, entry.body});
            if (std::ranges::count(reached, entry.body, &BodyPair::second) != 1)
                return bodyName(entry.body) + " is not found once at its own corner";
        }
    }
    return std::nullopt;
}

template <int N>
void reportFills(const Structure<N>& structure, IndexObserver<N>* observer) {
    if (observer == nullptr) return;
    for (const NodeInfo<N>& node : structure.nodes()) {
        if (!node.bodies.empty())
            observer->onBuild({BuildStep<N>::Kind::Fill, node.cell, node.bodies.size(),
                               node.parent != noParent ? 1 : 0});
    }
}

template class Structure<2>;
template class Structure<3>;
template void reportFills(const Structure<2>&, IndexObserver<2>*);
template void reportFills(const Structure<3>&, IndexObserver<3>*);

} // namespace waysmith::spatial
