// A level's joins, to be looked up by the edge that they cross.
#pragma once

#include <waysmith/grid/compass.hpp>
#include <waysmith/level/level.hpp>

namespace waysmith {

/// The edge on each of its floors, from its own cell there.
std::array<Barrier, 2> thinWallsOf(const Join& join, const Grid& grid);

/// One direction of a join.
struct JoinStep {
    Cell from{};
    Direction edge = 0;
    Cell to{};
};

class JoinTable {
public:
    JoinTable() = default;
    explicit JoinTable(const Level& level);

    /// In the reading order of their first cells, and each once.
    [[nodiscard]] std::span<const JoinStep> all() const { return steps_; }
    /// Those that start in the rows of an area.
    [[nodiscard]] std::span<const JoinStep> inRowsOf(CellRect area) const;
    /// Where the first join on that edge leads.
    [[nodiscard]] std::optional<Cell> beyond(Cell cell, Direction edge) const;

private:
    std::vector<JoinStep> steps_;
};

} // namespace waysmith
