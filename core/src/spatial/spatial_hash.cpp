// A spatial hash: each entry is filed under every cell that it touches, in a table with no edges.
#include "spatial/entry_list.hpp"

#include <bit>
#include <map>

namespace waysmith::spatial {
namespace {

template <int N>
class SpatialHash final : public EntryList<N> {
    using Base = EntryList<N>;
    using Base::allBounds, Base::list;
    using Place = std::array<std::int32_t, N>;

public:
    explicit SpatialHash(double cellSize) : wantedSize_(cellSize) {}

    void rebuild(typename Base::Entries entries, typename Base::Change /*change*/,
                 IndexObserver<N>* observer) override {
        const Spread<N> spread(entries);
        allBounds = spread.extent;
        const double fitting = spread.meanSize > 1e-5 * allBounds.longestSide()
                                   ? 3 * spread.meanSize
                                   : std::max(3 * spread.meanSize, typicalGap(entries));
        size_ = std::clamp(wantedSize_ > 0 ? wantedSize_ : fitting, 1e-20, maxCoordinate);
        perSize_ = 1 / size_;
        list.clear();
        giants_.clear();
        unsorted_.clear();
        for (const Entry<N>& entry : entries) {
            if (cellsUnder(entry.box) > mostCellsForOne) {
                giants_.push_back(entry);
                continue;
            }
            forEachCell(entry.box, [&](const Place& place) {
                unsorted_.push_back({place, entry});
            });
        }
        starts_.assign(std::bit_ceil(unsorted_.size() + 1) + 2, 0);
        for (const Filing& filing : unsorted_)
            ++starts_[bucketOf(filing.place) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        filings_.resize(unsorted_.size());
        for (const Filing& filing : unsorted_)
            filings_[starts_[bucketOf(filing.place) + 1]++] = filing;
        for (const Filing& filing : filings_) {
            if (filing.place == placeOf(filing.entry.box.low)) list.push_back(filing.entry);
        }
        list.insert(list.end(), giants_.begin(), giants_.end());
        reportFills(*this, observer);
    }

    void visit(Probe<N>& probe) const override {
        if (cellsUnder(probe.bounds) > static_cast<double>(list.size()) + mostCellsForOne) {
            probe.enters(NodeKey::None, allBounds, 0);
            this->offerBetween(0, list.size(), probe);
            return;
        }
        const Place first = placeOf(probe.bounds.low);
        forEachCell(probe.bounds, [&](const Place& place) {
            if (probe.observer != nullptr) probe.enters(keyOf(place), cellOf(place), 0);
            for (const Filing& filing : bucketFor(place)) {
                // Of the cells that the two share, only the first offers the entry.
                const Place own = placeOf(filing.entry.box.low);
                bool isFirst = true;
                for (int axis = 0; axis < N; ++axis)
                    isFirst = isFirst && filing.place[axis] == place[axis] &&
                              std::max(own[axis], first[axis]) == place[axis];
                if (isFirst) probe.offer(filing.entry);
            }
        });
        for (const Entry<N>& giant : giants_)
            probe.offer(giant);
    }
    [[nodiscard]] double firstStage() const override { return size_; }

    [[nodiscard]] std::vector<NodeInfo<N>> nodes() const override {
        std::map<Place, std::vector<BodyId>> cells;
        for (const Filing& filing : filings_)
            cells[filing.place].push_back(filing.entry.body);
        std::vector<NodeInfo<N>> all{
            {NodeKey::None, noParent, allBounds, allBounds,
             this->bodiesBetween(list.size() - giants_.size(), list.size())}};
        for (auto& [place, bodies] : cells) {
            all.push_back({keyOf(place), 0, cellOf(place), cellOf(place), std::move(bodies)});
            all[0].bounds = all[0].bounds.joinedWith(all.back().bounds);
        }
        return all;
    }
    [[nodiscard]] std::size_t bytes() const override {
        return bytesOf(list) + bytesOf(giants_) + bytesOf(filings_) + bytesOf(unsorted_) +
               bytesOf(starts_);
    }

private:
    static constexpr double mostCellsForOne = 64;

    struct Filing {
        Place place{};
        Entry<N> entry{};
    };

    /// For points, which have no size to go by: from how near a few lie to each other. So neither
    /// far-away ones count, nor the space between clusters.
    static double typicalGap(typename Base::Entries entries) {
        constexpr std::size_t samples = 31;
        const auto sample = [&](std::size_t index) {
            const auto middle = entries[index * entries.size() / samples].box.middle();
            return Bounds<N>{middle, middle};
        };
        std::array<float, samples> gaps{};
        for (std::size_t one = 0; one < samples && !entries.empty(); ++one) {
            for (std::size_t other = 0; other < samples; ++other) {
                const float gap = sample(one).joinedWith(sample(other)).longestSide();
                if (gap > 0 && (gaps[one] == 0 || gap < gaps[one])) gaps[one] = gap;
            }
        }
        std::ranges::sort(gaps);
        return 2 * gaps[samples / 2] * rootOf(samples / static_cast<double>(entries.size() + 1), N);
    }

    /// Rounded down, for negative numbers too. What is very far away shares the last cell.
    [[nodiscard]] Place placeOf(const typename Bounds<N>::Corner& point) const {
        constexpr double farthest = 1e9;
        Place place{};
        for (int axis = 0; axis < N; ++axis) {
            const double cells = std::clamp(point[axis] * perSize_, -farthest, farthest);
            place[axis] = static_cast<std::int32_t>(cells);
            place[axis] -= place[axis] > cells ? 1 : 0;
        }
        return place;
    }
    [[nodiscard]] Bounds<N> cellOf(const Place& place) const {
        Bounds<N> box;
        for (int axis = 0; axis < N; ++axis) {
            box.low[axis] = static_cast<float>(place[axis] * size_);
            box.high[axis] = static_cast<float>((place[axis] + 1) * size_);
        }
        return box;
    }
    [[nodiscard]] double cellsUnder(const Bounds<N>& box) const {
        const Place low = placeOf(box.low);
        const Place high = placeOf(box.high);
        double cells = 1;
        for (int axis = 0; axis < N; ++axis)
            cells *= high[axis] - low[axis] + 1;
        return cells;
    }
    template <class Visit>
    void forEachCell(const Bounds<N>& box, const Visit& visit) const {
        const Place low = placeOf(box.low);
        const Place high = placeOf(box.high);
        for (Place place = low; place[N - 1] <= high[N - 1];) {
            visit(place);
            for (int axis = 0; ++place[axis] > high[axis] && axis + 1 < N; ++axis)
                place[axis] = low[axis];
        }
    }

    /// Cells side by side get buckets side by side, which spares the cache.
    [[nodiscard]] std::size_t bucketOf(const Place& place) const {
        std::uint64_t hash = 0;
        for (int axis = 1; axis < N; ++axis)
            hash = (hash + static_cast<std::uint32_t>(place[axis])) * 0x9e37'79b9'7f4a'7c15U;
        return ((hash >> 32U) + static_cast<std::uint32_t>(place[0])) & (starts_.size() - 3);
    }
    [[nodiscard]] std::span<const Filing> bucketFor(const Place& place) const {
        const std::size_t bucket = bucketOf(place);
        return {filings_.data() + starts_[bucket], filings_.data() + starts_[bucket + 1]};
    }
    [[nodiscard]] NodeKey keyOf(const Place& place) const {
        const auto bucket = bucketFor(place);
        const auto first = std::ranges::find(bucket, place, &Filing::place);
        return first != bucket.end() ? static_cast<NodeKey>(&*first - filings_.data())
                                     : NodeKey::None;
    }

    double wantedSize_;
    double size_ = 1;
    double perSize_ = 1;
    std::vector<Filing> filings_; ///< By bucket.
    std::vector<Filing> unsorted_;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry<N>> giants_; ///< They touch too many cells to be filed, and meet every query.
};

} // namespace

template <int N>
StructurePtr<N> makeHash(const IndexSettings& settings) {
    return std::make_unique<SpatialHash<N>>(settings.cellSize);
}

template StructurePtr<2> makeHash(const IndexSettings&);
template StructurePtr<3> makeHash(const IndexSettings&);

} // namespace waysmith::spatial
