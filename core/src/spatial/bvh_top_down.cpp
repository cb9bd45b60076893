#include "spatial/bvh_builders.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class TopDownBuilder {
public:
    TopDownBuilder(const BvhJob<N>& job, BvhBuild rule) : job_(job), rule_(rule) {}

    void split(std::uint32_t index, int depth) {
        // Lopsided splits could go on for ever, and medians cannot.
        constexpr int deepestSah = 48;
        const auto node = job_.tree[index];
        if (node.entryCount <= job_.capacity) return;
        const auto entries = std::span(job_.entries).subspan(node.firstEntry, node.entryCount);
        Bounds<N> centres;
        for (const Entry<N>& entry : entries)
            centres = centres.joinedWith({entry.box.middle(), entry.box.middle()});
        candidates_.clear();
        std::uint32_t left = rule_ == BvhBuild::Sah && depth < deepestSah
                                 ? splitBySah(entries, centres, node.bounds)
                                 : 0;
        const bool isByMedian = left == 0;
        if (isByMedian) left = splitByMedian(entries, centres.longestAxis());

        const auto firstChild = static_cast<std::uint32_t>(job_.tree.size());
        const std::array parts{boundsOfAll<N>(entries.first(left)),
                               boundsOfAll<N>(entries.subspan(left))};
        job_.tree.push_back({parts[0], node.firstEntry, left});
        job_.tree.push_back({parts[1], node.firstEntry + left, node.entryCount - left});
        job_.tree[index] = {node.bounds, node.firstEntry, 0, firstChild, 2};
        if (job_.observer != nullptr) {
            const int axis = centres.longestAxis();
            if (isByMedian)
                candidates_ = {{costOf(parts[0], left, node.bounds) +
                                    costOf(parts[1], node.entryCount - left, node.bounds),
                                axis, entries[left].box.middle(axis)}};
            job_.observer->onBuild({BuildStep<N>::Kind::Split,
                                    node.bounds,
                                    node.entryCount,
                                    depth,
                                    {parts[0], parts[1]},
                                    candidates_});
        }
        split(firstChild, depth + 1);
        split(firstChild + 1, depth + 1);
    }

private:
    static constexpr int binCount = 12;

    /// The tests that a ray which meets the parent can expect in this part.
    static float costOf(const Bounds<N>& part, std::uint32_t count, const Bounds<N>& parent) {
        return parent.surface() > 0 ? part.surface() / parent.surface() * static_cast<float>(count)
                                    : 0;
    }

    static std::uint32_t splitByMedian(std::span<Entry<N>> entries, int axis) {
        const auto half = static_cast<std::uint32_t>(entries.size() / 2);
        std::ranges::nth_element(entries, entries.begin() + half, {},
                                 [axis](const Entry<N>& entry) {
                                     return std::pair(entry.box.middle(axis), entry.body);
                                 });
        return half;
    }

    /// Returns how many go left; 0 if no plane parts them.
    std::uint32_t splitBySah(std::span<Entry<N>> entries, const Bounds<N>& centres,
                             const Bounds<N>& parent) {
        const auto binOf = [&](const Entry<N>& entry, int axis) {
            const float share = (entry.box.middle(axis) - centres.low[axis]) / centres.side(axis);
            return std::min(static_cast<int>(share * binCount), binCount - 1);
        };
        std::tuple<float, int, int> best{HUGE_VALF, 0, 0};
        for (int axis = 0; axis < N; ++axis) {
            if (centres.side(axis) <= 0) continue;
            std::array<Bounds<N>, binCount> boxes;
            std::array<std::uint32_t, binCount> counts{};
            for (const Entry<N>& entry : entries) {
                const int bin = binOf(entry, axis);
                boxes[bin] = boxes[bin].joinedWith(entry.box);
                ++counts[bin];
            }
            std::array<Bounds<N>, binCount> beyond = boxes;
            for (int bin = binCount - 2; bin > 0; --bin)
                beyond[bin] = beyond[bin].joinedWith(beyond[bin + 1]);
            Bounds<N> before;
            std::uint32_t left = 0;
            for (int plane = 1; plane < binCount; ++plane) {
                if (counts[plane - 1] == 0) continue; // It would part them as the plane before did.
                before = before.joinedWith(boxes[plane - 1]);
                left += counts[plane - 1];
                const float cost =
                    costOf(before, left, parent) +
                    costOf(beyond[plane], static_cast<std::uint32_t>(entries.size()) - left,
                           parent);
                best = std::min(best, {cost, axis, plane});
                if (job_.observer != nullptr)
                    candidates_.push_back(
                        {cost, axis,
                         centres.low[axis] +
                             centres.side(axis) * static_cast<float>(plane) / binCount});
            }
        }
        if (std::get<2>(best) == 0) return 0;
        const auto right =
            std::partition(entries.begin(), entries.end(), [&](const Entry<N>& entry) {
                return binOf(entry, std::get<1>(best)) < std::get<2>(best);
            });
        return static_cast<std::uint32_t>(right - entries.begin());
    }

    const BvhJob<N>& job_;
    BvhBuild rule_;
    std::vector<typename BuildStep<N>::Candidate> candidates_;
};

} // namespace

template <int N>
void buildTopDown(const BvhJob<N>& job, BvhBuild rule) {
    job.tree = {{boundsOfAll<N>(job.entries), 0, static_cast<std::uint32_t>(job.entries.size())}};
    TopDownBuilder<N>(job, rule).split(0, 0);
    // Which entries share a leaf is fixed, but their order would depend on the standard library.
    for (const auto& node : job.tree)
        std::ranges::sort(std::span(job.entries).subspan(node.firstEntry, node.entryCount), {},
                          &Entry<N>::body);
}

template void buildTopDown(const BvhJob<2>&, BvhBuild);
template void buildTopDown(const BvhJob<3>&, BvhBuild);

} // namespace waysmith::spatial
