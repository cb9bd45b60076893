#include "level/regions.hpp"

#include "grid/steps.hpp"

#include <bit>
#include <numeric>

namespace waysmith {
namespace {

/// Union-find in which the lowest member stands for its set.
template <class Id>
Id rootOf(std::span<Id> parents, Id member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

template <class Id>
Id unite(std::span<Id> parents, Id a, Id b) {
    a = rootOf(parents, a);
    b = rootOf(parents, b);
    return parents[std::max(a, b)] = std::min(a, b);
}

/// The moves to cells earlier in reading order. Moves are mutual, so these name every pair once.
class BackwardMoves {
public:
    explicit BackwardMoves(const Grid& grid) : layout_(grid.layout) {
        // Under the other rules, a diagonal joins only cells that straight steps join already.
        const bool squeezes = grid.diagonals == Diagonals::Always;
        const std::size_t count =
            directionCount(grid.layout, squeezes ? Diagonals::Always : Diagonals::Never);
        for (std::size_t parity = 0; parity < 2; ++parity) {
            steps_[parity] = stepsFor(layout_, parity);
            for (std::size_t direction = 0; direction < count; ++direction) {
                const Cell step = steps_[parity][direction];
                if (step.y < 0 || (step.y == 0 && step.x < 0)) masks_[parity] |= 1U << direction;
            }
        }
    }

    template <class Visit>
    void forEach(const CostView& map, Cell cell, Visit visit) const {
        const std::size_t parity = parityOf(layout_, cell);
        for (unsigned left = map.moves[map.indexOf(cell)] & masks_[parity]; left != 0;
             left &= left - 1) {
            visit(cell + steps_[parity][std::countr_zero(left)]);
        }
    }

private:
    Layout layout_;
    std::array<Steps, 2> steps_{};
    std::array<unsigned, 2> masks_{};
};

constexpr std::size_t cellsInChunk = std::size_t{chunkSide} * chunkSide;

std::size_t offsetInChunk(Cell cell) {
    constexpr auto side = static_cast<std::size_t>(chunkSide);
    return static_cast<std::size_t>(cell.y) % side * side + static_cast<std::size_t>(cell.x) % side;
}

bool isAllPassable(const CostView& map, CellRect area) {
    for (int y = area.top; y < area.bottom; ++y) {
        const auto row = map.factors.subspan(map.indexOf({area.left, y}), area.width());
        if (std::ranges::min(row) <= 0) return false;
    }
    return true;
}

} // namespace

Regions::Regions(const Grid& grid) : columns_((grid.width + chunkSide - 1) / chunkSide) {
    chunks_.resize(chunkOf({grid.width - 1, grid.height - 1}) + 1);
}

void Regions::repair(const CostView& map, std::span<const CellRect> areas,
                     std::span<const Jump> jumps) {
    std::vector<CellRect> withBorders;
    for (const std::uint32_t chunk : chunksIn(areas, map.grid)) {
        label(map, chunk);
        withBorders.push_back(boundsOf(chunk, map.grid).grown(1));
    }
    for (const std::uint32_t chunk : chunksIn(withBorders, map.grid))
        findSeams(map, chunk);
    join(map, jumps);
}

std::uint32_t Regions::chunkOf(Cell cell) const {
    return static_cast<std::uint32_t>(cell.y / chunkSide * columns_ + cell.x / chunkSide);
}

CellRect Regions::boundsOf(std::uint32_t chunk, const Grid& grid) const {
    const int left = static_cast<int>(chunk) % columns_ * chunkSide;
    const int top = static_cast<int>(chunk) / columns_ * chunkSide;
    return CellRect{left, top, left + chunkSide, top + chunkSide}.clippedTo(grid.bounds());
}

std::vector<std::uint32_t> Regions::chunksIn(std::span<const CellRect> areas,
                                             const Grid& grid) const {
    std::vector<std::uint32_t> chunks;
    for (const CellRect wanted : areas) {
        const CellRect area = wanted.clippedTo(grid.bounds());
        for (int y = area.top / chunkSide * chunkSide; y < area.bottom; y += chunkSide) {
            for (int x = area.left / chunkSide * chunkSide; x < area.right; x += chunkSide) {
                chunks.push_back(chunkOf({x, y}));
            }
        }
    }
    std::ranges::sort(chunks);
    chunks.erase(std::unique(chunks.begin(), chunks.end()), chunks.end());
    return chunks;
}

Regions::Piece Regions::pieceAt(Cell cell) const {
    const std::vector<Piece>& pieces = chunks_[chunkOf(cell)].pieces;
    return pieces.empty() ? Piece{0} : pieces[offsetInChunk(cell)];
}

std::uint32_t Regions::pieceId(Cell cell) const {
    return chunks_[chunkOf(cell)].firstPieceId + pieceAt(cell);
}

void Regions::label(const CostView& map, std::uint32_t chunk) {
    const CellRect area = boundsOf(chunk, map.grid);
    Chunk& result = chunks_[chunk] = {};
    result.pieceCount = 1;
    if (isAllPassable(map, area)) return;

    const BackwardMoves backward(map.grid);
    std::array<Piece, cellsInChunk> labels{};
    std::array<Piece, cellsInChunk> parents{};
    Piece labelCount = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            if (map.factors[map.indexOf({x, y})] <= 0) continue;
            Piece own = labelCount;
            backward.forEach(map, {x, y}, [&](Cell earlier) {
                if (!area.contains(earlier)) return;
                const Piece other = labels[offsetInChunk(earlier)];
                own = own == labelCount || own == other ? other : unite<Piece>(parents, own, other);
            });
            if (own == labelCount) parents[labelCount++] = own;
            labels[offsetInChunk({x, y})] = own;
        }
    }

