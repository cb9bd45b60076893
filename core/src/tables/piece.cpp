#include "tables/piece.hpp"

#include <numeric>

namespace waysmith {
namespace {

/// A leaf's searches use an array as large as its area.
constexpr std::size_t cellsToAFloor = 16;

struct Line {
    bool isColumn = true;
    int at = 0;

    [[nodiscard]] std::array<CellRect, 2> halvesOf(CellRect area) const {
        if (isColumn)
            return {{{area.left, area.top, at, area.bottom},
                     {at + 1, area.top, area.right, area.bottom}}};
        return {
            {{area.left, area.top, area.right, at}, {area.left, at + 1, area.right, area.bottom}}};
    }
    [[nodiscard]] CellRect cellsOf(CellRect area) const {
        return isColumn ? CellRect{at, area.top, at + 1, area.bottom}
                        : CellRect{area.left, at, area.right, at + 1};
    }
};

class Cutter {
public:
    Cutter(const CostField& field, int grain) : map_(field.view()), grain_(grain) {}

    /// `patch` has its area and all the links within that. The depth is at most about 100, as no
    /// half has less than an eighth of the bulk.
    [[nodiscard]] Piece::Pointer pieceOf(Patch patch, std::vector<CellIndex> lifted,
                                         Piece::Pointer old,
                                         std::span<const CellRect> allChanges) const {
        if (old && old->area != patch.area) old = nullptr;
        const std::vector<CellRect> changes =
            changesNear(patch.area, old ? allChanges : allChanges.first(0));
        if (old && changes.empty() && old->lifted == lifted &&
            (old->grain <= grain_ || old->isLeafAt(grain_)))
            return old;
        const auto piece = std::make_shared<Piece>(Piece{std::move(patch)});
        piece->lifted = std::move(lifted);
        piece->grain = grain_;
        forEachRingCell(piece->area, [&](Cell cell) {
            if (map_.factorAt(cell) > 0) piece->rim.push_back(map_.indexOf(cell));
        });
        piece->rim.insert(piece->rim.end(), piece->lifted.begin(), piece->lifted.end());
        countFloor(*piece, old.get(), changes);
        piece->sizes.fill({0, piece->rim.size() * piece->rim.size()});
        if (!piece->isLeafAt(grain_)) split(*piece, old.get(), changes);
        return piece;
    }

private:
    [[nodiscard]] std::uint16_t floorIn(CellRect line) const {
        int count = 0;
        forEachCell(line,
                    [&](Cell cell) { count += map_.factors[map_.indexOf(cell)] > 0 ? 1 : 0; });
        return static_cast<std::uint16_t>(count);
    }

    void countAllFloor(Piece& piece) const {
        const CellRect area = piece.area;
        const auto width = static_cast<std::size_t>(area.width());
        piece.floorInColumn.assign(width, 0);
        piece.floorInRow.reserve(area.height());
        std::uint16_t* const columns = piece.floorInColumn.data();
        for (int y = area.top; y < area.bottom; ++y) {
            const Factor* const row = &map_.factors[map_.indexOf({area.left, y})];
            std::uint16_t count = 0;
            for (std::size_t x = 0; x < width; ++x) {
                const std::uint16_t isFloor = row[x] > 0 ? 1 : 0;
                columns[x] = static_cast<std::uint16_t>(columns[x] + isFloor);
                count = static_cast<std::uint16_t>(count + isFloor);
            }
            piece.floorInRow.push_back(count);
        }
    }

    void countFloor(Piece& piece, const Piece* old, std::span<const CellRect> changes) const {
        const CellRect area = piece.area;
        int lines = 0;
        for (const CellRect change : changes)
            lines += change.width() + change.height();
        // A line alone is about eight times as slow to count as with all the others.
        if (old == nullptr || 8 * lines > std::min(area.width(), area.height())) {
            countAllFloor(piece);
        } else {
            piece.floorInColumn = old->floorInColumn;
            piece.floorInRow = old->floorInRow;
            for (const CellRect whole : changes) {
                const CellRect change = whole.clippedTo(area);
                for (int x = change.left; x < change.right; ++x)
                    piece.floorInColumn[x - area.left] = floorIn(Line{true, x}.cellsOf(area));
                for (int y = change.top; y < change.bottom; ++y)
                    piece.floorInRow[y - area.top] = floorIn(Line{false, y}.cellsOf(area));
            }
        }
        const auto floor =
            std::reduce(piece.floorInRow.begin(), piece.floorInRow.end(), std::size_t{0});
        const auto cells = static_cast<std::size_t>(area.width()) * area.height();
        piece.bulk = floor == 0 && piece.rim.empty() ? 0 : floor + cells / cellsToAFloor;
    }

