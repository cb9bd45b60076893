#include <waysmith/tools/explain/moment.hpp>

namespace waysmith {
namespace {

using Mark = Recording::Mark;

constexpr std::size_t cellsInTile = std::size_t{chunkSide} * chunkSide;
/// How many events ahead the order of ties is looked up: a few thousand rows of the open list.
constexpr EventIndex lookAhead = 30'000;
constexpr EventIndex never = ~EventIndex{0};

struct Waiting {
    double key;
    EventIndex expandedAt;
    std::uint32_t cell; ///< An index into the list of cells.
};

/// Gathers the open cells of one track after another.
class OpenCells {
public:
    OpenCells(EventIndex position, OpenOrder order) : position_(position), order_(order) {}

    template <class Add>
    void gather(const Recording::Track& track, const Add& add) {
        if (track.marks.empty() || track.marks[0].event >= position_) return;
        if (track.marks.back().event < position_ && track.leftOpen == 0) return;
        std::array<std::uint64_t, cellsInTile / 64> isOpen{};
        track.marks.forEachWhile([&](const Mark& mark) {
            const std::size_t offset = mark.offset();
            if (mark.event < position_) {
                slots_[offset] = {&mark, never};
                const std::uint64_t bit = std::uint64_t{1} << offset % 64;
                isOpen[offset / 64] =
                    mark.isClosed() ? isOpen[offset / 64] & ~bit : isOpen[offset / 64] | bit;
            } else if (mark.isClosed() && mark.event < position_ + lookAhead) {
                slots_[offset].expandedAt = std::min(slots_[offset].expandedAt, mark.event);
            }
            return mark.event < position_ + lookAhead;
        });
        for (std::size_t word = 0; word < isOpen.size(); ++word) {
            for (std::uint64_t bits = isOpen[word]; bits != 0; bits &= bits - 1) {
                const auto [mark, expandedAt] = slots_[word * 64 + std::countr_zero(bits)];
                const double key = mark->h() + (order_ == OpenOrder::ByF ? mark->g() : 0);
                waiting.push_back({order_ == OpenOrder::ByRank ? 0 : key, expandedAt,
                                   static_cast<std::uint32_t>(waiting.size())});
                add(*mark);
            }
        }
    }

    std::vector<Waiting> waiting;

private:
    struct Slot {
        const Mark* mark = nullptr;
        EventIndex expandedAt = never;
    };

