// A recorded search as it stood after some number of its events.
#pragma once

#include <waysmith/search/path_finder.hpp>
#include <waysmith/search/recording.hpp>

#include <unordered_map>

namespace waysmith {

struct SeenCell {
    Cell cell{};
    Visit visit{};
    Sweep sweep = Sweep::Forward;
};

/// What a search sorts its open list by. A speed-up's order is known only from what it did.
enum class OpenOrder : std::uint8_t { ByF, ByH, ByRank };

/// Costs nothing to make. It reads a tile's marks when it is first asked about that tile, so it is
/// for one thread. The recording must outlive it.
class Moment {
public:
    Moment(const Recording& recording, EventIndex position)
        : recording_(&recording), position_(position) {}

    [[nodiscard]] EventIndex position() const { return position_; }
    [[nodiscard]] std::size_t step() const { return recording_->stepAt(position_); }
    [[nodiscard]] int openCount() const;
    /// The cell that was expanded last.
    [[nodiscard]] std::optional<SeenCell> current() const;

    [[nodiscard]] std::optional<SeenCell> at(Cell cell, Sweep sweep) const;
    /// The forward sweep's, if both have reached the cell.
    [[nodiscard]] std::optional<SeenCell> at(Cell cell) const;
    /// With any that both sweeps have reached listed twice.
    [[nodiscard]] std::vector<SeenCell> reachedIn(CellRect area) const;
    /// The cell, its parent, and so on back to a start.
    [[nodiscard]] std::vector<Cell> routeBack(SeenCell from) const;
    /// The cells whose parent it is.
    [[nodiscard]] std::vector<SeenCell> childrenOf(const SeenCell& parent, std::size_t most) const;
    /// The next to be expanded first.
    [[nodiscard]] std::vector<SeenCell> openList(OpenOrder order) const;

private:
    /// For each cell of a tile, 1 + the place of its latest mark, or 0.
    using Table = std::vector<std::uint32_t>;

    [[nodiscard]] const Recording::Mark* markAt(Cell cell, Sweep sweep) const;
    [[nodiscard]] SeenCell seen(Cell cell, const Recording::Mark& mark) const;

    const Recording* recording_;
    EventIndex position_;
    mutable std::unordered_map<const Recording::Track*, Table> tables_;
};

} // namespace waysmith
