// A quadtree or an octree. An entry goes down by its centre for as long as a child can hold it.
#include "spatial/flat_tree.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class Orthtree final : public FlatTree<N> {
    using Base = FlatTree<N>;
    using Base::allBounds, Base::list, Base::tree;

public:
    explicit Orthtree(const IndexSettings& settings)
        : capacity_(std::max(settings.capacity, 1)),
          depthLimit_(std::clamp(settings.depthLimit, 0, 24)),
          isLoose_(settings.isLoose) {}

    void rebuild(typename Base::Entries entries, typename Base::Change /*change*/,
                 IndexObserver<N>* observer) override {
        list.assign(entries.begin(), entries.end());
        Spread<N> spread(entries);
        allBounds = spread.extent;
        spread.leaveOutStrays(entries); // They stay in the root.
        const Bounds<N>& most = spread.extent;
        const Bounds<N> cube =
            Bounds<N>{most.middle(), most.middle()}.grown(most.longestSide() / 2);
        cells_ = {entries.empty() ? most : cube.joinedWith(most)};
        tree = {
            {reachOf(cells_[0]).joinedWith(allBounds), 0, static_cast<std::uint32_t>(list.size())}};
        spare_.resize(list.size());
        homes_.resize(list.size());
        split(0, 0, observer);
    }

    [[nodiscard]] std::vector<NodeInfo<N>> nodes() const override {
        std::vector<NodeInfo<N>> all = Base::nodes();
        for (NodeInfo<N>& node : all)
            node.cell = cells_[static_cast<std::size_t>(node.key)];
        return all;
    }
    [[nodiscard]] std::size_t bytes() const override {
        return bytesOf(list) + bytesOf(tree) + bytesOf(cells_) + bytesOf(spare_) + bytesOf(homes_);
    }

private:
    static constexpr unsigned orthants = 1U << N;

    [[nodiscard]] Bounds<N> reachOf(const Bounds<N>& cell) const {
        return isLoose_ && !list.empty() ? cell.grown(cell.longestSide() / 2) : cell;
    }
    static Bounds<N> orthantOf(Bounds<N> cell, unsigned orthant) {
        for (int axis = 0; axis < N; ++axis) {
            const float middle = cell.middle(axis);
            ((orthant >> axis & 1U) != 0 ? cell.low : cell.high)[axis] = middle;
        }
        return cell;
    }

    void split(std::uint32_t index, int depth, IndexObserver<N>* observer) {
        const typename Base::Node node = tree[index];
        if (node.entryCount <= capacity_ || depth == depthLimit_) return;
        const Bounds<N> cell = cells_[index];
        std::array<Bounds<N>, orthants> reaches;
        for (unsigned orthant = 0; orthant < orthants; ++orthant) {
            const Bounds<N> reach = reachOf(orthantOf(cell, orthant));
            reaches[orthant] = node.bounds.holds(reach) ? reach : orthantOf(cell, orthant);
        }
        // Home 0 is the node itself. Counts become starts, and then ends.
        std::array<std::uint32_t, orthants + 2> places{node.firstEntry};
        const std::uint32_t end = node.firstEntry + node.entryCount;
        for (std::uint32_t slot = node.firstEntry; slot < end; ++slot) {
            const Bounds<N>& box = (spare_[slot] = list[slot]).box;
            unsigned orthant = 0;
            for (int axis = 0; axis < N; ++axis)
                orthant |= static_cast<unsigned>(box.middle(axis) >= cell.middle(axis)) << axis;
            homes_[slot] = static_cast<std::uint8_t>(reaches[orthant].holds(box) ? orthant + 1 : 0);
            ++places[homes_[slot] + 1];
        }
        std::partial_sum(places.begin(), places.end(), places.begin());
        for (std::uint32_t slot = node.firstEntry; slot < end; ++slot)
            list[places[homes_[slot]]++] = spare_[slot];

        const auto firstChild = static_cast<std::uint32_t>(tree.size());
        for (unsigned orthant = 0; orthant < orthants; ++orthant) {
            if (places[orthant] == places[orthant + 1]) continue;
            tree.push_back(
                {reaches[orthant], places[orthant], places[orthant + 1] - places[orthant]});
            cells_.push_back(orthantOf(cell, orthant));
        }
        const auto endChild = static_cast<std::uint32_t>(tree.size());
        tree[index] = {node.bounds, node.firstEntry, places[0] - node.firstEntry, firstChild,
                       endChild - firstChild};
        if (observer != nullptr)
            observer->onBuild({BuildStep<N>::Kind::Split,
                               cell,
                               node.entryCount,
                               depth,
                               {cells_.begin() + firstChild, cells_.end()}});
        for (std::uint32_t child = firstChild; child < endChild; ++child)
            split(child, depth + 1, observer);
    }

    std::uint32_t capacity_;
    int depthLimit_;
    bool isLoose_;
    std::vector<Bounds<N>> cells_; ///< For each node.
    std::vector<Entry<N>> spare_;
    std::vector<std::uint8_t> homes_;
};

} // namespace

template <int N>
StructurePtr<N> makeOrthtree(const IndexSettings& settings) {
    return std::make_unique<Orthtree<N>>(settings);
}

template StructurePtr<2> makeOrthtree(const IndexSettings&);
template StructurePtr<3> makeOrthtree(const IndexSettings&);

} // namespace waysmith::spatial
