// A dynamic box tree. A leaf has room to spare, so most moves change nothing; the others take the
// leaf out and put it in again, and rotations on the way up keep the tree small and shallow.
#include "spatial/descent.hpp"

#include <waysmith/base/assert.hpp>

namespace waysmith::spatial {
namespace {

template <int N>
class DynamicTree final : public Structure<N> {
    using Base = Structure<N>;
    using Index = std::uint32_t;

public:
    explicit DynamicTree(double margin)
        : margin_(margin > 0 ? static_cast<float>(std::min(margin, 100.0)) : 0) {}

    void rebuild(typename Base::Entries /*entries*/, typename Base::Change /*change*/,
                 IndexObserver<N>* /*observer*/) override {}
    [[nodiscard]] bool followsEdits() const override { return true; }

    void place(const Entry<N>& entry, IndexObserver<N>* observer) override {
        const std::size_t body = indexOf(entry.body);
        if (body >= leaves_.size()) leaves_.resize(body + 1);
        leaves_[body].entry = entry;
        Index& leaf = leaves_[body].node;
        if (leaf != none && nodes_[leaf].bounds.holds(entry.box)) return;
        if (leaf != none) detach(leaf);
        if (leaf == none) leaf = allocate();
        nodes_[leaf] = {entry.box.grown(margin_ * entry.box.longestSide()),
                        {static_cast<Index>(body), none}};
        attach(leaf, observer);
    }

    void erase(BodyId body) override {
        const Index leaf = std::exchange(leaves_[indexOf(body)].node, none);
        WAYSMITH_ASSERT(leaf != none);
        detach(leaf);
        free_.push_back(leaf);
    }

    void visit(Probe<N>& probe) const override {
        if (root_ != none && probe.enters(NodeKey{root_}, boundsOf(root_)))
            descend(*this, root_, probe);
    }
    [[nodiscard]] Bounds<N> extent() const override {
        return root_ != none ? boundsOf(root_) : Bounds<N>();
    }

    typename Base::Entries ordered(std::vector<Entry<N>>& scratch) const override {
        scratch.clear();
        if (root_ != none) gather(root_, scratch);
        return scratch;
    }
    [[nodiscard]] std::vector<NodeInfo<N>> nodes() const override {
        std::vector<NodeInfo<N>> all;
        if (root_ != none) listNodes(*this, root_, noParent, all);
        return all;
    }
    [[nodiscard]] std::size_t bytes() const override {
        return bytesOf(nodes_) + bytesOf(leaves_) + bytesOf(free_);
    }

    [[nodiscard]] const Bounds<N>& boundsOf(Index node) const { return nodes_[node].bounds; }
    [[nodiscard]] std::span<const Entry<N>> entriesOf(Index node) const {
        return isLeaf(node) ? std::span(&leaves_[child(node, 0)].entry, 1)
                            : std::span<const Entry<N>>();
    }
    [[nodiscard]] Index childCount(Index node) const { return isLeaf(node) ? 0 : 2; }
    [[nodiscard]] Index child(Index node, Index side) const { return nodes_[node].children[side]; }

private:
    static constexpr Index none = ~Index{0};

    struct Node {
        Bounds<N> bounds{};
        std::array<Index, 2> children{}; ///< A leaf has its body, then `none`.
        Index parent = none;
        int height = 0;
    };
    struct Leaf {
        Entry<N> entry{};
        Index node = none;
    };

    [[nodiscard]] bool isLeaf(Index node) const { return child(node, 1) == none; }

    void gather(Index node, std::vector<Entry<N>>& entries) const {
        if (isLeaf(node)) entries.push_back(entriesOf(node)[0]);
        for (Index side = 0; side < childCount(node); ++side)
            gather(child(node, side), entries);
    }

    Index allocate() {
        if (free_.empty()) {
            nodes_.emplace_back();
            return static_cast<Index>(nodes_.size() - 1);
        }
        const Index node = free_.back();
        free_.pop_back();
        return node;
    }

    /// `parent` may be `none`.
    void replaceChild(Index parent, Index old, Index fresh) {
        WAYSMITH_ASSERT(parent == none ? root_ == old
                                       : child(parent, 0) == old || child(parent, 1) == old);
        (parent == none ? root_ : nodes_[parent].children[child(parent, 0) == old ? 0 : 1]) = fresh;
        nodes_[fresh].parent = parent;
    }

    /// The node that the box adds the least surface beside, of those on one greedy way down.
    Index bestSibling(const Bounds<N>& box, BuildStep<N>* step) const {
        std::pair best(HUGE_VALF, root_);
        float inherited = 0;
        for (Index node = root_; inherited + box.surface() < best.first;) {
            const float joined = boundsOf(node).joinedWith(box).surface();
            best = std::min(best, {inherited + joined, node});
            if (step != nullptr)
                step->candidates.push_back({.cost = inherited + joined, .partner = boundsOf(node)});
            if (isLeaf(node)) break;
            inherited += joined - boundsOf(node).surface();
            const auto promise = [&](Index side) {
                const Bounds<N>& bounds = boundsOf(child(node, side));
                const float surface = bounds.joinedWith(box).surface();
                return std::pair(surface -
                                     (isLeaf(child(node, side)) ? box.surface() : bounds.surface()),
                                 surface);
            };
            node = child(node, promise(1) < promise(0) ? 1 : 0);
        }
        return best.second;
    }

