#include "spatial/entry_list.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class BruteForce final : public EntryList<N> {
    using Base = EntryList<N>;
    using Base::allBounds, Base::list;

public:
    void rebuild(typename Base::Entries entries, typename Base::Change /*change*/,
                 IndexObserver<N>* observer) override {
        list.assign(entries.begin(), entries.end());
        allBounds = Spread<N>(entries).extent;
        reportFills(*this, observer);
    }

    void visit(Probe<N>& probe) const override {
        probe.enters(NodeKey{0}, allBounds, 0);
        this->offerBetween(0, list.size(), probe);
    }

    void pairUp(typename Base::Entries askers, std::optional<std::size_t> ownOffset,
                Candidates& found) const override {
        for (std::size_t index = 0; index < askers.size(); ++index)
            this->pairBetween(askers[index], ownOffset ? *ownOffset + index + 1 : 0, list.size(),
                              found);
    }

    [[nodiscard]] std::vector<NodeInfo<N>> nodes() const override {
        return {{NodeKey{0}, noParent, allBounds, allBounds, this->bodiesBetween(0, list.size())}};
    }
    [[nodiscard]] std::size_t bytes() const override { return bytesOf(list); }
};

} // namespace

template <int N>
StructurePtr<N> makeBruteForce() {
    return std::make_unique<BruteForce<N>>();
}

template StructurePtr<2> makeBruteForce();
template StructurePtr<3> makeBruteForce();

} // namespace waysmith::spatial
