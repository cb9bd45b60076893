// What the structures that keep their entries in one array share.
#pragma once

#include "base/powers.hpp"
#include "spatial/structure.hpp"

namespace waysmith::spatial {

/// Where some entries lie, and how large they are.
template <int N>
struct Spread {
    Bounds<N> extent{};
    double meanSize = 0;
    std::size_t count = 0;

    explicit Spread(std::span<const Entry<N>> entries) : count(entries.size()) {
        Bounds<N> all;
        for (const Entry<N>& entry : entries)
            all = all.joinedWith(entry.box);
        extent = all;
        // A sample is enough, and the largest are left out so that a few giants do not set it.
        constexpr std::size_t samples = 61;
        std::array<float, samples> sizes{};
        for (std::size_t index = 0; index < samples && count > 0; ++index)
            sizes[index] = entries[index * count / samples].box.longestSide();
        std::ranges::sort(sizes);
        constexpr std::size_t kept = samples * 9 / 10;
        for (const float size : std::span(sizes).first(kept))
            meanSize += static_cast<double>(size) / kept;
    }

    /// Shrinks the extent to where nine in ten lie, if the others are far from there.
    void leaveOutStrays(std::span<const Entry<N>> entries) {
        constexpr std::size_t samples = 61;
        constexpr std::size_t tail = 3;
        if (count < 4 * samples) return;
        Bounds<N> usual;
        for (int axis = 0; axis < N; ++axis) {
            std::array<float, samples> places{};
            for (std::size_t index = 0; index < samples; ++index)
                places[index] = entries[index * count / samples].box.middle(axis);
            std::ranges::sort(places);
            usual.low[axis] = places[tail];
            usual.high[axis] = places[samples - 1 - tail];
        }
        const Bounds<N> fence = usual.grown(usual.longestSide() + 4 * static_cast<float>(meanSize));
        if (fence.holds(extent)) return;
        extent = usual;
        for (const Entry<N>& entry : entries) {
            if (fence.holds(entry.box)) extent = extent.joinedWith(entry.box);
        }
    }

    /// The side of the cells of which this many cover the extent, however thin it is.
    [[nodiscard]] double sideOfCells(double cells) const {
        std::array<double, N> sides{};
        for (int axis = 0; axis < N; ++axis)
            sides[axis] = count > 0 ? extent.side(axis) : 1;
        std::ranges::sort(sides, std::greater());
        double side = 1e-30;
        double volume = 1;
        for (int axes = 1; axes <= N; ++axes) {
            volume *= sides[axes - 1];
            side = std::max(side, rootOf(volume / std::max(cells, 1.0), axes));
        }
        return side;
    }
};

template <int N>
class EntryList : public Structure<N> {
public:
    using Entries = typename Structure<N>::Entries;

    [[nodiscard]] Bounds<N> extent() const final { return allBounds; }
    Entries ordered(std::vector<Entry<N>>& /*scratch*/) const final { return list; }

protected:
    [[nodiscard]] Entries between(std::size_t first, std::size_t end) const {
        return Entries(list).subspan(first, end - first);
    }
    void offerBetween(std::size_t first, std::size_t end, Probe<N>& probe) const {
        for (const Entry<N>& entry : between(first, end))
            probe.offer(entry);
    }
    [[nodiscard]] std::vector<BodyId> bodiesBetween(std::size_t first, std::size_t end) const {
        std::vector<BodyId> bodies;
        for (const Entry<N>& entry : between(first, end))
            bodies.push_back(entry.body);
        return bodies;
    }
    void pairBetween(const Entry<N>& asker, std::size_t first, std::size_t end,
                     Candidates& found) const {
        if (first >= end) return;
        found.tests += end - first;
        for (const Entry<N>& entry : between(first, end)) {
            if (asker.box.overlaps(entry.box)) found.pairs.push_back({asker.body, entry.body});
        }
    }

    std::vector<Entry<N>> list;
    Bounds<N> allBounds;
};

} // namespace waysmith::spatial
