// Where a unit can go in one turn, and where its turns end along a path.
#pragma once

#include <waysmith/tools/authoring/shapes.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith::editor {

struct ReachedCell {
    Cell cell{};
    Cell parent{}; ///< The cell itself at the start.
    double cost = 0;
};

/// A unit takes a step only if it can pay for all of it, and points do not carry over.
struct Turns {
    /// The last cell of each turn.
    std::vector<Cell> ends{};
    double pointsLeft = 0; ///< In the last.
    /// The first step that costs more than a whole turn, and its cost. The turns end before it.
    std::optional<ReachedCell> tooDear{};
};

/// Nothing unless the path can be walked cell by cell.
std::optional<Turns> turnsAlong(const CostMap& map, std::span<const Cell> path, double points);

struct MovementRange {
    static constexpr std::size_t mostCells = 250'000;

    /// It floods as `PathFinder::beginRange` does for a game.
    static MovementRange find(const CostMap& map, const Profile& profile, Cell start, double points,
                              const KeepGoing& keepGoing);

    /// Null if it is out of reach.
    [[nodiscard]] const ReachedCell* at(Cell cell) const;
    /// Those in a part of a row.
    [[nodiscard]] std::span<const ReachedCell> within(Span span) const;
    /// From the start. Empty if it is out of reach.
    [[nodiscard]] std::vector<Cell> pathTo(Cell cell) const;

    Cell start{};
    double points = 0;
    /// `Flooded`, `LimitReached` past `mostCells`, or why the unit cannot stand at the start.
    Outcome outcome = Outcome::NotStarted;
    std::vector<ReachedCell> cells{}; ///< In reading order.
    Shape shape{};
    Shape underBody{}; ///< All that a big unit can cover. Empty for others.
};

} // namespace waysmith::editor
