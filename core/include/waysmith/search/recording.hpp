// Every event of a search, kept so that any moment of it can be shown without running it again.
//
// The log holds each event in 8 bytes. An event that changes a cell also leaves a mark in the list
// of that cell's tile, so the state of a tile at any moment is the last mark for each of its cells.
#pragma once

#include <waysmith/base/slab_list.hpp>
#include <waysmith/grid/grid.hpp>
#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/layer.hpp>
#include <waysmith/search/numbering.hpp>
#include <waysmith/search/observer.hpp>

#include <bit>

namespace waysmith {

/// An event's place in a recording. As a moment, it is the number of events that have happened.
using EventIndex = std::uint32_t;

class Recording final : public SearchObserver {
public:
    using Kind = SearchEvent::Kind;
    using Tiles = Tiling<chunkSide>;

    /// About half a gigabyte. Later events are left out.
    static constexpr std::size_t maxEvents = 32'000'000;

    /// 20 bytes: g gives up the last 16 bits of a double, and still has eleven digits.
    class Mark {
    public:
        Mark(EventIndex index, Kind kind, NodeId parent, Cost g, Cost h, std::size_t offset,
             Sweep sweep)
            : event(index),
              from(parent),
              h_(static_cast<float>(h)),
              packed_(std::bit_cast<Halves>(
                  (std::bit_cast<std::uint64_t>(static_cast<double>(g)) & ~lowBits) | offset |
                  static_cast<unsigned>(kind) << kindShift |
                  static_cast<unsigned>(sweep) << sweepShift)) {}

        [[nodiscard]] std::size_t offset() const { return packed() & ((1U << kindShift) - 1); }
        [[nodiscard]] Kind kind() const { return static_cast<Kind>(packed() >> kindShift & 7U); }
        [[nodiscard]] Sweep sweep() const {
            return static_cast<Sweep>(packed() >> sweepShift & 1U);
        }
        [[nodiscard]] bool isClosed() const { return kind() == Kind::Expanded; }
        [[nodiscard]] Cell cellIn(CellRect tile) const {
            return {tile.left + static_cast<int>(offset() % chunkSide),
                    tile.top + static_cast<int>(offset() / chunkSide)};
        }
        /// Both in cells.
        [[nodiscard]] double g() const {
            return std::bit_cast<double>(packed() & ~lowBits) / costOfOneCell;
        }
        [[nodiscard]] double h() const { return static_cast<double>(h_) / costOfOneCell; }

        EventIndex event;
        NodeId from;

    private:
        using Halves = std::array<std::uint32_t, 2>;
        static constexpr std::uint64_t lowBits = 0xffff;
        static constexpr unsigned kindShift = 12;
        static constexpr unsigned sweepShift = 15;

        [[nodiscard]] std::uint64_t packed() const { return std::bit_cast<std::uint64_t>(packed_); }

        float h_;
        Halves packed_;
    };

    /// The marks of one sweep in one tile, oldest first.
    struct Track {
        detail::SlabList<Mark, 12> marks;
        int leftOpen = 0;
    };

    /// Forgets the last search, and keeps its memory.
    void reset(const Grid& grid);

    void onEvent(const SearchEvent& event) override;

