#include "search/cost.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/search/recording.hpp>

namespace waysmith {

void Recording::reset(const Grid& grid) {
    for (const std::size_t tile : touched_) {
        for (const Sweep sweep : {Sweep::Forward, Sweep::Backward}) {
            tracks_[trackIndex(tile, sweep)].marks.clear();
            tracks_[trackIndex(tile, sweep)].leftOpen = 0;
        }
    }
    touched_.clear();
    log_.clear();
    steps_.clear();
    arena_.rewind();
    open_ = 0;
    grid_ = grid;
    tiles_ = Tiles(grid.bounds());
    numbering_ = Numbering(grid.width);
    tracks_.resize(2 * tiles_.count());
}

void Recording::onEvent(const SearchEvent& event) {
    if (isFull() || !grid_.contains(event.cell) || !grid_.contains(event.from)) return;
    const NodeId node = numbering_.nodeOf(event.cell);
    if (event.kind == Kind::Rejected) {
        addRejected(node, costFromCells(event.g), event.sweep);
    } else {
        addChange(event.kind, node, numbering_.nodeOf(event.from), costFromCells(event.g),
                  costFromCells(event.h), event.sweep);
    }
}

void Recording::noteTouched(std::size_t tile) {
    if (track(tile, Sweep::Forward).marks.empty() && track(tile, Sweep::Backward).marks.empty())
        touched_.push_back(tile);
}

std::size_t Recording::bytes() const {
    std::size_t total = arena_.bytes() + log_.indexBytes() + steps_.indexBytes();
    for (const std::size_t tile : touched_)
        total += track(tile, Sweep::Forward).marks.indexBytes() +
                 track(tile, Sweep::Backward).marks.indexBytes();
    return total;
}

const Recording::Mark* Recording::markOf(EventIndex index) const {
    WAYSMITH_ASSERT(index < eventCount());
    const Entry entry = log_[index];
    if ((entry.token & rejectedBit) != 0) return nullptr;
    return &track(tiles_.tileOf(numbering_.cellOf(entry.token & nodeBits)), sweepOf(entry))
                .marks[entry.payload];
}

SearchEvent Recording::event(EventIndex index) const {
    const Entry entry = log_[index];
    const Cell cell = numbering_.cellOf(entry.token & nodeBits);
    if (const Mark* mark = markOf(index)) {
        return {mark->kind(), cell,      numbering_.cellOf(mark->from),
                mark->g(),    mark->h(), mark->sweep()};
    }
    const std::size_t step = stepAt(index);
    const Cell from = step > 0 ? numbering_.cellOf(log_[expansionOf(step)].token & nodeBits) : cell;
    return {Kind::Rejected,
            cell,
            from,
            static_cast<double>(std::bit_cast<float>(entry.payload)) / costOfOneCell,
            0,
            sweepOf(entry)};
}

std::vector<EventIndex> Recording::historyOf(Cell cell) const {
    std::vector<EventIndex> events;
    if (!grid_.contains(cell)) return events;
    const NodeId node = numbering_.nodeOf(cell);
    EventIndex index = 0;
    log_.forEachWhile([&](Entry entry) {
        if ((entry.token & nodeBits) == node) events.push_back(index);
        ++index;
        return true;
    });
    return events;
}

std::size_t Recording::stepAt(EventIndex moment) const {
    std::size_t begun = 0;
    for (std::size_t later = stepCount(); begun < later;) {
        const std::size_t middle = (begun + later) / 2;
        if (steps_[middle].event < moment) {
            begun = middle + 1;
        } else {
            later = middle;
        }
    }
    return begun;
}

} // namespace waysmith
