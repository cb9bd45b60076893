// A uniform grid, made by one counting sort. Each entry is filed once, under its centre, and a
// query looks farther by the largest half size. Those far larger than a cell come last, and meet
// all. Strays, far from the rest, are filed under the nearest cell at the rim.
#include "spatial/ball_lanes.hpp"
#include "spatial/entry_list.hpp"

namespace waysmith::spatial {
namespace {

template <int N>
class UniformGrid final : public EntryList<N> {
    using Base = EntryList<N>;
    using Base::allBounds, Base::list;
    using Place = std::array<std::uint32_t, N>;
    struct Window {
        Place low;
        Place high;
    };

public:
    explicit UniformGrid(double cellSize) : wantedSize_(cellSize) {}

    void rebuild(typename Base::Entries entries, typename Base::Change /*change*/,
                 IndexObserver<N>* observer) override {
        lay(Spread<N>(entries), entries);
        starts_.assign(cellCount_ + 3, 0);
        keys_.resize(entries.size());
        const float largestFiled = 4 * size_;
        float largest = 0;
        for (std::size_t slot = 0; slot < entries.size(); ++slot) {
            const Bounds<N>& box = entries[slot].box;
            const bool fits = box.longestSide() <= largestFiled;
            largest = std::max(largest, fits ? box.longestSide() : 0);
            keys_[slot] = fits ? keyOf(placeOf(box.middle())) : cellCount_;
        }
        for (const std::uint32_t key : keys_)
            ++starts_[key + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        list.resize(entries.size());
        for (std::size_t slot = 0; slot < entries.size(); ++slot)
            list[starts_[keys_[slot] + 1]++] = entries[slot];
        reach_ = largest / 2 + rounding_;
        reportFills(*this, observer);
    }

    void visit(Probe<N>& probe) const override {
        forEachRow(windowOf(probe.bounds), [&](std::uint32_t first, std::uint32_t end) {
            for (std::uint32_t cell = first; cell < end; ++cell) {
                const bool isWorthTesting =
                    !probe.isOnlyBounds && starts_[cell] < starts_[cell + 1];
                if (isWorthTesting || probe.observer != nullptr) {
                    const Bounds<N> box = reachOf(cell);
                    if (!probe.enters(NodeKey{cell}, box, isWorthTesting ? probe.reach(box) : 0))
                        continue;
                }
                this->offerBetween(starts_[cell], starts_[cell + 1], probe);
            }
        });
        this->offerBetween(starts_[cellCount_], list.size(), probe);
    }
    [[nodiscard]] double firstStage() const override { return size_; }

    /// In two passes that hardly branch: list all who share cells, then test the list.
    void pairUp(typename Base::Entries askers, std::optional<std::size_t> ownOffset,
                Candidates& found) const override {
        Meetings meetings; // NOLINT(*-member-init): filling it would cost more than using it.
        std::size_t count = 0;
        forEachRun(
            askers, ownOffset, [&](std::uint32_t asker, std::uint32_t next, std::uint32_t end) {
                do {
                    if (count > batchSize)
                        test(askers, std::span(meetings).first(std::exchange(count, 0)), found);
                    for (std::uint32_t lane = 0; lane < lanes; ++lane)
                        meetings[count + lane] = (std::uint64_t{asker} << 32U | next) + lane;
                    count += std::min(end - next, lanes);
                    next += lanes;
                } while (next < end);
            });
        test(askers, std::span(meetings).first(count), found);
    }

#ifdef WAYSMITH_BALL_LANES
    void noteOnlyBalls() override {
        if (hasBallLanes()) balls_.assign(list);
    }
    bool pairBalls(typename Base::Entries askers, std::optional<std::size_t> ownOffset,
                   const ExactTest& overlap, Candidates& found) const override {
        if (!hasBallLanes()) return false;
        balls_.pairUp(
            askers, [&](const auto& visit) { forEachRun(askers, ownOffset, visit); }, overlap,
            found);
        return true;
    }
#endif

    [[nodiscard]] std::vector<NodeInfo<N>> nodes() const override {
        std::vector<NodeInfo<N>> all{{NodeKey::None, noParent, allBounds, allBounds,
                                      this->bodiesBetween(starts_[cellCount_], list.size())}};
        for (std::uint32_t cell = 0; cell < cellCount_; ++cell) {
            if (starts_[cell] == starts_[cell + 1]) continue;
            all.push_back({NodeKey{cell}, 0, reachOf(cell), cellOf(cell),
                           this->bodiesBetween(starts_[cell], starts_[cell + 1])});
            all[0].bounds = all[0].bounds.joinedWith(all.back().bounds);
        }
        return all;
    }
    [[nodiscard]] std::size_t bytes() const override {
        std::size_t total = bytesOf(list) + bytesOf(starts_) + bytesOf(keys_);
#ifdef WAYSMITH_BALL_LANES
        total += balls_.bytes();
#endif
        return total;
    }

private:
    static constexpr std::uint32_t lanes = 8;
    static constexpr std::size_t batchSize = 1024;
    /// Each is an asker's index above an entry's.
    using Meetings = std::array<std::uint64_t, batchSize + lanes>;

    void lay(Spread<N> spread, typename Base::Entries entries) {
        allBounds = spread.count > 0 ? spread.extent : Bounds<N>{{}, {}};
        spread.leaveOutStrays(entries);
        laid_ = spread.count > 0 ? spread.extent : allBounds;
        const auto count = static_cast<double>(spread.count);
        const double fitting = std::max(spread.meanSize / 2, spread.sideOfCells(count / 2));
        size_ =
            static_cast<float>(wantedSize_ > 0 ? std::max(std::min(wantedSize_, maxCoordinate),
                                                          spread.sideOfCells(8 * count + 65'536))
                                               : fitting);
        perSize_ = 1 / size_;
        cellCount_ = 1;
        rounding_ = 0;
        for (int axis = 0; axis < N; ++axis) {
            counts_[axis] = static_cast<std::uint32_t>(laid_.side(axis) * perSize_) + 1;
            lastPlace_[axis] = static_cast<float>(counts_[axis] - 1);
            cellCount_ *= counts_[axis];
            rounding_ = std::max(
                {rounding_, std::abs(laid_.low[axis]) * 1e-6F, std::abs(laid_.high[axis]) * 1e-6F});
        }
    }

    [[nodiscard]] Place placeOf(const typename Bounds<N>::Corner& point) const {
        Place place{};
        for (int axis = 0; axis < N; ++axis) {
            const float cells = (point[axis] - laid_.low[axis]) * perSize_;
            const float onGrid = cells > 0 ? cells : 0;
            place[axis] = static_cast<int>(onGrid < lastPlace_[axis] ? onGrid : lastPlace_[axis]);
        }
        return place;
    }
    [[nodiscard]] std::uint32_t keyOf(const Place& place) const {
        std::uint32_t key = place[N - 1];
        for (int axis = N - 2; axis >= 0; --axis)
            key = key * counts_[axis] + place[axis];
        return key;
    }
    [[nodiscard]] Bounds<N> cellOf(std::uint32_t key) const {
        Bounds<N> box;
        for (int axis = 0; axis < N; key /= counts_[axis++]) {
            box.low[axis] = laid_.low[axis] + static_cast<float>(key % counts_[axis]) * size_;
            box.high[axis] = box.low[axis] + size_;
        }
        return box;
    }

    /// It holds all of the cell's entries.
    [[nodiscard]] Bounds<N> reachOf(std::uint32_t key) const {
        Bounds<N> box = cellOf(key).grown(reach_ + rounding_);
        for (int axis = 0; axis < N; key /= counts_[axis++]) {
            const std::uint32_t place = key % counts_[axis];
            if (place == 0) box.low[axis] = std::min(box.low[axis], allBounds.low[axis]);
            if (place + 1 == counts_[axis])
                box.high[axis] = std::max(box.high[axis], allBounds.high[axis]);
        }
        return box;
    }

    /// The cells that may hold entries which touch the box.
    [[nodiscard]] Window windowOf(const Bounds<N>& box) const {
        const Bounds<N> centres = box.grown(reach_);
        return {placeOf(centres.low), placeOf(centres.high)};
    }

    /// Calls `visit(first, end)` with the cells of each row.
    template <class Visit>
    void forEachRow(Window window, const Visit& visit) const {
        const std::uint32_t width = window.high[0] - window.low[0] + 1;
        const std::uint32_t stride = counts_[0];
        const std::uint32_t sheets = N == 3 ? window.high[N - 1] - window.low[N - 1] + 1 : 1;
        for (std::uint32_t sheet = 0; sheet < sheets; ++sheet) {
            std::uint32_t key = keyOf(window.low) + sheet * stride * counts_[1];
            for (std::uint32_t row = window.low[1]; row <= window.high[1]; ++row, key += stride)
                visit(key, key + width);
        }
    }

    /// Calls `visit(asker, first, end)` with each stretch of entries that an asker may touch.
    template <class Visit>
    void forEachRun(typename Base::Entries askers, std::optional<std::size_t> ownOffset,
                    const Visit& visit) const {
        const std::uint32_t* starts = starts_.data();
        const std::uint32_t firstGiant = starts[cellCount_];
        const bool hasGiants = firstGiant < list.size();
        // Worked out in a loop of their own, which the compiler can do four at a time.
        std::array<Window, mostAskers> windows;
        for (std::size_t asker = 0; asker < askers.size(); ++asker)
            windows[asker] = windowOf(askers[asker].box);
        for (std::size_t asker = 0; ownOffset && asker < askers.size(); ++asker)
            windows[asker].low[N - 1] = placeOf(askers[asker].box.middle())[N - 1];
        for (std::uint32_t asker = 0; asker < askers.size(); ++asker) {
            const auto after = static_cast<std::uint32_t>(ownOffset ? *ownOffset + asker + 1 : 0);
            const auto meet = [&](std::uint32_t firstCell, std::uint32_t endCell) {
                visit(asker, std::min(std::max(starts[firstCell], after), starts[endCell]),
                      starts[endCell]);
            };
            if (after <= firstGiant) forEachRow(windows[asker], meet);
            if (hasGiants) meet(cellCount_, cellCount_ + 1);
        }
    }

    void test(typename Base::Entries askers, std::span<std::uint64_t> meetings,
              Candidates& found) const {
        found.tests += meetings.size();
        std::size_t kept = 0;
        for (const std::uint64_t meeting : meetings) {
            meetings[kept] = meeting;
            kept +=
                askers[meeting >> 32U].box.overlaps(list[static_cast<std::uint32_t>(meeting)].box)
                    ? 1
                    : 0;
        }
        const std::size_t before = found.pairs.size();
        found.pairs.resize(before + kept);
        std::ranges::transform(meetings.first(kept), found.pairs.data() + before,
                               [&](std::uint64_t meeting) {
                                   return BodyPair{askers[meeting >> 32U].body,
                                                   list[static_cast<std::uint32_t>(meeting)].body};
                               });
    }

    double wantedSize_;
    Bounds<N> laid_; ///< What the cells cover.
    float size_ = 1;
    float perSize_ = 1;
    float reach_ = 0;
    float rounding_ = 0; ///< More than floats can be out by, this far from the origin.
    Place counts_{};
    typename Bounds<N>::Corner lastPlace_{};
    std::uint32_t cellCount_ = 0;
    std::vector<std::uint32_t>
        starts_; ///< Of each cell's entries, then of the giants, then the end.
    std::vector<std::uint32_t> keys_;
#ifdef WAYSMITH_BALL_LANES
    BallLanes<N> balls_;
#endif
};

} // namespace

template <int N>
StructurePtr<N> makeGrid(const IndexSettings& settings) {
    return std::make_unique<UniformGrid<N>>(settings.cellSize);
}

template StructurePtr<2> makeGrid(const IndexSettings&);
template StructurePtr<3> makeGrid(const IndexSettings&);

} // namespace waysmith::spatial