    /// The engine's way in. It stops asking once the recording is full.
    void addRejected(NodeId node, Cost g, Sweep sweep) {
        log_.add(arena_, {tokenOf(node, sweep) | rejectedBit,
                          std::bit_cast<std::uint32_t>(static_cast<float>(g))});
    }
    void addChange(Kind kind, NodeId node, NodeId from, Cost g, Cost h, Sweep sweep) {
        const Cell cell = numbering_.cellOf(node);
        const auto event = static_cast<EventIndex>(log_.size());
        const std::size_t tile = tiles_.tileOf(cell);
        Track& own = tracks_[trackIndex(tile, sweep)];
        if (own.marks.empty()) [[unlikely]]
            noteTouched(tile);
        log_.add(arena_, {tokenOf(node, sweep), static_cast<std::uint32_t>(own.marks.size())});
        own.marks.add(arena_, {event, kind, from, g, h, Tiles::offsetOf(cell), sweep});
        const int opened = kind == Kind::Expanded ? -1 : static_cast<int>(kind != Kind::Improved);
        own.leftOpen += opened;
        if (kind == Kind::Expanded) steps_.add(arena_, {event, open_});
        open_ += opened;
    }
    [[nodiscard]] bool isFull() const { return log_.size() >= maxEvents; }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Tiles& tiles() const { return tiles_; }
    [[nodiscard]] const Numbering& numbering() const { return numbering_; }
    /// What this search uses, leaving out the table of tiles.
    [[nodiscard]] std::size_t bytes() const;

    [[nodiscard]] EventIndex eventCount() const { return static_cast<EventIndex>(log_.size()); }
    /// A rejected event's `g` has seven digits, and its `h` is not kept.
    [[nodiscard]] SearchEvent event(EventIndex index) const;
    /// Null for a rejected event.
    [[nodiscard]] const Mark* markOf(EventIndex index) const;
    /// Every event of a cell, rejected ones too.
    [[nodiscard]] std::vector<EventIndex> historyOf(Cell cell) const;

    /// A step is one expansion with the neighbours that it tries. They count from 1.
    [[nodiscard]] std::size_t stepCount() const { return steps_.size(); }
    [[nodiscard]] EventIndex expansionOf(std::size_t step) const { return steps_[step - 1].event; }
    /// The moment when a step is complete. Step 0 only opens the start.
    [[nodiscard]] EventIndex endOf(std::size_t step) const {
        return step < stepCount() ? steps_[step].event : eventCount();
    }
    /// The last step that has begun by a moment.
    [[nodiscard]] std::size_t stepAt(EventIndex moment) const;
    [[nodiscard]] int openAfter(std::size_t step) const {
        return step < stepCount() ? steps_[step].openBefore : open_;
    }

    [[nodiscard]] std::span<const std::size_t> touchedTiles() const { return touched_; }
    [[nodiscard]] const Track& track(std::size_t tile, Sweep sweep) const {
        return tracks_[trackIndex(tile, sweep)];
    }

private:
    Recording* asRecording() override { return this; }

    struct Entry {
        std::uint32_t token;   ///< The node, and the two bits below.
        std::uint32_t payload; ///< The mark's place in its track, or a rejected g as a float.
    };
    struct Step {
        EventIndex event;
        int openBefore;
    };

    static constexpr std::uint32_t rejectedBit = 1U << 31U;
    static constexpr std::uint32_t backwardBit = 1U << 30U;
    static constexpr std::uint32_t nodeBits = backwardBit - 1;

    static std::uint32_t tokenOf(NodeId node, Sweep sweep) {
        return sweep == Sweep::Forward ? node : node | backwardBit;
    }
    static Sweep sweepOf(Entry entry) {
        return (entry.token & backwardBit) != 0 ? Sweep::Backward : Sweep::Forward;
    }
    static std::size_t trackIndex(std::size_t tile, Sweep sweep) {
        return 2 * tile + static_cast<std::size_t>(sweep);
    }
    void noteTouched(std::size_t tile);

    Grid grid_;
    Tiles tiles_;
    Numbering numbering_;
    detail::Arena arena_;
    detail::SlabList<Entry, 128> log_;
    detail::SlabList<Step, 32> steps_;
    std::vector<Track> tracks_;
    std::vector<std::size_t> touched_;
    int open_ = 0;
};

template <>
struct detail::Inside<SearchObserver> {
    /// Null for any other observer. A game's own may be built without run-time types.
    static Recording* asRecording(SearchObserver& observer) { return observer.asRecording(); }
};

} // namespace waysmith
