#include "costs/regions.hpp"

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

/// The moves to and from cells earlier in reading order, which name every joined pair once.
class BackwardMoves {
public:
    explicit BackwardMoves(const Grid& grid) : layout_(grid.layout), compass_(grid.layout) {
        // Under the other rules, a diagonal joins only cells that straight steps join already.
        const bool squeezes = grid.diagonals == Diagonals::Always;
        const std::size_t count =
            directionCount(grid.layout, squeezes ? Diagonals::Always : Diagonals::Never);
        for (std::size_t parity = 0; parity < 2; ++parity) {
            for (std::size_t direction = 0; direction < count; ++direction) {
                const Cell step = stepsFor(layout_, parity)[direction];
                if (step.y < 0 || (step.y == 0 && step.x < 0)) masks_[parity] |= 1U << direction;
            }
        }
    }

    template <class Visit>
    void forEach(const CostView& map, Cell cell, Visit visit) const {
        const std::size_t parity = parityOf(layout_, cell);
        unsigned joined = map.moves[map.indexOf(cell)];
        if (!map.shutEdges.empty()) joined |= arrivals(map, cell);
        for (unsigned left = joined & masks_[parity]; left != 0; left &= left - 1) {
            visit(compass_.beyond(cell, std::countr_zero(left)));
        }
    }

private:
    /// Without ledges, these are the cell's own moves.
    [[nodiscard]] unsigned arrivals(const CostView& map, Cell cell) const {
        unsigned found = 0;
        for (unsigned left = masks_[parityOf(layout_, cell)] & ~map.moves[map.indexOf(cell)];
             left != 0; left &= left - 1) {
            const auto direction = static_cast<Direction>(std::countr_zero(left));
            const Cell other = compass_.beyond(cell, direction);
            if (map.grid.contains(other) && map.allows(other, compass_.opposite(direction)))
                found |= 1U << direction;
        }
        return found;
    }

    Layout layout_;
    Compass compass_;
    std::array<unsigned, 2> masks_{};
};

constexpr std::size_t cellsInChunk = std::size_t{chunkSide} * chunkSide;
constexpr int valuesOfByte = 256;

constexpr auto offsetInChunk = Tiling<chunkSide>::offsetOf;

/// One byte of each number. None if the numbers, all below `limit`, are too small to have it.
std::vector<std::uint8_t> bytesWorth(int unit, std::span<const std::uint16_t> numbers, int limit) {
    std::vector<std::uint8_t> bytes(limit > unit ? numbers.size() : 0);
    for (std::size_t index = 0; index < bytes.size(); ++index)
        bytes[index] = static_cast<std::uint8_t>(numbers[index] / unit);
    return bytes;
}

bool isAllPassable(const CostView& map, CellRect area) {
    for (int y = area.top; y < area.bottom; ++y) {
        const auto row = map.factors.subspan(map.indexOf({area.left, y}), area.width());
        if (std::ranges::min(row) <= 0) return false;
    }
    return true;
}

} // namespace

Regions::Regions(const Grid& grid) : tiling_(grid.bounds()), chunks_(tiling_.count()) {}

void Regions::repair(const CostView& map, std::span<const CellRect> areas,
                     std::span<const LinkEdge> links) {
    std::vector<CellRect> withBorders;
    for (const std::size_t chunk : tiling_.touching(areas)) {
        label(map, chunk);
        withBorders.push_back(tiling_.boundsOf(chunk).grown(1));
    }
    for (const std::size_t chunk : tiling_.touching(withBorders))
        findSeams(map, chunk);
    join(map, links);
}

Regions::Piece Regions::pieceAt(Cell cell) const {
    WAYSMITH_ASSERT(tiling_.bounds().contains(cell));
    const Chunk& chunk = chunks_[tiling_.tileOf(cell)];
    if (chunk.lowBytes.empty()) return 0;
    const std::size_t offset = offsetInChunk(cell);
    const int high = chunk.highBytes.empty() ? 0 : chunk.highBytes[offset];
    return static_cast<Piece>(high * valuesOfByte + chunk.lowBytes[offset]);
}

std::uint32_t Regions::pieceId(Cell cell) const {
    WAYSMITH_ASSERT(pieceAt(cell) < chunks_[tiling_.tileOf(cell)].pieceCount);
    return chunks_[tiling_.tileOf(cell)].firstPieceId + pieceAt(cell);
}

void Regions::label(const CostView& map, std::size_t chunk) {
    const CellRect area = tiling_.boundsOf(chunk);
    Chunk& result = chunks_[chunk] = {};
    result.pieceCount = 1;
    if (map.shutEdges.empty() && isAllPassable(map, area)) return;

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
        WAYSMITH_ASSERT(parents[each] <= each);
        parents[each] = parents[each] == each ? pieceCount++ : parents[parents[each]];
    }
    result.pieceCount = pieceCount;
    std::ranges::transform(labels, labels.begin(), [&](Piece own) { return parents[own]; });
    result.lowBytes = bytesWorth(1, labels, pieceCount);
    result.highBytes = bytesWorth(valuesOfByte, labels, pieceCount);
}

void Regions::findSeams(const CostView& map, std::size_t chunk) {
    const CellRect area = tiling_.boundsOf(chunk);
    const BackwardMoves backward(map.grid);
    std::vector<Seam> seams;
    const auto addSeamsOf = [&](Cell cell) {
        backward.forEach(map, cell, [&](Cell other) {
            if (area.contains(other)) return;
            const Seam seam{static_cast<std::uint32_t>(tiling_.tileOf(other)), pieceAt(other),
                            pieceAt(cell)};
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

void Regions::join(const CostView& map, std::span<const LinkEdge> links) {
    std::uint32_t pieceCount = 0;
    for (Chunk& chunk : chunks_) {
        chunk.firstPieceId = pieceCount;
        pieceCount += chunk.pieceCount;
    }
    joined_.resize(pieceCount);
    std::iota(joined_.begin(), joined_.end(), 0U);
    for (const Chunk& chunk : chunks_) {
        for (const Seam seam : chunk.seams) {
            WAYSMITH_ASSERT(seam.otherPiece < chunks_[seam.otherChunk].pieceCount);
            unite<std::uint32_t>(joined_, chunk.firstPieceId + seam.piece,
                                 chunks_[seam.otherChunk].firstPieceId + seam.otherPiece);
        }
    }
    for (const LinkEdge& link : links) {
        WAYSMITH_ASSERT(map.factors[link.from] > 0 && map.factors[link.to] > 0);
        unite<std::uint32_t>(joined_, pieceId(map.cellOf(link.from)), pieceId(map.cellOf(link.to)));
    }
    for (std::uint32_t& parent : joined_)
        parent = joined_[parent];
}

} // namespace waysmith
