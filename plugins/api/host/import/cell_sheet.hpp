// The cells of an import while its layers are laid on one another, from the lowest up.
#pragma once

#include "host/import/rule_book.hpp"
#include "host/import/shape_cover.hpp"

namespace waysmith {

/// An index into `ImportReasons::all`.
using ReasonId = std::uint32_t;

class CellSheet {
public:
    /// `grid` has `subdivision` cells along each side of a tile.
    CellSheet(const Grid& grid, int subdivision, TerrainId ground, bool keepsReasons);

    /// The cell must be on the grid. `reason` is kept if the verdict decides it.
    void lay(Cell cell, const Verdict& verdict, ReasonId reason);
    /// What of it lies on the grid when it is moved by `shift`. Returns how many cells that is.
    std::int64_t lay(const Cover& cover, Cell shift, const Verdict& verdict, ReasonId reason);
    void cutOut(Cell cell);

    [[nodiscard]] Layer<TerrainId> cells() const;
    /// Those between cells that are not walls anyway, and at most one past the limit.
    [[nodiscard]] std::vector<Barrier> barriers(const Level& level) const;
    /// How often ground was laid on a wall, and left it a wall.
    [[nodiscard]] std::size_t wallsUnderGround() const { return wallsUnderGround_; }

    /// For each cell, row by row, if they are kept: what gave its terrain, and what closed a side.
    std::vector<ReasonId> terrainReasons;
    std::vector<ReasonId> edgeReasons;

private:
    enum class Hold : std::uint8_t { Open, Blocked, Firm };
    /// Bits for a cell's directions.
    struct Edges {
        std::uint8_t crossed = 0; ///< A shape lies across the step. It counts if both cells say so.
        std::uint8_t noEntry = 0;
        std::uint8_t noExit = 0;
    };

    [[nodiscard]] std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * grid_.width + cell.x;
    }
    Edges& edgesAt(Cell cell, ReasonId reason);
    [[nodiscard]] std::uint8_t directionsOf(unsigned sides, Cell cell) const;
    [[nodiscard]] bool isClosed(Cell from, Direction direction) const;
    void open(std::size_t index);

    Grid grid_;
    Compass compass_;
    int subdivision_;
    std::vector<TerrainId> terrains_;
    std::vector<Hold> holds_;
    std::vector<Edges> edges_; ///< Empty until one is closed.
    std::size_t wallsUnderGround_ = 0;
};

} // namespace waysmith