    /// For each line of an area, how many cells its links would add to a cut there.
    [[nodiscard]] std::vector<int> linkEndsAcross(const Piece& piece, bool columns) const {
        const int first = columns ? piece.area.left : piece.area.top;
        std::vector<int> ends((columns ? piece.area.width() : piece.area.height()) + 1);
        for (const LinkEdge& link : piece.links) {
            const Cell from = map_.cellOf(link.from);
            const Cell to = map_.cellOf(link.to);
            const auto [low, high] =
                columns ? std::minmax(from.x, to.x) : std::minmax(from.y, to.y);
            ++ends[low - first];
            --ends[high + 1 - first];
        }
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        return ends;
    }

    [[nodiscard]] Line bestLineOf(const Piece& piece) const {
        Line best;
        double lowest = HUGE_VAL;
        for (const bool columns : {true, false}) {
            const auto& floor = columns ? piece.floorInColumn : piece.floorInRow;
            const double rest =
                static_cast<double>(columns ? piece.area.height() : piece.area.width()) /
                cellsToAFloor;
            const double all = std::reduce(floor.begin(), floor.end(), 0) +
                               rest * static_cast<double>(floor.size());
            const std::vector<int> linkEnds = linkEndsAcross(piece, columns);
            double before = 0;
            for (std::size_t line = 1; line + 1 < floor.size(); ++line) {
                before += floor[line - 1] + rest;
                const double after = all - before - floor[line] - rest;
                const double lopsided = 8 * std::min(before, after) < all ? all : 1;
                const double score =
                    lopsided * (floor[line] + linkEnds[line] + 2) / (before * after);
                if (score >= lowest) continue;
                lowest = score;
                best = {columns,
                        (columns ? piece.area.left : piece.area.top) + static_cast<int>(line)};
            }
        }
        WAYSMITH_ASSERT(lowest < HUGE_VAL);
        return best;
    }

    void split(Piece& piece, const Piece* old, std::span<const CellRect> changes) const {
        const Line line = bestLineOf(piece);
        const auto areas = line.halvesOf(piece.area);
        std::array halves{Patch{areas[0]}, Patch{areas[1]}};
        std::vector<CellIndex> lifted;
        for (const LinkEdge& link : piece.links) {
            const auto half = std::ranges::find_if(halves, [&](const Patch& own) {
                return own.area.contains(map_.cellOf(link.from)) &&
                       own.area.contains(map_.cellOf(link.to));
            });
            (half != halves.end() ? half->links : piece.parted).push_back(link);
            if (half == halves.end()) lifted.insert(lifted.end(), {link.from, link.to});
        }
        std::ranges::sort(lifted);
        lifted.erase(std::unique(lifted.begin(), lifted.end()), lifted.end());

        const auto isOwn = [&](CellIndex cell) {
            return map_.factors[cell] > 0 && !std::ranges::binary_search(piece.lifted, cell);
        };
        const CellRect between = line.cellsOf(piece.area);
        forEachCell(between, [&](Cell cell) {
            if (isOwn(map_.indexOf(cell))) piece.cut.push_back(map_.indexOf(cell));
        });
        std::erase_if(lifted, [&](CellIndex cell) {
            return !isOwn(cell) || between.contains(map_.cellOf(cell));
        });
        piece.cut.insert(piece.cut.end(), lifted.begin(), lifted.end());
        lifted.insert(lifted.end(), piece.lifted.begin(), piece.lifted.end());
        std::ranges::sort(lifted);

        for (std::size_t side = 0; side < halves.size(); ++side) {
            std::vector<CellIndex> within;
            std::ranges::copy_if(lifted, std::back_inserter(within), [&](CellIndex cell) {
                return areas[side].contains(map_.cellOf(cell));
            });
            piece.halves[side] = pieceOf(std::move(halves[side]), std::move(within),
                                         old != nullptr ? old->halves[side] : nullptr, changes);
        }
        for (int grain = grain_; !piece.isLeafAt(grain); ++grain) {
            piece.sizes[grain].tables = piece.tableSize();
            for (const Piece::Pointer& half : piece.halves) {
                piece.sizes[grain].tables += half->sizes[grain].tables;
                piece.sizes[grain].crossings += half->sizes[grain].crossings;
            }
        }
    }

    CostView map_;
    int grain_;
};

} // namespace

std::vector<CellRect> changesNear(CellRect area, std::span<const CellRect> changes) {
    std::vector<CellRect> nearby;
    std::ranges::copy_if(changes, std::back_inserter(nearby),
                         [ring = area.grown(1)](CellRect change) { return change.overlaps(ring); });
    return nearby;
}

Piece::Pointer cutUp(const CostField& field, int grain, const Piece::Pointer& old,
                     std::span<const CellRect> changes) {
    const std::span<const LinkEdge> links = field.links().all();
    return Cutter(field, grain)
        .pieceOf({field.grid().bounds(), {}, {links.begin(), links.end()}}, {}, old, changes);
}

} // namespace waysmith