    EventIndex position_;
    OpenOrder order_;
    std::vector<Slot> slots_{cellsInTile};
};

} // namespace

int Moment::openCount() const {
    int open = recording_->openAfter(step());
    for (EventIndex later = position_; later < recording_->endOf(step()); ++later) {
        const Mark* mark = recording_->markOf(later);
        if (mark != nullptr && mark->kind() != SearchEvent::Kind::Improved) --open;
    }
    return open;
}

std::optional<SeenCell> Moment::current() const {
    if (step() == 0) return std::nullopt;
    const EventIndex expansion = recording_->expansionOf(step());
    return seen(recording_->event(expansion).cell, *recording_->markOf(expansion));
}

SeenCell Moment::seen(Cell cell, const Mark& mark) const {
    return {cell,
            {mark.isClosed(), recording_->numbering().cellOf(mark.from), mark.g(), mark.h()},
            mark.sweep()};
}

const Mark* Moment::markAt(Cell cell, Sweep sweep) const {
    if (!recording_->grid().contains(cell)) return nullptr;
    const Recording::Track& track = recording_->track(recording_->tiles().tileOf(cell), sweep);
    if (track.marks.empty()) return nullptr;
    Table& table = tables_[&track];
    if (table.empty()) {
        table.resize(cellsInTile);
        std::uint32_t count = 0;
        track.marks.forEachWhile([&](const Mark& mark) {
            if (mark.event < position_) table[mark.offset()] = ++count;
            return mark.event < position_;
        });
    }
    const std::uint32_t latest = table[Recording::Tiles::offsetOf(cell)];
    return latest > 0 ? &track.marks[latest - 1] : nullptr;
}

std::optional<SeenCell> Moment::at(Cell cell, Sweep sweep) const {
    const Mark* mark = markAt(cell, sweep);
    return mark != nullptr ? std::optional(seen(cell, *mark)) : std::nullopt;
}

std::optional<SeenCell> Moment::at(Cell cell) const {
    const auto forward = at(cell, Sweep::Forward);
    return forward ? forward : at(cell, Sweep::Backward);
}

std::vector<SeenCell> Moment::reachedIn(CellRect area) const {
    std::vector<SeenCell> cells;
    for (const std::size_t tile : recording_->tiles().touching(std::array{area})) {
        const CellRect bounds = recording_->tiles().boundsOf(tile);
        for (const Sweep sweep : {Sweep::Forward, Sweep::Backward}) {
            recording_->track(tile, sweep).marks.forEachWhile([&](const Mark& mark) {
                const Cell cell = mark.cellIn(bounds);
                if (area.contains(cell) && markAt(cell, sweep) == &mark)
                    cells.push_back(seen(cell, mark));
                return mark.event < position_;
            });
        }
    }
    return cells;
}

std::vector<Cell> Moment::routeBack(SeenCell from) const {
    std::vector<Cell> cells{from.cell};
    // The bound matters only if a plugin's parents run in a circle.
    while (from.visit.parent != from.cell && cells.size() <= position_) {
        const auto parent = at(from.visit.parent, from.sweep);
        if (!parent) break;
        from = *parent;
        cells.push_back(from.cell);
    }
    return cells;
}

std::vector<SeenCell> Moment::childrenOf(const SeenCell& parent, std::size_t most) const {
    // A child is offered by the parent's own expansion or, in Theta*, by another child's.
    std::vector<SeenCell> children;
    const auto addOfferedBy = [&](Cell cell) {
        const Mark* expansion = markAt(cell, parent.sweep);
        if (expansion == nullptr || !expansion->isClosed()) return;
        const EventIndex end =
            std::min(position_, recording_->endOf(recording_->stepAt(expansion->event + 1)));
        for (EventIndex index = expansion->event + 1; index < end && children.size() < most;
             ++index) {
            const auto child = at(recording_->event(index).cell, parent.sweep);
            if (!child || child->visit.parent != parent.cell || child->cell == parent.cell)
                continue;
            if (std::ranges::count(children, child->cell, &SeenCell::cell) == 0)
                children.push_back(*child);
        }
    };
    addOfferedBy(parent.cell);
    for (std::size_t next = 0; next < children.size(); ++next) // NOLINT(*-loop-convert): it grows.
        addOfferedBy(children[next].cell);
    return children;
}

std::vector<SeenCell> Moment::openList(OpenOrder order) const {
    OpenCells open(position_, order);
    std::vector<SeenCell> unsorted;
    for (const std::size_t tile : recording_->touchedTiles()) {
        const CellRect area = recording_->tiles().boundsOf(tile);
        for (const Sweep sweep : {Sweep::Forward, Sweep::Backward})
            open.gather(recording_->track(tile, sweep), [&](const Mark& mark) {
                unsorted.push_back(seen(mark.cellIn(area), mark));
            });
    }
    std::vector<Waiting>& waiting = open.waiting;
    // Ties, to within the rounding of h, go as the search really broke them.
    std::ranges::sort(waiting, {}, &Waiting::key);
    const auto differ = [](const Waiting& a, const Waiting& b) {
        return b.key - a.key > 2e-7 * b.key;
    };
    for (auto first = waiting.begin(); first != waiting.end();) {
        auto last = std::adjacent_find(first, waiting.end(), differ);
        if (last != waiting.end()) ++last;
        std::ranges::sort(first, last, {}, [](const Waiting& each) {
            return std::pair(each.expandedAt, each.cell);
        });
        first = last;
    }
    std::vector<SeenCell> cells;
    cells.reserve(waiting.size());
    for (const Waiting& each : waiting)
        cells.push_back(unsorted[each.cell]);
    return cells;
}

} // namespace waysmith
