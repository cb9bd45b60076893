#include "host/import/cell_sheet.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/limits.hpp>

namespace waysmith {

CellSheet::CellSheet(const Grid& grid, int subdivision, TerrainId ground, bool keepsReasons)
    : terrainReasons(keepsReasons ? grid.cellCount() : 0),
      edgeReasons(terrainReasons),
      grid_(grid),
      compass_(grid.layout),
      subdivision_(subdivision),
      terrains_(grid.cellCount(), ground),
      holds_(grid.cellCount()) {}

void CellSheet::open(std::size_t index) {
    if (std::exchange(holds_[index], Hold::Open) != Hold::Open ||
        terrains_[index] == TerrainId::Outside)
        terrains_[index] = TerrainId{0};
    if (!edges_.empty()) edges_[index] = {};
}

void CellSheet::lay(Cell cell, const Verdict& verdict, ReasonId reason) {
    const std::size_t index = indexOf(cell);
    if (verdict.opens) open(index);
    bool decides = verdict.passes != nullptr && holds_[index] == Hold::Open;
    if (const Ruling* whole = verdict.whole) {
        decides = holds_[index] != Hold::Firm ||
                  (whole->blocks && (verdict.isFirm || whole->terrain == TerrainId::Outside));
        if (decides) {
            const Hold blocked = verdict.isFirm ? Hold::Firm : Hold::Blocked;
            terrains_[index] = *whole->terrain;
            holds_[index] = whole->blocks ? blocked : Hold::Open;
        }
        wallsUnderGround_ += !decides && !whole->blocks ? 1 : 0;
    }
    if (decides && !terrainReasons.empty()) terrainReasons[index] = reason;
    if (verdict.sides == nullptr) return;
    Edges& edges = edgesAt(cell, reason);
    edges.noEntry |= directionsOf(verdict.noEntry, cell);
    edges.noExit |= directionsOf(verdict.noExit, cell);
}

std::int64_t CellSheet::lay(const Cover& cover, Cell shift, const Verdict& verdict,
                            ReasonId reason) {
    std::int64_t count = std::ssize(cover.cells) + std::ssize(cover.steps);
    for (const Span span : cover.cells) {
        const CellRect row =
            CellRect{span.left, span.y, span.right, span.y + 1}.shiftedBy(shift).clippedTo(
                grid_.bounds());
        if (row.empty()) continue;
        count += row.width();
        forEachCell(row, [&](Cell cell) { lay(cell, verdict, reason); });
    }
    if (!verdict.blocks()) return count;
    for (const auto& [start, direction] : cover.steps) {
        const Cell from = start + shift;
        const Cell to = compass_.beyond(from, direction);
        if (!grid_.contains(from) || !grid_.contains(to)) continue;
        edgesAt(from, reason).crossed |= static_cast<std::uint8_t>(1U << direction);
        edgesAt(to, reason).crossed |=
            static_cast<std::uint8_t>(1U << compass_.opposite(direction));
    }
    return count;
}

void CellSheet::cutOut(Cell cell) {
    terrains_[indexOf(cell)] = TerrainId::Outside;
    if (!terrainReasons.empty()) terrainReasons[indexOf(cell)] = 0;
}

CellSheet::Edges& CellSheet::edgesAt(Cell cell, ReasonId reason) {
    edges_.resize(terrains_.size());
    if (!edgeReasons.empty()) edgeReasons[indexOf(cell)] = reason;
    return edges_[indexOf(cell)];
}

std::uint8_t CellSheet::directionsOf(unsigned sides, Cell cell) const {
    unsigned directions = 0;
    for (Direction direction = 0; direction < compass_.edges(); ++direction) {
        const Cell next = compass_.beyond(cell, direction);
        const bool staysInTile = grid_.contains(next) &&
                                 next.x / subdivision_ == cell.x / subdivision_ &&
                                 next.y / subdivision_ == cell.y / subdivision_;
        const Point way = grid_.centre(next) - grid_.centre(cell);
        // Where a hex has a corner, both of the edges at it are meant.
        for (Direction side = 0; side < straightDirections && !staysInTile; ++side) {
            if ((sides >> side & 1U) != 0 &&
                way.x * squareSteps.at(side).x + way.y * squareSteps.at(side).y > 0.8)
                directions |= 1U << direction;
        }
    }
    return static_cast<std::uint8_t>(directions);
}

Layer<TerrainId> CellSheet::cells() const {
    Layer cells(grid_.width, grid_.height, TerrainId{0});
    for (int y = 0; y < grid_.height; ++y)
        cells.writeRow({0, y}, std::span(terrains_).subspan(indexOf({0, y}), grid_.width));
    return cells;
}

bool CellSheet::isClosed(Cell from, Direction direction) const {
    const Edges here = edges_[indexOf(from)];
    const Edges there = edges_[indexOf(compass_.beyond(from, direction))];
    const unsigned out = 1U << direction;
    const unsigned in = 1U << compass_.opposite(direction);
    return (here.noExit & out) != 0 || (there.noEntry & in) != 0 ||
           ((here.crossed & out) != 0 && (there.crossed & in) != 0);
}

std::vector<Barrier> CellSheet::barriers(const Level& level) const {
    std::vector<Barrier> barriers;
    const auto isWall = [&](Cell cell) {
        if (!grid_.contains(cell) || terrains_[indexOf(cell)] == TerrainId::Outside) return true;
        const Terrain& terrain = level.terrains[static_cast<std::size_t>(terrains_[indexOf(cell)])];
        return terrain.blocksMovement && terrain.blocksSight;
    };
    forEachCell(edges_.empty() ? CellRect() : grid_.bounds(), [&](Cell cell) {
        for (Direction direction = 0; direction < compass_.edges() / 2; ++direction) {
            const Cell next = compass_.beyond(cell, direction);
            if (barriers.size() > maxBarriers || isWall(cell) || isWall(next)) continue;
            const bool onward = isClosed(cell, direction);
            const bool back = isClosed(next, compass_.opposite(direction));
            if (onward && back) {
                barriers.push_back({cell, next});
            } else if (onward || back) {
                barriers.push_back({back ? cell : next, back ? next : cell, Barrier::Kind::Ledge});
            }
        }
    });
    return barriers;
}

} // namespace waysmith
