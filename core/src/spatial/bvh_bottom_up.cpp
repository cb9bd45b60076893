#include "spatial/bvh_builders.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class BottomUpBuilder {
public:
    explicit BottomUpBuilder(const BvhJob<N>& job) : job_(job), given_(job.entries) {
        const Bounds<N> all = boundsOfAll<N>(given_);
        std::vector<std::pair<std::uint64_t, std::uint32_t>> codes;
        for (std::uint32_t slot = 0; slot < given_.size(); ++slot) {
            clusters_.push_back({given_[slot].box});
            codes.emplace_back(mortonCode(given_[slot].box, all), slot);
        }
        std::ranges::sort(codes);
        for (const auto& [code, slot] : codes)
            open_.push_back(slot);
    }

    void build() {
        while (open_.size() > 1)
            joinRound();
        job_.entries.clear();
        job_.tree = {{}};
        if (!open_.empty()) emit(open_[0], 0);
    }

private:
    static constexpr std::size_t searchRadius = 6;

    struct Cluster {
        Bounds<N> bounds{};
        std::uint32_t count = 1;
        std::array<std::uint32_t, 2> children{};
    };

    static std::uint64_t mortonCode(const Bounds<N>& box, const Bounds<N>& all) {
        constexpr int bits = 21;
        std::uint64_t code = 0;
        for (int axis = 0; axis < N; ++axis) {
            const double share = (box.middle(axis) - all.low[axis]) / (1.001 * all.longestSide());
            const auto place = static_cast<std::uint64_t>(share * (1U << bits));
            for (int bit = 0; bit < bits; ++bit)
                code |= (place >> bit & 1U) << (bit * N + axis);
        }
        return code;
    }

    [[nodiscard]] float costOf(std::size_t a, std::size_t b) const {
        return clusters_[open_[a]].bounds.joinedWith(clusters_[open_[b]].bounds).surface();
    }
    template <class Visit>
    void forEachNeighbour(std::size_t place, const Visit& visit) const {
        for (std::size_t other = place - std::min(place, searchRadius);
             other < std::min(place + searchRadius + 1, open_.size()); ++other) {
            if (other != place) visit(other);
        }
    }

    void joinRound() {
        std::vector<std::size_t> nearest(open_.size());
        std::size_t mutual = 0;
        for (std::size_t place = 0; place < open_.size(); ++place) {
            std::pair best(HUGE_VALF, place);
            forEachNeighbour(place, [&](std::size_t other) {
                best = std::min(best, {costOf(place, other), other});
            });
            nearest[place] = best.second;
            mutual += best.second < place && nearest[best.second] == place ? 1 : 0;
        }
        // Piled or nested boxes would join one pair a round, into a chain.
        const bool joinsInTwos = mutual < open_.size() / 16;
        std::vector<std::uint32_t> next;
        for (std::size_t place = 0; place < open_.size(); ++place) {
            const std::size_t partner = joinsInTwos ? place ^ 1U : nearest[place];
            if (joinsInTwos ? partner == open_.size() : nearest[partner] != place) {
                next.push_back(open_[place]);
            } else if (place < partner) {
                next.push_back(join(place, partner, !joinsInTwos));
            }
        }
        open_ = std::move(next);
    }

    std::uint32_t join(std::size_t place, std::size_t partner, bool wasChosen) {
        const Cluster a = clusters_[open_[place]];
        const Cluster b = clusters_[open_[partner]];
        const Cluster both{
            a.bounds.joinedWith(b.bounds), a.count + b.count, {open_[place], open_[partner]}};
        if (job_.observer != nullptr) {
            BuildStep<N> step{
                BuildStep<N>::Kind::Merge, both.bounds, both.count, 0, {a.bounds, b.bounds}};
            forEachNeighbour(place, [&](std::size_t other) {
                if (wasChosen)
                    step.candidates.push_back(
                        {.cost = costOf(place, other), .partner = clusters_[open_[other]].bounds});
            });
            job_.observer->onBuild(std::move(step));
        }
        clusters_.push_back(both);
        return static_cast<std::uint32_t>(clusters_.size() - 1);
    }

    void gather(std::uint32_t cluster) {
        if (cluster < given_.size()) {
            job_.entries.push_back(given_[cluster]);
            return;
        }
        for (const std::uint32_t child : clusters_[cluster].children)
            gather(child);
    }

    void emit(std::uint32_t index, std::uint32_t node) {
        const Cluster& cluster = clusters_[index];
        if (cluster.count <= job_.capacity) {
            job_.tree[node] = {cluster.bounds, static_cast<std::uint32_t>(job_.entries.size()),
                               cluster.count};
            gather(index);
            return;
        }
        const auto firstChild = static_cast<std::uint32_t>(job_.tree.size());
        job_.tree.resize(firstChild + 2);
        job_.tree[node] = {cluster.bounds, 0, 0, firstChild, 2};
        emit(cluster.children[0], firstChild);
        emit(cluster.children[1], firstChild + 1);
    }

    const BvhJob<N>& job_;
    std::vector<Entry<N>> given_;
    std::vector<Cluster> clusters_; ///< First one for each entry.
    std::vector<std::uint32_t> open_;
};

} // namespace

template <int N>
void buildBottomUp(const BvhJob<N>& job) {
    BottomUpBuilder<N>(job).build();
}

template void buildBottomUp(const BvhJob<2>&);
template void buildBottomUp(const BvhJob<3>&);

} // namespace waysmith::spatial
