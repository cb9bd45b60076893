// Sweep and prune: entries sorted by where they start along the longest axis.
#include "spatial/entry_list.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class SweepAndPrune final : public EntryList<N> {
    using Base = EntryList<N>;
    using Base::allBounds, Base::list;

public:
    void rebuild(typename Base::Entries entries, typename Base::Change change,
                 IndexObserver<N>* observer) override {
        const Spread<N> spread(entries);
        allBounds = spread.extent;
        stage_ = std::max(spread.meanSize, spread.sideOfCells(static_cast<double>(entries.size())));
        if (change == Base::Change::Membership) {
            axis_ = allBounds.longestAxis();
            order_.resize(entries.size());
            for (std::size_t slot = 0; slot < entries.size(); ++slot)
                order_[slot].second = static_cast<std::uint32_t>(slot);
        }
        for (auto& [start, slot] : order_)
            start = entries[slot].box.low[axis_];
        if (!sortsCheaply()) std::ranges::sort(order_);
        list.clear();
        farthestEnd_.clear();
        for (const auto& [start, slot] : order_) {
            const float end = list.emplace_back(entries[slot]).box.high[axis_];
            farthestEnd_.push_back(farthestEnd_.empty() ? end : std::max(farthestEnd_.back(), end));
        }
        reportFills(*this, observer);
    }

    void visit(Probe<N>& probe) const override {
        const std::size_t end = endFor(probe.bounds);
        for (std::size_t first = firstFor(probe.bounds); first < end;) {
            const std::size_t run = first / runLength;
            if (probe.observer != nullptr)
                probe.enters(static_cast<NodeKey>(run), boundsOfRun(run), 0);
            const std::size_t next = std::min((run + 1) * runLength, end);
            this->offerBetween(std::exchange(first, next), next, probe);
        }
    }
    [[nodiscard]] double firstStage() const override { return stage_; }

    void pairUp(typename Base::Entries askers, std::optional<std::size_t> ownOffset,
                Candidates& found) const override {
        for (std::size_t index = 0; index < askers.size(); ++index) {
            const Entry<N>& asker = askers[index];
            this->pairBetween(asker, ownOffset ? *ownOffset + index + 1 : firstFor(asker.box),
                              endFor(asker.box), found);
        }
    }

    [[nodiscard]] std::vector<NodeInfo<N>> nodes() const override {
        std::vector<NodeInfo<N>> all{{NodeKey::None, noParent, allBounds, allBounds}};
        for (std::size_t run = 0; run * runLength < list.size(); ++run) {
            const std::size_t end = std::min((run + 1) * runLength, list.size());
            Bounds<N> cell = boundsOfRun(run);
            if (end < list.size()) cell.high[axis_] = order_[end].first;
            all.push_back({static_cast<NodeKey>(run), 0, boundsOfRun(run), cell,
                           this->bodiesBetween(run * runLength, end)});
        }
        return all;
    }
    [[nodiscard]] std::size_t bytes() const override {
        return bytesOf(list) + bytesOf(order_) + bytesOf(farthestEnd_);
    }

private:
    /// The list is shown in runs of this many.
    static constexpr std::size_t runLength = 16;

    /// An insertion sort, which suits a list that has moved a little. False if it gave up.
    bool sortsCheaply() {
        std::size_t budget = 16 * order_.size();
        for (std::size_t next = 1; next < order_.size(); ++next) {
            for (std::size_t at = next; at > 0 && order_[at] < order_[at - 1]; --at) {
                if (--budget == 0) return false;
                std::swap(order_[at], order_[at - 1]);
            }
        }
        return true;
    }

    [[nodiscard]] std::size_t firstFor(const Bounds<N>& box) const {
        return std::ranges::lower_bound(farthestEnd_, box.low[axis_]) - farthestEnd_.begin();
    }
    [[nodiscard]] std::size_t endFor(const Bounds<N>& box) const {
        return std::ranges::upper_bound(order_, box.high[axis_], {}, &Start::first) -
               order_.begin();
    }
    [[nodiscard]] Bounds<N> boundsOfRun(std::size_t run) const {
        Bounds<N> strip = allBounds;
        strip.low[axis_] = order_[run * runLength].first;
        strip.high[axis_] = farthestEnd_[std::min((run + 1) * runLength, list.size()) - 1];
        return strip;
    }

    [[nodiscard]] std::optional<std::string> ownFault() const override {
        if (std::ranges::is_sorted(order_)) return std::nullopt;
        return "the list is out of order";
    }

    using Start = std::pair<float, std::uint32_t>;

    int axis_ = 0;
    double stage_ = 1;
    std::vector<Start> order_;       ///< Each entry's start, and its place among those given.
    std::vector<float> farthestEnd_; ///< Of each entry and all before it.
};

} // namespace

template <int N>
StructurePtr<N> makeSweep() {
    return std::make_unique<SweepAndPrune<N>>();
}

template StructurePtr<2> makeSweep();
template StructurePtr<3> makeSweep();

} // namespace waysmith::spatial