    void attach(Index leaf, IndexObserver<N>* observer) {
        BuildStep<N> step{BuildStep<N>::Kind::Insert, boundsOf(leaf), 1};
        const Index sibling =
            root_ != none ? bestSibling(boundsOf(leaf), observer != nullptr ? &step : nullptr)
                          : none;
        if (observer != nullptr) {
            step.parts = {boundsOf(leaf)};
            if (sibling != none) step.parts.push_back(boundsOf(sibling));
            step.box = step.box.joinedWith(step.parts.back());
            observer->onBuild(std::move(step));
        }
        if (sibling == none) {
            root_ = leaf;
            return;
        }
        const Index parent = allocate();
        nodes_[parent] = {{}, {sibling, leaf}};
        replaceChild(nodes_[sibling].parent, sibling, parent);
        nodes_[sibling].parent = nodes_[leaf].parent = parent;
        repairFrom(parent);
    }

    void detach(Index leaf) {
        WAYSMITH_ASSERT(isLeaf(leaf));
        const Index parent = nodes_[leaf].parent;
        if (parent == none) {
            root_ = none;
            return;
        }
        replaceChild(nodes_[parent].parent, parent,
                     child(parent, child(parent, 0) == leaf ? 1 : 0));
        free_.push_back(parent);
        repairFrom(nodes_[parent].parent);
    }

    [[nodiscard]] Node fitted(Index index) const {
        WAYSMITH_ASSERT(!isLeaf(index));
        Node node = nodes_[index];
        node.bounds = boundsOf(node.children[0]).joinedWith(boundsOf(node.children[1]));
        node.height =
            1 + std::max(nodes_[node.children[0]].height, nodes_[node.children[1]].height);
        return node;
    }

    /// It stops where nothing changes any more.
    void repairFrom(Index node) {
        for (; node != none; node = nodes_[node].parent) {
            rotate(node);
            const Node old = std::exchange(nodes_[node], fitted(node));
            if (old.bounds == boundsOf(node) && old.height == nodes_[node].height) return;
        }
    }

    /// Swaps a child with a grandchild on the other side, if that saves surface or mends a lean.
    void rotate(Index node) {
        constexpr int steepestLean = 5;
        std::tuple<float, Index, Index> best{0, none, none};
        for (Index side = 0; side < 2; ++side) {
            const Index uncle = child(node, side);
            const Index inner = child(node, 1 - side);
            for (Index lifted = 0; lifted < childCount(inner); ++lifted) {
                const Node& up = nodes_[child(inner, lifted)];
                const Node& stays = nodes_[child(inner, 1 - lifted)];
                const bool mendsLean = nodes_[inner].height - nodes_[uncle].height > steepestLean &&
                                       up.height >= stays.height;
                const bool makesLean =
                    1 + std::max(nodes_[uncle].height, stays.height) - up.height > steepestLean;
                const float change =
                    stays.bounds.joinedWith(boundsOf(uncle)).surface() - boundsOf(inner).surface();
                if (mendsLean || (change < 0 && !makesLean))
                    best = std::min(best,
                                    {mendsLean ? -HUGE_VALF : change, uncle, child(inner, lifted)});
            }
        }
        const auto [change, uncle, lifted] = best;
        if (uncle == none) return;
        const Index inner = nodes_[lifted].parent;
        WAYSMITH_ASSERT(nodes_[inner].parent == node);
        replaceChild(node, uncle, lifted);
        replaceChild(inner, lifted, uncle);
        // What was lowered may lean as steeply beside its new sibling.
        if (change == -HUGE_VALF) rotate(inner);
        nodes_[inner] = fitted(inner);
    }

    [[nodiscard]] std::optional<std::string> ownFault() const override {
        const std::vector<NodeInfo<N>> all = nodes();
        if (all.size() + free_.size() != nodes_.size())
            return "a node is neither in the tree nor free";
        for (const NodeInfo<N>& info : all) {
            const auto node = static_cast<Index>(info.key);
            if (nodes_[node].parent !=
                (info.parent == noParent ? none : static_cast<Index>(all[info.parent].key)))
                return "a node names the wrong parent";
            if (!isLeaf(node) && (fitted(node).bounds != boundsOf(node) ||
                                  fitted(node).height != nodes_[node].height))
                return "a node does not fit its children";
        }
        return std::nullopt;
    }

    float margin_;
    Index root_ = none;
    std::vector<Node> nodes_;
    std::vector<Leaf> leaves_; ///< For each body.
    std::vector<Index> free_;
};

} // namespace

template <int N>
StructurePtr<N> makeDynamicTree(const IndexSettings& settings) {
    return std::make_unique<DynamicTree<N>>(settings.margin);
}

template StructurePtr<2> makeDynamicTree(const IndexSettings&);
template StructurePtr<3> makeDynamicTree(const IndexSettings&);

} // namespace waysmith::spatial