    // A parent is never above its child, so one pass numbers the pieces.
    Piece pieceCount = 0;
    for (Piece each = 0; each < labelCount; ++each) {
        parents[each] = parents[each] == each ? pieceCount++ : parents[parents[each]];
    }
    result.pieceCount = pieceCount;
    if (pieceCount <= 1) return;
    result.pieces.resize(cellsInChunk);
    std::ranges::transform(labels, result.pieces.begin(), [&](Piece own) { return parents[own]; });
}

void Regions::findSeams(const CostView& map, std::uint32_t chunk) {
    const CellRect area = boundsOf(chunk, map.grid);
    const BackwardMoves backward(map.grid);
    std::vector<Seam> seams;
    const auto addSeamsOf = [&](Cell cell) {
        backward.forEach(map, cell, [&](Cell other) {
            if (area.contains(other)) return;
            const Seam seam{chunkOf(other), pieceAt(other), pieceAt(cell)};
            if (seams.empty() || seams.back() != seam) seams.push_back(seam);
        });
    };
    for (int x = area.left; x < area.right; ++x)
        addSeamsOf({x, area.top});
    for (const int x : {area.left, area.right - 1}) {
        for (int y = area.top + 1; y < area.bottom; ++y)
            addSeamsOf({x, y});
    }
    std::sort(seams.begin(), seams.end());
    chunks_[chunk].seams.assign(seams.begin(), std::unique(seams.begin(), seams.end()));
}

void Regions::join(const CostView& map, std::span<const Jump> jumps) {
    std::uint32_t pieceCount = 0;
    for (Chunk& chunk : chunks_) {
        chunk.firstPieceId = pieceCount;
        pieceCount += chunk.pieceCount;
    }
    joined_.resize(pieceCount);
    std::iota(joined_.begin(), joined_.end(), 0U);
    for (const Chunk& chunk : chunks_) {
        for (const Seam seam : chunk.seams) {
            unite<std::uint32_t>(joined_, chunk.firstPieceId + seam.piece,
                                 chunks_[seam.otherChunk].firstPieceId + seam.otherPiece);
        }
    }
    for (const Jump& jump : jumps) {
        unite<std::uint32_t>(joined_, pieceId(map.cellOf(jump.from)), pieceId(map.cellOf(jump.to)));
    }
    for (std::uint32_t& parent : joined_)
        parent = joined_[parent];
}

} // namespace waysmith
