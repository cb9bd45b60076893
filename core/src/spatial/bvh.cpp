// A static BVH: built in one go, and then refitted or built again when its entries move.
#include "spatial/bvh_builders.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class StaticBvh final : public FlatTree<N> {
    using Base = FlatTree<N>;
    using Base::allBounds, Base::list, Base::tree;

public:
    explicit StaticBvh(const IndexSettings& settings) : settings_(settings) {}

    void rebuild(typename Base::Entries entries, typename Base::Change change,
                 IndexObserver<N>* observer) override {
        const bool refits = change == Base::Change::Moves && settings_.refits;
        if (!refits) build(entries, observer);
        for (std::size_t place = 0; place < list.size(); ++place)
            list[place] = entries[slots_[place]];
        for (auto node = static_cast<std::uint32_t>(tree.size()); refits && node-- > 0;) {
            const std::uint32_t child = tree[node].firstChild;
            tree[node].bounds = tree[node].childCount > 0
                                    ? tree[child].bounds.joinedWith(tree[child + 1].bounds)
                                    : boundsOfAll<N>(this->entriesOf(node));
        }
        allBounds = tree[0].bounds;
    }

    [[nodiscard]] std::size_t bytes() const override {
        return bytesOf(list) + bytesOf(tree) + bytesOf(slots_);
    }

private:
    void build(typename Base::Entries entries, IndexObserver<N>* observer) {
        list.resize(entries.size());
        for (std::uint32_t slot = 0; slot < entries.size(); ++slot)
            list[slot] = {entries[slot].box, BodyId{slot}};
        const BvhJob<N> job{list, tree, static_cast<std::uint32_t>(std::max(settings_.capacity, 1)),
                            observer};
        if (settings_.build == BvhBuild::BottomUp) {
            buildBottomUp(job);
        } else {
            buildTopDown(job, settings_.build);
        }
        slots_.resize(list.size());
        std::ranges::transform(list, slots_.begin(), [](const Entry<N>& entry) {
            return static_cast<std::uint32_t>(entry.body);
        });
    }

    IndexSettings settings_;
    std::vector<std::uint32_t> slots_; ///< Where each of the list's entries is among those given.
};

} // namespace

template <int N>
StructurePtr<N> makeBvh(const IndexSettings& settings) {
    return std::make_unique<StaticBvh<N>>(settings);
}

template StructurePtr<2> makeBvh(const IndexSettings&);
template StructurePtr<3> makeBvh(const IndexSettings&);

} // namespace waysmith::spatial
